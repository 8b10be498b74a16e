import os
import subprocess
import sys
import unittest

import pytest

from shop import find, open_session, sign_out, total


def test_wrong_total(driver):
    assert total(driver) == "13"


def test_missing_button(shared_driver):
    total(shared_driver)
    shared_driver.find_element("accessibility id", "checkout").click()


def test_fails_before_its_own_quit():
    driver = open_session()
    try:
        assert total(driver) == "14"
    finally:
        driver.quit()


def test_catches_its_failure():
    with pytest.raises(AssertionError):
        test_fails_before_its_own_quit()


@pytest.mark.flaky(reruns=1)
def test_passes_on_a_rerun(driver, request):
    assert (total(driver), request.node.execution_count) == ("12", 2)


@pytest.fixture
def broken_setup(driver):
    assert total(driver) == "15"


def test_setup_error(broken_setup):
    pass


@pytest.fixture
def broken_teardown(driver):
    yield
    assert total(driver) == "16"


def test_teardown_error(broken_teardown):
    pass


@pytest.mark.skip
def test_marked_as_skipped():
    pass


def test_skips_itself(driver):
    pytest.skip()


@pytest.mark.xfail
def test_expected_failure(driver):
    assert total(driver) == "0"


@pytest.mark.xfail(strict=True)
def test_unexpected_pass():
    pass


def test_subtests(driver, subtests):
    for expected in ["12", "17", "12"]:
        with subtests.test():
            assert total(driver) == expected


@pytest.mark.parametrize("password", ["hunter2-first", "hunter2-second"])
def test_sign_in(driver, password):
    find(driver, "password").send_keys(password)
    assert password == "hunter2-second"


def test_starts_pytest(tmp_path):
    (tmp_path / "test_inner.py").write_text("def test_inner(): assert False")
    assert subprocess.run([sys.executable, "-m", "pytest"], cwd=tmp_path).returncode == 1


@pytest.mark.skipif("PYTEST_XDIST_WORKER" not in os.environ, reason="It would end the run")
def test_kills_its_worker():
    os._exit(1)


class Cart(unittest.TestCase):
    def setUp(self):
        self.driver = open_session()

    def tearDown(self):
        sign_out(self.driver)
        self.driver.quit()

    def test_fails_in_a_class(self):
        self.assertEqual(total(self.driver), "18")

    @unittest.expectedFailure
    def test_expected_failure_in_a_class(self):
        self.assertEqual(total(self.driver), "0")
