import os
import unittest
import urllib.request

from shop import open_session, sign_out, total


def test_own_session(driver):
    assert total(driver) == "12"


def test_shared_session(shared_driver):
    assert total(shared_driver) == "12"


def test_quits_by_itself():
    driver = open_session()
    try:
        assert total(driver) == "12"
    finally:
        driver.quit()


def test_calls_another_service():
    urllib.request.urlopen(os.environ["SHOP_URL"] + "/status").close()


class Green(unittest.TestCase):
    def setUp(self):
        self.driver = open_session()

    def tearDown(self):
        sign_out(self.driver)
        self.driver.quit()

    def test_in_a_class(self):
        self.assertEqual(total(self.driver), "12")
