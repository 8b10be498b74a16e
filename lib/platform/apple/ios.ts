import { type Facts, isInside, type SourceNode } from "../../core/element.ts";
import type { Platform } from "../platform.ts";
import { PlatformError } from "../problems.ts";
import { ALERT_REQUESTS, execute, keyNamed, LONG_TAP_MS, post, rotate, sendEnter } from "../requests.ts";
import { IOS_ELEMENTS } from "./elements.ts";
import { IOS_LOCATORS } from "./locators.ts";
import { PREFIX } from "./types.ts";

/** The driver taps the button labelled Back, or else the bar's first, even if that is Delete at the far end. */
function backButton<T extends SourceNode & Facts>(elements: T[]): T | undefined {
  const bar = elements.find(({ role }) => role === "NavigationBar");
  const buttons = elements.filter((each) => each.role === "Button" && bar && isInside(each, bar));
  const first = buttons[0];
  const isLeading = !first?.rect || !bar?.rect || first.rect.x - bar.rect.x < bar.rect.width / 4;
  return buttons.find(({ attrs }) => attrs.label === "Back") ?? (isLeading ? first : undefined);
}

const BUTTONS = { home: "home", volume_up: "volumeUp", volume_down: "volumeDown" };

export const ios: Platform = {
  id: "xcuitest",
  name: "iOS",
  automationNames: ["xcuitest"],
  suits: (platformName) => /^(ios|ipados|tvos)$/.test(platformName),
  wrote(root) {
    const { tag } = root.tag === "AppiumAUT" ? root.children[0] ?? root : root;
    if (!tag.startsWith("UIA")) return tag === "AppiumAUT" || tag.startsWith(PREFIX);
    throw new PlatformError({ code: "uiautomation_source" });
  },
  ...IOS_ELEMENTS,
  locators: IOS_LOCATORS,
  requests: {
    back: post("back"),
    backButton,
    doubleTap: ({ id }) => execute("mobile: doubleTap", { elementId: id }),
    longTap: ({ id }) => execute("mobile: touchAndHold", { elementId: id, duration: LONG_TAP_MS / 1000 }),
    scroll: (direction, _area, elementId) => execute("mobile: scroll", { direction, distance: 0.7, elementId }),
    scrollsByElement: true,
    submit: sendEnter,
    neverCleared: /^(PickerWheel|Slider)$/,
    device: {
      ...ALERT_REQUESTS,
      press_key: (key) => execute("mobile: pressButton", { name: keyNamed(BUTTONS, key) }),
      hide_keyboard: () => execute("mobile: hideKeyboard", { keys: ["done", "Done", "Hide keyboard"] }),
      open_url: (url) => execute("mobile: deepLink", { url }),
      activate_app: (bundleId) => execute("mobile: activateApp", { bundleId }),
      terminate_app: (bundleId) => execute("mobile: terminateApp", { bundleId }),
      rotate: rotate,
    },
  },
  quirks: {
    contexts: true,
    alerts: true,
    maxDepth: ({ settings }) => Number(settings.snapshotMaxDepth ?? 50),
    treeSettings: ["snapshotMaxDepth", "pageSourceExcludedAttributes", "respectSystemAlerts", "useJSONSource"],
    hidesSystemAlerts: true,
  },
  hints: { alert: "system_alerts_unlisted", deadBack: "back_taps_button" },
};
