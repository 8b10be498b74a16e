// Locators in one string, whose start tells the strategy.
import { type Locator, type Using, WIRE_NAMES } from "../../core/locator.ts";
import { strategyNamed } from "./clients.ts";

const PREDICATE_KEY = "(?:wd)?(?:type|name|label|value|identifier|title|placeholderValue|elementType|visible|enabled)";
const PREDICATE_WORD = "(?:CONTAINS|BEGINSWITH|ENDSWITH|LIKE|MATCHES)";
const PREDICATE_TEST = String
  .raw`(?:\s*[=!]=|\s+${PREDICATE_WORD}(?=[\s[]+\D))(?:\[\w+\])?\s*(?:["'\d]|(?:true|false)\b)|\s+IN\s*\{`;

const SHAPES: [RegExp, Using][] = [
  [/^\(*\s*\.{0,2}\/[/*.@\p{L}_]/u, "xpath"],
  [/^(new\s+)?Ui(Selector|Scrollable)\s*\(/, WIRE_NAMES.uiautomator],
  [new RegExp(String.raw`^(?:NOT\s*)?\(*${PREDICATE_KEY}(?:${PREDICATE_TEST})`, "i"), WIRE_NAMES.predicate],
  [/^\*\*\/(XCUIElementType|\*)|^XCUIElementType\w+[[/]/, WIRE_NAMES.class_chain],
  [/^[a-z][\w.]*:id\/\S+$/i, "id"],
  [/^(XCUIElementType[A-Z]\w+|androidx?(\.[a-z]\w*)+\.[A-Z]\w*)$/, WIRE_NAMES.class_name],
];

/** A value that can be meant for one strategy only, such as an XPath. */
export function byShape(value: string): Locator | undefined {
  const using = SHAPES.find(([shape]) => shape.test(value))?.[1];
  return using && { using, value };
}

/** `~value`, `strategy=value`, `strategy:value` or a telling shape, with the value taken as it stands. */
export function byPrefix(text: string): Locator | undefined {
  if (/^~./s.test(text)) return { using: "accessibility id", value: text.slice(1) };
  const [, name = "", value] = /^([a-z_ -]+)[=:](.*)$/s.exec(text) ?? [];
  const using = strategyNamed(name);
  return byShape(text) ?? (using && { using, value });
}

/** What WebdriverIO sends for `$(selector)`. Undefined for the forms that it turns into a query of its own. */
export function fromWebdriverio(selector: string): Locator | undefined {
  if (/^(\/|\(|\.\.?\/|\*\/)/.test(selector)) return { using: "xpath", value: selector };
  const link = /^(\*?)=(.+)$/s.exec(selector);
  if (link) return { using: link[1] ? "partial link text" : "link text", value: link[2] };
  const isItsOwn = /^([\w.#-]+\*?=|aria\/|>>>|<\w+)/.test(selector);
  return byPrefix(selector) ?? (isItsOwn ? undefined : { using: "css selector", value: selector });
}
