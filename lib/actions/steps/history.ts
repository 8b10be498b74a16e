// The actions that had an effect on a session. A step holds no screen, so that many can be kept.
import { cached } from "../../core/collections.ts";
import { fieldOf, labelOf, type UiElement } from "../../core/element.ts";
import type { Suggestion } from "../../core/locator.ts";
import { localId } from "../../core/naming.ts";
import { factsOf } from "../../screen/control.ts";
import { diffScreens, isChange } from "../../screen/diff.ts";
import type { View } from "../../screen/refs.ts";
import type { Device } from "../../session/device.ts";
import type { Session } from "../../session/session.ts";
import type { Attempt, Effect, Scrolled, WindowSummary } from "../results.ts";
import { sentBy } from "../send.ts";
import type { Waited } from "../wait.ts";
import { type Command, commandOf } from "./command.ts";
import { type Check, checkOf, onlyOn, proofOf } from "./proof.ts";

export interface Step {
  /** What was done, such as `tap`, `swipe left` or `restart_app`. */
  verb: string;
  /** The element's label or id, a button's label, or a device action's value. */
  subject?: string;
  locator?: Suggestion;
  commands: Command[];
  proof?: Check;
  /** The commands are repeated until the proof holds. */
  repeats?: boolean;
  /** For a wait. */
  ms?: number;
}

export interface History {
  steps: Step[];
  /** The oldest steps, which no longer fitted. */
  dropped: number;
  /** Actions that changed nothing. */
  idle: number;
  /** The last of those, and the screen that it left: its effect may yet come. */
  pending?: { step: Step; view: View };
}

/** What any action's result may tell. */
type Outcome = { effect: Effect; view?: View; found?: Scrolled["found"]; mayNotShow?: boolean };

const MAX_STEPS = 500;

const histories = new WeakMap<Session, History>();

export function historyOf(session: Session): History {
  return cached(histories, session, () => ({ steps: [], dropped: 0, idle: 0 }));
}

function add(history: History, step: Step): void {
  if (history.steps.push(step) <= MAX_STEPS) return;
  history.steps.shift();
  history.dropped++;
}

/** If the screen changed after an action had seemed to do nothing, the app was only slow. */
async function settlePending(history: History, view?: View): Promise<void> {
  const { pending } = history;
  history.pending = undefined;
  const diff = pending && view && diffScreens(pending.view, view);
  if (!diff || !isChange(diff)) return;
  history.idle--;
  add(history, { ...pending.step, proof: await proofOf(diff) });
}

function nameOf({ screen }: View, element: UiElement): string | undefined {
  const facts = factsOf(screen, element);
  const id = fieldOf(facts, "id");
  return labelOf(facts) ?? (id && localId(id.value));
}

function headingOf(attempt: Attempt): Omit<Step, "commands"> {
  const aim = "aim" in attempt ? attempt.aim : undefined;
  const on = aim && { subject: nameOf(aim.view, aim.element), locator: aim.locator };
  switch (attempt.action) {
    case "tap":
      return { verb: attempt.gesture, ...on };
    case "gesture":
      return { verb: [attempt.kind, attempt.direction].filter(Boolean).join(" "), ...on };
    case "scroll":
      return { verb: `scroll ${attempt.direction}` };
    case "press":
      return { verb: "press", subject: attempt.label };
    case "device":
      return { verb: attempt.name, subject: attempt.value };
    default:
      return { verb: attempt.action, ...on };
  }
}

/** A list moves by a different amount on each device, so a test scrolls until the element shows, where it can tell. */
async function scrolledTo(
  step: Step,
  start: View,
  { view, elements: [element] }: NonNullable<Outcome["found"]>,
): Promise<Step> {
  const locator = await onlyOn([element], view.screen, start.screen);
  const isOneCommand = new Set(step.commands.map((command) => JSON.stringify(command))).size === 1;
  const repeats = isOneCommand && locator !== undefined && !locator.via?.length;
  const commands = repeats ? step.commands.slice(0, 1) : step.commands;
  return {
    verb: `${step.verb} to`,
    subject: nameOf(view, element),
    commands,
    repeats,
    proof: locator && { locator, state: "shown" },
  };
}

async function noteAction(device: Device, outcome?: Outcome): Promise<void> {
  const sent = sentBy(device);
  if (sent.length === 0) return;
  const [{ attempt }] = sent;
  // A page's picker answers that it took no value.
  if (!outcome && attempt.action === "set") return;
  const aim = "aim" in attempt ? attempt.aim : undefined;
  const history = historyOf(device.session);
  const diff = outcome?.effect.diff;
  await settlePending(history, diff?.before ?? outcome?.view ?? aim?.view);
  const step: Step = { ...headingOf(attempt), commands: sent.map(({ request }) => commandOf(device, request)) };
  if (outcome?.found) return add(history, await scrolledTo(step, outcome.view!, outcome.found));
  if (outcome?.effect.kind !== "unchanged" || outcome.mayNotShow) {
    // What an unsettled screen shows may not stay.
    const isSettled = diff && outcome.effect.kind === "changed";
    return add(history, { ...step, proof: isSettled ? await proofOf(diff, aim?.element) : undefined });
  }
  history.idle++;
  history.pending = diff && { step, view: diff.after };
}

/** Runs an action and keeps it as a step. One that fails half way has still moved the app, and is kept too. */
export async function asStep<T extends Outcome>(device: Device, action: Promise<T>): Promise<T> {
  let outcome: T | undefined;
  try {
    return outcome = await action;
  } finally {
    await noteAction(device, outcome);
  }
}

export async function noteWait({ session }: Device, waited: Waited): Promise<void> {
  const { state, view, found, lastSeen, ms } = waited;
  const history = historyOf(session);
  await settlePending(history, view);
  const seen = state === "absent" ? lastSeen : { view, element: found[0] };
  const proof = seen && await checkOf(seen.element, seen.view.screen, waited, view.screen);
  if (proof) {
    add(history, {
      verb: state === "absent" ? "wait for the end of" : "wait for",
      subject: nameOf(seen.view, seen.element),
      commands: [],
      proof,
      ms,
    });
  }
}

/** On a borrowed session no lasting request is sent, yet a test needs one. */
export function noteContext({ session }: Device, name: string): void {
  // iOS numbers its web views anew in each session; Appium takes the bare word for the first.
  const text = name.replace(/^(WEBVIEW)_[\d.]+$/, "$1");
  add(historyOf(session), { verb: "switch_context", subject: text, commands: [{ code: "context", text }] });
}

export function noteWindow({ session }: Device, { number, title }: WindowSummary): void {
  add(historyOf(session), { verb: "switch_window", subject: title, commands: [{ code: "window", index: number - 1 }] });
}
