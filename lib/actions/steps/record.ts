// Adds actions and waits to the session's history, as steps from which a test can be written.
import { fieldOf, labelOf, type UiElement } from "../../core/element.ts";
import { localId } from "../../core/naming.ts";
import { parseTarget, printLocator } from "../../locator/syntax/target.ts";
import { findControlCaption } from "../../screen/caption.ts";
import { controlOf, factsOf } from "../../screen/control.ts";
import { type Diff, diffScreens, isChange } from "../../screen/diff.ts";
import type { View } from "../../screen/refs.ts";
import type { Device } from "../../session/device.ts";
import type { Attempt, LocatedElement } from "../../session/history/attempt.ts";
import type { Check, History, Step } from "../../session/history/history.ts";
import type { StepRequest } from "../../session/history/request.ts";
import type { Effect, ScrollResult, WindowSummary } from "../results.ts";
import type { TypeResult } from "../type.ts";
import type { SetValueResult } from "../value.ts";
import type { WaitResult } from "../wait.ts";
import { findCheckForDiff, findCheckForWait, findLocatorOnlyOn } from "./checks.ts";
import { toCommand } from "./command.ts";
import { chooseLocator, findsOnly } from "./locators.ts";
import { buildReplay, buildWait } from "./replay.ts";
import {
  compareValue,
  findChangedFieldCheck,
  findCheckedCheck,
  findFlippedToggle,
  findSetCheck,
  findTypedCheck,
  simplifySetCommands,
} from "./values.ts";

/** The fields of an action's result that a step is built from. */
type Outcome = { effect: Effect; view?: View; found?: ScrollResult["found"]; mayNotShow?: boolean };

/** A replayed wait gets its own timeout if twice the recorded time is more than this, the default. */
const DEFAULT_WAIT_S = 10;

function withCheck(step: Step, check?: Check): Step {
  return { ...step, check, replay: check && step.replay.length > 0 ? [...step.replay, buildWait(check)] : step.replay };
}

function allowNoChange(step: Step): Step {
  return { ...step, replay: step.replay.map((request) => ({ ...request, unchangedOk: true })) };
}

/** If the previous action seemed to do nothing and the screen has changed since, the app was slow: add that step. */
async function resolvePendingStep(history: History, view?: View): Promise<void> {
  const { pending } = history;
  history.pending = undefined;
  const diff = pending && view && diffScreens(pending.view, view);
  if (diff && isChange(diff)) history.addLate(withCheck(allowNoChange(pending.step), await findCheckForDiff(diff)));
}

function nameOf({ screen }: View, element: UiElement): string | undefined {
  const facts = factsOf(screen, element);
  const id = fieldOf(facts, "id");
  const control = controlOf(screen, element);
  const caption = control && findControlCaption(screen, control);
  return labelOf(facts) ?? (caption && labelOf(caption)) ?? (id && localId(id.value));
}

function describeAttempt(attempt: Attempt): Pick<Step, "verb" | "subject"> {
  const located = "located" in attempt ? attempt.located : undefined;
  const on = located && { subject: nameOf(located.view, located.element) };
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
    // The element's best locator may also match a row that is visible before the scroll, and so is not used.
    replay: step.replay.map((request) => locator ? { ...request, until: printLocator(locator) } : request)
      .filter((request) => "until" in request && parseTarget(request.until!).kind !== "ref"),
    repeats,
    check: locator && { locator, state: "shown" },
  };
}

/** Adds the check of the value that was typed or set. `text` is the text that the caller gave. */
async function withValue(step: Step, typed: TypeResult | SetValueResult, text: string): Promise<Step> {
  const { locator } = step;
  const { isAsAsked, actual } = compareValue(typed);
  const shows = isAsAsked === false ? actual : undefined;
  // A dialog may have opened before Enter was pressed.
  const replay = step.replay.map((request) => ({ ...request, shows, submit: typed.submit }));
  if (!locator) return { ...step, replay };
  if (!("asked" in typed)) return { ...step, replay, valueCheck: await findTypedCheck(typed, text, locator) };
  const commands = simplifySetCommands(typed, locator, step.commands);
  return { ...step, replay, commands, valueCheck: await findSetCheck(typed, locator) };
}

/** Adds the check of a toggle that a tap has flipped, where no locator can test its state. */
async function withToggle(step: Step, located: LocatedElement, { diff, observations }: Effect): Promise<Step> {
  const andWait = (target: string, checked?: boolean): Step["replay"] =>
    step.replay.flatMap((tap) => [tap, { action: "wait", target, state: checked ? "checked" : "unchecked" }]);
  const ticked = observations.find((each) => each.code === "ticked");
  if (ticked && step.locator) {
    const replay = andWait(printLocator(step.locator), ticked.checked);
    return { ...step, replay, valueCheck: { reads: "selected", expected: ticked.checked } };
  }
  const toggle = diff && findFlippedToggle(located, diff);
  if (!toggle) return step;
  const { screen } = diff.after;
  const isSameLocator = step.locator && await findsOnly(step.locator, toggle, screen);
  const locator = isSameLocator ? step.locator : await chooseLocator(undefined, toggle, screen);
  const valueCheck = findCheckedCheck(toggle, screen, locator);
  if (!valueCheck || !locator) return step;
  return { ...step, valueCheck, replay: andWait(printLocator(locator), factsOf(screen, toggle).checked) };
}

