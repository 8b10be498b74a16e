"""Runs the tests on the builds that SHOP_BUILDS lists, as [{name, url, switches, test?, line?, folder?}].

A build with `test` runs only that test, and `line` names the wait that should time out, if any.
A build with `folder` runs only the copy of the suite in that folder.
"""

import json
import os

import pytest
from appium import webdriver
from appium.options.common import AppiumOptions


def pytest_generate_tests(metafunc):
    test, folder = metafunc.function.__name__, metafunc.definition.path.parent.name
    builds = json.loads(os.environ["SHOP_BUILDS"])
    chosen = [build for build in builds if build.get("test", test) == test and build.get("folder", folder) == folder]
    metafunc.parametrize("build", chosen, ids=[build["name"] for build in chosen])


@pytest.fixture
def driver(build):
    capabilities = {"platformName": "Android", "automationName": "UiAutomator2", "shop:switches": build["switches"]}
    with webdriver.Remote(build["url"], options=AppiumOptions().load_capabilities(capabilities)) as opened:
        yield opened
