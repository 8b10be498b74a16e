// UiAutomator2 converts a CSS selector into a UiSelector. This file does the same for selectors that test one element
// by class, id or attribute: `[text="OK"]` becomes `new UiSelector().text("OK")`. Others are left to the driver.
import type { Locator } from "../../core/locator.ts";
import type { DriverSetup } from "../locator_rules.ts";

const COMPOUND = /^(?:\*|([A-Za-z]\w*(?:\.[A-Za-z]\w*)+))?(?:#([A-Za-z_][\w-]*))?((?:\[[^\]]+\])*)$/;
/** The driver does not escape a value, so we do not convert one that contains a quote or a backslash. */
const ATTRIBUTE = /^\[([a-z-]+)(?:([*^]?)=(?:"([^"\\\n]+)"|'([^'"\\\n]+)'|([A-Za-z]\w*)))?\]$/;
const FLAG = /^(checkable|checked|clickable|enabled|focusable|focused|scrollable|selected)$/;
const DESCRIPTION = /^(description|content-description|content-desc|desc|accessibility-id)$/;
const SUFFIXES: Record<string, string> = { "": "", "*": "Contains", "^": "StartsWith" };

/** The driver adds the app's package to a short id here, even with `disableIdLocatorAutocompletion`. */
function idCall(id: string, { appPackage }: DriverSetup): string | undefined {
  if (/^[a-zA-Z_][\w.]*:id\/\S+$/.test(id)) return `.resourceId("${id}")`;
  return appPackage && `.resourceId("${appPackage}:id/${id}")`;
}

function attributeCall(written: string, setup: DriverSetup): string | undefined {
  const [, name = "", operator = "", ...spellings] = ATTRIBUTE.exec(written) ?? [];
  const value = spellings.find(Boolean);
  if (FLAG.test(name)) {
    return !operator && /^(true|false)$/.test(value ?? "true") ? `.${name}(${value ?? true})` : undefined;
  }
  if (value === undefined) return undefined;
  if (/^(resource-)?id$/.test(name)) return operator ? undefined : idCall(value, setup);
  const method = name === "text" ? name : DESCRIPTION.test(name) ? "description" : undefined;
  return method && `.${method}${SUFFIXES[operator]}("${value}")`;
}

export function cssAsUiSelector(css: string, setup: DriverSetup): Locator | undefined {
  const [, className, id, attributes = ""] = COMPOUND.exec(css) ?? [];
  const calls = [
    ...className ? [`.className("${className}")`] : [],
    ...id ? [idCall(id, setup)] : [],
    ...(attributes.match(/\[[^\]]+\]/g) ?? []).map((each) => attributeCall(each, setup)),
  ];
  const isKnown = calls.length > 0 && calls.every(Boolean);
  return isKnown ? { using: "-android uiautomator", value: `new UiSelector()${calls.join("")}` } : undefined;
}
