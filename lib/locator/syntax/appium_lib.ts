// The queries that Ruby's appium_lib sends for its text shorthands, such as `text("Pay")` and `button_exact("Pay")`.
// It sends a UiSelector to UiAutomator2 and a predicate to XCUITest, and does not escape the text in either.
import type { Locator } from "../../core/locator.ts";

/** The element types that each text shorthand looks for. `find` looks at elements of any type. */
const ELEMENT_TYPES: Record<string, { android: string[]; ios: string[] }> = {
  text: { android: ["TextView"], ios: ["StaticText"] },
  button: { android: ["Button", "ImageButton"], ios: ["Button"] },
  textfield: { android: ["EditText"], ios: ["TextField", "SecureTextField"] },
  find: { android: [], ios: [] },
};

const RESOURCE_ID = /^[a-zA-Z_][\w.]*:[^/]+\/\S+$/;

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

/** `shorthand` is "text", "button", "textfield" or "find". */
export function buildShorthandQuery(shorthand: string, text: string, isExact: boolean, on: "android" | "ios"): Locator {
  const build = on === "android" ? toUiSelector : toPredicate;
  return build(text, ELEMENT_TYPES[shorthand][on], isExact);
}
