import { isTimeout, pause, timeLeft } from "../core/call.ts";
import { UserError } from "../core/errors.ts";
import { quoteShort } from "../core/text.ts";
import type { DriverRequest } from "../platform/requests.ts";
import { isSpinner } from "../platform/roles.ts";
import { describeDiff } from "../report/text/diff.ts";
import { type Diff, diffScreens, isChange } from "../screen/diff.ts";
import type { View } from "../screen/refs.ts";
import { type Device, DialogOpen } from "../session/device.ts";
import { alertLine } from "../session/resolve.ts";
import { hasCode, isUnsupported } from "../webdriver/errors.ts";

export interface Effect {
  kind: "changed" | "unchanged" | "unsettled" | "unknown";
  details: string[];
  /** The last screen read after the action. */
  after?: View;
}

export interface Patience {
  /** How long a screen must stay as it was to count as unchanged. */
  quietMs?: number;
  /** A change that the source does not show, and that has already been seen. */
  known?: string[];
}

const POLL_MS = 250;
const SETTLE_MS = 6000;

function spinners({ screen }: View): number {
  return screen.elements.filter((element) => element.visible && isSpinner(element)).length;
}

export function dialogOpened(text: string): Effect {
  return { kind: "changed", details: [`A dialog opened: ${quoteShort(text, 300)}`] };
}

/** Reads until the screen has changed and is stable, or has stayed the same for a while. */
export async function observe(
  device: Device,
  before: View,
  { quietMs = 2000, known = [] }: Patience = {},
): Promise<Effect> {
  const start = device.call.clock.now();
  let last: Diff | undefined;
  let sawChange = false;
  const report = (kind: Effect["kind"], diff: Diff, ...more: string[]): Effect => (
    { kind, after: diff.after, details: [...known, ...more, ...describeDiff(diff)] }
  );
  try {
    while (true) {
      const waited = device.call.clock.now() - start;
      const now = await device.read();
      const isLate = waited >= SETTLE_MS || timeLeft(device.call) < POLL_MS * 2;
      const diff = now.screen.incomplete ? undefined : diffScreens(before, now);
      if (!diff) {
        if (isLate) return { kind: "unknown", details: ["The page source keeps arriving incomplete."] };
      } else if (known.length > 0 || isChange(diff)) {
        sawChange = true;
        const isLoading = spinners(now) > spinners(before);
        if (last && !isLoading && !isChange(diffScreens(last.after, now))) return report("changed", diff);
        const reason = isLoading ? "A progress indicator is showing." : "The screen is still changing.";
        if (last && isLate) return report("unsettled", diff, reason);
        last = diff;
      } else if (waited >= quietMs) {
        return sawChange
          ? report("changed", diff, "The screen changed briefly, and is now as it was.")
          : report("unchanged", diff);
      } else last = undefined;
      await pause(POLL_MS, device.call);
    }
  } catch (error) {
    if (error instanceof DialogOpen) return dialogOpened(error.text);
    if (!(error instanceof UserError) && !isTimeout(error)) throw error;
    const cause = `The action was sent, but the screen could not be read afterwards: ${(error as Error).message}`;
    return last ? report("unsettled", last, cause) : { kind: "unknown", details: [cause] };
  }
}

/** The driver gives these before it has touched the app. */
const DECLINED = [
  "element click intercepted",
  "element not interactable",
  "invalid element state",
  "invalid argument",
  "stale element reference",
  "no such element",
  "no such alert",
  "unreachable",
  "refused",
];

interface ActOptions {
  sensitive?: string;
  /** What an earlier step of the same action changed. */
  alreadyDone?: string;
}

/** Sends an action once. It is never repeated, since a request that failed may still have reached the app. */
export async function act(
  device: Device,
  command: DriverRequest,
  what: string[],
  { sensitive, alreadyDone }: ActOptions = {},
): Promise<unknown> {
  try {
    return await device.send(command, sensitive);
  } catch (error) {
    if (!(error instanceof UserError) || hasCode(error, "invalid session id")) throw error;
    const isDeclined = isUnsupported(error) || hasCode(error, ...DECLINED);
    const covered = hasCode(error, "element click intercepted")
      ? ["The element is covered by another, which would get the tap."]
      : [];
    throw new UserError(
      [
        `Failed to ${what[0]}`,
        ...what.slice(1),
        `Effect: ${!isDeclined ? "unknown" : alreadyDone ? "changed" : "unchanged"}`,
        ...alreadyDone ? [alreadyDone] : [],
        ...covered,
        error.message,
      ].join("\n"),
      isDeclined ? error.next : "it may have reached the app, so call get_page_source before repeating it",
    );
  }
}

/** The reply of an action. */
export interface Outcome {
  lines: string[];
  next: string;
}

export function outcomeOf(done: string[], effect: Effect, ...more: string[]): Outcome {
  const next = effect.kind === "changed" && !effect.after
    ? "answer the dialog with control_device accept_alert or dismiss_alert"
    : {
      changed: "use the refs above, or get_page_source for the whole screen",
      unchanged: "do not just repeat it; check the target with get_element_info, or use wait_for if the app is slow",
      unsettled: "use wait_for on what you expect, or get_page_source",
      unknown: "call get_page_source before repeating the action",
    }[effect.kind];
  return { lines: [...done, `Effect: ${effect.kind}`, ...effect.details, ...more], next };
}

/** The system alert that may have swallowed an action which did nothing. */
export async function alertAfter(device: Device, { kind }: Effect): Promise<string | undefined> {
  return kind === "unchanged" ? await device.alertText().catch(() => undefined) : undefined;
}

/** Adds the likely reason when an action did nothing: the alert in front, or else the platform's usual one. */
export function explained(device: Device, outcome: Outcome, { kind }: Effect, alert?: string, hint?: string): Outcome {
  if (alert !== undefined) {
    const lines = [...outcome.lines, alertLine(device, alert)];
    return { lines, next: "answer the alert, which the page source does not show" };
  }
  return kind === "unchanged" && hint ? { ...outcome, lines: [...outcome.lines, hint] } : outcome;
}
