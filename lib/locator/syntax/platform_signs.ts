// Which platform a locator is written for, by its own spelling or by the names around it.
import type { Locator, Using } from "../../core/locator.ts";

/** As the `platformName` capability has it, with `web` for any page. */
export type PlatformName = "android" | "ios" | "windows" | "web";

const BY_STRATEGY: Partial<Record<Using, PlatformName>> = {
  "-android uiautomator": "android",
  "-ios predicate string": "ios",
  "-ios class chain": "ios",
  "css selector": "web",
  "link text": "web",
  "partial link text": "web",
};

const BY_VALUE: [RegExp, PlatformName][] = [
  [/\w:id\/|\bandroidx?\.\w+\.|@(resource-id|content-desc)\b|^\/hierarchy/, "android"],
  [/XCUIElementType|\bUIA[A-Z][a-z]/, "ios"],
  [/@(AutomationId|ClassName|Name|LocalizedControlType)\b/, "windows"],
  [/^\(?\.?\/\/?(html|body|div|span|a|input|button|form|li|ul|td|tr|table|h\d|label|select|img|p)([[/]|$)/, "web"],
];

export function platformOfLocator({ using, value }: Locator): PlatformName | undefined {
  return BY_STRATEGY[using] ?? BY_VALUE.find(([sign]) => sign.test(value))?.[1];
}

const BY_WORD: [RegExp, PlatformName][] = [
  [/android/i, "android"],
  [/(?<![A-Za-z])(ios(?![a-z])|IOS|iphone)|iOS|(Ios|(?<=[a-z])IOS)(?![a-z])|iPhone/, "ios"],
  [/^Windows(Find)?By$|ByWindows/, "windows"],
];

/** For an annotation, a variable, a condition or a folder. Undefined when it names none, or several. */
export function platformInName(name: string): PlatformName | undefined {
  const named = BY_WORD.filter(([sign]) => sign.test(name));
  return named.length === 1 ? named[0][1] : undefined;
}

/** What the `else` of a test for this platform is for. */
export const OTHER_PLATFORM: Partial<Record<PlatformName, PlatformName>> = { android: "ios", ios: "android" };

/** The start of an XPath from the top, which a file's path does not have. */
export const ABSOLUTE_XPATH = /^\/((hierarchy|AppiumAUT|html)\/|XCUIElementType|android\.\w+\.|\w+\[[@\d])/;
