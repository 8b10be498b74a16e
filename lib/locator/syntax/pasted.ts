// Reads the locator out of a line that a user pasted from test code, a data file or an error log.
//
// Input: the pasted text. Output: a locator, the reason why none can be read, or undefined for ordinary text.
// Steps: try the forms of error logs, then a Robot Framework row, then an entry of a data file, and last a line of
// code. A line of code is split into tokens, each token becomes one character, and patterns are matched against those.
// Example: `find(By.ID, "pay")` becomes `n(F,s)`, which holds a finder and then a string, and gives `id=pay`.
import type { Locator, Using } from "../../core/locator.ts";
import type { Unreadable } from "../cause.ts";
import { isDeviceStrategy, strategyNamed } from "./clients.ts";
import { parseWebdriverioSelector, readByPrefix, readByShape } from "./shapes.ts";
import { readEscapes, type Token, tokenize } from "./tokens.ts";

export interface Reading {
  locator: Locator;
  /** The locator that some clients send for the same code. It is tried when `locator` finds nothing. */
  alternative?: Locator;
}

const unreadable = (why: (Unreadable & { kind: "unreadable_code" })["why"]): Unreadable => ({
  kind: "unreadable_code",
  why,
});

/** On a web page, Selenium's `By` sends these strategies as CSS. */
const AS_CSS: Partial<Record<Using, string>> = { "id": "id=", "name": "name=", "class name": "class~=" };

function readPair(name: string, value: string): Reading | Unreadable {
  const using = strategyNamed(name);
  if (!using) return { kind: isDeviceStrategy(name) ? "device_strategy" : "unknown_strategy", name };
  const test = /^(By|How)\./.test(name) && AS_CSS[using];
  const alternative = test ? { using: "css selector" as const, value: `[${test}${JSON.stringify(value)}]` } : undefined;
  return { locator: { using, value }, alternative };
}

function readWebdriverioSelector(selector: string): Reading | Unreadable {
  const locator = parseWebdriverioSelector(selector);
  if (!locator) return unreadable("client query");
  const inBrowser = parseWebdriverioSelector(selector, false)!;
  return inBrowser.using === locator.using ? { locator } : { locator, alternative: inBrowser };
}

