// Strings that no find is seen to use, and that can only be locators; and templates that look like fixed ones.
import type { Locator } from "../../core/locator.ts";
import { ABSOLUTE_XPATH } from "../../locator/syntax/platform_signs.ts";
import { byPrefix, byShape } from "../../locator/syntax/shapes.ts";
import { type Expr, languageOf, type SelectorRules } from "../code/model.ts";
import { robotSelector } from "../languages/robot.ts";

const XPATH = /^\(*\.?\/\/(\*|[A-Za-z][\w.:-]*)(?=$|[[/)])/;
const ADDRESS = /^\/\/[\w-]+(\.[a-z\d-]+)+(\/|$)/;
const PREFIXED = /^(xpath|accessibility_id|id|chain|nsp|predicate|android)=\S/;
const WEBDRIVERIO_PREFIXED =
  /^(~[\p{L}_]|-ios (predicate string|class chain):|-android uiautomator:|accessibility id:)/u;

/** What takes a string to search, show or parse it. */
const TAKES_NO_LOCATOR =
  /^(log|info|debug|warn(ing)?|error|print(ln|f)?|puts|write\w*|\w*(Exception|Error)|contains|includes?\??|starts?_?with\??|ends?_?with\??|equals\w*|assert_?(not_?)?(equals?|in)|should be equal.*|toBe|toEqual|toContain|replace\w*|split|index_?of|findall|findtext|iterfind|select(Single)?Nodes?|evaluate|compile|require|append|concat|StringBu(ilder|ffer))$/i;
const READS_XML = /\b(etree|lxml|bs4|Nokogiri)\b/;

/** Stand-ins for a value that the code fills in later. */
const PLACEHOLDER =
  /%(\d+\$|\(\w+\))?[sd](?![a-z]{2})|\$\{\w+\}|(?<![\])\\.]|\\\w)\{\d?\}|\{[a-z_]\w*\}|#\w+#|["']__[A-Z_]*[A-Z]__["']/i;
/** A query that breaks off, to be continued by other code. */
const UNFINISHED = /([=,([]\s*["']?|\/)$/;

export function isTemplate(value: string): boolean {
  return PLACEHOLDER.test(value);
}

const BARE: SelectorRules = {
  read: (text) => ABSOLUTE_XPATH.test(text) ? { using: "xpath", value: text } : byShape(text),
  write: () => undefined,
};
const WITH_PREFIX: SelectorRules = { read: byPrefix, write: () => undefined };

export function isUnfinished({ using, value }: Locator): boolean {
  return using !== "id" && UNFINISHED.test(value);
}

/** How to read a string that looks like a locator. */
export function rulesByShape(text: string, expr: Expr): SelectorRules | undefined {
  const { selector, family } = languageOf(expr);
  if (PREFIXED.test(text)) return /^id=.*[&=]/.test(text) ? undefined : selector ?? robotSelector;
  if (WEBDRIVERIO_PREFIXED.test(text)) return family === "robot" ? undefined : selector ?? WITH_PREFIX;
  const using = BARE.read(text)?.using;
  if (using === "xpath") {
    return (XPATH.test(text) && !ADDRESS.test(text)) || ABSOLUTE_XPATH.test(text) ? BARE : undefined;
  }
  return using && using !== "class name" ? BARE : undefined;
}

/** False for a string that is compared, logged, or used on an XML document of the test's own. */
export function mayBeLocator({ parent, scope }: Expr): boolean {
  if (parent?.kind === "comparison" || parent?.kind === "join") return false;
  if (parent?.kind !== "call") return true;
  const { name } = parent.callee;
  return !TAKES_NO_LOCATOR.test(name) &&
    !(/^(find|xpath|at_xpath)$/.test(name) && READS_XML.test(scope.module.source.text));
}
