// Decides which records of a run are failures, and of which tests.
//
// Input: a run, its baselines, and optionally its JUnit reports. Output: a `Review`.
//
// 1. Grade each record again, now that its screen and the whole run are known.
// 2. With JUnit reports, match each failed test to one record. That record is a likely failure whatever its grade
//    was, and the records of passing tests are not failures.
//
// Example: an empty list of `id=error` is only possibly expected, until the report says that its test failed on it.
import type { Coded } from "../core/errors.ts";
import { explainRecord, mayBeRegraded } from "./diagnose/explain.ts";
import { matchTests } from "./junit/match.ts";
import type { TestResult, TestSuite } from "./junit/read.ts";
import type { Baselines } from "./memory/baseline.ts";
import type { RecorderProblem } from "./problems.ts";
import { type Grade, gradeOf, isLikely, type TestRecord } from "./record.ts";
import type { Recorded } from "./recorded.ts";
import type { Run } from "./store/folder.ts";

export interface Reviewed {
  recorded: Recorded;
  grade: Grade;
  test?: TestResult;
}

export interface Review {
  run: Run;
  /** Likely failures come first. Within a grade, the order is that of the run. */
  failures: Reviewed[];
  /** All tests in the JUnit reports. Absent without a report. */
  tests?: TestResult[];
  /** The failed tests that no record matches. */
  unrecorded: TestResult[];
  /** The records that the JUnit reports show not to be failures. */
  harmless: Reviewed[];
  problems: Coded[];
}

const GRADES: Grade[] = ["likely", "possible", "last screen"];

const withChanges = (recorded: Recorded, change: Partial<TestRecord>): Recorded => ({
  ...recorded,
  record: { ...recorded.record, ...change },
});

/** Grades the records again, using what only their screens or the whole run can show. */
export async function regrade(records: Recorded[], baselines?: Baselines): Promise<Recorded[]> {
  const lastScreens = records.filter(({ record }) => record.kind === "last screen");
  // A screenshot is no sign of failure in a suite that takes one after every test.
  const alwaysTakesScreenshot = lastScreens.length > 1 && lastScreens.every(({ record }) => record.tookScreenshot);
  const graded: Recorded[] = [];
  for (const each of records) {
    const { excuse } = mayBeRegraded(each.record) ? (await explainRecord(each, { baselines })).record : each.record;
    graded.push(withChanges(each, { excuse, tookScreenshot: each.record.tookScreenshot && !alwaysTakesScreenshot }));
  }
  return graded;
}

function applyTestResults(run: Run, suites: TestSuite[]): Omit<Review, "run" | "problems"> {
  const { recordOf, testAt } = matchTests(suites, run);
  const tests = suites.flatMap((suite) => suite.tests);
  const unrecorded = tests.filter((test) => test.failure && !recordOf.has(test));
  const failures = [...recordOf].map(([test, recorded]): Reviewed => ({
    recorded: withChanges(recorded, { excuse: undefined }),
    grade: "likely",
    test,
  }));
  const harmless: Reviewed[] = [];
  const matched = new Set(recordOf.values());
  for (const recorded of run.records.filter((each) => !matched.has(each))) {
    const test = testAt(recorded.record.at);
    // The record may belong to a test that the report does not list.
    if (isLikely(recorded.record) && !test) {
      failures.push({
        recorded: withChanges(recorded, { excuse: "no_test", tookScreenshot: false }),
        grade: "possible",
      });
    } else harmless.push({ recorded, grade: gradeOf(recorded.record), test });
  }
  return { failures, tests, unrecorded, harmless };
}

export async function reviewRun(given: Run, baselines: Baselines, suites?: TestSuite[]): Promise<Review> {
  const run = { ...given, records: await regrade(given.records, baselines) };
  const review = suites ? applyTestResults(run, suites) : {
    failures: run.records.map((recorded) => ({ recorded, grade: gradeOf(recorded.record) })),
    unrecorded: [],
    harmless: [],
  };
  review.failures.sort((a, b) =>
    GRADES.indexOf(a.grade) - GRADES.indexOf(b.grade) || a.recorded.record.at - b.recorded.record.at
  );
  const ms = Math.max(0, ...run.sessions.map(({ slowSourceMs = 0 }) => slowSourceMs));
  const problems: RecorderProblem[] = ms > 0 ? [{ code: "source_slow", ms }] : [];
  return { run, ...review, problems };
}
