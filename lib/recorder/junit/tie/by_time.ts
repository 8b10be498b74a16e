// Ties tests that share a session, by the times at which they ran (schedule.ts).
//
// A command is a test's if it lies within that test on every possible schedule. A failed test is tied only if its last
// use of the screen is sure, since that is what it failed on. A test that passed is tied only if all its uses are sure.
//
// Example: one test times out on `pay`, and the next finds it at once. The session is cut between the two, so the first
// test keeps its failure.
import { firstWhere } from "../../../core/collections.ts";
import type { Slice } from "../../analyze/attempt.ts";
import {
  activeSpanOf,
  indexBySpan,
  isSequence,
  isWithin,
  lengthOf,
  type Span,
  spanOf,
  widen,
} from "../../analyze/slices.ts";
import { usesScreen } from "../../trace/commands.ts";
import { type Command, endOf } from "../../trace/model.ts";
import { hasFailed, type TestResult, type TestSuite } from "../model.ts";
import { RUNNERS_WITH_UNTIMED_HOOKS } from "./by_order.ts";
import { agreesWithText, type Claim, type Evidence } from "./claims.ts";
import { listLanes } from "./lanes.ts";
import type { Quotes } from "./quoted.ts";
import { type Bounds, findBounds, ROUNDING_MS, type ScheduledTest } from "./schedule.ts";

/** The time between a test's phases, which its duration leaves out. pytest formats a failure before the teardown. */
const UNTIMED_MS = { passed: 50, failed: 1000 };

interface Sent extends Span {
  slice: Slice;
  command: Command;
}

function listSent(lane: Slice[], window: Span): Sent[] {
  return lane.flatMap((slice) => {
    const { commands } = slice;
    return commands.slice(
      firstWhere(commands, ({ at }) => at >= window.from),
      firstWhere(commands, ({ at }) => at > window.to),
    ).map((command) => ({ from: command.at, to: endOf(command), slice, command }));
  }).sort((a, b) => a.from - b.from);
}

/** A window that is longer than its suite shrinks to the times at which the suite would hold all the commands. */
function narrowWindow(window: Span, { ms }: TestSuite, lane: Slice[]): Span {
  const busy = { from: activeSpanOf(lane[0]).from, to: activeSpanOf(lane.at(-1)!).to };
  if (ms === undefined || !isWithin(busy, window) || lengthOf(busy) > ms || lengthOf(busy) < ms / 2) return window;
  return { from: Math.max(window.from, busy.to - ms), to: Math.min(window.to, busy.from + ms) };
}

function describeTest(result: TestResult, hasUntimedHooks: boolean, { sure }: Quotes): ScheduledTest {
  const quoted = sure.get(result);
  // The later tries of a wait that succeeded in the end may be the next test's.
  const covers = quoted && { from: quoted.first.at, to: endOf(quoted.isResolved ? quoted.first : quoted.last) };
  const untimedMs = hasFailed(result) ? UNTIMED_MS.failed : UNTIMED_MS.passed;
  return { ms: result.ms ?? 0, untimedMs: hasUntimedHooks || result.ms === undefined ? Infinity : untimedMs, covers };
}

/** True if a test would use a session of its own and part of another, as it would in a report that is out of order. */
function crossesSessions({ latestStart, earliestEnd }: Bounds, listSlices: (span: Span) => Slice[]): boolean {
  const sure = { from: latestStart, to: earliestEnd };
  const used = lengthOf(sure) > 0 ? listSlices(sure) : [];
  return new Set(used.map(({ session }) => session)).size > 1 &&
    used.some((slice) => !isWithin(activeSpanOf(slice), widen(sure, UNTIMED_MS.failed)));
}

function claimSure(result: TestResult, bounds: Bounds, sent: Sent[]): Claim[] {
  const indexFrom = (time: number) => firstWhere(sent, ({ from }) => from >= time);
  const indexPast = (time: number) => firstWhere(sent, ({ to }) => to > time);
  const start = indexFrom(bounds.latestStart);
  const end = indexPast(bounds.earliestEnd);
  const mayUseScreen = (from: number, to: number) => {
    for (let i = from; i < to; i++) if (usesScreen(sent[i].command)) return true;
    return false;
  };
  const isEndSure = !mayUseScreen(end, indexPast(bounds.latestEnd + ROUNDING_MS));
  const isStartSure = !mayUseScreen(indexFrom(bounds.earliestStart - ROUNDING_MS), start);
  if (start >= end || !isEndSure || !(isStartSure || hasFailed(result))) return [];
  const slices = [...Map.groupBy(sent.slice(start, end), ({ slice }) => slice)]
    .map(([{ session }, own]) => ({ session, commands: own.map(({ command }) => command) }));
  return [{ result, slices }];
}

function tieSuite(suite: TestSuite, window: Span, lane: Slice[], { open, quotes }: Evidence): Claim[] {
  const results = suite.tests.filter(({ isOutOfOrder }) => !isOutOfOrder);
  const narrowed = results.length === suite.tests.length ? narrowWindow(window, suite, lane) : window;
  const sent = listSent(lane, narrowed);
  const isWindowExact = lengthOf(window) <= (suite.ms ?? 0) + ROUNDING_MS;
  const schedule = (hasUntimedHooks: boolean) => {
    const tests = results.map((result) => describeTest(result, hasUntimedHooks, quotes));
    // pytest counts every fixture in the time of some test, so nothing is sent before its first test or after its last.
    if (suite.runner === "pytest" && isWindowExact && !hasUntimedHooks && sent.length > 0) {
      tests[0].covers = { from: sent[0].from, to: tests[0].covers?.to ?? -Infinity };
      tests.at(-1)!.covers = { from: tests.at(-1)!.covers?.from ?? Infinity, to: sent.at(-1)!.to };
    }
    return findBounds(tests, sent, narrowed);
  };
  const bounds = (RUNNERS_WITH_UNTIMED_HOOKS.includes(suite.runner) ? undefined : schedule(false)) ?? schedule(true);
  const listSlices = indexBySpan(lane, activeSpanOf);
  if (!bounds || bounds.some((each) => crossesSessions(each, listSlices))) return [];
  const claims = results.flatMap((result, i) => open.has(result) ? claimSure(result, bounds[i], sent) : []);
  return claims.every((claim) => agreesWithText(claim, quotes)) ? claims : [];
}

export function tieByTime(evidence: Evidence): Claim[] {
  const { timings, slices, open } = evidence;
  const listSlices = indexBySpan(slices, spanOf);
  return [...timings].flatMap(([suite, { window, isLoose }]) => {
    if (!window || isLoose || !suite.tests.some((result) => open.has(result) && !result.isOutOfOrder)) return [];
    const { lanes: [lane], isOwn } = listLanes(suite, listSlices(window), evidence);
    return isOwn && isSequence(lane.map(spanOf)) ? tieSuite(suite, window, lane, evidence) : [];
  });
}
