// Ties the results of JUnit reports to the commands that their tests sent.
//
// Input: the reports' suites, the slices that no known test accounts for, and the attempts that a reporter or a device
// cloud gave. Output: every attempt of a known test, and the slices that are left.
//
// 1. Work out when each suite ran, and set aside those of other runs (tie/windows.ts).
// 2. Pair the results that are already known as attempts (tie/known.ts).
// 3. Find the commands that each failure quotes (tie/quoted.ts).
// 4. Apply `RULES` in turn, each to what the earlier ones left. A rule claims only what it is sure of. A claim is dropped
//    if it contradicts the failure's text, or if another claim has one of its commands.
// A result that no rule ties becomes an attempt with no commands, and its commands keep their own grades.
//
// Example: two shards ran at once, and each failed one test. One message quotes `id=pay`, which only the first shard
// failed to find, so that test gets that session. The other says "Failed" and fits either shard, so it stays untied.
import { once } from "../../core/collections.ts";
import type { Coded } from "../../core/errors.ts";
import { type Attempt, type Slice, targetOf } from "../analyze/attempt.ts";
import {
  activeSpanOf,
  indexBySpan,
  joinSlices,
  lengthOf,
  runIdOf,
  type Span,
  spanOf,
  subtractSlices,
} from "../analyze/slices.ts";
import { hasFailed, usesScreen } from "../trace/commands.ts";
import type { Run } from "../trace/model.ts";
import type { TestResult, TestSuite } from "./model.ts";
import { tieByCommandLog } from "./tie/by_command_log.ts";
import { tieByDuration } from "./tie/by_duration.ts";
import { tieByOrder } from "./tie/by_order.ts";
import { tieByQuote } from "./tie/by_quote.ts";
import { tieBySessionId, tieBySessionName } from "./tie/by_session.ts";
import { tieByTime } from "./tie/by_time.ts";
import { agreesWithText, removeConflicts, type Rule } from "./tie/claims.ts";
import { completeAttempts, indexKnownKeys, pairByName, pairByOutcome } from "./tie/known.ts";
import { findQuotes } from "./tie/quoted.ts";
import { placeSuites, sumDurations, type Timing } from "./tie/windows.ts";

export interface Ties {
  /** The known attempts, and one for each result that is not among them. The attempts of a test are in their order. */
  attempts: Attempt[];
  /** The commands that could not be tied to a test. */
  rest: Slice[];
  /** True when every test that failed in the end was tied, and the reports cover the whole build. */
  areFailuresKnown: boolean;
  problems: Coded[];
}

/** The surest come first. */
const RULES: Rule[] = [
  tieByCommandLog,
  tieBySessionName,
  tieByOrder,
  tieByTime,
  tieBySessionId,
  tieByQuote,
  tieByDuration,
];

/** The reports cover a build if its sessions were in use for no longer than the suites took, by this factor and time. */
const COVERAGE = { factor: 1.1, ms: 2000 };

type Tied = Map<TestResult, Slice[]>;

const testKey = ({ suite, name, row }: TestResult) => JSON.stringify([suite, name, row]);

/** Gives a test the commands beside its own that only start or end a session, or close the app. */
function attachLeftovers(tied: Tied, slices: Slice[]): void {
  const edgeKey = ({ session }: Slice, id: number) => `${session.id} ${id}`;
  const byEdge = new Map<string, Slice[]>();
  for (const own of tied.values()) {
    for (const slice of own) for (const i of [0, -1]) byEdge.set(edgeKey(slice, slice.commands.at(i)!.id), own);
  }
  for (const slice of slices) {
    const { commands } = slice;
    const own = byEdge.get(edgeKey(slice, commands[0].id - 1)) ?? byEdge.get(edgeKey(slice, commands.at(-1)!.id + 1));
    if (!commands.some((each) => usesScreen(each) || hasFailed(each))) own?.push(slice);
  }
}

function applyRules(timings: Map<TestSuite, Timing>, results: TestResult[], all: Slice[]): Tied {
  const tied: Tied = new Map();
  if (results.length === 0 || all.length === 0) return tied;
  const open = new Set(results);
  const quotes = findQuotes(timings, open, all);
  let slices = all;
  for (const rule of RULES) {
    if (slices.length === 0) break;
    const agreeing = rule({ timings, open, slices, quotes }).filter((claim) => agreesWithText(claim, quotes));
    const claims = removeConflicts(agreeing);
    for (const claim of claims) {
      tied.set(claim.result, [...claim.slices]);
      open.delete(claim.result);
    }
    slices = subtractSlices(slices, claims.flatMap((claim) => claim.slices));
  }
  attachLeftovers(tied, slices);
  return tied;
}

function buildAttempt(result: TestResult, slices: Slice[] = []): Attempt {
  const { name, suite, series, outcome, failure, place, ms } = result;
  const joined = joinSlices(slices);
  return {
    series,
    name,
    suite,
    place,
    outcome,
    failure: failure && { ...failure, place },
    startedAt: joined[0]?.commands[0].at,
    ms: ms ?? joined.reduce((sum, slice) => sum + lengthOf(spanOf(slice)), 0),
    slices: joined,
  };
}

