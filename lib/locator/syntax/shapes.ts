// Reads a locator from a single string, in which a prefix or the shape of the value tells the strategy.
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

/** Reads a value that makes sense for only one strategy. For example, `//Button` can only be an XPath. */
export function readByShape(value: string): Locator | undefined {
  const using = SHAPES.find(([shape]) => shape.test(value))?.[1];
  return using && { using, value };
}

/** Reads `~value`, `strategy=value`, `strategy:value` or a known shape. The value is not unquoted or trimmed. */
export function readByPrefix(text: string): Locator | undefined {
  if (/^~./s.test(text)) return { using: "accessibility id", value: text.slice(1) };
  const [, name = "", value] = /^([a-z_ -]+)[=:](.*)$/s.exec(text) ?? [];
  const using = strategyNamed(name);
  return readByShape(text) ?? (using && { using, value });
}

/** WebdriverIO takes a selector with one of these endings for the path of an image to search for. */
export const IMAGE_FILE = /.\.(jpe?g|gif|png|bmp|svg)$/is;

/**
 * The rules of WebdriverIO's `findStrategy`, in its order. The first pattern that matches decides, and its group is the
 * value that is sent. A rule with no strategy is a form for which the client builds a query of its own, or uses a
 * strategy that no page source can answer.
 */
const WEBDRIVERIO_RULES: [RegExp, Using?][] = [
  // The explicit form, such as `class name:Button`, drops everything from the first line break on.
  ...Object.values(WIRE_NAMES).map((using): [RegExp, Using] => [new RegExp(`^${using}:(.+)`), using]),
  [/^(-android (datamatcher|viewmatcher|viewtag)|-ios uiautomation):./],
  [IMAGE_FILE],
  [/^((?:\/|\(|\.\.?\/|\*\/).*)/s, "xpath"],
  [/^=(.*)/s, "link text"],
  [/^\*=(.*)/s, "partial link text"],
  [/^id=(.*)/s, "id"],
  [/^(>>>|aria\/|role\/|ios=)/],
  [/^android=(.*)/s, "-android uiautomator"],
  [/^~(.*)/s, "accessibility id"],
  [/^((?:uia|xcuielementtype|android\.widget|cyi|android\.view).*)/is, "class name"],
  [/<[a-z\d-]+( \/)*>/i],
  [/^\[name="(.[^"]*)"\]$/, "name"],
  [/^\[name='(.[^']*)'\]$/, "name"],
  [/^(\.\.?)$/, "xpath"],
  // A search by text, such as `button=Save` or `.row[data-id="1"]*=Bakery`.
  [/^[\w.#|-]*(\[[\w-]+(=["'][\w .-]+["'])?\])?\.?\*?=.+$/],
  [/^\[role=[A-Za-z]+\]$/],
];

/**
 * Returns the locator that WebdriverIO sends for `$(selector)`, or undefined when the client builds a query of its own.
 * A selector that fits no rule is sent as CSS, even `shop:id/pay` or `new UiSelector()`.
 *
 * `[name="x"]` is sent with the strategy `name` in a mobile session, and as CSS in any other. The client calls a
 * session mobile when its capabilities name Android, iOS, an app, a device or a driver, unless that driver is Chromium,
 * Gecko or Safari.
 */
export function parseWebdriverioSelector(selector: string, isMobile = true): Locator | undefined {
  const rule = WEBDRIVERIO_RULES.find(([pattern]) => pattern.test(selector));
  if (!rule || (!isMobile && selector.startsWith("[name=") && rule[1] === "name")) {
    return { using: "css selector", value: selector };
  }
  const [pattern, using] = rule;
  return using && { using, value: pattern.exec(selector)![1] };
}
