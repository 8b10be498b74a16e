// Parses one JUnit report, as pytest, Surefire, Gradle, TestNG, JUnit, Robot Framework or WebdriverIO writes it.
import { RecorderError } from "../problems.ts";
import { childrenOf, decodeReport, findRefusal, HEAD_BYTES, readElements, textOf } from "./elements.ts";
import type { XmlElement } from "./elements.ts";
import { hasFailed, type Runner, type TestResult, type TestSuite } from "./model.ts";
import { linkRetries } from "./retries.ts";
import { parseDuration, readFailed, readTestCase } from "./test_case.ts";

/** Robot Framework's stamps have microseconds and no zone, and those of `rebot --merge` are empty. */
const ROBOT_STAMP = /^(\S+T[\d:]+\.\d{6})?$/;

/** `head` is the start of the file. */
function detectRunner(suite: XmlElement, head: string): Runner {
  const { name, hostname, timestamp } = suite.attrs;
  const properties = childrenOf(suite, "properties").flatMap(({ children }) => children).map(({ attrs }) => attrs.name);
  if (head.includes("org.testng.reporters.JUnitReportReporter")) return "testng by class";
  if (head.includes("org.testng.reporters.")) return "testng";
  if (head.includes("surefire-test-report") || properties.includes("surefire.test.class.path")) return "surefire";
  if (name === "pytest" || head.includes('<testsuites name="pytest tests"')) return "pytest";
  if (properties.includes("specId")) return "webdriverio";
  if (textOf(suite, "system-out").startsWith("unique-id: [engine:")) return "junit console";
  return hostname === undefined && timestamp !== undefined && ROBOT_STAMP.test(timestamp) ? "robot" : "other";
}

/** A suite whose hook failed, or which could not be loaded, may have no test case that says so. */
function readSuiteFailure(suite: XmlElement, id: string, hasFailedTest: boolean): TestResult | undefined {
  const { name, errors, failures } = suite.attrs;
  const own = childrenOf(suite, "error", "failure");
  if (own.length === 0 && (hasFailedTest || !(Number(errors) > 0 || Number(failures) > 0))) return undefined;
  const failed = readFailed(own, name, textOf(suite, "system-err"));
  failed.failure!.message ||= "The report counts an error in this suite, outside its tests";
  return { ...failed, name: name || "(unnamed suite)", series: id };
}

/** Reads a suite and the suites inside it. `id` differs from that of every other suite. */
function readSuites(element: XmlElement, id: string, path: string, head: string): TestSuite[] {
  const { name, timestamp, time, tests } = element.attrs;
  const runner = detectRunner(element, head);
  const cases = childrenOf(element, "testcase").map((each) => readTestCase(each, name));
  const results = linkRetries(cases, { id, runner, testCount: Number(tests) });
  // JUnit's console launcher lists tests in no order, and a merged report mixes the tests of several runs.
  if (runner === "junit console" || (runner === "robot" && timestamp === "")) {
    for (const result of results.flat()) result.isOutOfOrder = true;
  }
  const whole = { path, runner, timestamp: timestamp || undefined, ms: parseDuration(time), tests: results.flat() };
  // A test that has a stamp of its own says more about its time than its suite does.
  const own = cases.every((each) => each.timestamp && each.attempts.length === 1)
    ? cases.map((each, i) => ({ path, runner, timestamp: each.timestamp, ms: each.attempts[0].ms, tests: results[i] }))
    : [whole];
  const inner = childrenOf(element, "testsuite", "testsuites")
    .flatMap((child, i) => readSuites(child, `${id}/${i}`, path, head));
  const suites = [...own, ...inner].filter(({ tests }) => tests.length > 0);
  const failure = readSuiteFailure(element, id, suites.some(({ tests }) => tests.some(hasFailed)));
  if (!failure) return suites;
  return [...suites, { ...whole, tests: [{ ...failure, isOutOfOrder: suites.length > 0 }] }];
}

/** Throws a UserError if the file is not a whole JUnit report. */
export function parseJUnit(bytes: Uint8Array, path: string): TestSuite[] {
  const why = findRefusal(bytes);
  if (why) throw new RecorderError({ code: "not_junit", path, why });
  const text = decodeReport(bytes, path);
  return readSuites(readElements(text, path), `${path}#`, path, text.slice(0, HEAD_BYTES));
}
