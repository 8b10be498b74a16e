"""A pytest plugin with a `driver` for the session that the environment describes. See ../suites.ts."""

import json
import os

import pytest
from appium import webdriver
from appium.options.common import AppiumOptions


def open_driver():
    options = AppiumOptions().load_capabilities(json.loads(os.environ["APPIUM_CAPABILITIES"]))
    driver = webdriver.Remote(os.environ["APPIUM_URL"], options=options)
    if os.environ["START_PAGE"]:
        driver.get(os.environ["START_PAGE"])
    if os.environ["START_SOURCE"]:
        driver.execute_script("mobile: showSource", {"source": os.environ["START_SOURCE"]})
    return driver


@pytest.fixture
def driver():
    """A session for one test."""
    with open_driver() as opened:
        yield opened


@pytest.fixture(scope="module")
def shared_driver():
    """A session for all the tests of a file."""
    with open_driver() as opened:
        yield opened
