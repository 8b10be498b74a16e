import json
import os

import pytest
from appium import webdriver
from appium.options.common import AppiumOptions
from appium.webdriver.common.appiumby import AppiumBy


@pytest.fixture
def driver():
    options = AppiumOptions().load_capabilities(json.loads(os.environ["CAPABILITIES"]))
    with webdriver.Remote("SERVER_URL", options=options) as opened:
        yield opened


def test_signs_in(driver):
    driver.find_element(AppiumBy.ID, "com.example.shop:id/username").send_keys("ada")
    driver.find_element(AppiumBy.ID, "com.example.shop:id/password").send_keys("hunter2-secret")
    driver.find_element(AppiumBy.ID, "com.example.shop:id/sign_in").click()
    driver.find_element(AppiumBy.ID, "com.example.shop:id/product_list")
