import type { Platform } from "../platform.ts";
import { ELEMENTS } from "./elements.ts";
import { LOCATORS } from "./locators.ts";
import { REQUESTS } from "./requests.ts";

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
    findReplacesHandles: true,
    idleSetting: { name: "waitForIdleTimeout", defaultMs: 10_000, ourMs: 1000 },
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
