// Decides, while a test runs, whether the screen must be captured now. It is the only judgement made during a test.
//
// Input: the commands of the current test, and the command that the test wants to send next. A capture delays that
// command, so the screen is captured only when the command could remove evidence:
// 1. A request has failed, no passing test has done without it, and its screen has not been captured.
// 2. The test is ending, and is not known to have passed.
// 3. An element has no baseline (baselines/collector.ts).
// A find or a read never waits for a new capture. No command does while a short-lived element is in use.
//
// Example: `find offer` has no match, and the test taps Continue. The first run captures the screen before the tap.
// That run passes, so later runs know that the offer is optional, and capture nothing.
import { groupWaits, isLikelyFailure, type Wait } from "../analyze/waits.ts";
import {
  closesApp,
  hasLostSession,
  isScroll,
  mayChangeScreen,
  startsApp,
  usesScreen,
  wasFound,
} from "../trace/commands.ts";
import type { Command, StoredCapture } from "../trace/model.ts";
import { type Find, findOf } from "../trace/subject.ts";

/** Words in the locator of an element that goes away by itself, sooner than a page source may take to read. */
const SHORT_LIVED = /snack|toast|(?<![a-z])undo(?![a-z])|tool.?tip|flash.?(bar|message)|in.?app.?notification/i;

/** The commands since the last one that may have changed the screen, including that one. */
function selectLastStep(commands: Command[]): Command[] {
  return commands.slice(Math.max(0, commands.findLastIndex(mayChangeScreen)));
}

export function namesShortLivedElement(find: Find): boolean {
  return SHORT_LIVED.test(JSON.stringify(find).replace(/([a-z])([A-Z])/g, "$1 $2"));
}

/** True when the test has just found an element, such as a snackbar's Undo, that may be gone after a capture. */
export function isShortLivedElementInUse(commands: Command[]): boolean {
  return selectLastStep(commands).some((command) => {
    const find = wasFound(command) ? findOf(command) : undefined;
    return find !== undefined && namesShortLivedElement(find);
  });
}

/** The failed requests whose screen is still showing. */
export function listPendingFailures(commands: Command[]): Wait[] {
  const hasRecentFailure = selectLastStep(commands).some(({ error, matches, mayBeStrict }) =>
    error !== undefined || matches === 0 || (mayBeStrict && matches! > 1)
  );
  if (!hasRecentFailure) return [];
  return groupWaits(commands).filter(({ isResolved, isCurrent, last }) =>
    !isResolved && isCurrent && last.kind !== "session" && !hasLostSession(last)
  );
}

/** `next` is absent when the test is silent, or an action has just failed. */
export function needsFailureCapture(commands: Command[], lastCapture?: StoredCapture, next?: Command): boolean {
  const capturedBefore = lastCapture?.before ?? 0;
  return listPendingFailures(commands).some(({ first, last, expectedReason }) => {
    if (last.wasAbsentBefore && (expectedReason !== undefined || (next && isScroll(next)))) return false;
    // A loop that scrolls or retries is captured at its first try, and again only when the test does something else.
    const isSameLoop = next === undefined || isScroll(next) || next.verb === last.verb;
    return (isSameLoop ? first.id : last.id) >= capturedBefore;
  });
}

/** True when `next` ends a test that no reporter tells us about. */
export function endsTest(commands: Command[], next: Command): boolean {
  if (next.kind === "quit" || closesApp(next)) return true;
  // If the app is started right after a find that used to work has failed, the next test is starting.
  return startsApp(next) &&
    listPendingFailures(commands).some((wait) => isLikelyFailure(wait) && wait.last.wasFoundBefore);
}

/**
 * True when the test has used the screen since the last capture that has a screenshot. A session that quits without
 * any find may have checked the page source itself, so its screen is captured too.
 */
export function hasUncapturedScreen(commands: Command[], lastCapture?: StoredCapture, next?: Command): boolean {
  const last = commands.findLast(usesScreen);
  if (!last) return next?.kind === "quit" && (commands[0] ?? next).id === 0;
  if (hasLostSession(last)) return false;
  return !lastCapture?.hasSource || lastCapture.why === "baseline" || lastCapture.before <= last.id;
}

/** The finds that a test has just failed on, whose elements may only be late. */
export function listFindsToWatch(commands: Command[], hasFailed: boolean): Wait[] {
  return listPendingFailures(commands).filter((wait) =>
    wait.last.matches === 0 && !findOf(wait.last)?.within &&
    (isLikelyFailure(wait) || (hasFailed && wait.expectedReason !== "carried_on" && !wait.last.wasAbsentBefore))
  );
}
