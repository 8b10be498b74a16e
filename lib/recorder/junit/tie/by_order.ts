// Ties the tests of a suite that gives each test a session of its own, or that closes the app after each test.
//
// 1. Take the sessions in the suite's window. If that gives no tie, take their parts between closings of the app.
// 2. If there are just as many as the suite has attempts, pair them in order.
// 3. Keep the pairs only if every one agrees with its test's duration, and with what its failure quotes.
// 4. If the lanes of several shards pass, keep the only one whose durations fit closely.
//
// Example: a suite lists tests of 12 s, 40 s and 9 s, and three sessions of 11 s, 39 s and 8 s lie in its window. They
// are paired. If the sessions took 39 s, 11 s and 8 s, the report is in another order, and nothing is tied.
import type { Slice } from "../../analyze/attempt.ts";
import { activeSpanOf, cutAtTeardowns, indexBySpan, isWithin, lengthOf } from "../../analyze/slices.ts";
import { repeatsFinds, type Span, spanOf } from "../../analyze/slices.ts";
import type { Runner, TestResult, TestSuite } from "../model.ts";
import { agreesWithText, type Claim, type Evidence } from "./claims.ts";
import { listLanes } from "./lanes.ts";

/** These may leave the hooks around each test out of its duration. Surefire does so when it runs TestNG. */
export const RUNNERS_WITH_UNTIMED_HOOKS: Runner[] = ["testng", "testng by class", "surefire", "webdriverio"];

/** When the sessions are as many as the tests, a duration may be wrong by this much. */
const DURATION_TOLERANCE_MS = 1500;
/** A duration fits closely if it is within this time or this fraction of the session's, whichever is more. */
const CLOSE_FIT = { ms: 300, fraction: 0.03 };
/** Fewer durations than this may fit another shard's sessions closely by chance. */
const MIN_TESTS_TO_TELL_SHARDS = 3;
/** The order is wrong if sorting both lists cuts the durations' error by this factor, and by this time for each test. */
const WRONG_ORDER = { factor: 2, ms: 250 };
/** A test that is quicker than this time, and than this fraction of every session, has had no session. */
const SESSIONLESS = { ms: 100, fraction: 0.05 };
/** Retries are compared with each other's sessions only if there are no more than this. */
const MAX_RERUNS = 100;

/** The test is as long as its use of the screen, and fits between the tests before and after it. */
function fitsDurations(results: TestResult[], units: Slice[], runner: Runner): boolean {
  const active = units.map(activeSpanOf);
  return results.every(({ ms }, i) => {
    if (ms === undefined) return true;
    const room = (active[i + 1]?.from ?? Infinity) - (active[i - 1]?.to ?? -Infinity);
    const heldMs = units[i].commands.reduce((sum, { heldMs = 0 }) => sum + heldMs, 0);
    const isLongEnough = (RUNNERS_WITH_UNTIMED_HOOKS.includes(runner) && ms > SESSIONLESS.ms) ||
      lengthOf(active[i]) - heldMs <= ms + DURATION_TOLERANCE_MS;
    return isLongEnough && ms <= room + DURATION_TOLERANCE_MS;
  });
}

function fitsBetterInAnotherOrder(results: TestResult[], units: Slice[]): boolean {
  const timed = results.flatMap(({ ms }, i) => ms === undefined ? [] : [[ms, lengthOf(spanOf(units[i]))]]);
  const durations = timed.map(([ms]) => ms);
  const lengths = timed.map(([, length]) => length);
  const sumErrors = (a: number[], b: number[]) => a.reduce((sum, ms, i) => sum + Math.abs(ms - b[i]), 0);
  const sorted = (list: number[]) => list.toSorted((a, b) => a - b);
  const leastError = sumErrors(sorted(durations), sorted(lengths));
  return sumErrors(durations, lengths) > leastError * WRONG_ORDER.factor + timed.length * WRONG_ORDER.ms;
}

function fitsClosely({ result: { ms }, slices: [unit] }: Claim): boolean {
  if (ms === undefined) return true;
  const tolerance = Math.max(CLOSE_FIT.ms, ms * CLOSE_FIT.fraction);
  return [spanOf(unit), activeSpanOf(unit)].some((span) => Math.abs(lengthOf(span) - ms) <= tolerance);
}

/** Surefire runs its retries last, in no fixed order. Each looks for the elements that its first attempt did. */
function tieReruns(reruns: TestResult[], units: Slice[], firstAttempts: Claim[]): Claim[] {
  if (reruns.length > MAX_RERUNS) return [];
  const firstUnits = new Map(firstAttempts.map(({ result, slices }) => [result.series, slices[0]]));
  return [...Map.groupBy(reruns, ({ series }) => series)].flatMap(([series, results]) => {
    const first = firstUnits.get(series);
    const own = units.filter((unit) => first && repeatsFinds(unit, first));
    return own.length === results.length ? results.map((result, i) => ({ result, slices: [own[i]] })) : [];
  });
}

/** Returns undefined if the suite cannot have sent these units, one for each attempt. */
function pairInOrder({ tests, runner }: TestSuite, units: Slice[], { open, quotes }: Evidence): Claim[] | undefined {
  const untied = tests.filter((result) => open.has(result));
  const shortest = units.reduce((ms, unit) => Math.min(ms, lengthOf(activeSpanOf(unit))), Infinity);
  // A test may be skipped after its session has started, and one that is very quick has had no session.
  const results = [
    untied.filter(({ outcome }) => outcome !== "skipped"),
    untied.filter(({ ms = Infinity }) => ms > Math.min(shortest * SESSIONLESS.fraction, SESSIONLESS.ms)),
  ].find(({ length }) => length === units.length);
  if (!results) return undefined;
  const { inOrder = [], reruns = [] } = Object.groupBy(results, (each) => each.isOutOfOrder ? "reruns" : "inOrder");
  if (!fitsDurations(inOrder, units, runner) || fitsBetterInAnotherOrder(inOrder, units)) return undefined;
  const claims = inOrder.map((result, i) => ({ result, slices: [units[i]] }));
  if (!claims.every((claim) => agreesWithText(claim, quotes))) return undefined;
  return [...claims, ...tieReruns(reruns, units.slice(inOrder.length), claims)];
}

function tieSuite(suite: TestSuite, window: Span, inWindow: Slice[], evidence: Evidence): Claim[] {
  const { lanes, isOwn } = listLanes(suite, inWindow, evidence);
  const possible = lanes.map((lane) => lane.filter((unit) => isWithin(activeSpanOf(unit), window)))
    .map((units) => pairInOrder(suite, units, evidence)).filter((claims) => claims !== undefined);
  if (isOwn) return possible[0] ?? [];
  const [close, another] = possible.filter((claims) => claims.every(fitsClosely));
  return close && !another && (possible.length === 1 || close.length >= MIN_TESTS_TO_TELL_SHARDS) ? close : [];
}

export function tieByOrder(evidence: Evidence): Claim[] {
  const { timings, slices } = evidence;
  const levels = [slices, slices.flatMap(cutAtTeardowns)].map((units) => indexBySpan(units, activeSpanOf));
  return [...timings].flatMap(([suite, { window, isLoose }]) => {
    if (!window || isLoose) return [];
    return levels.values().map((listUnits) => tieSuite(suite, window, listUnits(window), evidence))
      .find(({ length }) => length > 0) ?? [];
  });
}
