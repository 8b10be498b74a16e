import type { Foreground, Platform } from "../platform.ts";
import { execute } from "../requests.ts";
import { ELEMENTS } from "./elements.ts";
import { LOCATORS } from "./locators.ts";
import { REQUESTS } from "./requests.ts";

const FOREGROUND: Foreground = {
  apps: (elements) => [...new Set(elements.map(({ attrs }) => attrs.package).filter(Boolean))],
  state: (appId) => execute("mobile: queryAppState", { appId }),
  trouble(elements) {
    const has = (name: string) => elements.some(({ attrs }) => attrs["resource-id"] === `android:id/aerr_${name}`);
    return has("wait") ? "app_frozen" : has("close") || has("restart") ? "app_crashed" : undefined;
  },
};

export const android: Platform = {
  id: "uiautomator2",
  name: "Android",
  family: "android",
  automationNames: ["uiautomator2"],
  suits: (platformName) => platformName === "android",
  wrote: ({ tag }) => tag === "hierarchy",
  ...ELEMENTS,
  foreground: FOREGROUND,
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
