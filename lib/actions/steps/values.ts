// Works out how a test sets a control's value, and how it checks a typed value or a toggle.
//
// A web page keeps these values out of its markup, so no locator can test them, and the test reads them from the
// element. For example, after "Ada" is typed into an input, the check is that its `value` property equals "Ada".
// A native toggle needs nothing from here: its state is an attribute, which checks.ts tests with a locator.
import type { UiElement } from "../../core/element.ts";
import type { Locator, Suggestion } from "../../core/locator.ts";
import { normalizeSpace } from "../../core/text.ts";
import { bestLocator } from "../../locator/suggest/suggest.ts";
import { factsOf, partsOf } from "../../screen/control.ts";
import type { Diff } from "../../screen/diff.ts";
import { type Screen, subtreeOf } from "../../screen/screen.ts";
import type { LocatedElement } from "../../session/history/attempt.ts";
import { type Command, ElementPlaceholder } from "../../session/history/command.ts";
import type { ValueCheck } from "../../session/history/history.ts";
import type { TypeResult } from "../type.ts";
import type { SetValueResult } from "../value.ts";
import { findsOnly, isDurable, survivesUse } from "./locators.ts";

/** React ignores a value that is assigned directly, so the script calls the browser's own setter. */
const SET_INPUT_SCRIPT = "const [input, value] = arguments; " +
  "Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, 'value').set.call(input, value); " +
  "for (const type of ['input', 'change']) input.dispatchEvent(new Event(type, { bubbles: true, composed: true }));";

/** `isAsAsked` is undefined if the value could not be compared. `actual` is never a password. */
export function compareValue(typed: TypeResult | SetValueResult): { isAsAsked?: boolean; actual?: string } {
  if ("asked" in typed) return typed;
  const { readBack } = typed;
  if (!readBack || readBack.code === "unread") return {};
  if ("actual" in readBack) return { isAsAsked: readBack.code === "same", actual: readBack.actual };
  // A password field that reveals nothing also shows no change, so the driver's acceptance is all that there is.
  return { isAsAsked: readBack.code !== "password_differs" };
}

/** The element that was acted on, as it is on the screen after the action. */
function findAfter({ element, ref }: LocatedElement, diff?: Diff): UiElement | undefined {
  return diff?.after.elementOf(ref) ?? diff?.changed.find(([old]) => old === element)?.[1];
}

/** The step's locator, if it still finds the element after its value has changed. */
async function keepIfValid(locator: Suggestion, located: LocatedElement, diff?: Diff): Promise<Locator | undefined> {
  const after = findAfter(located, diff);
  const isValid = after ? await findsOnly(locator, after, diff!.after.screen) : survivesUse(locator);
  return isValid ? locator : undefined;
}

/** The element and everything else in its control, hidden or not, and the input of a label among them. */
function listWithParts(element: UiElement, screen: Screen): UiElement[] {
  const inside = subtreeOf(screen, partsOf(screen, element)[0]);
  const labelled = inside.flatMap(({ live }) => screen.all[Number(live?.labels)] ?? []);
  return [...new Set([element, ...inside, ...labelled])];
}

/** `text` is the text that was typed. A password can be compared only where the driver reveals it, as a browser does. */
export async function findTypedCheck(
  { located, readBack, append, effect }: TypeResult,
  text: string,
  locator: Suggestion,
): Promise<ValueCheck | undefined> {
  const { requests } = located.view.screen.platform;
  const [, name] = requests.contentRoute?.(located.element)?.split("property/") ?? [];
  const password = name && readBack?.code === "password_fits" && !append ? text : undefined;
  const expected = readBack && "actual" in readBack ? readBack.actual : password;
  if (expected === undefined) return undefined;
  const valid = await keepIfValid(locator, located, effect.diff);
  if (name) return { locator: valid, reads: "property", name, expected };
  // An empty native field gives its hint as its text, and a browser tidies the white space in an element's text.
  const isUnreliable = expected === "" || (located.element.live && normalizeSpace(expected) !== expected);
  return isUnreliable ? undefined : { locator: valid, reads: "text", expected };
}

const optionText = ({ content = [] }: UiElement) =>
  normalizeSpace(content.filter((each) => typeof each === "string").join(""));

/** The options that were chosen in an HTML select, or undefined if a client's select helper cannot choose them. */
function findChosenOptions({ located: { element, view }, actual, asked }: SetValueResult): UiElement[] | undefined {
  const options = view.screen.all.slice(element.node, element.lastNode + 1).filter(({ tag }) => tag === "option");
  const named = (text: string) => options.filter((option) => optionText(option) === text);
  const shown = actual ?? asked;
  const isMultiple = "multiple" in element.attrs;
  // In a multiple select, a helper adds to the options that are already chosen.
  if (isMultiple && options.some(({ selected }) => selected)) return undefined;
  const matches = (isMultiple && named(shown).length === 0 ? shown.split(", ") : [shown]).map(named);
  return matches.every(({ length }) => length === 1) ? matches.flat() : undefined;
}

