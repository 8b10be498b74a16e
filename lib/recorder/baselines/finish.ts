// Decides what a test that has ended adds to the baselines.
//
// A test that is known to have failed, or that was healed, adds nothing. A test with no known outcome counts as failed
// if its commands show a likely failure. Every other test adds its screens, and the finds that it did without.
import { findStuckWait } from "../analyze/stuck_wait.ts";
import { groupWaits, isLikelyFailure, type Wait } from "../analyze/waits.ts";
import type { Outcome } from "../trace/events.ts";
import type { Command } from "../trace/model.ts";
import { findOf } from "../trace/subject.ts";
import type { BaselineCollector } from "./collector.ts";

/** True for a find that had no match at an action or at the test's end, unlike a wait that simply succeeded. */
function isAbsence({ last, isResolved, isAcrossActions }: Wait): boolean {
  return last.matches === 0 && (!isResolved || isAcrossActions);
}

/** True when the commands alone show that the test could do without the element. */
function isClearlyExpected({ isResolved, expectedReason, hasWaited, last }: Wait): boolean {
  const isProbe = (expectedReason === "carried_on" || expectedReason === "probe") && !hasWaited && !last.wasFoundBefore;
  return isResolved || isProbe || expectedReason === "just_there";
}

/** A passing test may end with one look for an element that has never been there, which grades as a likely failure. */
function mayBeAbsenceCheck({ last, hasWaited, tookScreenshot }: Wait): boolean {
  return last.matches === 0 && !last.wasFoundBefore && !hasWaited && !tookScreenshot;
}

export function storeBaselines(collector: BaselineCollector, commands: Command[], outcome?: Outcome): void {
  const waits = groupWaits(commands);
  const hasFailed = outcome === undefined
    ? waits.some((wait) => isLikelyFailure(wait) && !mayBeAbsenceCheck(wait)) || findStuckWait(commands) !== undefined
    : outcome !== "passed";
  if (hasFailed || commands.some(({ healedBy }) => healedBy)) return collector.discard();
  for (const wait of waits.filter(isAbsence)) {
    const { after, wasFoundBefore } = wait.last;
    const isExpected = outcome === "passed" || isClearlyExpected(wait);
    // The test may have failed here after all. In a shared session, the next test would then have gone on.
    if (!isExpected && (wasFoundBefore || isLikelyFailure(wait))) collector.discardAround(after);
    if (isExpected || !wasFoundBefore) {
      collector.store.notes.addAbsence({ ...findOf(wait.last)!, after, isExpected: isExpected || undefined });
    }
  }
  collector.commit();
}
