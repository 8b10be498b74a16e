// `new UiScrollable(list).….scrollIntoView(target)`. The driver scrolls only if the target is not on the screen.
import { CodedProblem } from "../../cause.ts";
import { shown } from "../shared/problems.ts";
import type { Scanner } from "../shared/scanner.ts";
import { argument, type Selector, selector, takeDot } from "./selector.ts";

type Parameter = "selector" | "string" | "integer" | "boolean" | "number";

export const SCROLLABLE_START = /(?:new )?UiScrollable *\(/y;

/** Each method's parameters, then how many of them it may do without. */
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

const SOUGHT_BY: Record<string, [method: string, attr: string]> = {
  scrollTextIntoView: ["text", "text"],
  scrollDescriptionIntoView: ["description", "content-desc"],
};

export function scrolls(): CodedProblem {
  return new CodedProblem("costly", { kind: "scrolls" });
}

function parameter(input: Scanner, name: string, kind: Parameter): Selector | string {
  if (kind === "selector") return input.nested(() => selector(input));
  if (kind !== "number") return argument(input, name, kind);
  const number = input.take(/[\d.]+/y);
  if (!number) throw input.invalid(`${name}() takes a number, without quotes`);
  return number;
}

/** One call. Gives what it seeks, if it is one of those that scroll to a target. */
function call(input: Scanner): { name: string; target?: Selector } {
  const start = input.start();
  const name = input.take(/\w+/y) ?? "";
  const [parameters, optional = 0] = METHODS.get(name) ?? [];
  if (!parameters) throw input.invalid(`UiScrollable has no method ${shown(name)}`, start);
  input.expect("(");
  const at = input.start();
  const values: (Selector | string)[] = [];
  for (const [place, kind] of parameters.entries()) {
    if (place >= parameters.length - optional && input.peek(")")) break;
    if (place > 0) input.expect(",");
    values.push(parameter(input, name, kind));
  }
  input.expect(")");
  if (name === "scrollIntoView") return { name, target: values[0] as Selector };
  if (!Object.hasOwn(SOUGHT_BY, name)) return { name };
  const [method, attr] = SOUGHT_BY[name];
  const [value, span] = [values[0] as string, { at: start, end: input.at }];
  return { name, target: { criteria: [{ method, attr, comparison: "equals", value, at, call: span }] } };
}

/** What follows `SCROLLABLE_START`. With no target, the driver finds the list. */
export function scrollable(input: Scanner): Selector {
  const list = input.nested(() => selector(input));
  input.expect(")");
  const calls = [];
  while (takeDot(input)) calls.push(call(input));
  const [first, second] = calls.filter(({ name }) => !name.startsWith("set"));
  if (!first) return list;
  return first.target && !second ? { ...first.target, soughtIn: list } : { ...list, alwaysScrolls: true };
}
