// When each test ran. A report has only durations and one timestamp, often with no zone, which marks the suite's start
// in some tools and its end in others. So each reading is tried, and the one that fits the sessions is taken.
import type { Run } from "../store/folder.ts";
import type { TestResult, TestSuite } from "./read.ts";

export interface Span {
  from: number;
  to: number;
}

const QUARTER_HOUR_MS = 15 * 60_000;
/** UTC first, then the zones from -12:00 to +14:00. */
const ZONE_SHIFTS = [0, ...Array.from({ length: 105 }, (_, i) => (i - 56) * QUARTER_HOUR_MS)];
/** A reading is no fit when its ends miss the sessions' by more than this, or this share of its length. */
const WORST_FIT = { ms: 5000, share: 0.1 };
/** An earlier reading is the more usual one, and yields only to one that is this much better. */
const BETTER_MS = 250;

function instantsOf(timestamp = ""): number[] {
  const hasZone = /(z|[+-]\d\d:?\d\d)$/i.test(timestamp.trim());
  const instant = Date.parse(timestamp.trim().replace(" ", "T") + (hasZone ? "" : "Z"));
  return Number.isNaN(instant) ? [] : hasZone ? [instant] : ZONE_SHIFTS.map((shift) => instant + shift);
}

/** The parts of a run that may each be one test: its sessions, cut where they closed the app. In order of time. */
export function partsOf({ sessions, records }: Run): Span[] {
  return sessions.flatMap(({ session, startedAt, endedAt, teardowns, activeAt = startedAt }) => {
    const lastRecord = () => records.findLast(({ record }) => record.session.id === session.id)?.record.at;
    const cuts = activeAt > (teardowns.at(-1) ?? 0) ? teardowns : teardowns.slice(0, -1);
    const edges = [startedAt, ...cuts, endedAt ?? Math.max(activeAt, lastRecord() ?? 0)];
    return edges.slice(1).map((to, i) => ({ from: edges[i], to }));
  }).sort((a, b) => a.from - b.from);
}

/** Zero within the span. */
export function distanceTo({ from, to }: Span, at: number): number {
  return Math.max(0, from - at, at - to);
}

/** A suite ends as a part does, or within one that it shares. Creating a session takes long, so starts say little. */
function bestStart(starts: number[], length: number, parts: Span[]): number | undefined {
  const nearest = (distance: (part: Span) => number) => Math.min(...parts.map(distance));
  const limit = Math.max(WORST_FIT.ms, length * WORST_FIT.share);
  let best: { start: number; misfit: number } | undefined;
  for (const start of starts) {
    const end = start + length;
    if (nearest((part) => distanceTo(part, end)) > limit) continue;
    const misfit = nearest(({ to }) => Math.abs(to - end));
    if (!best || misfit < best.misfit - BETTER_MS) best = { start, misfit };
  }
  return best?.start;
}

/** Leaves out the tests whose time cannot be told. `isAlone` is true for the only suite of the run. */
export function spansOf(
  { timestamp, ms, tests }: TestSuite,
  parts: Span[],
  isAlone: boolean,
): Map<TestResult, Span> {
  const spans = new Map<TestResult, Span>();
  if (tests.every((test) => test.timestamp)) {
    for (const test of tests) {
      const from = bestStart(instantsOf(test.timestamp), test.ms, parts);
      if (from !== undefined) spans.set(test, { from, to: from + test.ms });
    }
    return spans;
  }
  const length = tests.reduce((sum, test) => sum + test.ms, 0);
  const whole = ms ?? length;
  const ranInParallel = length > whole * 1.1 + 1000;
  const starts = instantsOf(timestamp).flatMap((instant) => [instant + whole - length, instant, instant - length]);
  if (!timestamp && isAlone) starts.push(Math.max(...parts.map(({ to }) => to)) - length);
  let from = ranInParallel || length === 0 ? undefined : bestStart(starts, length, parts);
  if (from === undefined) return spans;
  // Durations leave out what a runner does between tests, so with a part for each test, the parts are more exact.
  const all = { from, to: from + length };
  const own = isAlone ? parts : parts.filter((part) => distanceTo(all, (part.from + part.to) / 2) === 0);
  if (own.length === tests.length) return new Map(tests.map((test, i) => [test, own[i]]));
  for (const test of tests) spans.set(test, { from, to: from += test.ms });
  return spans;
}
