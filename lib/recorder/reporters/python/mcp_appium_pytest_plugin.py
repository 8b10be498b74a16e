"""A pytest plugin that tells the recorder when each test starts, how it ends, and which requests it sends."""

import os
import traceback
import unittest
import uuid

import pytest

from mcp_appium_client import connect, describe_place, is_failure, is_suite_code, never_raises, relative_path

# The key under which xdist passes a worker the id of its tests.
WORKER_ID = "mcp_appium_id"


def describe_node(node_id):
    """Returns a test's name and suite as pytest's JUnit report has them: `test_pay[card]` in `tests.test_shop.Cart`."""
    address, bracket, parameters = node_id.partition("[")
    path, *names = address.split("::")
    module = (path[:-3] if path.endswith(".py") else path).replace("/", ".")
    *suite, name = [module, *names]
    return {"name": name + bracket + parameters, "suite": ".".join(suite)}


def describe_failure(report, error=None):
    """Returns the fields of an event for a failed report. Its place is the last line of the suite's code that ran."""
    crash = getattr(report.longrepr, "reprcrash", None)
    frames = traceback.walk_tb(error.tb) if error else []
    places = [(frame.f_code.co_filename, line) for frame, line in frames if is_suite_code(frame.f_code.co_filename)]
    message = crash.message if crash else str(report.longrepr)
    return {"outcome": "failed", "message": message, **describe_place(places and places[-1])}


class Plugin:
    def __init__(self, reporter):
        self.reporter = reporter
        self.is_in_body = False

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_setup(self, item):
        # A rerun calls this hook again, but not always the hooks around it.
        self.report_start(item)
        yield

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_call(self, item):
        self.watch_unittest(item)
        self.is_in_body = True
        yield
        self.is_in_body = False

    # The first wrapper gets the report last, after xfail and the suite's own hooks have changed its outcome.
    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self, call):
        self.report_phase((yield), call)

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node):
        node.workerinput[WORKER_ID] = uuid.uuid4().hex

    def pytest_runtest_logreport(self, report):
        self.report_crash(report)

    def pytest_unconfigure(self):
        self.reporter.stop_adding_headers()

    @never_raises
    def report_start(self, item):
        path, line, _ = item.reportinfo()
        line = line + 1 if isinstance(line, int) and line >= 0 else None
        self.reporter.send("start", file=relative_path(path), line=line, **describe_node(item.nodeid))

    @never_raises
    def report_phase(self, hook_result, call):
        report = hook_result.get_result()
        failure = describe_failure(report, call.excinfo) if report.failed else {}
        if report.when == "teardown":
            self.reporter.send("end", **failure)
        elif failure:
            self.reporter.send("result", **failure)
        # A report that is made while the body runs is of a subtest, and only its failure decides the test.
        elif not self.is_in_body and (report.when == "call" or report.skipped):
            self.reporter.send("result", outcome=report.outcome)

    @never_raises
    def report_crash(self, report):
        """Ends the test of an xdist worker that has died. xdist gives that report the phase "???"."""
        if report.when == "???":
            test = describe_node(report.nodeid)
            test_id = report.node.workerinput[WORKER_ID]
            self.reporter.send("end", id=test_id, **test, **describe_failure(report))

    @never_raises
    def watch_unittest(self, item):
        """Reports the end of a TestCase's body, since pytest makes its report only after tearDown has run."""
        case = getattr(item, "instance", None)
        if not isinstance(case, unittest.TestCase):
            return

        def watch(name, is_body):
            run_part = getattr(type(case), name)

            def watched(*args):
                __tracebackhide__ = True
                try:
                    run_part(case, *args)
                except BaseException as error:
                    # The outcome is left open, because an expected failure is no failure.
                    self.reporter.send("result", outcome=None if is_failure(error) else "skipped")
                    raise
                if is_body:
                    have_subtests_passed = getattr(getattr(case, "_outcome", None), "success", True)
                    self.reporter.send("result", outcome="passed" if have_subtests_passed else None)

            setattr(case, name, watched)

        watch("_callSetUp", is_body=False)
        watch("_callTestMethod", is_body=True)


def register(config):
    # The tests of a pytest that a test has started are not the suite's tests.
    if "PYTEST_CURRENT_TEST" in os.environ:
        return
    reporter = connect(getattr(config, "workerinput", {}).get(WORKER_ID))
    if reporter:
        config.pluginmanager.register(Plugin(reporter))
        reporter.start_adding_headers()
