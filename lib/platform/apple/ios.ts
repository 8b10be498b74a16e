import type { SourceNode } from "../../core/element.ts";
import type { Platform } from "../platform.ts";
import { PlatformError } from "../problems.ts";
import { ALERT_REQUESTS, execute, keyNamed, LONG_TAP_MS, rotate, sendEnter, touchScroll } from "../requests.ts";
import { iosWebView } from "../web/mod.ts";
import { ALERT_BUTTONS, backButton, hideKey } from "./buttons.ts";
import { IOS_ELEMENTS } from "./elements.ts";
import { IOS_LOCATORS } from "./locators.ts";
import { PREFIX } from "./types.ts";

/** Some inspectors write every element as `node`, in a tree that need not be the driver's. */
function isInspectorDump({ tag, attrs }: SourceNode): boolean {
  return tag.toLowerCase() === "node" && [attrs.type, attrs.class].some((type) => type?.startsWith(PREFIX));
}

const BUTTONS = { home: "home", volume_up: "volumeUp", volume_down: "volumeDown" };

export const ios: Platform = {
  id: "xcuitest",
  name: "iOS",
  automationNames: ["xcuitest"],
  suits: (platformName) => /^(ios|ipados|tvos)$/.test(platformName),
  webView: iosWebView,
  wrote(root) {
    if ([root, ...root.children].some(isInspectorDump)) throw new PlatformError({ code: "inspector_source" });
    const { tag } = root.tag === "AppiumAUT" ? root.children[0] ?? root : root;
    if (!tag.startsWith("UIA")) return tag === "AppiumAUT" || tag.startsWith(PREFIX);
    throw new PlatformError({ code: "uiautomation_source" });
  },
  ...IOS_ELEMENTS,
  locators: IOS_LOCATORS,
  requests: {
    back: backButton,
    hideKey,
    alertButtons: ALERT_BUTTONS,
    doubleTap: ({ id }) => execute("mobile: doubleTap", { elementId: id }),
    longTap: ({ id }) => execute("mobile: touchAndHold", { elementId: id, duration: LONG_TAP_MS / 1000 }),
    // The driver's scroll lands at a fixed share of the element's height, whatever covers that.
    scroll: (direction, area, elementId) =>
      elementId ? execute("mobile: scroll", { direction, distance: 0.7, elementId }) : touchScroll(direction, area),
    scrollsByElement: true,
    submit: sendEnter,
    neverCleared: /^(PickerWheel|Slider)$/,
    device: {
      ...ALERT_REQUESTS,
      press_key: (key) => execute("mobile: pressButton", { name: keyNamed(BUTTONS, key) }),
      hide_keyboard: () => execute("mobile: hideKeyboard", {}),
      open_url: (url) => execute("mobile: deepLink", { url }),
      activate_app: (bundleId) => execute("mobile: activateApp", { bundleId }),
      terminate_app: (bundleId) => execute("mobile: terminateApp", { bundleId }),
      rotate,
    },
  },
  quirks: {
    contexts: true,
    alerts: true,
    maxDepth: ({ settings }) => Number(settings.snapshotMaxDepth ?? 50),
    treeSettings: ["snapshotMaxDepth", "pageSourceExcludedAttributes", "respectSystemAlerts", "useJSONSource"],
    hidesSystemAlerts: true,
    crashMessage: /is not running, possibly crashed/,
  },
  hints: { alert: "system_alerts_unlisted", deadBack: "back_taps_button" },
};