/** The commands with which a tester would set a web control that we set with one long script. */
export function simplifySetCommands(set: SetValueResult, on: Suggestion, sent: Command[]): Command[] {
  const { element } = set.located;
  if (sent.length !== 1 || sent[0].code !== "script" || set.isAsAsked === false) return sent;
  if (element.tag === "select") {
    return findChosenOptions(set)?.map((option) => ({ code: "select", on, text: optionText(option) })) ?? sent;
  }
  const args = [new ElementPlaceholder(on, "element"), set.actual ?? set.asked];
  return element.tag === "input" ? [{ code: "script", script: SET_INPUT_SCRIPT, args }] : sent;
}

/** The check of a web control that was set and not typed into, such as a select, a date or a slider. */
export async function findSetCheck(set: SetValueResult, locator: Suggestion): Promise<ValueCheck | undefined> {
  const { located, actual, effect: { diff } } = set;
  if (!located.element.live || actual === undefined) return undefined;
  const valid = await keepIfValid(locator, located, diff);
  const valueIs = (expected: string, locator?: Locator): ValueCheck => (
    { locator, reads: "property", name: "value", expected }
  );
  if (located.element.tag === "input") return valueIs(actual, valid);
  if (located.element.tag === "select") {
    const [option, ...more] = findChosenOptions(set) ?? [];
    return option && more.length === 0 ? valueIs(option.attrs.value ?? optionText(option), valid) : undefined;
  }
  const after = findAfter(located, diff);
  const parts = after ? listWithParts(after, diff!.after.screen) : [];
  const part = parts.find(({ attrs }) => "aria-valuenow" in attrs) ??
    parts.find(({ tag, attrs }) => tag === "input" && attrs.type === "range");
  const partLocator = part === after ? valid : part && bestLocator(part, diff!.after.screen);
  if (!part || (part !== after && !partLocator)) return undefined;
  const name = "aria-valuenow";
  return name in part.attrs
    ? { locator: partLocator, reads: "attribute", name, expected: part.attrs[name] }
    : valueIs(part.live?.value ?? actual, partLocator);
}

/** The check of a web toggle's present state. `locator` finds `toggle` itself, if that is known. */
export function findCheckedCheck(toggle: UiElement, screen: Screen, locator?: Locator): ValueCheck | undefined {
  const { checked } = factsOf(screen, toggle);
  if (checked === undefined || !toggle.live) return undefined;
  for (const part of listWithParts(toggle, screen)) {
    const isInput = part.tag === "input" && part.checked === checked;
    if (!isInput && part.attrs["aria-checked"] !== String(checked)) continue;
    const found = (part === toggle && locator) || bestLocator(part, screen);
    if (!found) continue;
    return isInput
      ? { locator: found, reads: "selected", expected: checked }
      : { locator: found, reads: "attribute", name: "aria-checked", expected: String(checked) };
  }
}

/** The toggle that a tap has flipped, on the screen after it: the tapped control, or else one that is now checked. */
export function findFlippedToggle({ element }: LocatedElement, diff: Diff): UiElement | undefined {
  const stateAfter = (toggle: UiElement) => factsOf(diff.after.screen, toggle).checked;
  const flipped = diff.changed.filter(([old, now]) => {
    const was = factsOf(diff.before.screen, old).checked;
    return was !== undefined && stateAfter(now) === !was;
  });
  const isOnlyToggles = diff.appeared.length === 0 && diff.went.length === 0;
  const other = isOnlyToggles ? flipped.find(([, now]) => stateAfter(now)) ?? flipped[0] : undefined;
  return (flipped.find(([old]) => partsOf(diff.before.screen, old).includes(element)) ?? other)?.[1];
}

/** The check of a web field whose value a tap elsewhere has changed, as a stepper's plus button does. */
export function findChangedFieldCheck({ changed, after }: Diff): { locator: Locator; value: string } | undefined {
  for (const [old, now] of changed) {
    const value = now.live?.value;
    const isNewValue = now.tag === "input" && !now.secretAttr && value && value !== old.live?.value;
    // A longer value may be a date or a code that the app makes anew in each run.
    const locator = isNewValue && /^-?\d{1,3}([.,]\d+)?$/.test(value) && bestLocator(now, after.screen);
    if (locator && isDurable(locator) && survivesUse(locator)) return { locator, value };
  }
}
