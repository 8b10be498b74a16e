import os

from appium import webdriver
from appium.options.android import UiAutomator2Options


def open_session():
    options = UiAutomator2Options()
    options.app_package = "com.demo"
    return webdriver.Remote(os.environ["SHOP_URL"], options=options)


def find(driver, name):
    return driver.find_element("accessibility id", name)


def total(driver):
    return find(driver, "total").text


def sign_out(driver):
    find(driver, "sign_out").click()
