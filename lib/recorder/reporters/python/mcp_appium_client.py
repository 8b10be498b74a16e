"""What the pytest and Robot Framework reporters share. It needs Python 3.8, and no package.

A `Reporter` sends test events to the recorder, and adds the test and the line of code to each request that Selenium or
Appium's client sends through the recorder. See docs/reporters.md in mcp-appium for the protocol.
"""

import functools
import json
import os
import socket
import sys
import sysconfig
import uuid
from http.client import HTTPConnection
from urllib.parse import quote, urlsplit

# The recorder answers `start` at once. It may have to capture the screen before it answers another event.
START_SECONDS = 10
CAPTURE_SECONDS = 60
MAX_MESSAGE_LENGTH = 20000

WEBDRIVER_MODULE = "selenium.webdriver.remote.remote_connection"
HTTP_PACKAGES = {"http", "urllib3"}
CLIENT_PACKAGES = {"selenium", "appium"}
# The methods of a driver that take the app off the screen.
CLOSING_METHODS = {"quit", "close", "close_app", "terminate_app", "remove_app", "reset", "__exit__"}
# The exceptions that end a test without failing it.
NOT_FAILURES = {"Skipped", "SkipTest", "XFailed", "GeneratorExit", "KeyboardInterrupt"}

# A test may change the working directory, so the one in which the suite started is kept.
ROOT = os.getcwd()
LIBRARY_FOLDERS = (os.path.join(sysconfig.get_path("stdlib"), ""), os.path.dirname(os.path.abspath(__file__)))


def never_raises(function):
    """Keeps a fault of the reporter from reaching the suite."""

    @functools.wraps(function)
    def guarded(*args, **kwargs):
        try:
            return function(*args, **kwargs)
        except (KeyboardInterrupt, SystemExit):
            raise
        # pytest-timeout raises a BaseException, which may arrive while the reporter waits for a capture.
        except BaseException:
            return None

    return guarded


def relative_path(path):
    """Returns the path from the working directory, with forward slashes."""
    try:
        path = os.path.relpath(os.path.join(ROOT, str(path)), ROOT)
    except ValueError:  # On Windows, the file is on another drive.
        pass
    return str(path).replace(os.sep, "/")


def is_failure(error):
    return error is not None and type(error).__name__ not in NOT_FAILURES


def is_suite_code(path):
    is_installed = "site-packages" in path or "dist-packages" in path
    return not (is_installed or path.startswith("<") or path.startswith(LIBRARY_FOLDERS))


def module_of(frame):
    return frame.f_globals.get("__name__") or ""


def skip_frames(frame, packages):
    """Returns the nearest caller that is in none of the packages, and the name of the function that it called."""
    called = None
    while frame and module_of(frame).partition(".")[0] in packages:
        called = frame.f_code.co_name
        frame = frame.f_back
    return frame, called


def find_python_place(frame):
    """Returns the file and line of the nearest caller that is the suite's own code, or None."""
    while frame:
        # The script that started the runner, such as bin/pytest, is beyond the runner's own frames.
        if module_of(frame).partition(".")[0] in ("_pytest", "robot"):
            return None
        if is_suite_code(frame.f_code.co_filename):
            return frame.f_code.co_filename, frame.f_lineno
        frame = frame.f_back
    return None


def describe_place(place):
    """Returns the fields of an event for a file and line, which may be None."""
    return {"file": relative_path(place[0]), "line": place[1]} if place else {}


class Reporter:
    """Reports the tests of one process. They run one at a time, so they share one id."""

    def __init__(self, url, test_id=None):
        address = urlsplit(url)
        self.host = address.hostname
        self.port = address.port
        self.path = address.path.rstrip("/") + "/mcp-appium/tests"
        self.id = test_id or uuid.uuid4().hex
        self.has_given_up = False
        # The file and line for a request that none of the suite's Python code has sent.
        self.place = None
        self._stop_adding_headers = lambda: None

    @never_raises
    def send(self, event, **fields):
        """Sends an event, and waits for the reply. After a `start` that gets no reply, nothing more is sent."""
        if self.has_given_up:
            return
        if fields.get("message"):
            fields["message"] = fields["message"][:MAX_MESSAGE_LENGTH]
        body = json.dumps({"event": event, "id": self.id, **fields}).encode()
        seconds = START_SECONDS if event == "start" else CAPTURE_SECONDS
        connection = HTTPConnection(self.host, self.port, timeout=seconds)
        try:
            connection.request("POST", self.path, body, {"Content-Type": "application/json"})
            connection.getresponse().read()
        except socket.timeout:
            self.has_given_up = event == "start"
        finally:
            connection.close()

    def start_adding_headers(self):
        """Wraps the standard library's connection, which every version of Selenium and urllib3 goes through."""
        original = HTTPConnection.putrequest

        @functools.wraps(original)
        def putrequest(connection, *args, **kwargs):
            __tracebackhide__ = True
            original(connection, *args, **kwargs)
            try:
                self._add_headers(connection, sys._getframe(1))
            except Exception:
                pass

        HTTPConnection.putrequest = putrequest
        self._stop_adding_headers = lambda: setattr(HTTPConnection, "putrequest", original)

    def stop_adding_headers(self):
        self._stop_adding_headers()

    def _is_to_recorder(self, connection):
        is_tunnel = getattr(connection, "_tunnel_host", None)
        return connection.port == self.port and connection.host in (self.host, "localhost") and not is_tunnel

    def _add_headers(self, connection, frame):
        if not self._is_to_recorder(connection):
            return
        sender, _ = skip_frames(frame, HTTP_PACKAGES)
        if not sender or module_of(sender) != WEBDRIVER_MODULE:
            return
        caller, method = skip_frames(sender, CLIENT_PACKAGES)
        # This saves the screen in `try: assert ... finally: driver.quit()`. The test may still catch the exception.
        if method in CLOSING_METHODS and is_failure(sys.exc_info()[1]):
            self.send("capture")
        connection.putheader("x-mcp-appium-test", self.id)
        place = find_python_place(caller) or self.place
        if place:
            connection.putheader("x-mcp-appium-place", quote("%(file)s:%(line)d" % describe_place(place)))


@never_raises
def connect(test_id=None):
    """Returns a Reporter, or None if the suite is not being recorded."""
    url = os.environ.get("MCP_APPIUM_RECORDER_URL")
    return Reporter(url, test_id) if url else None
