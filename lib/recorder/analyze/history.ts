// Finds the flaky tests of a build, from its retries and from the earlier builds in its record folders.
//
// Input: a reviewed build. Output: each test's outcomes over the builds, and the tests that are flaky.
//
// 1. Read the outcomes of the earlier builds (history_builds.ts).
// 2. A test is flaky if it passed only on a retry, or if its outcome goes back and forth on one platform.
// 3. Compare a failing and a passing attempt of each flaky test (divergence.ts).
// 4. If the outcomes are not known, do the same for each find that is a likely failure in some builds.
//
// Example: fail, pass, fail, pass, fail is flaky. Pass, fail, fail is a test that broke, and pass, fail, pass is one that
// broke and was fixed.
import { wasFound } from "../trace/commands.ts";
import type { Command } from "../trace/model.ts";
import { findOf, placeKey } from "../trace/subject.ts";
import type { Attempt, Test } from "./attempt.ts";
import { findDivergence } from "./divergence.ts";
import { type EarlierBuild, readEarlierBuilds } from "./history_builds.ts";
import type { Divergence, FlakyFind, FlakyTest, History, TestHistory } from "./history_types.ts";
import { type Review, reviewAttempt } from "./review.ts";

type Outcomes = Test["outcome"][];

const FLAKINESS = {
  /** How many of a test's latest results are judged. */
  builds: 10,
  /** One change that lasted a single build may be a break and its fix, but two are not. */
  minBriefChanges: 2,
  /** After this many equal results in a row, the test has broken or has been fixed, whatever it did before. */
  settled: { failed: 3, passed: 5 },
};

/** `outcomes` has the oldest first. */
export function goesBackAndForth(outcomes: Outcomes): boolean {
  const recent = outcomes.filter((outcome) => outcome !== "skipped").slice(-FLAKINESS.builds);
  for (const [outcome, count] of Object.entries(FLAKINESS.settled)) {
    if (recent.slice(-count).every((each) => each === outcome)) return false;
  }
  const hasFailed = recent.map((outcome) => outcome === "failed");
  const isBriefChange = (outcome: Test["outcome"], i: number) =>
    outcome === "flaky" || (hasFailed[i - 1] === !hasFailed[i] && hasFailed[i + 1] === !hasFailed[i]);
  return recent.filter(isBriefChange).length >= FLAKINESS.minBriefChanges;
}

/** Such as "android". The system's version is left out, since a device may be updated between two builds. */
function listPlatforms({ attempts }: Test): string[] {
  return attempts.flatMap(({ slices }) => slices)
    .flatMap(({ session }) => session.summary.platform.split(" ")[0].toLowerCase() || []);
}

/** One result of a test, with the start of its build if that is an earlier one. */
interface Result {
  test: Test;
  earlierAt?: number;
}

/** Newest first. A test that always fails on Android and always passes on iOS is not flaky, so one platform is taken. */
async function readResultsOnPlatform(test: Test, earlier: EarlierBuild[]): Promise<Result[]> {
  const platforms = listPlatforms(test);
  const results: Result[] = [{ test }];
  for (const { tests, startedAt, readWhole } of earlier) {
    if (results.length === FLAKINESS.builds) break;
    if (!tests.has(test.key)) continue;
    const then = (await readWhole())?.tests.get(test.key) ?? tests.get(test.key)!;
    const others = listPlatforms(then);
    const isElsewhere = platforms.length > 0 && others.length > 0 && !others.some((each) => platforms.includes(each));
    if (!isElsewhere && then.outcome !== "skipped") results.push({ test: then, earlierAt: startedAt });
  }
  return results;
}

/** Compares the latest failing attempt with the latest passing one. */
function compareAttempts(results: Result[]): Divergence | undefined {
  const [failing, passing] = (["failed", "passed"] as const).map((wanted) =>
    results.flatMap(({ test, earlierAt }) => test.attempts.map((attempt) => ({ attempt, earlierAt })))
      .find(({ attempt }) => attempt.outcome === wanted && attempt.slices.length > 0)
  );
  const divergence = failing && passing && findDivergence(failing.attempt, passing.attempt);
  if (!divergence) return undefined;
  if (failing.earlierAt !== undefined) {
    return { ...divergence, earlier: { attempt: "failing", startedAt: failing.earlierAt } };
  }
  if (passing.earlierAt === undefined) return divergence;
  return { ...divergence, earlier: { attempt: "passing", startedAt: passing.earlierAt } };
}

