import { PREFIX, XCUI_TYPES } from "../../../platform/apple/types.ts";
import { parsePredicate, type Predicate } from "../predicate/parse.ts";
import type { Span } from "../shared/parsed_query.ts";
import { quotePiece, unchecked } from "../shared/problems.ts";
import { Scanner } from "../shared/scanner.ts";

/** One part of a class chain, between slashes. */
export interface Link {
  /** True if the link searches all descendants, and false if it searches only children. */
  deep: boolean;
  /** Undefined for any type. */
  type?: string;
  typeAt: number;
  filters: { predicate: Predicate; onDescendant: boolean }[];
  /** 1 is the first match, and -1 is the last. */
  index?: number;
  indexSpan?: Span;
}

export function parseClassChain(query: string): Link[] {
  const input = new Scanner(query);
  if (query.startsWith("/")) {
    throw input.invalid("a class chain does not start with `/`. For any depth, start with **/");
  }
  const links: Link[] = [];
  do links.push(parseLink(input)); while (input.takeHere("/"));
  if (input.at < query.length) throw unexpected(input, "`/`, `[` or the end");
  return links;
}

function parseLink(input: Scanner): Link {
  const deep = input.takeHere("**/") !== undefined;
  if (input.takeHere("**")) throw input.invalid("`**` must be followed by `/` and one type or `*`", input.at - 2);
  const result: Link = { deep, typeAt: input.at, type: parseTypeName(input), filters: [] };
  while (input.takeHere("[")) {
    if (result.index !== undefined) throw input.invalid("the index must be the last filter of its step", input.at - 1);
    const at = input.at - 1;
    const delimiter = input.takeHere(/[`$]/y);
    if (delimiter) {
      result.filters.push({ predicate: parseEnclosedPredicate(input, delimiter), onDescendant: delimiter === "$" });
    } else result.index = parseIndex(input);
    if (!input.takeHere("]")) throw unexpected(input, "`]`");
    if (!delimiter) result.indexSpan = { at, end: input.at };
  }
  return result;
}

function parseTypeName(input: Scanner): string | undefined {
  if (input.takeHere("*")) return undefined;
  const at = input.at;
  const name = input.takeHere(/[A-Za-z]+/y);
  if (!name) throw unexpected(input, "a type such as XCUIElementTypeButton, or `*`");
  if (!name.startsWith(PREFIX)) {
    const fix = XCUI_TYPES.has(name) ? `. Write ${PREFIX}${name}` : `, which starts with ${PREFIX}`;
    throw input.invalid(`${quotePiece(name)} is not a full type name${fix}`, at);
  }
  if (!XCUI_TYPES.has(name.slice(PREFIX.length))) {
    throw unchecked(`${quotePiece(name)} is not a known type: the driver may refuse it, or read it as ${PREFIX}Other`);
  }
  return name === `${PREFIX}Any` ? undefined : name;
}

function parseEnclosedPredicate(input: Scanner, delimiter: string): Predicate {
  const start = input.at;
  const body = input.takeHere(delimiter === "`" ? /(?:``|[^`])*/y : /(?:\$\$|[^$])*/y)!;
  if (!input.takeHere(delimiter)) throw input.invalid(`this predicate has no closing ${delimiter}`, start - 1);
  const text = body.replaceAll(delimiter + delimiter, () => delimiter);
  // A delimiter inside the predicate is written twice in the query, which shifts the offsets after it.
  const locate = (at: number): number => start + at + text.slice(0, at).split(delimiter).length - 1;
  return parsePredicate(new Scanner(text, locate));
}

function parseIndex(input: Scanner): number {
  const at = input.at;
  const digits = input.takeHere(/-?\d+/y);
  if (!digits) throw unexpected(input, "an index, or a predicate in backticks as in [`name == 'x'`]");
  if (Number(digits) === 0) {
    throw input.invalid("an index starts at 1. Use [1] for the first and [-1] for the last", at);
  }
  return Number(digits);
}

function unexpected(input: Scanner, wanted: string): Error {
  return /\s/.test(input.text[input.at] ?? "")
    ? input.invalid("a class chain allows no spaces outside its predicates")
    : input.expected(wanted);
}
