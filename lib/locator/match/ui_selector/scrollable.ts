// Parses `new UiScrollable(list).….scrollIntoView(target)`. The driver scrolls only if the target is not on the screen,
// so the query can be checked by searching for its target.
import { CodedProblem } from "../../cause.ts";
import { quotePiece } from "../shared/problems.ts";
import type { Scanner } from "../shared/scanner.ts";
import { parseArgument, parseSelector, type Selector, takeDot } from "./selector.ts";

type Parameter = "selector" | "string" | "integer" | "boolean" | "number";

export const SCROLLABLE_START = /(?:new )?UiScrollable *\(/y;

/** Each method's parameters, and how many of the last ones are optional. */
const METHODS = new Map<string, [Parameter[], optional?: number]>(Object.entries({
  setAsHorizontalList: [[]],
  setAsVerticalList: [[]],
  setMaxSearchSwipes: [["integer"]],
  setSwipeDeadZonePercentage: [["number"]],
  getMaxSearchSwipes: [[]],
  getSwipeDeadZonePercentage: [[]],
  scrollIntoView: [["selector"]],
  scrollTextIntoView: [["string"]],
  scrollDescriptionIntoView: [["string"]],
  getChildByText: [["selector", "string", "boolean"], 1],
  getChildByDescription: [["selector", "string", "boolean"], 1],
  getChildByInstance: [["selector", "integer"]],
  scrollForward: [["integer"], 1],
  scrollBackward: [["integer"], 1],
  scrollToBeginning: [["integer", "integer"], 1],
  scrollToEnd: [["integer", "integer"], 1],
  flingForward: [[]],
  flingBackward: [[]],
  flingToBeginning: [["integer"]],
  flingToEnd: [["integer"]],
}));

/** The UiSelector method with which each of these methods looks for its target. */
const TARGET_METHODS: Record<string, [method: string, attr: string]> = {
  scrollTextIntoView: ["text", "text"],
  scrollDescriptionIntoView: ["description", "content-desc"],
};

export function createScrollsProblem(): CodedProblem {
  return new CodedProblem("costly", { kind: "scrolls" });
}

function parseParameter(input: Scanner, name: string, kind: Parameter): Selector | string {
  if (kind === "selector") return input.nested(() => parseSelector(input));
  if (kind !== "number") return parseArgument(input, name, kind);
  const number = input.take(/[\d.]+/y);
  if (!number) throw input.invalid(`${name}() takes a number, without quotes`);
  return number;
}

/** Parses one method call. `target` is set if the method scrolls to an element, as `scrollIntoView` does. */
function parseCall(input: Scanner): { name: string; target?: Selector } {
  const start = input.start();
  const name = input.take(/\w+/y) ?? "";
  const [parameters, optional = 0] = METHODS.get(name) ?? [];
  if (!parameters) throw input.invalid(`UiScrollable has no method ${quotePiece(name)}`, start);
  input.expect("(");
  const at = input.start();
  const values: (Selector | string)[] = [];
  for (const [position, kind] of parameters.entries()) {
    if (position >= parameters.length - optional && input.peek(")")) break;
    if (position > 0) input.expect(",");
    values.push(parseParameter(input, name, kind));
  }
  input.expect(")");
  if (name === "scrollIntoView") return { name, target: values[0] as Selector };
  if (!Object.hasOwn(TARGET_METHODS, name)) return { name };
  const [method, attr] = TARGET_METHODS[name];
  const value = values[0] as string;
  const span = { at: start, end: input.at };
  return { name, target: { criteria: [{ method, attr, comparison: "equals", value, at, call: span }] } };
}

/** Parses the text after `SCROLLABLE_START`. If only setters are called, the driver finds the list itself. */
export function parseScrollable(input: Scanner): Selector {
  const list = input.nested(() => parseSelector(input));
  input.expect(")");
  const calls = [];
  while (takeDot(input)) calls.push(parseCall(input));
  const [first, second] = calls.filter(({ name }) => !name.startsWith("set"));
  if (!first) return list;
  return first.target && !second ? { ...first.target, scrolledList: list } : { ...list, alwaysScrolls: true };
}
