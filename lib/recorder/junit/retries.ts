// Tells a retry from another test of the same name, by the way in which each runner writes its retries.
//
// Input: the test cases of one suite. Output: a result for each attempt, with one `series` for each test.
//
// | Runner                       | An attempt that was retried is                                   |
// | pytest-rerunfailures         | a case that looks as if it passed, and that `tests` leaves out   |
// | TestNG, also under Surefire  | a skipped case. Other cases that share a name are rows of data   |
// | WebdriverIO                  | a skipped case with an error                                     |
// | Gradle, and any other runner | a failed case                                                    |
//
// Example: TestNG lists `pays` as skipped and then as passed, which is one flaky test. If it lists `pays` as failed and
// then as passed, those are two rows of a data provider, and the first of them has failed.
import { redactSecrets } from "../../core/redact.ts";
import type { Runner, TestResult } from "./model.ts";
import type { CaseAttempt, TestCase } from "./test_case.ts";

export interface SuiteFacts {
  /** Differs from that of every other suite. */
  id: string;
  runner: Runner;
  /** The suite's `tests` attribute. */
  testCount: number;
}

const NO_MESSAGE = { message: "", detail: "" };
/** JUnit 5's names for the rows of a parameterized or repeated test, which every such method of a class shares. */
const ROW_NAME = /^(\[\d+\]|repetition \d+ of)/;

const keyOf = ({ suite, name }: TestCase) => JSON.stringify([suite, name]);

/** Returns the failed attempt that a case stands for, if a later case of the same name is its retry. */
function readRetried(earlier: TestCase, runner: Runner, hasUncounted: boolean): CaseAttempt | undefined {
  const last = earlier.attempts.at(-1)!;
  const { asFailed } = earlier;
  switch (runner) {
    case "pytest":
      return last.outcome === "passed" && hasUncounted
        ? { ...last, outcome: "failed", failure: NO_MESSAGE }
        : undefined;
    case "testng":
    case "testng by class":
      return asFailed;
    case "surefire":
      // Surefire gives every skipped case the time 0.
      return asFailed?.failure?.message && !ROW_NAME.test(earlier.name) ? { ...asFailed, ms: undefined } : undefined;
    case "webdriverio":
      return asFailed?.failure?.detail ? asFailed : undefined;
    case "robot":
    case "junit console":
      return undefined;
    case "other":
      if (ROW_NAME.test(earlier.name)) return undefined;
      // Gradle passes on TestNG's skipped attempts, which unlike a disabled test have taken some time.
      return last.outcome === "failed" ? last : last.ms ? asFailed : undefined;
  }
}

/** pytest writes a second case for a test that fails and then fails again in its teardown. */
function isTeardownOf(later: TestCase, earlier: TestResult, runner: Runner): boolean {
  return runner === "pytest" && earlier.outcome === "failed" &&
    /^failed on teardown/.test(later.attempts[0].failure?.message ?? "");
}

/** Returns the results of each case. */
export function linkRetries(cases: TestCase[], { id, runner, testCount }: SuiteFacts): TestResult[][] {
  const latest = new Map<string, { testCase: TestCase; result: TestResult }>();
  const lastRuns = new Map(cases.flatMap((each, i) => each.asFailed ? [] : [[keyOf(each), i]]));
  // Rows are counted by the masked name. Otherwise a pass of `pay[card 2]` would seem a retry of a failed `pay[card 1]`.
  const rowCounts = new Map<string, number>();
  function takeRow(maskedKey: string): number | undefined {
    const row = rowCounts.get(maskedKey);
    rowCounts.set(maskedKey, (row ?? 0) + 1);
    return row;
  }
  return cases.map((testCase, index) => {
    const key = keyOf(testCase);
    const earlier = latest.get(key);
    if (earlier && isTeardownOf(testCase, earlier.result, runner)) {
      earlier.result.ms = (earlier.result.ms ?? 0) + (testCase.attempts[0].ms ?? 0);
      return [];
    }
    // A test's last attempt passes or fails, so cases that are skipped to the end are not retries.
    const retried = earlier && index <= lastRuns.get(key)! &&
      readRetried(earlier.testCase, runner, cases.length > testCount);
    if (retried) Object.assign(earlier.result, retried);
    const name = redactSecrets(testCase.name);
    const test = {
      name,
      suite: testCase.suite,
      series: retried ? earlier.result.series : `${id}.${index}`,
      row: retried ? earlier.result.row : takeRow(keyOf({ ...testCase, name })),
    };
    const results = testCase.attempts.map((attempt) => ({ ...attempt, ...test }));
    latest.set(key, { testCase, result: results.at(-1)! });
    return results;
  });
}
