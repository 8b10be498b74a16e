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
  },
  hints: { miss: "lists_only_visible", deadBack: "back_closes_keyboard", capture: "secure_screen" },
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
  quirks: { ...android.quirks, findAllSpoilsCache: false, treeSettings: ["driver"] },
  hints: { ...android.hints, miss: undefined },
};
