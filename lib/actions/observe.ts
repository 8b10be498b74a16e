// Finds out what an action did to the screen.
//
// Input: the screen before the action. Output: an `Effect`, with the diff to the last screen that was read.
//
// The page source is polled until one of these holds:
// - It differs from the screen before, and two reads in a row agree: "changed".
// - It has not differed for `quietMs`: "unchanged", unless a web control has kept a new class or style.
// - It is still changing, or shows a new spinner, after `SETTLE_MS`: "unsettled".
// - It cannot be read: "unknown".
//
// For example, a tap on "Sign in" first disables the button, then shows a spinner, then opens the home screen. Polling
// goes on through the first two states, so the effect is the home screen.
import { isTimeout, pause, problemIn, timeLeft } from "../core/call.ts";
import type { UiElement } from "../core/element.ts";
import { problemOf, UserError } from "../core/errors.ts";
import type { Hint } from "../platform/problems.ts";
import { isSpinner } from "../platform/roles.ts";
import { factsOf } from "../screen/control.ts";
import { type Change, type Diff, diffScreens, isChange } from "../screen/diff.ts";
import type { View } from "../screen/refs.ts";
import { findRestyled } from "../screen/restyled.ts";
import { systemAlertOver } from "../screen/system_alert.ts";
import type { Device } from "../session/device.ts";
import { SessionError } from "../session/problems.ts";
import { detectAppExit } from "./foreground.ts";
import type { ActionResult, Effect, Observation } from "./results.ts";
import { readAlert } from "./target.ts";

export interface ObserveOptions {
  /** How long the screen must stay the same to count as unchanged. */
  quietMs?: number;
  /** Changes that the caller has already seen and that the page source does not show, such as a closed alert. */
  known?: Observation[];
  /** The action is meant to stop the app, so a stopped app is not reported as a crash. */
  endsApp?: boolean;
}

const POLL_MS = 250;
const QUIET_MS = 2000;
const SETTLE_MS = 6000;
/** If more elements than this disappear at once, a dialog or screen has closed, and that is the action's result. */
const MAX_INTERMEDIATE_REMOVALS = 3;

function countSpinners({ screen }: View): number {
  return screen.elements.filter((element) => element.visible && isSpinner(element)).length;
}

/**
 * True if the diff holds only the small changes that an app makes while it starts working: it clears an error, hides
 * the keyboard, disables the button or relabels it "Signing in…". The action's real result is still to come.
 */
function isIntermediateState({ before, after, appeared, went, changed, offscreen }: Diff): boolean {
  const wordsIn = ({ screen }: View, element: UiElement) =>
    factsOf(screen, element).fields.filter(({ kind }) => kind !== "id").map(({ value }) => value);
  const endsInEllipsis = (element: UiElement) => wordsIn(after, element).some((words) => /(…|\.{3})$/.test(words));
  const wasDisabledOrCleared = ([old, now]: Change) => {
    const was = factsOf(before.screen, old);
    const is = factsOf(after.screen, now);
    return (was.enabled && !is.enabled) ||
      (wordsIn(after, now).length < wordsIn(before, old).length && was.checked === is.checked);
  };
  const count = appeared.length + went.length + changed.length;
  return count > 0 && went.length <= MAX_INTERMEDIATE_REMOVALS && offscreen.length === 0 &&
    appeared.every(endsInEllipsis) &&
    changed.every((change) => wasDisabledOrCleared(change) || endsInEllipsis(change[1]));
}

export function dialogOpened(text: string): Effect {
  return { kind: "changed", observations: [{ code: "dialog_opened", text }] };
}

/** Reads until the screen has changed and is stable, or has stayed the same for a while. */
export async function observe(device: Device, before: View, options: ObserveOptions = {}): Promise<Effect> {
  const effect = await settle(device, before, options);
  if (!effect.diff || options.endsApp) return effect;
  return { ...effect, observations: [...await detectAppExit(device, effect.diff), ...effect.observations] };
}

async function settle(
  device: Device,
  before: View,
  { quietMs = QUIET_MS, known = [] }: ObserveOptions,
): Promise<Effect> {
  const { call } = device;
  const start = call.clock.now();
  let last: Diff | undefined;
  let sawChange = false;
  const effect = (kind: Effect["kind"], diff: Diff, ...more: Observation[]): Effect => (
    { kind, diff, observations: [...known, ...more] }
  );
  try {
    while (true) {
      const waited = call.clock.now() - start;
      const now = await device.read();
      const isLate = waited >= SETTLE_MS || timeLeft(call) < POLL_MS * 2;
      const diff = now.screen.incomplete ? undefined : diffScreens(before, now);
      const alert = systemAlertOver(now.screen);
      if (diff && alert !== undefined && alert !== systemAlertOver(before.screen)) {
        return effect("changed", diff, { code: "dialog_opened", text: alert });
      }
      if (!diff) {
        if (isLate) return { kind: "unknown", observations: [{ code: "keeps_incomplete" }] };
      } else if (known.length > 0 || isChange(diff)) {
        sawChange = true;
        const isLoading = countSpinners(now) > countSpinners(before);
        const mayGoOn = isLoading || (waited < quietMs && !isLate && known.length === 0 && isIntermediateState(diff));
        if (last && !mayGoOn && !isChange(diffScreens(last.after, now))) return effect("changed", diff);
        if (last && isLate) return effect("unsettled", diff, { code: isLoading ? "loading" : "still_changing" });
        last = diff;
      } else if (waited >= quietMs) {
        const restyled = findRestyled(diff);
        if (restyled) return effect("changed", diff, { code: "restyled", ref: now.refOf(restyled) });
        return sawChange ? effect("changed", diff, { code: "changed_briefly" }) : effect("unchanged", diff);
      } else last = undefined;
      await pause(POLL_MS, call);
    }
  } catch (error) {
    const dialog = problemOf(error, SessionError, "dialog_open");
    if (dialog) return dialogOpened(dialog.text);
    if (problemOf(error, SessionError, "app_crashed")) {
      return { kind: "changed", observations: [{ code: "app_stopped" }] };
    }
    if (!(error instanceof UserError) && !isTimeout(error)) throw error;
    const unreadable: Observation = { code: "unreadable", cause: problemIn(error, call) };
    return last ? effect("unsettled", last, unreadable) : { kind: "unknown", observations: [unreadable] };
  }
}

/** If the action changed nothing, adds the likely reason: an alert that the page source does not show, or `hint`. */
export async function explainNoEffect(device: Device, effect: Effect, hint?: Hint): Promise<ActionResult> {
  if (effect.kind !== "unchanged") return { effect };
  const alert = await readAlert(device).catch(() => undefined);
  const heading = alert?.text.split("\n")[0];
  const isInSource = effect.diff?.after.screen.elements.some(({ visible, fields }) =>
    visible && fields.some(({ value }) => value === heading)
  );
  return alert && !isInSource ? { effect, alert } : { effect, hint };
}
