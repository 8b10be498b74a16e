import type { Platform } from "../platform.ts";
import { ELEMENTS } from "./elements.ts";
import { ESPRESSO_LOCATORS, LOCATORS } from "./locators.ts";
import { ESPRESSO_REQUESTS, REQUESTS } from "./requests.ts";

export const android: Platform = {
  id: "uiautomator2",
  name: "Android",
  automationNames: ["uiautomator2"],
  suits: (platformName) => platformName === "android",
  wrote: ({ tag }) => tag === "hierarchy",
  ...ELEMENTS,
  locators: LOCATORS,
  requests: REQUESTS,
  quirks: {
    contexts: true,
    alerts: true,
    findAllSpoilsCache: true,
    maxDepth: ({ settings }) => Number(settings.snapshotMaxDepth ?? 70),
    treeSettings: [
      "allowInvisibleElements",
      "enableMultiWindows",
      "snapshotMaxDepth",
      "ignoreUnimportantViews",
      "normalizeTagNames",
      "disableIdLocatorAutocompletion",
      "enforceXPath1",
      "mapTestTagToResourceId",
    ],
    missHint: "Android lists only what is on screen, and a popup window only if the test sets enableMultiWindows.",
    deadBackHint: "Back may only have closed the keyboard.",
    captureHint: "The app probably sets FLAG_SECURE on this screen, so another try gives the same.",
  },
};

export const espresso: Platform = {
  ...android,
  id: "espresso",
  name: "Android (Espresso)",
  automationNames: ["espresso"],
  suits: undefined,
  wrote: ({ attrs }) => "package" in attrs && "class" in attrs,
  // Views on other screens of a pager or list can be in the tree.
  listsOffscreen: true,
  locators: ESPRESSO_LOCATORS,
  requests: ESPRESSO_REQUESTS,
  quirks: { ...android.quirks, findAllSpoilsCache: false, treeSettings: ["driver"], missHint: undefined },
};
