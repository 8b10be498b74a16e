// Finds the commands that a suite may have sent, when its tests ran one after another.
import type { Slice } from "../../analyze/attempt.ts";
import { activeSpanOf, isSequence, runIdOf } from "../../analyze/slices.ts";
import type { TestSuite } from "../model.ts";
import type { Quotes } from "./quoted.ts";
import { sumDurations } from "./windows.ts";

/** A suite's tests ran in parallel if their durations add up to more than its own, by this factor and this time. */
const PARALLEL = { factor: 1.1, ms: 3000 };

/**
 * Groups the slices in a suite's window into lanes, in each of which one slice follows another. Shards that ran at the
 * same time have a lane each. Returns no lane if the suite's own tests may have run in parallel.
 */
export function listLanes(suite: TestSuite, inWindow: Slice[], { sure }: Quotes): Slice[][] {
  const { ms = Infinity, runId, tests } = suite;
  const hasReruns = tests.some(({ isOutOfOrder }) => isOutOfOrder);
  if (!hasReruns && sumDurations(suite) > ms * PARALLEL.factor + PARALLEL.ms) return [];

  const named = new Set(tests.flatMap(({ sessionIds = [] }) => sessionIds));
  const namesAll = tests.every(({ sessionIds, outcome }) => sessionIds || outcome === "skipped");
  const ownRuns = new Set(
    runId !== undefined ? [runId] : [
      ...tests.flatMap((result) => sure.get(result)?.slice ?? []).map(runIdOf),
      ...inWindow.filter(({ session }) => named.has(session.summary.id)).map(runIdOf),
    ],
  );
  const possible = inWindow.filter((slice) =>
    (ownRuns.size === 0 || ownRuns.has(runIdOf(slice))) && (!namesAll || named.has(slice.session.summary.id))
  );
  const lanes = [...Map.groupBy(possible, runIdOf).values()];
  return ownRuns.size <= 1 && lanes.every((lane) => isSequence(lane.map(activeSpanOf))) ? lanes : [];
}
