// Adds actions and waits to the session's history, as steps from which a test can be written.
import { fieldOf, labelOf, type UiElement } from "../../core/element.ts";
import { localId } from "../../core/naming.ts";
import { factsOf } from "../../screen/control.ts";
import { diffScreens, isChange } from "../../screen/diff.ts";
import type { View } from "../../screen/refs.ts";
import type { Device } from "../../session/device.ts";
import type { Attempt } from "../../session/history/attempt.ts";
import type { History, Step } from "../../session/history/history.ts";
import type { Effect, ScrollResult, WindowSummary } from "../results.ts";
import type { WaitResult } from "../wait.ts";
import { findCheckForDiff, findCheckForWait, findLocatorOnlyOn } from "./checks.ts";
import { toCommand } from "./command.ts";

/** The fields of an action's result that a step is built from. */
type Outcome = { effect: Effect; view?: View; found?: ScrollResult["found"]; mayNotShow?: boolean };

/** If the previous action seemed to do nothing and the screen has changed since, the app was slow: add that step. */
async function resolvePendingStep(history: History, view?: View): Promise<void> {
  const { pending } = history;
  history.pending = undefined;
  const diff = pending && view && diffScreens(pending.view, view);
  if (!diff || !isChange(diff)) return;
  history.withoutEffect--;
  history.add({ ...pending.step, check: await findCheckForDiff(diff) });
}

function nameOf({ screen }: View, element: UiElement): string | undefined {
  const facts = factsOf(screen, element);
  const id = fieldOf(facts, "id");
  return labelOf(facts) ?? (id && localId(id.value));
}

function describeAttempt(attempt: Attempt): Omit<Step, "commands"> {
  const located = "located" in attempt ? attempt.located : undefined;
  const on = located && { subject: nameOf(located.view, located.element), locator: located.locator };
  switch (attempt.action) {
    case "tap":
      return { verb: attempt.gesture, ...on };
    case "gesture":
      return { verb: [attempt.kind, attempt.direction].filter(Boolean).join(" "), ...on };
    case "scroll":
      return { verb: `scroll ${attempt.direction}` };
    case "press":
      return { verb: "press", subject: attempt.label };
    case "execute":
      return { verb: "execute", subject: attempt.script };
    case "device":
      return { verb: attempt.name, subject: attempt.value };
    default:
      return { verb: attempt.action, ...on };
  }
}

/**
 * The step for scrolling to an element. A list moves by a different amount on each device, so if a locator can tell
 * that the element is visible, the step is a loop and not a fixed number of scrolls.
 */
async function buildScrollToStep(
  step: Step,
  start: View,
  { view, elements: [element] }: NonNullable<Outcome["found"]>,
): Promise<Step> {
  const locator = await findLocatorOnlyOn([element], view.screen, start.screen);
  const isOneCommand = new Set(step.commands.map((command) => JSON.stringify(command))).size === 1;
  const repeats = isOneCommand && locator !== undefined && !locator.via?.length;
  const commands = repeats ? step.commands.slice(0, 1) : step.commands;
  return {
    verb: `${step.verb} to`,
    subject: nameOf(view, element),
    commands,
    repeats,
    check: locator && { locator, state: "shown" },
  };
}

async function addActionStep(device: Device, outcome?: Outcome): Promise<void> {
  const sent = device.acceptedRequests;
  if (sent.length === 0) return;
  const [{ attempt }] = sent;
  // A web picker refuses a value in a successful reply. Its request then counts as accepted, but changed nothing.
  if (!outcome && attempt.action === "set") return;
  const located = "located" in attempt ? attempt.located : undefined;
  const { history } = device.session;
  const diff = outcome?.effect.diff;
  await resolvePendingStep(history, diff?.before ?? outcome?.view ?? located?.view);
  const step: Step = { ...describeAttempt(attempt), commands: sent.map(({ request }) => toCommand(device, request)) };
  if (outcome?.found) return history.add(await buildScrollToStep(step, outcome.view!, outcome.found));
  if (outcome?.effect.kind !== "unchanged" || outcome.mayNotShow) {
    // A screen that is still changing gives no reliable check.
    const isSettled = diff && outcome.effect.kind === "changed";
    return history.add({ ...step, check: isSettled ? await findCheckForDiff(diff, located?.element) : undefined });
  }
  history.withoutEffect++;
  history.pending = diff && { step, view: diff.after };
}

/**
 * Awaits an action and records it as a step. An action that fails halfway has changed the app, so it is recorded too.
 */
export async function recordAction<T extends Outcome>(device: Device, action: Promise<T>): Promise<T> {
  let outcome: T | undefined;
  try {
    outcome = await action;
    return outcome;
  } finally {
    await addActionStep(device, outcome);
  }
}

export async function recordWait({ session }: Device, waited: WaitResult): Promise<void> {
  const { state, view, found, lastSeen, ms } = waited;
  const { history } = session;
  await resolvePendingStep(history, view);
  const seen = state === "absent" ? lastSeen : { view, element: found[0] };
  const check = seen && await findCheckForWait(seen.element, seen.view.screen, waited, view.screen);
  if (check) {
    history.add({
      verb: state === "absent" ? "wait for the end of" : "wait for",
      subject: nameOf(seen.view, seen.element),
      commands: [],
      check,
      ms,
    });
  }
}

/** Records a switch of context. It has its own function because a borrowed session is sent no lasting request. */
export function recordContextSwitch({ session }: Device, name: string): void {
  // iOS numbers its web views differently in each session. Appium takes plain "WEBVIEW" to mean the first one.
  const text = name.replace(/^(WEBVIEW)_[\d.]+$/, "$1");
  session.history.add({ verb: "switch_context", subject: text, commands: [{ code: "context", text }] });
}

export function recordWindowSwitch({ session }: Device, { number, title }: WindowSummary): void {
  session.history.add({ verb: "switch_window", subject: title, commands: [{ code: "window", index: number - 1 }] });
}
