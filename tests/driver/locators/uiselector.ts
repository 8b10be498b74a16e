// The `-android uiautomator` language.
import { descendants } from "../tree.ts";
import { Scanner } from "./scanner.ts";

const STRINGS = {
  text: "text",
  description: "content-desc",
  resourceId: "resource-id",
  className: "class",
  packageName: "package",
};
const BOOLEANS = "checkable checked clickable enabled focusable focused longClickable scrollable selected".split(" ");

/** For each method, the type of its argument and, unless it shapes the search, its test of a node's attributes. */
const METHODS = new Map([
  ["index", { type: "number", test: (attrs, index) => attrs.index === index }],
  ["instance", { type: "number" }],
  ["childSelector", { type: "object" }],
  ["fromParent", { type: "object" }],
]);
for (const name of BOOLEANS) {
  const attribute = name === "longClickable" ? "long-clickable" : name;
  METHODS.set(name, { type: "boolean", test: (attrs, wanted) => attrs[attribute] === wanted });
}
for (const [name, attribute] of Object.entries(STRINGS)) {
  // An empty value stands for null, which nothing matches.
  const add = (suffix, compare) => {
    const test = (attrs, wanted) => !!attrs[attribute] && compare(attrs[attribute], wanted);
    METHODS.set(name + suffix, { type: "string", test });
  };
  add("", (value, wanted) => value === wanted);
  add("Matches", matchesJavaRegex);
  if (name !== "text" && name !== "description") continue;
  add("Contains", (value, wanted) => value.toLowerCase().includes(wanted.toLowerCase()));
  add("StartsWith", (value, wanted) => value.toLowerCase().startsWith(wanted.toLowerCase()));
}

function matchesJavaRegex(value, pattern) {
  const [, flags = "", body] = pattern.match(/^(?:\(\?([ims]+)\))?(.*)$/s);
  return new RegExp(`^(?:${body})$`, flags).test(value);
}

function parseArgument(scanner) {
  // The only escape is \" : any other backslash is itself.
  const string = scanner.take(/\s*"(.*?)(?<!\\)"/s);
  if (string) return string[1].replaceAll('\\"', '"');
  const literal = scanner.take(/\s*(-?\d+|true|false)/);
  return literal ? JSON.parse(literal[1]) : parseCalls(scanner);
}

function parseCalls(scanner) {
  scanner.expect(/\s*(new\s+)?UiSelector\(\s*\)/);
  const calls = [];
  for (let call; (call = scanner.take(/\s*\.(\w+)\(/));) {
    const [name, argument] = [call[1], parseArgument(scanner)];
    scanner.expect(/\s*\)/);
    const type = typeof argument;
    if (METHODS.get(name)?.type !== type) throw new SyntaxError(`UiSelector has no method ${name}(${type})`);
    calls.push({ name, argument });
  }
  return calls;
}

function parseStatement(scanner) {
  if (!scanner.take(/\s*(new\s+)?UiScrollable\(/)) return { calls: parseCalls(scanner), scrolls: false };
  parseCalls(scanner);
  scanner.expect(/\s*\)(\s*\.set\w+\(\d*\))*\s*\./);
  const byText = scanner.take(/scrollTextIntoView\(/);
  if (!byText) scanner.expect(/scrollIntoView\(/);
  const argument = parseArgument(scanner);
  scanner.expect(/\s*\)/);
  return { calls: byText ? [{ name: "text", argument }] : argument, scrolls: true };
}

/** One { calls, scrolls } for each selector between semicolons. */
export function parseUiSelectors(text) {
  const scanner = new Scanner(text);
  const selectors = [];
  do {
    selectors.push(parseStatement(scanner));
    scanner.expect(/\s*(;\s*|$)/);
  } while (scanner.rest);
  return selectors;
}

export function selectUi(scope, calls) {
  const argumentOf = (wanted) => calls.findLast(({ name }) => name === wanted)?.argument;
  const passes = ({ attrs }) => calls.every(({ name, argument }) => METHODS.get(name).test?.(attrs, argument) ?? true);
  const all = descendants(scope);
  let found = all.filter((node) => node.widget.shown && passes(node));

  const instance = argumentOf("instance");
  if (instance !== undefined) found = found.filter((_, place) => place === instance);
  const child = argumentOf("childSelector");
  if (child) found = found.flatMap((node) => selectUi(node, child));
  const sibling = argumentOf("fromParent");
  const parentOf = (node) => all.find(({ children }) => children.includes(node)) ?? scope;
  if (sibling) found = found.flatMap((node) => selectUi(parentOf(node), sibling));
  return [...new Set(found)];
}
