// Guesses which platform a locator is written for, from the locator itself or from the names around it in the code.
import type { Locator, Using } from "../../core/locator.ts";

/** The values of the `platformName` capability, plus `web` for a web page on any platform. */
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

export function guessPlatformOfLocator({ using, value }: Locator): PlatformName | undefined {
  return BY_STRATEGY[using] ?? BY_VALUE.find(([sign]) => sign.test(value))?.[1];
}

const BY_WORD: [RegExp, PlatformName][] = [
  [/android/i, "android"],
  [/(?<![A-Za-z])(ios(?![a-z])|IOS|iphone)|iOS|(Ios|(?<=[a-z])IOS)(?![a-z])|iPhone/, "ios"],
  [/^Windows(Find)?By$|ByWindows/, "windows"],
];

/**
 * Finds the platform in the name of an annotation, a variable, a condition or a folder, as in `AndroidFindBy` or
 * `isIOS`. Returns undefined when the name mentions no platform, or several.
 */
export function findPlatformInName(name: string): PlatformName | undefined {
  const named = BY_WORD.filter(([sign]) => sign.test(name));
  return named.length === 1 ? named[0][1] : undefined;
}

/** The platform that the `else` branch serves, when the `if` tests for the platform that is the key. */
export const OTHER_PLATFORM: Partial<Record<PlatformName, PlatformName>> = { android: "ios", ios: "android" };

/** Matches the start of an absolute XPath, such as `/hierarchy/`, and not the start of a file's path. */
export const ABSOLUTE_XPATH = /^\/((hierarchy|AppiumAUT|html)\/|XCUIElementType|android\.\w+\.|\w+\[[@\d])/;
