// Decides what failed in a build.
//
// Input: a build, its record folders, and optionally its JUnit reports. Output: a `Review`.
//
// 1. Split the trace into test attempts (split.ts).
// 2. An attempt that is known to have failed gets exactly one failure, and one that passed gets none.
// 3. Where the outcome is unknown, every candidate is listed at its own grade. Its screen may raise that grade.
// 4. Each find that `--heal` repaired is a further failure, even in an attempt that passed.
//
// Example: an empty list of `id=error` is only possibly expected, until a report says that its test failed on it.
import type { Coded } from "../../core/errors.ts";
import { Baselines } from "../baselines/choose.ts";
import type { StoredBaseline } from "../baselines/files.ts";
import { explainRecord, mayBeRegraded } from "../diagnose/explain.ts";
import type { TestSuite } from "../junit/read.ts";
import { readStoredResults } from "../junit/stored.ts";
import type { RecorderProblem } from "../problems.ts";
import type { RecordFolder } from "../trace/folder.ts";
import type { Build } from "../trace/model.ts";
import { type Attempt, collectTests, type Test } from "./attempt.ts";
import { type Candidate, chooseFailure, listCandidates, listHealedFinds, selectGradedSlices } from "./grade.ts";
import { type Grade, gradeOf, type Recorded, type TestRecord } from "./record.ts";
import { buildRecorded, buildUnrecorded, candidateId } from "./records.ts";
import { splitIntoAttempts } from "./split.ts";

export interface Reviewed {
  recorded: Recorded;
  grade: Grade;
  attempt: Attempt;
  /** Absent if the failure could not be tied to a test whose outcome is known. */
  test?: Test;
}

export interface Review {
  build: Build;
  folders: RecordFolder[];
  baselines: Baselines;
  attempts: Attempt[];
  /** The tests whose outcome is known. Absent if there is no reporter, device cloud status or JUnit report. */
  tests?: Test[];
  /** Likely failures come first. Within a grade, the order is that of the build. */
  failures: Reviewed[];
  /** The records that the tests' outcomes show not to be failures. */
  harmless: { id: string; attempt: Attempt }[];
  problems: Coded[];
}

const GRADES: Grade[] = ["likely", "possible", "last screen"];

function changeRecord(recorded: Recorded, change: Partial<TestRecord>): Recorded {
  return { ...recorded, record: { ...recorded.record, ...change } };
}

function withReason(reviewed: Reviewed, expectedReason: TestRecord["expectedReason"]): Reviewed {
  const recorded = changeRecord(reviewed.recorded, { expectedReason, tookScreenshot: undefined });
  return { ...reviewed, recorded, grade: gradeOf(recorded.record) };
}

/** A healed find is a failure of the build, whatever became of its test. */
function reviewHeals(attempt: Attempt, test?: Test): Reviewed[] {
  return listHealedFinds(attempt).map((each) => ({ recorded: buildRecorded(each), grade: "likely", attempt, test }));
}

/** Grades one attempt by its commands and its outcome. `unrecordedId` is the id of a failure that has no commands. */
export function reviewAttempt(attempt: Attempt, unrecordedId = ""): { failures: Reviewed[]; harmless: Candidate[] } {
  const slices = selectGradedSlices(attempt);
  const candidates = slices.flatMap(listCandidates);
  if (attempt.outcome === "failed") {
    const chosen = slices.length > 0
      ? chooseFailure(candidates, slices, attempt.failure ?? { message: "", detail: "" })
      : undefined;
    const recorded = chosen ? buildRecorded(chosen) : buildUnrecorded(unrecordedId, attempt);
    return {
      failures: [{ recorded: changeRecord(recorded, { expectedReason: undefined }), grade: "likely", attempt }],
      harmless: candidates.filter((each) => each !== chosen),
    };
  }
  if (attempt.outcome !== undefined || attempt.isSetUp) return { failures: [], harmless: candidates };
  const failures = candidates.map(buildRecorded).map((recorded) => ({
    recorded,
    grade: gradeOf(recorded.record),
    attempt,
  }));
  return { failures, harmless: [] };
}

