// The finder shorthands of Ruby's appium_lib, such as `id("pay")`, `text("Pay")` and `buttons_exact("Pay")`.
//
// A shorthand that takes a text sends a UiSelector on Android and a predicate on iOS, so it is read as one locator for
// each platform. The queries are those that appium_lib builds for UiAutomator2 and XCUITest. It does not escape the text.
import type { Locator, Using } from "../../core/locator.ts";
import type { Call, ClientFind, SelectorRules } from "../code/model.ts";

const STRATEGY_SHORTHANDS: Record<string, Using> = { id: "id", xpath: "xpath", tag: "class name" };

/** The element types that each text shorthand looks for. `find` looks at elements of any type. */
const ELEMENT_TYPES: Record<string, { android: string[]; ios: string[] }> = {
  text: { android: ["TextView"], ios: ["StaticText"] },
  button: { android: ["Button", "ImageButton"], ios: ["Button"] },
  textfield: { android: ["EditText"], ios: ["TextField", "SecureTextField"] },
  find: { android: [], ios: [] },
};

const SHORTHAND = /^(?:(id|xpath|tag)(s?)|(text|button|textfield|find)(s?)(_exact)?)$/;
const RESOURCE_ID = /^[a-zA-Z_][\w.]*:[^/]+\/\S+$/;
/** Capybara has a `find` too, which takes a CSS selector or an XPath. */
const CSS_OR_XPATH = /^[#.[/]/;

function toUiSelector(text: string, types: string[], isExact: boolean): Locator {
  const starts = types.length > 0 ? types.map((type) => `.className("android.widget.${type}")`) : [""];
  const methods = [
    ...RESOURCE_ID.test(text) ? ["resourceId"] : [],
    ...isExact ? ["description", "text"] : ["descriptionContains", "textContains"],
  ];
  const selectors = starts.flatMap((start) =>
    methods.map((method) => `new UiSelector()${start}.${method}("${text}");`)
  );
  return { using: "-android uiautomator", value: selectors.join("") };
}

function toPredicate(text: string, types: string[], isExact: boolean): Locator {
  // Only `textfield` looks for several types, and only its exact form ignores case.
  const hasSeveralTypes = types.length > 1;
  const operator = !isExact ? "contains[c]" : hasSeveralTypes ? "==[c]" : "==";
  const textTest = ["name", "label", "value"].map((attribute) => `${attribute} ${operator} "${text}"`).join(" || ");
  const typeTest = types.map((type) => `type == "XCUIElementType${type}"`).join(" || ");
  const value = types.length === 0 ? textTest : `${hasSeveralTypes ? `(${typeTest})` : typeTest} && (${textTest})`;
  return { using: "-ios predicate string", value };
}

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

  const types = ELEMENT_TYPES[textWord];
  const toSelector = (platform: "android" | "ios", build: typeof toUiSelector): SelectorRules => ({
    platform,
    read: (text) =>
      name === "find" && CSS_OR_XPATH.test(text) ? undefined : build(text, types[platform], exact !== undefined),
    // The same argument serves both platforms, so a patch for one of them could break the other.
    write: () => undefined,
  });
  return [
    { ...find, selector: toSelector("android", toUiSelector) },
    { ...find, selector: toSelector("ios", toPredicate) },
  ];
}