/** Lets a test that could not be tied be compared with its attempts in other reports. */
function estimateTimeAndDevice(window: Span, inWindow: Slice[]): Attempt["estimate"] {
  const [target, another] = new Set(inWindow.flatMap((slice) => targetOf({ slices: [slice] }) ?? []));
  return target !== undefined && another === undefined ? { startedAt: window.from, target } : undefined;
}

/**
 * A result that was tied to the commands of a device cloud's attempt replaces that attempt, since it has the test's real
 * name. The tie is undone if the two disagree on the outcome.
 */
function settleCloudAttempts(cloud: Attempt[], tied: Tied): Set<Attempt> {
  const ownerOf = new Map(cloud.flatMap((attempt) => attempt.slices[0].commands.map((command) => [command, attempt])));
  const ownersOf = (slices: Slice[]) =>
    new Set(slices.flatMap(({ commands }) => commands.map((each) => ownerOf.get(each))));
  const replaced = new Set<Attempt>();
  for (const [result, slices] of cloud.length > 0 ? tied : []) {
    const [owner, ...others] = ownersOf(slices);
    if (!owner && others.length === 0) continue;
    if (owner && others.length === 0 && owner.outcome === result.outcome && !replaced.has(owner)) {
      tied.set(result, [...owner.slices]);
      replaced.add(owner);
    } else tied.delete(result);
  }
  return replaced;
}

/** False if some untied commands may be of tests that are in none of the reports, such as those of another shard. */
function coversBuild(timings: Map<TestSuite, Timing>, attempts: Attempt[], rest: Slice[], runs: Run[]): boolean {
  const suites = [...timings.keys()];
  const tied = attempts.filter(({ series }) => series !== undefined).flatMap(({ slices }) => slices);
  const reportedRuns = new Set([...tied.map(runIdOf), ...suites.map(({ runId }) => runId)]);
  if (suites.length === 0 || (runs.length > 1 && rest.some((slice) => !reportedRuns.has(runIdOf(slice))))) return false;
  const windows = [...timings.values()].flatMap(({ window }) => window ?? []);
  const listWindows = indexBySpan(windows, (window) => window);
  if (windows.length === suites.length && rest.some((slice) => listWindows(spanOf(slice)).length === 0)) return false;
  const busyMs = [...tied, ...rest].reduce((sum, slice) => sum + lengthOf(activeSpanOf(slice)), 0);
  const reportedMs = suites.reduce((sum, suite) => sum + Math.max(suite.ms ?? 0, sumDurations(suite)), 0);
  return busyMs <= reportedMs * COVERAGE.factor + COVERAGE.ms;
}

/** `slices` are the commands that no reporter or device cloud accounts for. `known` are the attempts that those gave. */
export function tieResults(suites: TestSuite[], slices: Slice[], known: Attempt[], runs: Run[]): Ties {
  const placed = placeSuites(suites, runs);
  const timings = new Map([...placed].filter(([, { isOfOtherRun }]) => !isOfOtherRun));
  const current = [...timings.keys()].flatMap(({ tests }) => tests);
  const byName = pairByName(current, known);
  const namedAttempts = new Set(byName.values());
  const unnamed = known.filter((attempt) => !namedAttempts.has(attempt));
  const cloud = unnamed.filter(({ runId }) => runId === undefined);

  const unknown = current.filter((result) => !byName.has(result));
  const cloudSlices = cloud.flatMap((attempt) => attempt.slices);
  const tied = applyRules(timings, unknown, [...slices, ...cloudSlices]);
  const replaced = settleCloudAttempts(cloud, tied);
  const rest = subtractSlices(slices, [...tied.values()].flat());

  const untied = unknown.filter((result) => !tied.has(result));
  const pairs = new Map([...byName, ...pairByOutcome(untied, unnamed.filter((each) => !replaced.has(each)))]);
  const kept = known.filter((attempt) => !replaced.has(attempt));
  const findKnownKey = indexKnownKeys(kept);
  const listSlices = indexBySpan(slices, spanOf);
  const added = [...placed].flatMap(([{ tests }, { window, isLoose }]) => {
    const estimate = once(() => window && !isLoose ? estimateTimeAndDevice(window, listSlices(window)) : undefined);
    return tests.filter((result) => !pairs.has(result)).map((result) => ({
      ...buildAttempt(result, tied.get(result)),
      key: findKnownKey(result) ?? testKey(result),
      estimate: tied.has(result) ? undefined : estimate(),
    }));
  });
  const attempts = [...completeAttempts(kept, pairs), ...added];

  const passedSeries = new Set(current.filter(({ outcome }) => outcome === "passed").map(({ series }) => series));
  const hasUntiedFailure = attempts.some((attempt) =>
    attempt.outcome === "failed" && attempt.slices.length === 0 && !passedSeries.has(attempt.series!)
  );
  const otherPaths = [...new Set(suites.filter((suite) => !timings.has(suite)).map(({ path }) => path))];
  return {
    attempts,
    rest,
    areFailuresKnown: !hasUntiedFailure && coversBuild(timings, attempts, rest, runs),
    problems: otherPaths.slice(0, 1).map((path) => ({ code: "results_of_other_run", path, count: otherPaths.length })),
  };
}
