import { isTimeout, pause, problemIn, timeLeft } from "../core/call.ts";
import type { UiElement } from "../core/element.ts";
import { problemOf, UserError } from "../core/errors.ts";
import type { Hint } from "../platform/problems.ts";
import { isSpinner } from "../platform/roles.ts";
import { factsOf } from "../screen/control.ts";
import { type Change, type Diff, diffScreens, isChange } from "../screen/diff.ts";
import type { View } from "../screen/refs.ts";
import { systemAlertOver } from "../screen/system_alert.ts";
import type { Device } from "../session/device.ts";
import { SessionError } from "../session/problems.ts";
import { departure } from "./foreground.ts";
import type { ActionResult, Effect, Observation } from "./results.ts";
import { alertOf } from "./target.ts";

export interface Patience {
  /** How long a screen must stay as it was to count as unchanged. */
  quietMs?: number;
  /** Changes that the source does not show, and that have already been seen. */
  known?: Observation[];
  /** The app is meant to stop, so that is no crash. */
  endsApp?: boolean;
}

const POLL_MS = 250;
const QUIET_MS = 2000;
const SETTLE_MS = 6000;
/** When more elements than this go at once, something has closed. */
const PRELUDE_SIZE = 3;

function spinners({ screen }: View): number {
  return screen.elements.filter((element) => element.visible && isSpinner(element)).length;
}

/**
 * True for what an app does at once, on its way to something else: it clears an error, hides the keyboard, disables
 * the button or has it say "Signing in…". Nothing there is the action's result yet.
 */
function isPrelude({ before, after, appeared, went, changed, offscreen }: Diff): boolean {
  const wordsIn = ({ screen }: View, element: UiElement) =>
    factsOf(screen, element).fields.filter(({ kind }) => kind !== "id").map(({ value }) => value);
  const saysWait = (element: UiElement) => wordsIn(after, element).some((words) => /(…|\.{3})$/.test(words));
  const onlyFaded = ([old, now]: Change) => {
    const [was, is] = [factsOf(before.screen, old), factsOf(after.screen, now)];
    return (was.enabled && !is.enabled) ||
      (wordsIn(after, now).length < wordsIn(before, old).length && was.checked === is.checked);
  };
  const count = appeared.length + went.length + changed.length;
  return count > 0 && went.length <= PRELUDE_SIZE && offscreen.length === 0 && appeared.every(saysWait) &&
    changed.every((change) => onlyFaded(change) || saysWait(change[1]));
}

export function dialogOpened(text: string): Effect {
  return { kind: "changed", observations: [{ code: "dialog_opened", text }] };
}

/** Reads until the screen has changed and is stable, or has stayed the same for a while. */
export async function observe(device: Device, before: View, patience: Patience = {}): Promise<Effect> {
  const effect = await settle(device, before, patience);
  if (!effect.diff || patience.endsApp) return effect;
  return { ...effect, observations: [...await departure(device, effect.diff), ...effect.observations] };
}

async function settle(device: Device, before: View, { quietMs = QUIET_MS, known = [] }: Patience): Promise<Effect> {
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
        const isLoading = spinners(now) > spinners(before);
        const mayGoOn = isLoading || (waited < quietMs && !isLate && known.length === 0 && isPrelude(diff));
        if (last && !mayGoOn && !isChange(diffScreens(last.after, now))) return effect("changed", diff);
        if (last && isLate) return effect("unsettled", diff, { code: isLoading ? "loading" : "still_changing" });
        last = diff;
      } else if (waited >= quietMs) {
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

/** Adds the likely reason when an action did nothing. */
export async function explained(device: Device, effect: Effect, hint?: Hint): Promise<ActionResult> {
  if (effect.kind !== "unchanged") return { effect };
  const alert = await alertOf(device).catch(() => undefined);
  const heading = alert?.text.split("\n")[0];
  const isInSource = effect.diff?.after.screen.elements.some(({ visible, fields }) =>
    visible && fields.some(({ value }) => value === heading)
  );
  return alert && !isInSource ? { effect, alert } : { effect, hint };
}
