// The finder shorthands of Ruby's appium_lib, such as `id("pay")`, `text("Pay")` and `buttons_exact("Pay")`.
//
// A shorthand that takes a text sends a UiSelector on Android and a predicate on iOS, so it is read as one locator for
// each platform.
import type { Using } from "../../core/locator.ts";
import { buildShorthandQuery } from "../../locator/syntax/appium_lib.ts";
import type { Call, ClientFind, SelectorRules } from "../code/model.ts";

const STRATEGY_SHORTHANDS: Record<string, Using> = { id: "id", xpath: "xpath", tag: "class name" };

const SHORTHAND = /^(?:(id|xpath|tag)(s?)|(text|button|textfield|find)(s?)(_exact)?)$/;
/** Capybara has a `find` too, which takes a CSS selector or an XPath. */
const CSS_OR_XPATH = /^[#.[/]/;

export function readShorthand({ callee: { name, of }, items }: Call): ClientFind[] {
  const [, strategyWord, strategyPlural, textWord, textPlural, exact] = SHORTHAND.exec(name) ?? [];
  const receiver = of?.kind === "call" ? of.callee : of;
  const isOnDriver = !receiver || (receiver.kind === "name" && /driver/.test(receiver.name));
  if (!(strategyWord ?? textWord) || !isOnDriver || items.length !== 1 || items[0].key) return [];
  const [value] = items;
  const find = { value, isMany: (strategyPlural ?? textPlural) === "s", hasCommonName: true };
  if (strategyWord) return [{ ...find, using: STRATEGY_SHORTHANDS[strategyWord] }];
  // A symbol, as in `button(:pay)`, declares an element in the page-object gem.
  if (value.kind === "text" && value.quote === ":") return [];

  const selectorFor = (platform: "android" | "ios"): SelectorRules => ({
    platform,
    read(text) {
      if (name === "find" && CSS_OR_XPATH.test(text)) return undefined;
      return buildShorthandQuery(textWord, text, exact !== undefined, platform);
    },
    // The same argument serves both platforms, so a patch for one of them could break the other.
    write: () => undefined,
  });
  return [{ ...find, selector: selectorFor("android") }, { ...find, selector: selectorFor("ios") }];
}
