"""Polls a server that is down, and taps on a server that drops the connection. Prints the two errors."""
import sys
from urllib.error import URLError
from urllib.request import urlopen

from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.command import Command
from selenium.webdriver.remote.remote_connection import RemoteConnection

down, dropping = sys.argv[1:]

try:
    urlopen(f"{down}/status")
except URLError:
    print("URLError")

try:
    connection = RemoteConnection(client_config=ClientConfig(dropping))
    connection.execute(Command.CLICK_ELEMENT, {"sessionId": "s", "id": "e"})
except Exception as error:
    print(type(error).__name__)
