"""A Robot listener that tells the recorder when each test starts, how it ends, and which requests it sends."""

import collections

from robot.libraries.BuiltIn import BuiltIn
from robot.running import EXECUTION_CONTEXTS

from mcp_appium_client import connect, describe_place, never_raises, relative_path

OUTCOMES = {"PASS": "passed", "FAIL": "failed", "SKIP": "skipped"}
HOOK_NAMES = {"SETUP": "Suite Setup", "TEARDOWN": "Suite Teardown"}
CLOSING_KEYWORDS = {"closeapplication", "closeallapplications", "quitapplication", "terminateapplication"}


def variable(name):
    return BuiltIn().get_variable_value(name)


def find_place(attributes):
    """Returns the file and line of a keyword call. A keyword that another keyword runs by its name has none."""
    source, line = attributes.get("source"), attributes.get("lineno")
    return (source, line) if source and line and line > 0 else None


class Listener:
    ROBOT_LISTENER_API_VERSION = 2
    # A wrapper such as pabot may pass the option twice. Only the first listener reports.
    active = None

    def __init__(self):
        self.reporter = None
        self.suites = []
        self.keywords = []
        self.is_in_test = False
        self.name_counts = collections.Counter()
        self._forget_failures()

    @never_raises
    def start_suite(self, name, attributes):
        # A dry run passes tests without running them.
        if not Listener.active and not EXECUTION_CONTEXTS.current.dry_run:
            Listener.active = self
            self.reporter = connect()
            if self.reporter:
                self.reporter.start_adding_headers()
        self.suites.append(attributes)

    @never_raises
    def end_suite(self, name, attributes):
        self.suites.pop()

    @never_raises
    def start_test(self, name, attributes):
        self.is_in_test = True
        self._start(name, attributes.get("lineno"))

    @never_raises
    def end_test(self, name, attributes):
        self.is_in_test = False
        self._end(attributes["status"], attributes.get("message"))

    @never_raises
    def start_keyword(self, name, attributes):
        self.keywords.append(attributes)
        self._update_place()
        kind = attributes["type"].upper()
        if len(self.keywords) == 1 and not self.is_in_test:
            self._start(HOOK_NAMES[kind], attributes.get("lineno"), hook=True)
        elif len(self.keywords) == 1 and kind == "TEARDOWN":
            self._report_body()
        elif attributes.get("kwname", "").lower().replace(" ", "") in CLOSING_KEYWORDS and self._is_cleaning_up():
            self._send("capture")

    @never_raises
    def end_keyword(self, name, attributes):
        self.keywords.pop()
        self._update_place()
        if attributes["type"].upper() == "TRY":
            self.has_try_failed = attributes["status"] == "FAIL"
        if not self.keywords and not self.is_in_test:
            self._end(attributes["status"], self.failure_message)

    @never_raises
    def log_message(self, message):
        """Notes the latest failure, unless the body has failed already. `end_keyword` is not told its message."""
        if message["level"] == "FAIL" and not self.has_body_failed:
            self.failure_message = message["message"]
            self.failure_place = self.reporter.place

    @never_raises
    def close(self):
        if Listener.active is self:
            Listener.active = None
            self.reporter.stop_adding_headers()

    def _send(self, event, **fields):
        if self.reporter:
            self.reporter.send(event, **fields)

    def _forget_failures(self):
        self.has_try_failed = False
        self.has_body_failed = False
        self.failure_message = None
        self.failure_place = None

    def _end(self, status, message):
        failure = {"message": message, **describe_place(self.failure_place)} if status == "FAIL" else {}
        self._send("end", outcome=OUTCOMES.get(status), **failure)

    def _start(self, name, line, hook=None):
        suite = self.suites[-1]
        source = suite.get("source")
        # Robot lets two tests share a name. They must not look like two attempts of one test.
        key = (source, suite["longname"], name)
        self.name_counts[key] += 1
        if self.name_counts[key] > 1:
            name = "%s #%d" % (name, self.name_counts[key])
        self._forget_failures()
        file = relative_path(source) if source else None
        line = line if line and line > 0 else None
        self._send("start", name=name, suite=suite["longname"], file=file, line=line, hook=hook)

    def _report_body(self):
        """A failure is given no outcome yet, because a teardown can still skip or pass the test."""
        status = variable("${TEST STATUS}")
        self.has_body_failed = status == "FAIL"
        self._send("result", outcome=None if self.has_body_failed else OUTCOMES.get(status))

    def _is_cleaning_up(self):
        """True in the FINALLY of a TRY that has failed, and in the teardown of a keyword that has failed."""
        kinds = [keyword["type"].upper() for keyword in self.keywords]
        has_keyword_failed = "TEARDOWN" in kinds[1:] and variable("${KEYWORD STATUS}") == "FAIL"
        return has_keyword_failed or ("FINALLY" in kinds and self.has_try_failed)

    def _update_place(self):
        if self.reporter:
            self.reporter.place = next(filter(None, map(find_place, reversed(self.keywords))), None)
