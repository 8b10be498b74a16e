// A run as a whole: which of its records are failures, and of which tests.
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
  /** Likely ones first, and each grade in the order of the run. */
  failures: Reviewed[];
  /** With a JUnit report: its tests, the failed ones that left no record, and the records that are no failures. */
  tests?: TestResult[];
  unrecorded: TestResult[];
  harmless: Reviewed[];
  problems: Coded[];
}

const GRADES: Grade[] = ["likely", "possible", "last screen"];

const changed = (recorded: Recorded, change: Partial<TestRecord>): Recorded => ({
  ...recorded,
  record: { ...recorded.record, ...change },
});

/** Grades records by what only the whole run, or their screens, can show. */
export async function regrade(records: Recorded[], baselines?: Baselines): Promise<Recorded[]> {
  const endings = records.filter(({ record }) => record.kind === "last screen");
  // A suite that takes a screenshot after every test signals nothing by it.
  const isHabit = endings.length > 1 && endings.every(({ record }) => record.tookScreenshot);
  const graded: Recorded[] = [];
  for (const each of records) {
    const { excuse } = mayBeRegraded(each.record) ? (await explainRecord(each, { baselines })).record : each.record;
    graded.push(changed(each, { excuse, tookScreenshot: each.record.tookScreenshot && !isHabit }));
  }
  return graded;
}

function withOutcomes(run: Run, suites: TestSuite[]): Omit<Review, "run" | "problems"> {
  const { recordOf, testAt } = matchTests(suites, run);
  const tests = suites.flatMap((suite) => suite.tests);
  const unrecorded = tests.filter((test) => test.failure && !recordOf.has(test));
  const failures = [...recordOf].map(([test, recorded]): Reviewed => ({
    recorded: changed(recorded, { excuse: undefined }),
    grade: "likely",
    test,
  }));
  const harmless: Reviewed[] = [];
  const matched = new Set(recordOf.values());
  for (const recorded of run.records.filter((each) => !matched.has(each))) {
    const test = testAt(recorded.record.at);
    // It may belong to a test that the report does not list.
    if (isLikely(recorded.record) && !test) {
      failures.push({ recorded: changed(recorded, { excuse: "no_test", tookScreenshot: false }), grade: "possible" });
    } else harmless.push({ recorded, grade: gradeOf(recorded.record), test });
  }
  return { failures, tests, unrecorded, harmless };
}

export async function reviewRun(given: Run, baselines: Baselines, suites?: TestSuite[]): Promise<Review> {
  const run = { ...given, records: await regrade(given.records, baselines) };
  const review = suites ? withOutcomes(run, suites) : {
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
