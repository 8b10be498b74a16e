// Parses one UiSelector, and accepts the same syntax as the driver's parser.
import type { Span } from "../shared/parsed_query.ts";
import { quotePiece, unchecked } from "../shared/problems.ts";
import type { Scanner } from "../shared/scanner.ts";

export type Comparison = "equals" | "contains" | "starts with" | "matches";

/** One method call that tests an attribute, such as `.textContains("Add")`. */
export interface Criterion {
  method: string;
  attr: string;
  comparison: Comparison;
  value: string;
  /** The value's offset in the query. */
  at: number;
  /** The whole call, with its dot. */
  call: Span;
}

export interface Selector {
  criteria: Criterion[];
  instance?: number;
  instanceCall?: Span;
  related?: { method: "childSelector" | "fromParent"; selector: Selector };
  /** For the target of a UiScrollable, the list that the driver scrolls if the target is not on the screen. */
  scrolledList?: Selector;
  /** True for a UiScrollable that scrolls whatever the screen shows, such as one that calls `flingToEnd`. */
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

function defineStringMethods(stem: string, attr: string, suffixes: string[]): [string, Method][] {
  return suffixes.map((suffix) => [stem + suffix, { attr, takes: "string", comparison: SUFFIXES[suffix] }]);
}

const FLAGS = "checkable checked clickable enabled focusable focused longClickable scrollable selected".split(" ");

const METHODS = new Map<string, Method>([
  ...defineStringMethods("text", "text", Object.keys(SUFFIXES)),
  ...defineStringMethods("description", "content-desc", Object.keys(SUFFIXES)),
  ...defineStringMethods("resourceId", "resource-id", ["", "Matches"]),
  ...defineStringMethods("className", "class", ["", "Matches"]),
  ...defineStringMethods("packageName", "package", ["", "Matches"]),
  ...FLAGS.map((name): [string, Method] => [
    name,
    { attr: name.replace("C", "-c"), takes: "boolean", comparison: "equals" },
  ]),
  ["index", { attr: "index", takes: "integer", comparison: "equals" }],
]);

export function findMethodName(attr: string, comparison: Comparison): string | undefined {
  return [...METHODS].find(([, method]) => method.attr === attr && method.comparison === comparison)?.[0];
}

const COMMON_MISTAKES: [wrong: RegExp, right: string][] = [
  [/^(?:content_?)?desc(?:ription)?$|^accessibility/i, "description"],
  [/^(?:id|res)$/i, "resourceId"],
  [/^(?:class|clazz)$/i, "className"],
  [/^textEndsWith$/i, "textMatches"],
  [/^resourceId(?:Contains|StartsWith|EndsWith)$/i, "resourceIdMatches"],
];

/**
 * Matches a string argument. `\"` is the only escape. The driver reads from an argument's first quote to its last, so a
 * pair of quotes inside it is text, as in `text("a "big" tent")`.
 */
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

export function parseSelector(input: Scanner): Selector {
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
    parseCall(input, name, at, span, result);
    if (input.peek(",")) throw input.invalid(`${name}() takes one argument`);
    input.expect(")");
    span.end = input.at;
  }
  return result;
}

function parseCall(input: Scanner, name: string, nameAt: number, span: Span, into: Selector): void {
  if (name === "instance") {
    into.instance = Number(parseArgument(input, name, "integer"));
    into.instanceCall = span;
  } else if (name === "childSelector" || name === "fromParent") {
    // A further childSelector() or fromParent() is attached to the innermost selector so far.
    let last = into;
    while (last.related) last = last.related.selector;
    last.related = { method: name, selector: input.nested(() => parseSelector(input)) };
  } else {
    const method = METHODS.get(name);
    if (!method) throw input.invalid(`UiSelector has no method ${quotePiece(name)}${suggestMethod(name)}`, nameAt);
    const { attr, comparison, takes } = method;
    // A second call of the same method replaces the first.
    into.criteria = into.criteria.filter((earlier) => earlier.method !== name);
    into.criteria.push({
      method: name,
      attr,
      comparison,
      call: span,
      at: input.start(),
      value: parseArgument(input, name, takes),
    });
  }
}

function suggestMethod(name: string): string {
  const meant = [...METHODS.keys()].find((known) => known.toLowerCase() === name.toLowerCase().replaceAll("_", "")) ??
    COMMON_MISTAKES.find(([wrong]) => wrong.test(name))?.[1];
  return meant ? `. Use ${meant}()` : "";
}

export function parseArgument(input: Scanner, name: string, takes: Method["takes"]): string {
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
