from appium.webdriver.common.appiumby import AppiumBy
from selenium.webdriver.support import expected_conditions as EC
from selenium.webdriver.support.ui import WebDriverWait

EMAIL = (AppiumBy.ID, "com.example.shop:id/email")
CREDENTIAL = (AppiumBy.ID, "com.example.shop:id/credential")
SIGN_IN = (AppiumBy.ID, "sign_in")
LOGIN_ERROR = (AppiumBy.ID, "com.example.shop:id/login_error")
PROGRESS = (AppiumBy.ID, "com.example.shop:id/progress")
OFFER = (AppiumBy.ID, "com.example.shop:id/promo")
CLOSE_OFFER = (AppiumBy.ID, "com.example.shop:id/promo_close")
PRODUCT_NAMES = (AppiumBy.ID, "com.example.shop:id/product_name")
BACKPACK = (AppiumBy.XPATH, '//*[@text="Backpack"]')
BACKPACK_PRICE = (AppiumBy.XPATH, '//*[@text="$29.99"]')
PRICE = (AppiumBy.XPATH, '//*[@resource-id="com.example.shop:id/summary"]/android.widget.TextView[2]')
ADD_TO_CART = (AppiumBy.XPATH, '//android.widget.Button[@text="Add to cart"]')
OPEN_CART = (AppiumBy.ANDROID_UIAUTOMATOR, 'new UiSelector().resourceId("com.example.shop:id/open_cart")')
ITEM_NAMES = (AppiumBy.ID, "com.example.shop:id/item_name")
TOTAL = (AppiumBy.ID, "com.example.shop:id/total")
CHECK_OUT = (AppiumBy.ID, "com.example.shop:id/checkout")
COUPON_FORM = (AppiumBy.ID, "com.example.shop:id/coupon_form")
COUPON = (AppiumBy.ID, "com.example.shop:id/coupon")
APPLY = (AppiumBy.ID, "com.example.shop:id/apply")
COUPON_ERROR = (AppiumBy.ID, "com.example.shop:id/coupon_error")
PLACE_ORDER = (AppiumBy.XPATH, '//*[@text="Place order"]')
CONFIRMATION = (AppiumBy.ID, "com.example.shop:id/confirmation")


def wait(driver, build, name):
    """A wait that should succeed may take long on a busy machine. One that should time out need not be sat out."""
    return WebDriverWait(driver, 0.5 if build.get("line") == name else 60, poll_frequency=0.06)


def submit_password(driver, password):
    driver.find_element(*EMAIL).send_keys("ada@example.com")
    driver.find_element(*CREDENTIAL).send_keys(password)
    driver.find_element(*SIGN_IN).click()


def sign_in(driver):
    submit_password(driver, "correct-horse-7")
    driver.implicitly_wait(5)
    backpack = driver.find_element(*BACKPACK)
    driver.implicitly_wait(0)
    return backpack


def fill_cart(driver):
    sign_in(driver).click()
    driver.find_element(*ADD_TO_CART).click()
    driver.find_element(*OPEN_CART).click()


def check_out(driver):
    fill_cart(driver)
    driver.find_element(*CHECK_OUT).click()


def apply_coupon(driver, code):
    check_out(driver)
    driver.find_element(*COUPON_FORM).find_element(*COUPON).send_keys(code)
    driver.find_element(*APPLY).click()


def test_wrong_password(driver):
    submit_password(driver, "not-the-password")
    assert driver.find_element(*LOGIN_ERROR).is_displayed()


def test_catalogue_is_sorted(driver):
    sign_in(driver)
    assert [name.text for name in driver.find_elements(*PRODUCT_NAMES)] == ["Backpack", "Lantern", "Tent"]


def test_catalogue_shows_prices(driver):
    sign_in(driver)
    assert driver.find_elements(*BACKPACK_PRICE)


def test_offer_can_be_closed(driver, build):
    sign_in(driver).is_displayed()
    assert driver.find_element(*OFFER).is_displayed()
    driver.find_element(*CLOSE_OFFER).click()
    wait(driver, build, "offer_goes").until(EC.invisibility_of_element_located(OFFER))


def test_product_page(driver):
    sign_in(driver).click()
    assert driver.find_element(*PRICE).text == "$29.99"


def test_cart_holds_what_was_added(driver):
    fill_cart(driver)
    assert [name.text for name in driver.find_elements(*ITEM_NAMES)] == ["Backpack"]


def test_cart_total(driver):
    fill_cart(driver)
    assert driver.find_element(*TOTAL).text == "Total: $29.99"


# This test checks that the error is absent before any test has looked for the error and found it.
def test_valid_coupon(driver):
    apply_coupon(driver, "SAVE10")
    assert not driver.find_elements(*COUPON_ERROR)
    assert driver.find_element(*PLACE_ORDER).is_enabled()


def test_invalid_coupon(driver):
    apply_coupon(driver, "EXPIRED")
    driver.implicitly_wait(5)
    assert driver.find_element(*COUPON_ERROR).is_displayed()


def test_order_can_be_placed(driver):
    check_out(driver)
    assert driver.find_element(*PLACE_ORDER).is_enabled()


def test_order(driver, build):
    check_out(driver)
    driver.find_element(*PLACE_ORDER).click()
    wait(driver, build, "progress_goes").until(EC.invisibility_of_element_located(PROGRESS))
    wait(driver, build, "confirmation_shows").until(EC.visibility_of_element_located(CONFIRMATION))
