"""Ten tests of the shop. Its next release breaks the first four; the two after them check for an absence."""

from appium.webdriver.common.appiumby import AppiumBy
from selenium.webdriver.support import expected_conditions
from selenium.webdriver.support.wait import WebDriverWait


def by_id(name):
    return AppiumBy.ID, name if ":" in name else f"com.example.shop:id/{name}"


def by_text(text):
    return AppiumBy.XPATH, f'//*[@text="{text}"]'


def tap(driver, locator):
    driver.find_element(*locator).click()


def text_of(driver, name):
    return driver.find_element(*by_id(name)).text


def wait(driver, condition):
    return WebDriverWait(driver, 0.3, poll_frequency=0.1).until(condition)


def browse(driver):
    tap(driver, by_text("Continue as guest"))


def test_signs_in(driver):
    driver.find_element(*by_id("username")).send_keys("ada")
    driver.find_element(*by_id("password")).send_keys("hunter2-secret")
    tap(driver, by_id("sign_in"))
    driver.find_element(*by_id("product_list"))


def test_opens_more(driver):
    browse(driver)
    tap(driver, by_id("more"))
    wait(driver, expected_conditions.presence_of_element_located(by_id("empty_cart")))


def test_opens_compass(driver):
    browse(driver)
    tap(driver, by_text("Compass"))
    assert text_of(driver, "detail_name") == "Compass"


def test_counts_cart(driver):
    browse(driver)
    tap(driver, by_id("add"))
    assert text_of(driver, "cart_count") == "Cart: 1"


def test_shows_no_error(driver):
    assert driver.find_elements(*by_id("error")) == []


def test_closes_terms(driver):
    tap(driver, by_id("terms"))
    driver.find_element(*by_id("android:id/alertTitle"))
    tap(driver, by_id("android:id/button2"))
    wait(driver, expected_conditions.invisibility_of_element_located(by_id("android:id/alertTitle")))


def test_welcomes(driver):
    assert text_of(driver, "title") == "Welcome"


def test_remembers(driver):
    tap(driver, by_id("remember"))
    assert driver.find_element(*by_id("remember")).get_attribute("checked") == "true"


def test_shows_price(driver):
    browse(driver)
    tap(driver, by_text("Backpack"))
    assert text_of(driver, "detail_price") == "$8.99"


def test_starts_empty(driver):
    browse(driver)
    assert text_of(driver, "cart_count") == "Cart: 0"
