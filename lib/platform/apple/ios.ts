import type { SourceNode } from "../../core/element.ts";
import { toBase64 } from "../../core/text.ts";
import { parseLocation, parseSeconds } from "../device_values.ts";
import { LONG_TAP_MS, pointerPinch, pointerSwipe, touchScroll } from "../gestures.ts";
import { keyNamed } from "../keys.ts";
import type { Platform } from "../platform.ts";
import { PlatformError } from "../problems.ts";
import {
  ALERT_REQUESTS,
  execute,
  type Gestures,
  pressByActions,
  rotate,
  sendEnter,
  type ValueKind,
  WEBDRIVER_KEYS,
} from "../requests.ts";
import { iosWebView } from "../web/mod.ts";
import { ALERT_BUTTONS, findBackButton, findHideKey } from "./buttons.ts";
import { IOS_ELEMENTS } from "./elements.ts";
import { IOS_LOCATORS } from "./locators.ts";
import { IOS_LOGS } from "./logs.ts";
import { planGrant } from "./permissions.ts";
import { PREFIX } from "./types.ts";

/** Some inspector tools write every element as `node`, in a tree that may differ from the driver's. */
function isInspectorDump({ tag, attrs }: SourceNode): boolean {
  return tag.toLowerCase() === "node" && [attrs.type, attrs.class].some((type) => type?.startsWith(PREFIX));
}

const pressButton = (name: string) => execute("mobile: pressButton", { name });

/** WebDriverAgent types a key as a character, so it has no arrow keys. */
const KEYS = {
  home: pressButton("home"),
  volume_up: pressButton("volumeUp"),
  volume_down: pressButton("volumeDown"),
  enter: pressByActions(WEBDRIVER_KEYS.enter),
  tab: pressByActions(WEBDRIVER_KEYS.tab),
  backspace: pressByActions(WEBDRIVER_KEYS.backspace),
  space: pressByActions(WEBDRIVER_KEYS.space),
};

const TOUCHES = { tap: "mobile: tap", double: "mobile: doubleTap", long: "mobile: touchAndHold" };
const HOLD_SECONDS = LONG_TAP_MS / 1000;
const VALUE_KINDS = new Map<string, ValueKind>([["Slider", "share"], ["PickerWheel", "choice"]]);

const GESTURES: Gestures = {
  touch: (kind, at) => execute(TOUCHES[kind], kind === "long" ? { ...at, duration: HOLD_SECONDS } : at),
  swipe: (direction, area, elementId) =>
    elementId ? execute("mobile: swipe", { direction, elementId }) : pointerSwipe("touch", direction, area),
  drag: (from, to) =>
    execute("mobile: dragFromToWithVelocity", {
      fromX: from.x,
      fromY: from.y,
      toX: to.x,
      toY: to.y,
      pressDuration: HOLD_SECONDS,
      holdDuration: 0.2,
      velocity: 400,
    }),
  // XCTest wants a negative velocity for a scale below 1.
  pinch: (opens, area, elementId) =>
    elementId
      ? execute("mobile: pinch", { scale: opens ? 2 : 0.5, velocity: opens ? 1 : -1, elementId })
      : pointerPinch(opens, area),
};

export const ios: Platform = {
  id: "xcuitest",
  name: "iOS",
  family: "apple",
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
  foreground: {
    apps: (elements) => elements.slice(0, 1).flatMap(({ attrs }) => attrs.bundleId ?? []),
    state: (bundleId) => execute("mobile: queryAppState", { bundleId }),
  },
  locators: IOS_LOCATORS,
  requests: {
    back: findBackButton,
    hideKey: findHideKey,
    alertButtons: ALERT_BUTTONS,
    realDeviceClipboard: {
      read: execute("mobile: getClipboard", { contentType: "plaintext", mode: "xpc" }),
      write: (content) => execute("mobile: setClipboard", { content, contentType: "plaintext", mode: "xpc" }),
      isSimulator: /only be performed on a real device/,
    },
    doubleTap: ({ id }) => execute("mobile: doubleTap", { elementId: id }),
    longTap: ({ id }) => execute("mobile: touchAndHold", { elementId: id, duration: HOLD_SECONDS }),
    // `mobile: scroll` touches a fixed point of the element even if that is covered, so a covered list gets a plain
    // drag.
    scroll: (direction, area, elementId) =>
      elementId ? execute("mobile: scroll", { direction, distance: 0.7, elementId }) : touchScroll(direction, area),
    scrollsByElement: true,
    submit: sendEnter,
    gestures: GESTURES,
    logs: IOS_LOGS,
    valueKind: ({ role }) => VALUE_KINDS.get(role),
    device: {
      ...ALERT_REQUESTS,
      press_key: (key) => keyNamed(KEYS, key),
      hide_keyboard: () => execute("mobile: hideKeyboard", {}),
      open_url: (url) => execute("mobile: deepLink", { url }),
      activate_app: (bundleId) => execute("mobile: activateApp", { bundleId }),
      terminate_app: (bundleId) => execute("mobile: terminateApp", { bundleId }),
      rotate,
      background_app: (value) => execute("mobile: backgroundApp", { seconds: parseSeconds(value) }),
      set_clipboard: (text) => execute("mobile: setClipboard", { content: toBase64(text), contentType: "plaintext" }),
      get_clipboard: () => execute("mobile: getClipboard", { contentType: "plaintext" }),
      set_location: (value) => execute("mobile: setSimulatedLocation", parseLocation(value)),
      grant_permission: planGrant,
    },
  },
  quirks: {
    contexts: true,
    alerts: true,
    maxDepth: ({ settings }) => Number(settings.snapshotMaxDepth ?? 50),
    treeSettings: ["snapshotMaxDepth", "pageSourceExcludedAttributes", "respectSystemAlerts", "useJSONSource"],
    focusNotInSource: true,
    hidesSystemAlerts: true,
    crashMessage: /is not running, possibly crashed/,
  },
  hints: { alert: "system_alerts_unlisted", deadBack: "back_taps_button" },
};
