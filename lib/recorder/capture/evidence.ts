// Captures the screen of a failed request and the last screen of a test, when policy.ts says that they are needed.
import { isSameScreen } from "../../compare/screens.ts";
import type { Wait } from "../analyze/waits.ts";
import { mayChangeScreen } from "../trace/commands.ts";
import type { Outcome } from "../trace/events.ts";
import type { Command } from "../trace/model.ts";
import { findOf } from "../trace/subject.ts";
import { shows } from "./capture.ts";
import { hasUncapturedScreen, listFindsToWatch, listPendingFailures, needsFailureCapture } from "./policy.ts";
import type { SessionScreens } from "./session_screens.ts";

/** A shorter hold is within the jitter of a device, so it is not what made a test miss an element. */
const MIN_HARMFUL_HOLD_MS = 500;

export interface Moment {
  /** The id of the next command that the server will receive. */
  before: number;
  /** That command, if the test has sent it and is waiting. */
  next?: Command;
}

/** `commands` are those of the current test. Resolves to true if the screen was captured. */
export async function captureFailure(
  screens: SessionScreens,
  commands: Command[],
  { before, next }: Moment,
): Promise<boolean> {
  if (!needsFailureCapture(commands, screens.captures.at(-1), next)) return false;
  await screens.capture({ why: "failure", before, isOfFailure: true });
  return true;
}

/** Captures the end of a test. A test that has passed needs no more than its baseline. */
export async function captureEnd(
  screens: SessionScreens,
  commands: Command[],
  { before, next }: Moment,
  outcome?: Outcome,
): Promise<void> {
  if (outcome === "skipped") return;
  if (outcome === "passed") {
    if (await screens.collector?.needsCapture()) await screens.capture({ why: "baseline", before });
    return;
  }
  if (!hasUncapturedScreen(commands, screens.captures.at(-1), next)) return;
  const isOfFailure = outcome === "failed" || listPendingFailures(commands).length > 0;
  await screens.capture({ why: "end", before, isOfFailure });
  const failedFinds = listFindsToWatch(commands, outcome === "failed");
  for (const wait of failedFinds) await forbidHarmfulHold(screens, commands, wait);
  await screens.watchFor(failedFinds.map(({ last }) => findOf(last)!), before);
}

/**
 * Keeps later runs from holding the action before a failed find, if the find's element may have timed out meanwhile.
 * For example, a test taps a row and then looks for a banner. The banner was on the screen that was captured while
 * the tap was held, and the same screen is now showing without it.
 */
async function forbidHarmfulHold(screens: SessionScreens, commands: Command[], { first }: Wait): Promise<void> {
  const action = commands.findLast((command) => command.id < first.id && mayChangeScreen(command));
  if (!action || (action.heldMs ?? 0) < MIN_HARMFUL_HOLD_MS) return;
  const earlier = await screens.captures.find(({ before }) => before === action.id)?.screen();
  const present = await screens.captures.at(-1)?.screen();
  if (!earlier || !present || "code" in earlier || "code" in present) return;
  const find = findOf(first)!;
  if (await shows(earlier, find) && !await shows(present, find) && isSameScreen(earlier, present)) {
    const notes = screens.collector?.store.notes;
    notes?.forbidHolding(action);
    // The element is now known to be short-lived, so a tap on it cannot wait either.
    notes?.forbidHolding({ ...first, verb: "click" });
  }
}