/** Logs do not quote the value, so each pattern also names the words that the message puts after the value. */
const LOG_FORMS = [
  /\bBy\.chained\(\{(?<name>\w*By\.\w+): (?<value>.*?)\}\)/,
  /\b(?<name>(?:Appium|Mobile)?By\.\w+): (?<value>.*?)(?: to be \w+)?(?: \(tried for .*)?$/m,
  /\{using=(?<name>[\w -]+), value=(?<value>.*)\}\]?$/im,
  /\{value=(?<value>.*), using=(?<name>[\w -]+)\}\]?$/im,
  /\] -> (?<name>[a-z -]+): (?<value>.*?)\]+$/m,
];
const WEBDRIVERIO_LOG = /\belement \("(.*)"\) still |\bwith selector "(.*)" (?:because|wasn't)/;
const ROBOT_LOG = /\b(?:Element(?: locator)?|contained element) '(.*)' (?:did not|should|still|but)/;

function fromLog(text: string): Reading | Unreadable | undefined {
  const { name, value } = LOG_FORMS.map((form) => form.exec(text)?.groups).find(Boolean) ?? {};
  if (name) return /By\.\w+: /.test(value) ? unreadable("several") : readPair(name, value);
  const [, waited, used] = WEBDRIVERIO_LOG.exec(text) ?? [];
  if (waited ?? used) return readWebdriverioSelector(waited ?? used);
  const cell = ROBOT_LOG.exec(text)?.[1];
  return cell === undefined ? undefined : { locator: readByPrefix(cell) ?? { using: "id", value: cell } };
}

/** Reads the escapes in a Robot Framework cell. */
export const robotValue = (cell: string): string => readEscapes(cell, /[^]/);

/** Reads a row of a Robot file, which is a variable's definition or a keyword with its arguments. */
function fromRobot(text: string): Reading | Unreadable | undefined {
  const [head, ...cells] = text.trim().split(/ {2,}|\t/);
  const isVariable = /^\$\{[^}]+\} ?=?$/.test(head);
  if (cells.length === 0 || !(isVariable || /^[A-Z][A-Za-z. ]+$/.test(head))) return undefined;
  const cell = cells.find((each) => readByPrefix(each)) ?? (isVariable && cells.length === 1 ? cells[0] : undefined);
  if (/(?<!\\)\$\{/.test(cell ?? cells[0])) return unreadable("variable");
  // AppiumLibrary takes a value with no prefix for an id.
  return cell ? { locator: readByPrefix(robotValue(cell)) ?? { using: "id", value: robotValue(cell) } } : undefined;
}

/**
 * Turns a token into one character, so that a regular expression can match the form of a line. Punctuation stands for
 * itself. The other characters are:
 *
 *     F  a client's finder, such as `By.id`         $  WebdriverIO's `$` or `$$`
 *     N  a name of a strategy, such as `xpath`      T  the same in a string
 *     V  a name for the value, such as `selector`   W  the same in a string
 *     n  any other name                             s  any other string
 */
function toSymbol({ kind, text }: Token): string {
  if (kind === "punctuation") return text === "=>" ? ":" : text[0];
  const isStrategy = /^[\w .-]+$/.test(text) && (strategyNamed(text) || isDeviceStrategy(text));
  const isValueWord = /^(value|selector|using|locator)$/i.test(text);
  if (kind === "string") return isStrategy && !text.includes(".") ? "T" : isValueWord ? "W" : "s";
  if (/(By|How)\.\w+$|elements?_?by_?\w+$/i.test(text) && /By|How\.|_by_/.test(text)) return "F";
  return text.endsWith("$") ? "$" : isStrategy ? "N" : isValueWord ? "V" : "n";
}

/** The most explicit form comes first, and only the first form that matches a line is used. */
const CODE_FORMS = [
  // By.id("pay"), (By.ID, "pay"), ("id", "pay") or (:id, "pay")
  /(?<name>F(?=[(,])|(?<=^|[([{,:=])T(?=,)|(?<=:)N(?=,))[(,](?:[VW][=:])?(?<value>[sTW])/dg,
  // value="pay", by=By.ID
  /[VW][=:](?<value>[sTW]),[nVsW][=:](?<name>[FT])/dg,
  // $("~pay")
  /\$\((?<value>[sTW])/dg,
  // id = "pay" or { id: "pay" }
  /(?<=^|[({,:=])(?<name>[NT])[(=:](?<value>[sTW])/dg,
];
const LOOKS_LIKE_CODE =
  /\b(Appium|Mobile)?By\.\w+\s*[(,:]|[fF]ind_?[eE]lement\w*\s*[(:]|^@\w+\(|(^|[\s.(])\$\$?\(|^(await )?\w+(\.\w+)+\(.*\);?$|^\w+\(["'].*\);?$|^\{.*:.*\}$/s;
const ASSIGNMENT = /^[\w$.<> ]+(: \w+)? = +[@$a-z]{0,2}["'`]/;

function fromCode(text: string): Reading | Unreadable | undefined {
  const tokens = tokenize(text);
  const form = tokens.map(toSymbol).join("");
  const isBuiltAtRunTime = (at: number) =>
    tokens[at].isTemplate || form[at - 1] === "+" || /[+%.]/.test(form[at + 1] ?? "");
  const isCode = LOOKS_LIKE_CODE.test(text);
  const found = CODE_FORMS.map((each) => [...form.matchAll(each)]).find(({ length }) => length > 0) ?? [];
  // With a capital, `Name: "Ada"` is a label on the screen. Without one, `name: "Ada"` is Ruby.
  const isLabel = !isCode && /^[A-Z][a-z]* ?[:,(]|^ID\b/.test(text);
  if (found.length > 0 && !isLabel) {
    if (found.length > 1) return unreadable("several");
    const { name, value: [at] } = found[0].indices!.groups! as Record<string, number[]>;
    if (isBuiltAtRunTime(at)) return unreadable("variable");
    return name ? readPair(tokens[name[0]].text, tokens[at].text) : readWebdriverioSelector(tokens[at].text);
  }
  if (isCode && /[(,=] ?[“‘]/.test(text)) return unreadable("curly quotes");
  if (/F[(,]|\$\([^)]|\([NT:]+[,=:]n/.test(form) && isCode) return unreadable("variable");
  if (!isCode && !ASSIGNMENT.test(text) && !/^[sTW][,;]?$/.test(form)) return undefined;
  // No client's form matched. A string such as "//Button" or "~pay" can still tell its own strategy.
  const shaped = tokens.flatMap((token, at) => token.kind === "string" && readByPrefix(token.text) ? [at] : []);
  if (shaped.length > 1) return unreadable("several");
  if (shaped.length === 0) return isCode ? unreadable("no locator") : undefined;
  return isBuiltAtRunTime(shaped[0]) ? unreadable("variable") : { locator: readByPrefix(tokens[shaped[0]].text)! };
}

/** Reads an entry of a properties or YAML file, such as `pay_button: id=pay`. */
function fromDataFile(text: string): Reading | undefined {
  const [, value = ""] = /^(?:[a-z][\w.-]*|[A-Z\d_]+_\w+)(?: ?= ?|: )(\(?\/\/.*|[a-z_]+=.+)$/.exec(text) ?? [];
  const locator = readByShape(value) ?? readByPrefix(value);
  return locator && { locator };
}

/** Returns undefined when the text is neither code nor a log. */
export function readPasted(text: string): Reading | Unreadable | undefined {
  return fromLog(text) ?? fromRobot(text) ?? fromDataFile(text) ?? fromCode(text.trim());
}
