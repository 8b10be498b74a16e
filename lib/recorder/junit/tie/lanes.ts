// Finds the commands that a suite may have sent, when its tests ran one after another.
import type { Slice } from "../../analyze/attempt.ts";
import { activeSpanOf, indexBySpan, isSequence, runIdOf, spanOf } from "../../analyze/slices.ts";
import type { TestSuite } from "../model.ts";
import type { Evidence } from "./claims.ts";
import { sumDurations } from "./windows.ts";

export interface Lanes {
  lanes: Slice[][];
  /** There is one lane, and no other suite is likely to have sent it. */
  isOwn: boolean;
}

const NO_LANES: Lanes = { lanes: [], isOwn: false };

/** A suite's tests ran in parallel if their durations add up to more than its own, by this factor and this time. */
const PARALLEL = { factor: 1.1, ms: 3000 };

/**
 * Groups the slices in a suite's window into lanes, in each of which one slice follows another. Shards that ran at the
 * same time have a lane each. Returns no lane if the suite's own tests may have run in parallel.
 */
export function listLanes(suite: TestSuite, inWindow: Slice[], { quotes, timings }: Evidence): Lanes {
  const { ms = Infinity, runId, tests } = suite;
  const hasReruns = tests.some(({ isOutOfOrder }) => isOutOfOrder);
  if (!hasReruns && sumDurations(suite) > ms * PARALLEL.factor + PARALLEL.ms) return NO_LANES;

  const named = new Set(tests.flatMap(({ sessionIds = [] }) => sessionIds));
  const namesAll = tests.every(({ sessionIds, outcome }) => sessionIds || outcome === "skipped");
  const knownSlices = [
    ...tests.flatMap((result) => quotes.sure.get(result)?.slice ?? []),
    ...inWindow.filter(({ session }) => named.has(session.summary.id)),
  ];
  const ownRuns = new Set(runId === undefined ? knownSlices.map(runIdOf) : [runId]);
  const byRun = Map.groupBy(inWindow.filter(({ session }) => !namesAll || named.has(session.summary.id)), runIdOf);
  const lanes = [...byRun].filter(([id]) => ownRuns.size === 0 || ownRuns.has(id)).map(([, lane]) => lane);
  if (ownRuns.size > 1 || !lanes.every((lane) => isSequence(lane.map(activeSpanOf)))) return NO_LANES;

  // A suite that ran at the same time must have had another run, or some of this lane may be that suite's.
  const listOthers = indexBySpan(inWindow.filter((slice) => !ownRuns.has(runIdOf(slice)) && ownRuns.size > 0), spanOf);
  const { sharedSpans = [] } = timings.get(suite)!;
  const isApart = namesAll || sharedSpans.every((span) => listOthers(span).length > 0);
  return { lanes, isOwn: lanes.length === 1 && isApart };
}
