from form_page import FormPage


def test_form(driver):
    page = FormPage(driver)
    assert page.text_of(page.TITLE) == "Welcome"
    assert page.text_of(page.NAME) == "Username"
    assert page.text_of(page.PROMO) == "Promo code"
    assert page.text_of(page.REMEMBER) == "Remember me"
    assert page.text_by_id("terms") == "Terms"
    assert page.text_by_id("sign_in") == "Sign in"
