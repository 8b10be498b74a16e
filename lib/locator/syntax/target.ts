// Reads the target that a user gives to a command or a tool, and prints a locator in the same notation.
//
// Input: one string. Output: a ref, a locator, a text to search for, or the reason why the string cannot be read.
// Steps: try a ref, a path through frames, `~value`, a known shape such as an XPath, `strategy=value`, and pasted code
// or logs. Anything else is a text.
// Example: `e12` is a ref, `id=pay` and `By.id("pay")` are the same locator, and `Name: Ada` is a text.
import { LIMITS } from "../../core/limits.ts";
import type { Entrance, Locator } from "../../core/locator.ts";
import { escapeInvisible, quote, unquote } from "../../core/text.ts";
import { CodedProblem, type Unreadable } from "../cause.ts";
import { findMisspelledStrategy, isDeviceStrategy, shortName, strategyNamed } from "./clients.ts";
import { type Reading, readPasted, robotValue } from "./pasted.ts";
import { readByShape } from "./shapes.ts";

/** A `key=value` pair as the tree prints it. `isCut` is true when the tree had shortened the value. */
export interface Pair {
  key: string;
  value: string;
  isCut: boolean;
}

/** A target that has to be searched for on the screen. Every target but a ref is one. */
export type Search =
  | Reading & { kind: "locator"; pair?: Pair }
  /** A text such as `hint=Email` also reads as a `pair`. If an element has that pair, that element is meant. */
  | { kind: "text"; text: string; pair?: Pair }
  | { kind: "unreadable"; cause: Unreadable; pair?: Pair };

export type Target = Search | { kind: "ref"; ref: string };

/** The attribute names that the tree prints, for any driver. They must not be reported as unknown strategies. */
const TREE_KEY =
  /^(text|(content-)?desc|hint|error|resource-id|label|value|title|placeholder(Value)?|alt|href|AutomationId|HelpText|(aria|data)-.+|.+\+.+)$/i;
/** Strategies that are also words which a label may start with, as in "name: Ada". */
const EVERYDAY_WORD = /^(id|name|class|chain|android|identifier|accessibility|image|custom)$/;
/** Matches what a reply prints before a locator, such as `[stable] ` or `1. [text: a reason] `. */
const REPLY_PREFIX = /^((\d+\. |Better: )?\[(stable|text|position)(: .*?)?\]|Yours with .*? e\d+:) (?=[a-z_]+=)/;
/** A ref, alone or with the rest of its line in the tree. */
const REF = /^(?:ref=)?(e[1-9]\d*)(?:\s*$| (?:\S+ )?[\w+-]+=)/;

/** Separates the locator of a frame or a shadow host from the locator of an element inside it. */
const ENTRANCE = / >(frame|shadow)> /;

function readValue(text: string): { value: string; isCut: boolean } {
  const cut = text.endsWith('"…') ? unquote(text.slice(0, -1)) : undefined;
  return { value: cut ?? unquote(text) ?? /^'([^']+)'$/.exec(text)?.[1] ?? text, isCut: cut !== undefined };
}

