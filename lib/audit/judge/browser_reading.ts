// WebdriverIO sends `$('[name="q"]')` with the strategy `name` in a mobile session, and as CSS in a browser session.
// The code does not say which session it runs in, so the audit reads it as `name` unless the CSS finds something on a page.
import { parseWebdriverioSelector } from "../../locator/syntax/shapes.ts";
import type { SuiteLocator } from "../finds/find.ts";
import { textOf } from "../finds/pieces.ts";

/** Returns the locator as a browser session sends it, or undefined when that is the same locator. */
export function readInBrowser(located: SuiteLocator): SuiteLocator | undefined {
  const [{ spelling, pieces }] = located.finds;
  if (
    located.locator.using !== "name" || spelling.kind !== "selector" || spelling.rules.read !== parseWebdriverioSelector
  ) {
    return undefined;
  }
  const locator = parseWebdriverioSelector(textOf(pieces), false);
  return locator?.using === "css selector" ? { ...located, locator, platform: "web" } : undefined;
}
