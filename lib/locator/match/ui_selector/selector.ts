// Reads one UiSelector as the driver does.
import type { Span } from "../shared/parsed_query.ts";
import { shown, unchecked } from "../shared/problems.ts";
import type { Scanner } from "../shared/scanner.ts";

export type Comparison = "equals" | "contains" | "starts with" | "matches";

export interface Criterion {
  method: string;
  attr: string;
  comparison: Comparison;
  value: string;
  /** Where the value starts. */
  at: number;
  /** The whole call, with its dot. */
  call: Span;
}

export interface Selector {
  criteria: Criterion[];
  instance?: number;
  instanceCall?: Span;
  related?: { method: "childSelector" | "fromParent"; selector: Selector };
  /** From a UiScrollable: the list that is scrolled if this is not on the screen. */
  soughtIn?: Selector;
  alwaysScrolls?: boolean;
}

interface Method {
  attr: string;
  takes: "string" | "boolean" | "integer";
  comparison: Comparison;
}

const SUFFIXES: Record<string, Comparison> = {
  "": "equals",
  "Matches": "matches",
  "Contains": "contains",
  "StartsWith": "starts with",
};

function stringMethods(stem: string, attr: string, suffixes: string[]): [string, Method][] {
  return suffixes.map((suffix) => [stem + suffix, { attr, takes: "string", comparison: SUFFIXES[suffix] }]);
}

const FLAGS = "checkable checked clickable enabled focusable focused longClickable scrollable selected".split(" ");

const METHODS = new Map<string, Method>([
  ...stringMethods("text", "text", Object.keys(SUFFIXES)),
  ...stringMethods("description", "content-desc", Object.keys(SUFFIXES)),
  ...stringMethods("resourceId", "resource-id", ["", "Matches"]),
  ...stringMethods("className", "class", ["", "Matches"]),
  ...stringMethods("packageName", "package", ["", "Matches"]),
  ...FLAGS.map((name): [string, Method] => [
    name,
    { attr: name.replace("C", "-c"), takes: "boolean", comparison: "equals" },
  ]),
  ["index", { attr: "index", takes: "integer", comparison: "equals" }],
]);

export function methodFor(attr: string, comparison: Comparison): string | undefined {
  return [...METHODS].find(([, method]) => method.attr === attr && method.comparison === comparison)?.[0];
}

const MEANT: [wrong: RegExp, right: string][] = [
  [/^(?:content_?)?desc(?:ription)?$|^accessibility/i, "description"],
  [/^(?:id|res)$/i, "resourceId"],
  [/^(?:class|clazz)$/i, "className"],
  [/^textEndsWith$/i, "textMatches"],
  [/^resourceId(?:Contains|StartsWith|EndsWith)$/i, "resourceIdMatches"],
];

/** `\"` is the only escape. The driver takes all from an argument's first quote to its last, so paired quotes are text. */
const STRING = /"[^]*?(?<!\\)"(?:[^"(),;]*"[^]*?(?<!\\)")*/y;
const JAVA_INT_MAX = 2 ** 31 - 1;

/** The driver's parser skips spaces before a dot, and no other white space. */
export function takeDot(input: Scanner): boolean {
  const from = input.lastEnd();
  if (!input.take(".")) return false;
  if (/[^ .]/.test(input.text.slice(from, input.at))) {
    throw input.invalid("only spaces may stand before a dot. Write the selector on one line, with no tabs", from);
  }
  return true;
}

export function selector(input: Scanner): Selector {
  // The driver lets a selector start with its first call.
  let isBare = !input.take(/(?:new )?UiSelector *\(\s*\)/y);
  if (isBare && input.peek(/new\s+UiSelector\s*\(/y)) throw input.invalid("write `new UiSelector()`, with one space");
  if (isBare && !input.peek(/\.?[a-z]\w*\s*\(/y)) throw input.expected("`new UiSelector()`");
  const result: Selector = { criteria: [] };
  for (let start = input.start(); isBare || takeDot(input); start = input.start()) {
    if (isBare) input.take(".");
    isBare = false;
    const at = input.start();
    const name = input.take(/\w+/y);
    if (!name) throw input.expected("a method name");
    input.expect("(");
    const span = { at: start, end: start };
    call(input, name, at, span, result);
    if (input.peek(",")) throw input.invalid(`${name}() takes one argument`);
    input.expect(")");
    span.end = input.at;
  }
  return result;
}

function call(input: Scanner, name: string, nameAt: number, span: Span, into: Selector): void {
  if (name === "instance") {
    [into.instance, into.instanceCall] = [Number(argument(input, name, "integer")), span];
  } else if (name === "childSelector" || name === "fromParent") {
    // Each further one goes to the end of the chain.
    let last = into;
    while (last.related) last = last.related.selector;
    last.related = { method: name, selector: input.nested(() => selector(input)) };
  } else {
    const method = METHODS.get(name);
    if (!method) throw input.invalid(`UiSelector has no method ${shown(name)}${fixFor(name)}`, nameAt);
    const { attr, comparison, takes } = method;
    // A second call replaces the first.
    into.criteria = into.criteria.filter((earlier) => earlier.method !== name);
    into.criteria.push({
      method: name,
      attr,
      comparison,
      call: span,
      at: input.start(),
      value: argument(input, name, takes),
    });
  }
}

function fixFor(name: string): string {
  const meant = [...METHODS.keys()].find((known) => known.toLowerCase() === name.toLowerCase().replaceAll("_", "")) ??
    MEANT.find(([wrong]) => wrong.test(name))?.[1];
  return meant ? `. Use ${meant}()` : "";
}

export function argument(input: Scanner, name: string, takes: Method["takes"]): string {
  if (takes === "boolean") {
    const flag = input.take(/(?:true|false)\b/y);
    if (!flag) throw input.invalid(`${name}() takes true or false, without quotes`);
    return flag;
  }
  if (takes === "integer") {
    const digits = input.take(/[+-]?\d+/y);
    if (!digits || Math.abs(Number(digits)) > JAVA_INT_MAX) {
      throw input.invalid(`${name}() takes an integer, without quotes`);
    }
    if (Number(digits) < 0) throw unchecked(`The device's answer to a negative ${name}() is not known`);
    return String(Number(digits));
  }
  const quoted = input.take(STRING);
  if (quoted) return quoted.slice(1, -1).replaceAll('\\"', '"');
  if (input.peek("'")) throw input.invalid("a UiSelector string takes double quotes, not single quotes");
  if (input.peek('"')) throw input.invalid("this string has no closing quote. A value cannot end in a backslash");
  if (name === "className" && input.peek(/[\w.$]+\s*\)/y)) {
    throw unchecked("The local engine cannot resolve a Java class. Put its full name in double quotes");
  }
  throw input.expected("a string in double quotes");
}
