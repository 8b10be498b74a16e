import pytest


def expect(driver, test, name):
    """Fails with a message that does not name the locator, so that only the report's times can tie the test."""
    driver.find_element("id", f"test-{test}")
    try:
        driver.find_element("id", name)
    except Exception:
        raise AssertionError("It did not work") from None


def test_pays(driver):
    expect(driver, "pays", "pay")


def test_refunds(driver):
    expect(driver, "refunds", "gone")


def test_exports(driver):
    expect(driver, "exports", "flaky")


@pytest.mark.skip
def test_prints():
    pass


def test_lists(driver):
    expect(driver, "lists", "list")