/** Grades the failures of unknown outcome again, by what only their screens or the other failures can show. */
export async function regrade(failures: Reviewed[], baselines?: Baselines): Promise<Reviewed[]> {
  const lastScreens = failures.filter(({ grade }) => grade === "last screen");
  // A screenshot is no sign of failure in a suite that takes one after every test.
  const alwaysTakesScreenshot = lastScreens.length > 1 &&
    lastScreens.every(({ recorded }) => recorded.record.tookScreenshot);
  const regraded: Reviewed[] = [];
  for (const each of failures) {
    if (each.attempt.outcome !== undefined) {
      regraded.push(each);
      continue;
    }
    const { record } = mayBeRegraded(each.recorded.record)
      ? await explainRecord(each.recorded, { baselines })
      : each.recorded;
    const tookScreenshot = record.tookScreenshot && !alwaysTakesScreenshot;
    const recorded = changeRecord(each.recorded, { ...record, tookScreenshot });
    regraded.push({ ...each, recorded, grade: gradeOf(recorded.record) });
  }
  return regraded;
}

/** Returns a test for the baselines that were captured in a failed attempt, which only a JUnit report may reveal. */
export function matchBaselinesOfFailures(attempts: Attempt[]): (baseline: StoredBaseline) => boolean {
  const failed = attempts.filter(({ outcome }) => outcome === "failed").flatMap(({ slices }) => slices);
  const bySession = Map.groupBy(failed, ({ session }) => session.id);
  return ({ session = "", before = 0 }) =>
    (bySession.get(session) ?? []).some(({ commands }) => before > commands[0].id && before <= commands.at(-1)!.id + 1);
}

/** Lists one problem of each code. `ofResults` are the problems with the JUnit reports. */
function listProblems({ runs, foldersLeftOut = [] }: Build, ofResults: Coded[]): Coded[] {
  const ofBuild: RecorderProblem[] = [];
  if (runs.every(({ sessions }) => sessions.length === 0)) ofBuild.push({ code: "no_sessions" });
  if (foldersLeftOut.length > 0) ofBuild.push({ code: "folders_not_in_build", folders: foldersLeftOut });
  const all = [...runs.flatMap(({ problems }) => problems), ...ofResults, ...ofBuild];
  return [...new Map(all.map((problem) => [problem.code, problem])).values()];
}

export async function reviewBuild(build: Build, folders: RecordFolder[], given?: TestSuite[]): Promise<Review> {
  const suites = given ?? await readStoredResults(folders, build.runs.map(({ id }) => id));
  const { attempts, areFailuresKnown, problems: ofResults } = splitIntoAttempts(build, suites);
  const isOfFailure = matchBaselinesOfFailures(attempts);
  const baselines = new Baselines(folders, (baseline) => !isOfFailure(baseline));
  const tests = collectTests(attempts);
  const testOf = new Map(tests.flatMap((test) => test.attempts.map((attempt) => [attempt, test])));

  const found: Reviewed[] = [];
  const harmless: Review["harmless"] = [];
  for (const [i, attempt] of attempts.entries()) {
    const reviewed = reviewAttempt(attempt, `${build.runs.at(-1)!.id}/test-${i + 1}`);
    for (const failure of reviewed.failures) found.push({ ...failure, test: testOf.get(attempt) });
    for (const candidate of reviewed.harmless) harmless.push({ id: candidateId(candidate), attempt });
  }

  const failures = attempts.flatMap((attempt) => reviewHeals(attempt, testOf.get(attempt)));
  for (const each of await regrade(found, baselines)) {
    if (each.test?.outcome === "flaky") failures.push(withReason(each, "passed_on_retry"));
    else if (each.test || !areFailuresKnown) failures.push(each);
    else if (each.grade === "likely") failures.push(withReason(each, "no_test"));
    else harmless.push({ id: each.recorded.id, attempt: each.attempt });
  }
  failures.sort((a, b) =>
    GRADES.indexOf(a.grade) - GRADES.indexOf(b.grade) || a.recorded.record.at - b.recorded.record.at
  );

  const knowsTests = suites !== undefined || tests.length > 0;
  return {
    build,
    folders,
    baselines,
    attempts,
    tests: knowsTests ? tests : undefined,
    failures,
    harmless,
    problems: listProblems(build, ofResults),
  };
}
