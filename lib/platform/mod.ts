import type { SourceNode } from "../core/element.ts";
import { UserError } from "../core/errors.ts";
import { asText } from "../core/json.ts";
import { android, espresso } from "./android/mod.ts";
import { generic } from "./generic.ts";
import { ios } from "./apple/ios.ts";
import { mac } from "./apple/mac.ts";
import type { Platform } from "./platform.ts";
import { web } from "./web/mod.ts";
import { novaWindows, windows } from "./windows/mod.ts";

const BY_AUTOMATION_NAME = new Map([
  ["uiautomator2", android],
  ["espresso", espresso],
  ["xcuitest", ios],
  ["mac2", mac],
  ["windows", windows],
  ["novawindows", novaWindows],
  ["chromium", web],
  ["gecko", web],
  ["safari", web],
]);

export function platformNamed(automationName: string): Platform {
  return BY_AUTOMATION_NAME.get(automationName.toLowerCase()) ?? generic;
}

/** The platform of a session's native context. A cloud or a Grid may leave `automationName` out. */
export function platformOfSession(capabilities: Record<string, unknown>): Platform {
  const { automationName, platformName, browserName } = capabilities;
  if (typeof automationName === "string") return platformNamed(automationName);
  if (/^android$/i.test(asText(platformName))) return android;
  if (/^(ios|ipados|tvos)$/i.test(asText(platformName))) return ios;
  if (browserName) return web;
  return /^windows$/i.test(asText(platformName)) ? windows : generic;
}

export function isWebContext(context: string | undefined): boolean {
  return /^(WEBVIEW|CHROMIUM)/i.test(context ?? "");
}

export function platformOfContext(context: string | undefined, native: Platform): Platform {
  return isWebContext(context) ? web : native;
}

function detect(root: SourceNode): Platform {
  const { tag, attrs } = root.tag === "AppiumAUT" ? root.children[0] ?? root : root;
  if (tag.startsWith("UIA")) {
    throw new UserError(
      "This source is in the UIAutomation format (UIA* tags), which Apple removed in iOS 10",
      "capture the screen again with the XCUITest driver",
    );
  }
  if (tag.toLowerCase() === "html") return web;
  if (tag === "hierarchy") return android;
  if (tag.startsWith("XCUIElementType")) return "elementType" in attrs ? mac : ios;
  if (tag === "AppiumAUT") return ios;
  if ("HasKeyboardfocus" in attrs || "IsContentelement" in attrs) return novaWindows;
  if ("AutomationId" in attrs || "RuntimeId" in attrs || "LocalizedControlType" in attrs) return windows;
  return "package" in attrs && "class" in attrs ? espresso : generic;
}

/** The platform that reads this source, given the one that the session's driver implies. */
export function platformOfSource(root: SourceNode, expected?: Platform): Platform {
  const detected = detect(root);
  if (!expected || detected === web || (expected === web && detected !== generic)) return detected;
  if (expected !== generic) return expected;
  // An unknown driver may write a known dialect, yet resolve locators in its own way.
  const locators = { ...generic.locators, xpath: { ...detected.locators.xpath, engine: "standard" as const } };
  return { ...detected, name: generic.name, locators, commands: generic.commands, quirks: generic.quirks };
}
