// Locators as people hold them: in a line of test code, or as an error log prints them.
import type { Locator, Using } from "../../core/locator.ts";
import type { Unreadable } from "../cause.ts";
import { isDeviceStrategy, strategyNamed } from "./clients.ts";
import { byPrefix, byShape, fromWebdriverio } from "./shapes.ts";
import { type Token, tokensOf, unescaped } from "./tokens.ts";

export interface Reading {
  locator: Locator;
  /** What some clients send for the same words. It is tried when the first reading finds nothing. */
  alternative?: Locator;
}

const unreadable = (why: (Unreadable & { kind: "unreadable_code" })["why"]): Unreadable => ({
  kind: "unreadable_code",
  why,
});

/** On a web page, Selenium's `By` sends these strategies as CSS. */
const AS_CSS: Partial<Record<Using, string>> = { "id": "id=", "name": "name=", "class name": "class~=" };

function reading(name: string, value: string): Reading | Unreadable {
  const using = strategyNamed(name);
  if (!using) return { kind: isDeviceStrategy(name) ? "device_strategy" : "unknown_strategy", name };
  const test = /^(By|How)\./.test(name) && AS_CSS[using];
  const alternative = test ? { using: "css selector" as const, value: `[${test}${JSON.stringify(value)}]` } : undefined;
  return { locator: { using, value }, alternative };
}

function webdriverioReading(selector: string): Reading | Unreadable {
  const locator = fromWebdriverio(selector);
  return locator ? { locator } : unreadable("client query");
}

/** Logs quote nothing, so a value runs to whatever the message puts after it. */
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
  if (name) return /By\.\w+: /.test(value) ? unreadable("several") : reading(name, value);
  const [, waited, used] = WEBDRIVERIO_LOG.exec(text) ?? [];
  if (waited ?? used) return webdriverioReading(waited ?? used);
  const cell = ROBOT_LOG.exec(text)?.[1];
  return cell === undefined ? undefined : { locator: byPrefix(cell) ?? { using: "id", value: cell } };
}

/** A Robot Framework cell's value. */
export const robotValue = (cell: string): string => unescaped(cell, /[^]/);

/** A row of a Robot file: a variable's definition, or a keyword with its arguments. */
function fromRobot(text: string): Reading | Unreadable | undefined {
  const [head, ...cells] = text.trim().split(/ {2,}|\t/);
  const isVariable = /^\$\{[^}]+\} ?=?$/.test(head);
  if (cells.length === 0 || !(isVariable || /^[A-Z][A-Za-z. ]+$/.test(head))) return undefined;
  const cell = cells.find((each) => byPrefix(each)) ?? (isVariable && cells.length === 1 ? cells[0] : undefined);
  if (/(?<!\\)\$\{/.test(cell ?? cells[0])) return unreadable("variable");
  // AppiumLibrary takes a value with no prefix for an id.
  return cell ? { locator: byPrefix(robotValue(cell)) ?? { using: "id", value: robotValue(cell) } } : undefined;
}

/**
 * A token as one character, so that a line's form can be matched as a pattern. Names: `F` a client's finder, `N` a
 * strategy's plain name, `V` a word for the value, `$` WebdriverIO's, `n` any other. Strings: `T` names a strategy, `W`
 * is a word for the value, `s` any other.
 */
function symbolOf({ kind, text }: Token): string {
  if (kind === "mark") return text === "=>" ? ":" : text[0];
  const isStrategy = /^[\w .-]+$/.test(text) && (strategyNamed(text) || isDeviceStrategy(text));
  const isValueWord = /^(value|selector|using|locator)$/i.test(text);
  if (kind === "string") return isStrategy && !text.includes(".") ? "T" : isValueWord ? "W" : "s";
  if (/(By|How)\.\w+$|elements?_?by_?\w+$/i.test(text) && /By|How\.|_by_/.test(text)) return "F";
  return text.endsWith("$") ? "$" : isStrategy ? "N" : isValueWord ? "V" : "n";
}

/** The most explicit first: only the first form that a line has counts. */
const CODE_FORMS = [
  /(?<name>F(?=[(,])|(?<=^|[([{,:=])T(?=,)|(?<=:)N(?=,))[(,](?:[VW][=:])?(?<value>[sTW])/dg,
  /[VW][=:](?<value>[sTW]),[nVsW][=:](?<name>[FT])/dg,
  /\$\((?<value>[sTW])/dg,
  /(?<=^|[({,:=])(?<name>[NT])[(=:](?<value>[sTW])/dg,
];
const LOOKS_LIKE_CODE =
  /\b(Appium|Mobile)?By\.\w+\s*[(,:]|[fF]ind_?[eE]lement\w*\s*[(:]|^@\w+\(|(^|[\s.(])\$\$?\(|^(await )?\w+(\.\w+)+\(.*\);?$|^\w+\(["'].*\);?$|^\{.*:.*\}$/s;
const ASSIGNMENT = /^[\w$.<> ]+(: \w+)? = +[@$a-z]{0,2}["'`]/;

function fromCode(text: string): Reading | Unreadable | undefined {
  const tokens = tokensOf(text);
  const form = tokens.map(symbolOf).join("");
  const isBuilt = (at: number) => tokens[at].isTemplate || form[at - 1] === "+" || /[+%.]/.test(form[at + 1] ?? "");
  const isCode = LOOKS_LIKE_CODE.test(text);
  // `Name: "Ada"` is a label, and `name: "Ada"` is Ruby.
  const found = CODE_FORMS.map((each) => [...form.matchAll(each)]).find(({ length }) => length > 0) ?? [];
  if (found.length > 0 && (isCode || !/^[A-Z][a-z]* ?[:,(]|^ID\b/.test(text))) {
    if (found.length > 1) return unreadable("several");
    const { name, value: [at] } = found[0].indices!.groups! as Record<string, number[]>;
    if (isBuilt(at)) return unreadable("variable");
    return name ? reading(tokens[name[0]].text, tokens[at].text) : webdriverioReading(tokens[at].text);
  }
  if (isCode && /[(,=] ?[“‘]/.test(text)) return unreadable("curly quotes");
  if (/F[(,]|\$\([^)]|\([NT:]+[,=:]n/.test(form) && isCode) return unreadable("variable");
  if (!isCode && !ASSIGNMENT.test(text) && !/^[sTW][,;]?$/.test(form)) return undefined;
  const shaped = tokens.flatMap((token, at) => token.kind === "string" && byPrefix(token.text) ? [at] : []);
  if (shaped.length > 1) return unreadable("several");
  if (shaped.length === 0) return isCode ? unreadable("no locator") : undefined;
  return isBuilt(shaped[0]) ? unreadable("variable") : { locator: byPrefix(tokens[shaped[0]].text)! };
}

/** An entry of a properties or YAML file. */
function fromDataFile(text: string): Reading | undefined {
  const [, value = ""] = /^(?:[a-z][\w.-]*|[A-Z\d_]+_\w+)(?: ?= ?|: )(\(?\/\/.*|[a-z_]+=.+)$/.exec(text) ?? [];
  const locator = byShape(value) ?? byPrefix(value);
  return locator && { locator };
}

/** Undefined when the text is neither code nor a log. */
export function readPasted(text: string): Reading | Unreadable | undefined {
  return fromLog(text) ?? fromRobot(text) ?? fromDataFile(text) ?? fromCode(text.trim());
}