/** The step for the requests that the driver has accepted, without its checks. */
async function buildStep(device: Device, outcome?: Outcome, request?: StepRequest): Promise<Step> {
  const sent = device.acceptedRequests;
  const attempts = sent.map(({ attempt }) => attempt);
  const located = "located" in attempts[0] ? attempts[0].located : undefined;
  const target = request && "target" in request ? request.target : undefined;
  const locator = located && await chooseLocator(target, located.element, located.view.screen);
  const chosen = new Map(located && locator ? [[located.id, locator]] : []);
  const { commands = [], submit } = Object.groupBy(
    sent,
    ({ attempt }) => attempt.action === "submit" ? "submit" : "commands",
  );
  return {
    ...describeAttempt(attempts[0]),
    locator,
    wasDisabled: located && !factsOf(located.view.screen, located.element).enabled,
    commands: commands.map((each) => toCommand(device, each.request, chosen)),
    submit: submit?.map((each) => toCommand(device, each.request, chosen)),
    replay: request ? await buildReplay(request, attempts, locator, outcome) : [],
  };
}

async function addActionStep(device: Device, outcome?: Outcome, request?: StepRequest): Promise<void> {
  const attempt = device.acceptedRequests[0]?.attempt;
  // A web picker refuses a value in a successful reply. Its request then counts as accepted, but changed nothing.
  const isOneScript = device.acceptedRequests.every(({ request }) => request.path === "execute/sync");
  if (!attempt || (!outcome && attempt.action === "set" && isOneScript)) return;
  const located = "located" in attempt ? attempt.located : undefined;
  const { history } = device.session;
  const diff: Diff | undefined = outcome?.effect.diff;
  await resolvePendingStep(history, diff?.before ?? outcome?.view ?? located?.view);
  let step = await buildStep(device, outcome, request);
  if (!outcome) return history.add(allowNoChange(step));
  if (outcome.found) return history.add(await buildScrollToStep(step, outcome.view!, outcome.found));

  const typed = request?.action === "type" ? outcome as TypeResult | SetValueResult : undefined;
  if (request?.action === "type") step = await withValue(step, typed!, request.text);
  else if (attempt.action === "tap") step = await withToggle(step, attempt.located, outcome.effect);
  // A field that already held the text may be empty in the next run, so typing into it is a step all the same.
  const holdsValue = typed !== undefined && compareValue(typed).isAsAsked === true;
  if (outcome.effect.kind === "unchanged" && !outcome.mayNotShow && !holdsValue) {
    return history.addWithoutEffect(step, diff?.after);
  }
  // A screen that is still changing gives no reliable check.
  const needsCheck = diff && outcome.effect.kind === "changed" && (!step.valueCheck || step.submit);
  // The value is checked before Enter, so the check after Enter is of what Enter did.
  const checked = step.valueCheck && diff ? withoutChangeOf(diff, located!.element) : diff;
  const check = needsCheck ? await findCheckForDiff(checked!, located?.element) : undefined;
  history.add(needsCheck && !check && attempt.action === "tap" ? withChangedField(step, diff) : withCheck(step, check));
}

function withChangedField(step: Step, diff: Diff): Step {
  const field = findChangedFieldCheck(diff);
  if (!field) return step;
  const { locator, value } = field;
  return {
    ...step,
    valueCheck: { locator, reads: "property", name: "value", expected: value },
    replay: step.replay.flatMap((tap) => [tap, { action: "wait", target: printLocator(locator), text: value }]),
  };
}

function withoutChangeOf(diff: Diff, element: UiElement): Diff {
  return { ...diff, changed: diff.changed.filter(([old]) => old !== element) };
}

/**
 * Awaits an action and records it as a step. An action that fails halfway has changed the app, so it is recorded too.
 * A step without a `request` becomes code, but cannot be replayed.
 */
export async function recordAction<T extends Outcome>(
  device: Device,
  action: Promise<T>,
  request?: StepRequest,
): Promise<T> {
  let outcome: T | undefined;
  try {
    outcome = await action;
    return outcome;
  } finally {
    await addActionStep(device, outcome, request);
  }
}

export async function recordWait({ session }: Device, waited: WaitResult): Promise<void> {
  const { target, state, text, view, found, lastSeen, ms } = waited;
  const { history } = session;
  await resolvePendingStep(history, view);
  const seen = state === "absent" ? lastSeen : { view, element: found[0] };
  if (!seen) return;
  const { element, view: { screen } } = seen;
  const locator = await chooseLocator(target, element, screen);
  const check = await findCheckForWait(element, screen, waited, view.screen, locator);
  if (!check || !locator) return;
  const isAboutToggle = check.isLoose && text === undefined && (state === "checked" || state === "unchecked");
  const valueCheck = isAboutToggle ? findCheckedCheck(element, screen, locator) : undefined;
  const seconds = Math.ceil(ms / 1000) * 2;
  history.add({
    verb: state === "absent" ? "wait for the end of" : "wait for",
    subject: nameOf(seen.view, element),
    commands: [],
    ...valueCheck ? { valueCheck } : { check },
    ms,
    replay: [{
      action: "wait",
      target: printLocator(locator),
      state: state === "present" ? undefined : state,
      text,
      timeout_seconds: seconds > DEFAULT_WAIT_S ? seconds : undefined,
    }],
  });
}

/** Records a switch of context. It has its own function because a borrowed session is sent no lasting request. */
export function recordContextSwitch({ session }: Device, name: string): void {
  // iOS numbers its web views differently in each session. Appium takes plain "WEBVIEW" to mean the first one.
  const text = name.replace(/^(WEBVIEW)_[\d.]+$/, "$1");
  session.history.add({
    verb: "switch_context",
    subject: text,
    commands: [{ code: "context", text }],
    replay: [{ action: "control", name: "switch_context", value: text }],
  });
}

export function recordWindowSwitch({ session }: Device, { number, title }: WindowSummary): void {
  session.history.add({
    verb: "switch_window",
    subject: title,
    commands: [{ code: "window", index: number - 1 }],
    replay: [{ action: "control", name: "switch_window", value: String(number) }],
  });
}
