from selenium.webdriver.common.by import By

APP = "com.example.shop"


class FormPage:
    TITLE = (By.ID, f"{APP}:id/title")
    NAME = (By.ID, f"{APP}:id/username")
    PROMO = (By.ID, "promo")
    REMEMBER = (By.XPATH, '//*[@resource-id="com.example.shop:id/remember"]')

    def __init__(self, driver):
        self.driver = driver

    def text_of(self, locator):
        return self.driver.find_element(*locator).text

    def text_by_id(self, name):
        return self.driver.find_element(By.ID, APP + ":id/" + name).text
