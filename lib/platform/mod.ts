import type { SourceNode } from "../core/element.ts";
import { asText, type JsonObject } from "../core/json.ts";
import { espresso, espressoCompose } from "./android/espresso.ts";
import { android } from "./android/mod.ts";
import { ios } from "./apple/ios.ts";
import { mac } from "./apple/mac.ts";
import { generic } from "./generic.ts";
import type { Platform } from "./platform.ts";
import { iosWebView, web } from "./web/mod.ts";
import { novaWindows, windows } from "./windows/mod.ts";

/** The order matters: a session or page source gets the first platform that accepts it. */
export const PLATFORMS: Platform[] = [
  mac,
  ios,
  android,
  web,
  iosWebView,
  novaWindows,
  windows,
  espresso,
  espressoCompose,
  generic,
];

/** The platform of a session's native context. */
export function platformOfSession(capabilities: JsonObject): Platform {
  const { automationName, platformName } = capabilities;
  const accepts = ({ automationNames, suits }: Platform) =>
    typeof automationName === "string"
      ? automationNames.includes(automationName.toLowerCase())
      : suits?.(asText(platformName).toLowerCase(), capabilities);
  return PLATFORMS.find(accepts) ?? generic;
}

/** True when a locator written for one platform could be meant for the other. An unknown driver fits every family. */
export function areOfOneFamily(a: Platform, b: Platform): boolean {
  return !a.family || !b.family || a.family === b.family;
}

export function isWebContext(context: string | undefined): boolean {
  return /^(WEBVIEW|CHROMIUM)/i.test(context ?? "");
}

export function platformOfContext(context: string | undefined, native: Platform): Platform {
  return isWebContext(context) ? native.webView ?? web : native;
}

/** Chooses the platform that reads this page source. `expected` is the platform of the session's driver, if known. */
export function platformOfSource(root: SourceNode, expected?: Platform): Platform {
  const detected = PLATFORMS.find(({ wrote }) => wrote(root))!;
  const expectsPage = expected === web || expected === iosWebView;
  if (detected === web) return expectsPage ? expected : expected?.webView ?? web;
  if (!expected || (expectsPage && detected !== generic)) return detected;
  // One driver may write two dialects, as Espresso does for views and for Compose.
  if (detected.automationNames === expected.automationNames) return detected;
  if (expected !== generic) return expected;
  // An unknown driver may write a known dialect, yet resolve locators in its own way.
  const { id, name, locators, requests, quirks, hints } = generic;
  const xpath = { ...locators.xpath, root: detected.locators.xpath.root, context: detected.locators.xpath.context };
  return { ...detected, id, name, locators: { ...locators, xpath }, requests, quirks, hints, foreground: undefined };
}
