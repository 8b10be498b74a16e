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

/** Where two would take the same session or source, the first wins. */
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
  const isMine = ({ automationNames, suits }: Platform) =>
    typeof automationName === "string"
      ? automationNames.includes(automationName.toLowerCase())
      : suits?.(asText(platformName).toLowerCase(), capabilities);
  return PLATFORMS.find(isMine) ?? generic;
}

/** True when a locator that is written for one may be meant for the other. An unknown driver may be of any family. */
export function areOfOneFamily(a: Platform, b: Platform): boolean {
  return !a.family || !b.family || a.family === b.family;
}

export function isWebContext(context: string | undefined): boolean {
  return /^(WEBVIEW|CHROMIUM)/i.test(context ?? "");
}

export function platformOfContext(context: string | undefined, native: Platform): Platform {
  return isWebContext(context) ? native.webView ?? web : native;
}

/** The platform that reads this source, given the one that the session's driver implies. */
export function platformOfSource(root: SourceNode, expected?: Platform): Platform {
  const author = PLATFORMS.find(({ wrote }) => wrote(root))!;
  const expectsPage = expected === web || expected === iosWebView;
  if (author === web) return expectsPage ? expected : expected?.webView ?? web;
  if (!expected || (expectsPage && author !== generic)) return author;
  // One driver may write two dialects.
  if (author.automationNames === expected.automationNames) return author;
  if (expected !== generic) return expected;
  // An unknown driver may write a known dialect, yet resolve locators in its own way.
  const { id, name, locators, requests, quirks, hints } = generic;
  const xpath = { ...locators.xpath, root: author.locators.xpath.root, context: author.locators.xpath.context };
  return { ...author, id, name, locators: { ...locators, xpath }, requests, quirks, hints, foreground: undefined };
}
