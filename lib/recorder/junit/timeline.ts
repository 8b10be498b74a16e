// Works out when each test of a JUnit report ran, on the recorder's clock.
//
// The input is a suite of the report and the sessions of the recorded run. The output is a time span for each test.
// A report usually has only durations and one timestamp. That timestamp often has no time zone, and it marks the
// suite's start in some tools and its end in others. So the steps are:
// 1. List every start time that the timestamp could mean: in each time zone, and as a start or an end.
// 2. Choose the start time at which the suite ends closest to the end of a session. If none is close, give no spans.
// 3. If the run has one session for each test, use the sessions' spans. Otherwise lay the durations end to end.
// For example, a suite of 30 s is stamped 15:30:00 with no zone, and the last session ends at 10:00:30 UTC. The stamp
// is taken to be the suite's start, in the zone +05:30.
import type { Run } from "../store/folder.ts";
import type { TestResult, TestSuite } from "./read.ts";

/** A period of time, in epoch milliseconds. */
export interface Span {
  from: number;
  to: number;
}

const QUARTER_HOUR_MS = 15 * 60_000;
/** What to add to a local time to get UTC: 0 first, then for each zone from +14:00 to -12:00. */
const ZONE_SHIFTS = [0, ...Array.from({ length: 105 }, (_, i) => (i - 56) * QUARTER_HOUR_MS)];
/** A suite may end outside every session by this time or this fraction of its duration, whichever is more. */
const MAX_GAP = { ms: 5000, fraction: 0.1 };
/** Start times are tried from the most usual to the least. A later one is chosen only if it fits this much better. */
const MIN_IMPROVEMENT_MS = 250;
/** The tests ran in parallel if their durations add up to more than the suite's, by this factor and this time. */
const PARALLEL = { factor: 1.1, ms: 1000 };

/** Returns each instant that a timestamp could mean: one if it has a time zone, and one for each zone if it has none. */
function parseTimestamp(timestamp = ""): number[] {
  const hasZone = /(z|[+-]\d\d:?\d\d)$/i.test(timestamp.trim());
  const instant = Date.parse(timestamp.trim().replace(" ", "T") + (hasZone ? "" : "Z"));
  if (Number.isNaN(instant)) return [];
  return hasZone ? [instant] : ZONE_SHIFTS.map((shift) => instant + shift);
}

/**
 * Splits a run into segments that may each be one test, in order of time. A segment is a whole session, or part of a
 * session that ends where the app was closed.
 */
export function splitIntoSegments({ sessions, records }: Run): Span[] {
  return sessions.flatMap(({ session, startedAt, endedAt, teardowns, activeAt = startedAt }) => {
    const lastRecordAt = () => records.findLast(({ record }) => record.session.id === session.id)?.record.at;
    // The last teardown starts a new segment only if the session was used again after it.
    const cuts = activeAt > (teardowns.at(-1) ?? 0) ? teardowns : teardowns.slice(0, -1);
    const edges = [startedAt, ...cuts, endedAt ?? Math.max(activeAt, lastRecordAt() ?? 0)];
    return edges.slice(1).map((to, i) => ({ from: edges[i], to }));
  }).sort((a, b) => a.from - b.from);
}

/** How far `at` lies outside the span, in milliseconds. Zero for a time inside the span. */
export function distanceTo({ from, to }: Span, at: number): number {
  return Math.max(0, from - at, at - to);
}

/**
 * Chooses the start time at which a suite or test of `durationMs` ends closest to a segment's end. Only ends are
 * compared, because a test starts long before its session does: creating a session is slow.
 */
function chooseStart(starts: number[], durationMs: number, segments: Span[]): number | undefined {
  const nearest = (distance: (segment: Span) => number) => Math.min(...segments.map(distance));
  const maxGap = Math.max(MAX_GAP.ms, durationMs * MAX_GAP.fraction);
  let best: { start: number; error: number } | undefined;
  for (const start of starts) {
    const end = start + durationMs;
    if (nearest((segment) => distanceTo(segment, end)) > maxGap) continue;
    const error = nearest(({ to }) => Math.abs(to - end));
    if (!best || error < best.error - MIN_IMPROVEMENT_MS) best = { start, error };
  }
  return best?.start;
}

function placeByOwnTimestamps(tests: TestResult[], segments: Span[]): Map<TestResult, Span> {
  const spans = new Map<TestResult, Span>();
  for (const test of tests) {
    const from = chooseStart(parseTimestamp(test.timestamp), test.ms, segments);
    if (from !== undefined) spans.set(test, { from, to: from + test.ms });
  }
  return spans;
}

function placeEndToEnd(tests: TestResult[], start: number): Map<TestResult, Span> {
  const spans = new Map<TestResult, Span>();
  let from = start;
  for (const test of tests) {
    spans.set(test, { from, to: from + test.ms });
    from += test.ms;
  }
  return spans;
}

/** Returns the span of each test whose time can be worked out. `isOnlySuite` is true if the run has no other suite. */
export function estimateSpans(suite: TestSuite, segments: Span[], isOnlySuite: boolean): Map<TestResult, Span> {
  const { timestamp, tests } = suite;
  if (tests.every((test) => test.timestamp)) return placeByOwnTimestamps(tests, segments);

  const testsMs = tests.reduce((sum, test) => sum + test.ms, 0);
  const suiteMs = suite.ms ?? testsMs;
  const ranInParallel = testsMs > suiteMs * PARALLEL.factor + PARALLEL.ms;
  if (ranInParallel || testsMs === 0) return new Map();

  // The timestamp may mark the start of the suite's set-up, the start of its first test, or its end.
  const starts = parseTimestamp(timestamp).flatMap((at) => [at + suiteMs - testsMs, at, at - testsMs]);
  // With no timestamp, the only suite of a run must have ended when the run did.
  if (!timestamp && isOnlySuite) starts.push(Math.max(...segments.map(({ to }) => to)) - testsMs);
  const start = chooseStart(starts, testsMs, segments);
  if (start === undefined) return new Map();

  // Durations leave out the time between tests, so the segments are more exact when there is one for each test.
  const suiteSpan = { from: start, to: start + testsMs };
  const isInSuite = ({ from, to }: Span) => distanceTo(suiteSpan, (from + to) / 2) === 0;
  const suiteSegments = isOnlySuite ? segments : segments.filter(isInSuite);
  if (suiteSegments.length === tests.length) return new Map(tests.map((test, i) => [test, suiteSegments[i]]));
  return placeEndToEnd(tests, start);
}
