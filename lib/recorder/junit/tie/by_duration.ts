// Ties tests whose order is not known, as under pytest-xdist, when each test lasts just as long as its own session.
//
// 1. The untied attempts must be just as many as the untied sessions.
// 2. Sort both by their durations, and pair them. Every pair must agree closely, which shows that the idea holds.
// 3. Keep a pair only if its neighbours' durations are further from its own than twice the error of the worst pair.
//
// Example: tests of 8.1 s, 20.1 s and 20.2 s, and sessions of 8.0 s, 20.0 s and 20.1 s. Only the first test is tied.
import { activeSpanOf, isWithin, lengthOf, runIdOf, spanOf } from "../../analyze/slices.ts";
import type { Claim, Evidence } from "./claims.ts";

const MAX_ERROR_MS = 1000;
/** A session that is this much longer or shorter than its test is always possible. */
const MIN_ERROR_MS = 100;
/** Fewer pairs than this may agree by chance. */
const MIN_PAIRS = 3;

export function tieByDuration({ timings, open, slices }: Evidence): Claim[] {
  const tests = [...timings].flatMap(([{ tests, runId }, { window }]) =>
    tests.filter((result) => open.has(result) && result.outcome !== "skipped")
      .map((result) => ({ result, ms: result.ms ?? Infinity, runId, window }))
  ).sort((a, b) => a.ms - b.ms);
  const areWhole = slices.every(({ session, commands }) => commands.length === session.commands.length);
  if (!areWhole || tests.length !== slices.length || tests.length < MIN_PAIRS) return [];
  const sessions = slices.map((slice) => ({ slice, ms: lengthOf(spanOf(slice)) })).sort((a, b) => a.ms - b.ms);
  const worstError = tests.reduce((worst, { ms }, i) => Math.max(worst, Math.abs(ms - sessions[i].ms)), MIN_ERROR_MS);
  if (worstError > MAX_ERROR_MS) return [];
  const standsApart = (sorted: { ms: number }[], i: number) =>
    [sorted[i - 1], sorted[i + 1]].every((other) => !other || Math.abs(other.ms - sorted[i].ms) > 2 * worstError);
  return tests.flatMap(({ result, runId, window }, i) => {
    const { slice } = sessions[i];
    const isPossible = (runId === undefined || runId === runIdOf(slice)) &&
      (!window || isWithin(activeSpanOf(slice), window));
    return isPossible && standsApart(tests, i) && standsApart(sessions, i) ? [{ result, slices: [slice] }] : [];
  });
}