async function judgeTest(test: Test, outcomes: Outcomes, earlier: EarlierBuild[]): Promise<FlakyTest | undefined> {
  const failing = test.attempts.find(({ outcome }) => outcome === "failed");
  if (test.outcome === "flaky") return { test, why: "retry", failing, divergence: compareAttempts([{ test }]) };
  if (test.outcome === "skipped" || !goesBackAndForth(outcomes)) return undefined;
  const results = await readResultsOnPlatform(test, earlier);
  if (!goesBackAndForth(results.map((result) => result.test.outcome).reverse())) return undefined;
  return { test, why: "history", failing, divergence: compareAttempts(results) };
}

type FindResult = Omit<FlakyFind, "outcomes"> & { outcome: FlakyFind["outcomes"][number] };

/** The same find is the same locator after the same step, in the same app and in a session of the same name. */
function buildFindKey({ slices: [{ session }] }: Attempt, command: Pick<Command, "target" | "after">): string {
  return JSON.stringify([session.appFolder, session.testName]) + placeKey(findOf(command)!, command.after);
}

/** The finds that are likely failures in a build, by `buildFindKey`. */
function listFailedFinds(attempts: Attempt[]): Map<string, FindResult> {
  const failed = new Map<string, FindResult>();
  for (const attempt of attempts.filter(({ slices }) => slices.length > 0)) {
    for (const { grade, recorded: { record: { kind, subject, after } } } of reviewAttempt(attempt).failures) {
      const find = findOf(subject);
      if (grade !== "likely" || kind !== "miss" || !find) continue;
      const result: FindResult = {
        find: { ...find, after },
        name: attempt.slices[0].session.testName,
        outcome: "failed",
      };
      failed.set(buildFindKey(attempt, { target: find, after }), result);
    }
  }
  return failed;
}

/** The keys of the finds that had a match, among those whose value is in `values`. */
function listFoundKeys(attempts: Attempt[], values: Set<string>): Set<string> {
  const isWanted = (command: Command) => wasFound(command) && values.has(findOf(command)?.value ?? "");
  return new Set(
    attempts.flatMap((attempt) =>
      attempt.slices.flatMap(({ commands }) => commands.filter(isWanted).map((each) => buildFindKey(attempt, each)))
    ),
  );
}

/** A failed assertion sends nothing to the server, so without outcomes only a find can be called flaky, and not a test. */
async function findFlakyFinds(review: Review, earlier: EarlierBuild[]): Promise<FlakyFind[]> {
  const builds = [review.attempts];
  for (const { readWhole } of earlier.slice(0, FLAKINESS.builds - 1)) {
    builds.unshift((await readWhole())?.attempts ?? []);
  }
  if (builds.length === 1) return [];
  const failed = builds.map(listFailedFinds);
  const everFailed = new Map(failed.flatMap((each) => [...each]));
  const values = new Set(everFailed.values().map(({ find }) => find.value));
  const found = builds.map((attempts) => listFoundKeys(attempts, values));
  return [...everFailed].flatMap(([key, { find, name }]) => {
    const inBuilds = builds.map((_, i) => failed[i].has(key) ? "failed" : found[i].has(key) ? "passed" : undefined);
    const outcomes = inBuilds.filter((outcome) => outcome !== undefined);
    return inBuilds.at(-1) && goesBackAndForth(outcomes) ? [{ find, name, outcomes }] : [];
  });
}

export async function readHistory(review: Review): Promise<History> {
  const earlier = await readEarlierBuilds(review);
  const ofTest = new Map<string, TestHistory>();
  const flaky: FlakyTest[] = [];
  for (const test of review.tests ?? []) {
    const outcomes = [...earlier.flatMap(({ tests }) => tests.get(test.key)?.outcome ?? []).reverse(), test.outcome];
    const count = (outcome: Test["outcome"]) => outcomes.filter((each) => each === outcome).length;
    const judged = await judgeTest(test, outcomes, earlier);
    const history = {
      builds: outcomes.length,
      failed: count("failed"),
      flaky: count("flaky"),
      outcomes,
      isFlaky: judged !== undefined,
    };
    ofTest.set(test.key, history);
    if (judged) flaky.push({ ...judged, history });
  }
  const hasOutcomes = review.tests !== undefined && earlier.some(({ tests }) => tests.size > 0);
  const flakyFinds = hasOutcomes ? [] : await findFlakyFinds(review, earlier);
  return { builds: earlier.length + 1, ofTest, flaky, flakyFinds };
}
