// Works out where a build's time went, and what would make it faster.
//
// Input: a reviewed build. Output: a `TimeProfile`.
//
// 1. Assign every millisecond of every session to one part, and to a locator (time_ledger.ts).
// 2. Draw advice from the waits, pauses and sessions (advice.ts), and from the slow XPaths (advice_xpath.ts).
//
// Example: a test sets an implicit wait of 5 s, looks twice for a popup that is not there, and passes in 17 s. The
// profile has 10 s of `misses`, and advises a look with no wait, which saves those 10 s.
import { lacksTimestamps } from "../log/problems.ts";
import type { SessionTrace } from "../trace/model.ts";
import { adviseOnAbsence, adviseOnSessions, adviseOnSleeps, adviseOnTimeouts, TestProgress } from "./advice.ts";
import { adviseOnXPaths } from "./advice_xpath.ts";
import type { Attempt } from "./attempt.ts";
import type { Review } from "./review.ts";
import { type AttemptOf, TimeLedger } from "./time_ledger.ts";
import type { TimeProfile } from "./time_types.ts";

function indexAttempts(attempts: Attempt[]): AttemptOf {
  const byCommandId = new Map<SessionTrace, Attempt[]>();
  for (const attempt of attempts) {
    for (const { session, commands } of attempt.slices) {
      const own = byCommandId.getOrInsertComputed(session, () => []);
      for (const { id } of commands) own[id] = attempt;
    }
  }
  return (session, { id }) => byCommandId.get(session)?.[id];
}

export async function profileTime(review: Review): Promise<TimeProfile> {
  // Format 1 kept only the last few commands before each failure, which say nothing about the whole run.
  const runs = review.build.runs.filter(({ format }) => format > 1);
  const sessions = runs.flatMap((run) => run.sessions);
  const ledger = new TimeLedger(indexAttempts(review.attempts));
  for (const session of sessions) ledger.addSession(session);
  const locators = ledger.locators.toSorted((a, b) => b.time.ms - a.time.ms);

  const progress = new TestProgress(review, ledger.attemptOf);
  const advice = [
    ...locators.flatMap((locator) => adviseOnAbsence(locator, progress) ?? []),
    ...await adviseOnXPaths(locators, sessions, review.folders),
    ...adviseOnSleeps(ledger.longPauses, progress),
    ...adviseOnSessions(runs),
    ...adviseOnTimeouts(locators),
  ].sort((a, b) => b.savingMs - a.savingMs);
  for (const each of advice) {
    if (each.find && each.kind !== "fixed_sleep") ledger.locatorOf(each.find).time.advice ??= each;
  }

  return {
    totalMs: Object.values(ledger.parts).reduce((sum, ms) => sum + ms),
    parts: ledger.parts,
    locators: locators.map(({ time }) => time),
    advice,
    counts: ledger.counts,
    lacksPauses: runs.some(lacksTimestamps) || undefined,
  };
}
