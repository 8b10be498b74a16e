import pytest

from shop import open_session, sign_out


@pytest.fixture
def driver():
    driver = open_session()
    yield driver
    sign_out(driver)
    driver.quit()


@pytest.fixture(scope="session")
def shared_session():
    driver = open_session()
    yield driver
    driver.quit()


@pytest.fixture
def shared_driver(shared_session):
    yield shared_session
    sign_out(shared_session)
