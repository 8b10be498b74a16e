import { LIMITS } from "../../core/limits.ts";
import { type Locator, type Using, WIRE_NAMES } from "../../core/locator.ts";
import { escapeUnseen, quote, unquote } from "../../core/text.ts";
import { CodedProblem } from "../cause.ts";

/** A `key=value` pair as the tree prints it. `isCut` when the tree had shortened the value. */
export interface Pair {
  key: string;
  value: string;
  isCut: boolean;
}

/** What has to be searched for, unlike a ref. */
export type Search =
  | { kind: "locator"; locator: Locator; pair?: Pair }
  /** Any other string. If it reads as a `pair` and the screen has that key, the pair is meant. */
  | { kind: "text"; text: string; pair?: Pair };

export type Target = Search | { kind: "ref"; ref: string };

const plainName = (name: string) => name.toLowerCase().replace(/[\s_-]/g, "");

const STRATEGIES = new Map<string, Using>([
  ...Object.entries(WIRE_NAMES).flatMap((
    [short, wire],
  ): [string, Using][] => [[plainName(short), wire], [plainName(wire), wire]]),
  // As WebdriverIO and Robot Framework spell them.
  ["android", WIRE_NAMES.uiautomator],
  ["class", WIRE_NAMES.class_name],
  ["chain", WIRE_NAMES.class_chain],
  ["nsp", WIRE_NAMES.predicate],
  ["iospredicate", WIRE_NAMES.predicate],
]);
const SHORT_NAMES = new Map<Using, string>(Object.entries(WIRE_NAMES).map(([short, wire]) => [wire, short]));

const BARE_FORMS: [RegExp, Using][] = [
  [/^\(*\s*\.{0,2}\/[/*.@\p{L}_]/u, "xpath"],
  [/^(new\s+)?Ui(Selector|Scrollable)\s*\(/, WIRE_NAMES.uiautomator],
  [/^(type|name|label|value) (==|(CONTAINS|BEGINSWITH|ENDSWITH)(\[\w+\])?) ["']/, WIRE_NAMES.predicate],
  [/^\*\*\/(XCUIElementType|\*)/, WIRE_NAMES.class_chain],
];

function readValue(text: string): { value: string; isCut: boolean } {
  const cut = text.endsWith('"…') ? unquote(text.slice(0, -1)) : undefined;
  return { value: cut ?? unquote(text) ?? /^'([^']+)'$/.exec(text)?.[1] ?? text, isCut: cut !== undefined };
}

export function parseTarget(input: string): Target {
  if (input.length > LIMITS.locatorChars) throw new CodedProblem("invalid", { kind: "too_long" });
  const text = input.trimStart();
  if (text === "") throw new CodedProblem("invalid", { kind: "empty" });
  const ref = /^(?:ref=)?(e[1-9]\d*)\s*$/.exec(text);
  if (ref) return { kind: "ref", ref: ref[1] };
  if (/^~./s.test(text)) {
    return { kind: "locator", locator: { using: "accessibility id", value: readValue(text.slice(1)).value } };
  }
  const bare = BARE_FORMS.find(([pattern]) => pattern.test(text));
  if (bare) return { kind: "locator", locator: { using: bare[1], value: text } };

  const named = /^(-ios (?:predicate string|class chain)|xpath|css):(.*)$/s.exec(text) ??
    /^([\w .+-]{1,80}?)=(.*)$/s.exec(text);
  if (!named) return { kind: "text", text: readValue(text).value };
  const pair = { key: named[1].trim(), ...readValue(named[1].endsWith(" ") ? named[2].trimStart() : named[2]) };
  const using = STRATEGIES.get(plainName(pair.key));
  if (using) return { kind: "locator", locator: { using, value: pair.value }, pair };
  return { kind: "text", text: pair.key.toLowerCase() === "text" ? pair.value : text, pair };
}

export function shortName(using: Using): string {
  return SHORT_NAMES.get(using)!;
}

/** `strategy=value`, which `parseTarget` reads back. The value is quoted when it could not be copied from plain sight. */
export function printLocator({ using, value }: Locator): string {
  const isPlain = escapeUnseen(value) === value && !/^$|^["'\s]|\s$| {2}/.test(value);
  return `${shortName(using)}=${isPlain ? value : quote(value)}`;
}