/** Reads `key=value`, or `strategy:value` as WebdriverIO writes it. */
function readKeyAndValue(text: string): Search | undefined {
  const [, key = "", separator, rest] = /^([\w .+-]{1,80}?)([=:])(.*)$/s.exec(text) ?? [];
  const name = key.trim();
  const isSpaced = key.endsWith(" ") || (separator === ":" && rest.startsWith(" "));
  const isLabel = separator === ":" &&
    (!/^[a-z_ -]+$/.test(name) || (isSpaced && EVERYDAY_WORD.test(name) && !/^ \S*[_/]\S*$/.test(rest)));
  if (!separator || isLabel) return undefined;
  const pair = { key: name, ...readValue(isSpaced ? rest.trimStart() : rest) };
  const using = name.includes(".") ? undefined : strategyNamed(name);
  if (using) {
    // The text may come from a Robot file, where a backslash is an escape and quotes belong to the value.
    const alternative = isSpaced || robotValue(rest) === pair.value ? undefined : { using, value: robotValue(rest) };
    return { kind: "locator", locator: { using, value: pair.value }, alternative, pair };
  }
  if (isDeviceStrategy(name) && (separator === "=" || !EVERYDAY_WORD.test(name))) {
    return { kind: "unreadable", cause: { kind: "device_strategy", name } };
  }
  if (separator === ":") return undefined;
  const isMeantAsStrategy = findMisspelledStrategy(name) || (/^-?[A-Za-z][\w-]+$/.test(name) && !isSpaced) ||
    /^-[a-z]/.test(name);
  if (isMeantAsStrategy && !TREE_KEY.test(name)) {
    return { kind: "unreadable", cause: { kind: "unknown_strategy", name }, pair };
  }
  return { kind: "text", text: name.toLowerCase() === "text" ? pair.value : text, pair };
}

/** True for a plain `key=value`. False when the text may be a line of code, such as `id = By.id("x");`. */
function isPlainlyWritten(search: Search, text: string): boolean {
  if (search.kind === "locator") return !/^\w+( ?[=:] +)([(@$a-z]{0,2}["'`]|\(?\w*By\.)/.test(text);
  if (search.kind === "unreadable") {
    return search.cause.kind === "unknown_strategy" && Boolean(findMisspelledStrategy(search.cause.name)) &&
      !/By\./.test(text);
  }
  return TREE_KEY.test(search.pair!.key) && !/^[\w+-]+ =|^\w+="[^"]*", /.test(text);
}

/** Reads a path through frames and shadow roots, such as `css=#pay >frame> css=#card`. */
function readFramePath(text: string): Locator | undefined {
  const pieces = text.split(ENTRANCE);
  const steps = pieces.length > 1 ? pieces.filter((_, i) => i % 2 === 0).map(readKeyAndValue) : [];
  if (steps.length === 0 || !steps.every((step) => step?.kind === "locator")) return undefined;
  const via = steps.slice(0, -1).map(({ locator }, i) => ({ ...locator, into: pieces[i * 2 + 1] as Entrance["into"] }));
  return { ...steps.at(-1)!.locator, via };
}

export function parseTarget(input: string): Target {
  if (input.length > LIMITS.locatorChars) throw new CodedProblem("invalid", { kind: "too_long" });
  const text = input.trimStart().replace(REPLY_PREFIX, "");
  if (text === "") throw new CodedProblem("invalid", { kind: "empty" });
  const ref = REF.exec(text);
  if (ref) return { kind: "ref", ref: ref[1] };
  const inFrame = readFramePath(text);
  if (inFrame) return { kind: "locator", locator: inFrame };
  if (/^~./s.test(text)) {
    return { kind: "locator", locator: { using: "accessibility id", value: readValue(text.slice(1)).value } };
  }
  const shaped = readByShape(text);
  if (shaped) return { kind: "locator", locator: shaped };
  const search = readKeyAndValue(text);
  const pasted = search && isPlainlyWritten(search, text) ? undefined : readPasted(text);
  if (!pasted) return search ?? { kind: "text", text: readValue(text).value };
  return "locator" in pasted
    ? { kind: "locator", ...pasted }
    : { kind: "unreadable", cause: pasted, pair: search?.pair };
}

/**
 * Prints `strategy=value`, which `parseTarget` reads back. The value is quoted when copying it could go wrong, for
 * example when it holds an invisible character or ends in a space.
 */
export function printLocator({ using, value, via = [] }: Locator): string {
  const isPlain = escapeInvisible(value) === value && !/^$|^[="'\s]|\s$| {2}|>(frame|shadow)>/.test(value);
  const framePath = via.map((step) => `${printLocator(step)} >${step.into}> `).join("");
  return `${framePath}${shortName(using)}=${
    isPlain ? value : quote(value).replace(/>(?=(frame|shadow)>)/g, "\\u003e")
  }`;
}
