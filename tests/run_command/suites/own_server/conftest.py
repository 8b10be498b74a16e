"""Starts Appium for the suite, and waits for it over HTTP. The server inherits the suite's environment."""

import json
import os
import subprocess
import time
import urllib.request

import pytest


def is_ready():
    try:
        with urllib.request.urlopen("SERVER_URL/status") as response:
            return json.load(response)["value"]["ready"]
    except OSError:
        return False


@pytest.fixture(scope="session", autouse=True)
def appium_server():
    # Under Deno, Appium has been seen to stall while it starts.
    for _ in range(3):
        server = subprocess.Popen(json.loads(os.environ["APPIUM_COMMAND"]), stdin=subprocess.PIPE)
        deadline = time.monotonic() + 120
        while not is_ready() and server.poll() is None and time.monotonic() < deadline:
            time.sleep(0.2)
        if is_ready():
            break
        server.kill()
    yield
    server.kill()
    server.wait()
