// Judges a string by its text alone. Some strings can only be locators, such as `//*[@text="Pay"]`, even if no find is
// seen to use them. Others look like locators but are templates, such as `//*[@text="%s"]`.
import type { Locator } from "../../core/locator.ts";
import { ABSOLUTE_XPATH } from "../../locator/syntax/platform_signs.ts";
import { readByPrefix, readByShape } from "../../locator/syntax/shapes.ts";
import { type Expr, languageOf, type SelectorRules } from "../code/model.ts";
import { robotSelector } from "../languages/robot.ts";

const XPATH = /^\(*\.?\/\/(\*|[A-Za-z][\w.:-]*)(?=$|[[/)])/;
/** A URL with no scheme, such as `//cdn.example.com/a.js`. */
const URL_WITHOUT_SCHEME = /^\/\/[\w-]+(\.[a-z\d-]+)+(\/|$)/;
const ROBOT_PREFIXED = /^(xpath|accessibility_id|id|chain|nsp|predicate|android)=\S/;
const WEBDRIVERIO_PREFIXED =
  /^(~[\p{L}_]|-ios (predicate string|class chain):|-android uiautomator:|accessibility id:)/u;

/** Functions that log, compare, parse or extend a string. Their arguments are not taken for locators. */
const TAKES_NO_LOCATOR =
  /^(log|info|debug|warn(ing)?|error|print(ln|f)?|puts|write\w*|\w*(Exception|Error)|contains|includes?\??|starts?_?with\??|ends?_?with\??|equals\w*|assert_?(not_?)?(equals?|in)|should be equal.*|toBe|toEqual|toContain|replace\w*|split|index_?of|findall|findtext|iterfind|select(Single)?Nodes?|evaluate|compile|require|append|concat|StringBu(ilder|ffer))$/i;
const READS_XML = /\b(etree|lxml|bs4|Nokogiri)\b/;

/** A placeholder that other code fills in: `%s`, `${name}`, `{0}`, `{name}`, `#NAME#` or a quoted `__NAME__`. */
const PLACEHOLDER =
  /%(\d+\$|\(\w+\))?[sd](?![a-z]{2})|\$\{\w+\}|(?<![\])\\.]|\\\w)\{\d?\}|\{[a-z_]\w*\}|#\w+#|["']__[A-Z_]*[A-Z]__["']/i;
/** The end of a query that other code continues, as in `//*[@text="`. */
const UNFINISHED = /([=,([]\s*["']?|\/)$/;

export function isTemplate(value: string): boolean {
  return PLACEHOLDER.test(value);
}

/** These two sets of rules serve strings whose client is unknown, so they cannot write another strategy. */
const BARE: SelectorRules = {
  read: (text) => ABSOLUTE_XPATH.test(text) ? { using: "xpath", value: text } : readByShape(text),
  write: () => undefined,
};
const WITH_PREFIX: SelectorRules = { read: readByPrefix, write: () => undefined };

export function isUnfinished({ using, value }: Locator): boolean {
  return using !== "id" && UNFINISHED.test(value);
}

/** Returns the rules by which to read a string that can only be a locator, and undefined for any other string. */
export function findRulesByShape(text: string, expr: Expr): SelectorRules | undefined {
  const { selector, family } = languageOf(expr);
  // `id=3&page=2` is a query string.
  if (/^id=.*[&=]/.test(text)) return undefined;
  // WebdriverIO knows only two of these prefixes. In JavaScript, the others are for the team's own helper.
  const isGivenToClient = expr.parent?.kind === "call" && /^\$\$?$/.test(expr.parent.callee.name);
  if (ROBOT_PREFIXED.test(text)) return (isGivenToClient || /^(id|android)=/.test(text)) && selector || robotSelector;
  if (WEBDRIVERIO_PREFIXED.test(text)) return family === "robot" ? undefined : selector ?? WITH_PREFIX;
  const using = BARE.read(text)?.using;
  if (using === "xpath") {
    return (XPATH.test(text) && !URL_WITHOUT_SCHEME.test(text)) || ABSOLUTE_XPATH.test(text) ? BARE : undefined;
  }
  return using && using !== "class name" ? BARE : undefined;
}

/**
 * False for a string that is compared, logged, joined to another, or run as an XPath on an XML document in the
 * test.
 */
export function mayBeLocator({ parent, scope }: Expr): boolean {
  if (parent?.kind === "comparison" || parent?.kind === "join") return false;
  if (parent?.kind !== "call") return true;
  const { name } = parent.callee;
  return !TAKES_NO_LOCATOR.test(name) &&
    !(/^(find|xpath|at_xpath)$/.test(name) && READS_XML.test(scope.module.source.text));
}
