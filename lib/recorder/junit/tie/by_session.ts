// Rules that tie a result to a session which names the test, or which the result names.
import type { Slice } from "../../analyze/attempt.ts";
import { activeSpanOf, isSequence, measureOverlap, runIdOf, spanOf } from "../../analyze/slices.ts";

import { type Claim, type Evidence, fitsDuration } from "./claims.ts";
import { listNames, plainGivenName } from "./names.ts";

const isWholeSession = ({ session, commands }: Slice) => commands.length === session.commands.length;

/** A suite's results of one name get the sessions of that name in order, if there are just as many. */
export function tieBySessionName({ timings, open, slices }: Evidence): Claim[] {
  const named = slices.filter((slice) => slice.session.testName && isWholeSession(slice));
  const byName = Map.groupBy(named, ({ session }) => plainGivenName(session.testName));
  if (byName.size === 0) return [];
  return [...timings].flatMap(([{ tests, runId }, { window }]) => {
    const ran = tests.filter((result) => open.has(result) && result.outcome !== "skipped");
    return [...Map.groupBy(ran, ({ suite, name }) => JSON.stringify([suite, name])).values()].flatMap((results) => {
      const sessions = listNames(results[0]).flatMap((name) => byName.get(name) ?? [])
        .filter((slice) => !window || measureOverlap(spanOf(slice), window) >= 0)
        .filter((slice) => runId === undefined || runId === runIdOf(slice));
      const isSure = sessions.length === results.length && isSequence(sessions.map(activeSpanOf)) &&
        sessions.every((slice, i) => fitsDuration(slice, results[i]));
      return isSure ? results.map((result, i) => ({ result, slices: [sessions[i]] })) : [];
    });
  });
}

/** A result that names a session gets all of it, if no other test can have used that session. */
export function tieBySessionId({ timings, open, slices }: Evidence): Claim[] {
  const byId = Map.groupBy(slices, ({ session }) => session.summary.id);
  const results = [...timings.keys()].flatMap(({ tests }) => tests).filter(({ outcome }) => outcome !== "skipped");
  const openCount = results.filter((result) => open.has(result)).length;
  if (slices.filter(isWholeSession).length < openCount) return [];
  return results.flatMap((result) => {
    const [slice, another] = result.sessionIds?.flatMap((id) => byId.get(id) ?? []) ?? [];
    const isSure = open.has(result) && slice && !another && isWholeSession(slice) && fitsDuration(slice, result);
    return isSure ? [{ result, slices: [slice] }] : [];
  });
}
