// The WebDriver requests for each action on UiAutomator2 and Espresso.
import type { Rect } from "../../core/geometry.ts";
import { toBase64 } from "../../core/text.ts";
import { parseLocation, parseSeconds } from "../device_values.ts";
import {
  LONG_TAP_MS,
  pointerDoubleTap,
  pointerGestures,
  pointerLongTap,
  touchScroll,
  withinMargins,
} from "../gestures.ts";
import { buildFunctionKeys, keyNamed } from "../keys.ts";
import { PlatformError } from "../problems.ts";
import { ALERT_REQUESTS, execute, post, type Requests, rotate } from "../requests.ts";
import { ALERT_BUTTONS, ESPRESSO_ALERT_BUTTONS } from "./alerts.ts";
import { LOGCAT } from "./logcat.ts";
import { planGrant } from "./permissions.ts";

const KEYS = {
  back: 4,
  home: 3,
  enter: 66,
  tab: 61,
  backspace: 67,
  escape: 111,
  menu: 82,
  search: 84,
  app_switch: 187,
  up: 19,
  down: 20,
  left: 21,
  right: 22,
  center: 23,
  space: 62,
  delete: 112,
  insert: 124,
  move_home: 122,
  end: 123,
  page_up: 92,
  page_down: 93,
  volume_up: 24,
  volume_down: 25,
  ...buildFunctionKeys((number) => 130 + number),
};

const TOUCHES = { tap: "mobile: clickGesture", double: "mobile: doubleClickGesture", long: "mobile: longClickGesture" };
const SLIDER = /(SeekBar|RatingBar|Slider)$/;

function gestureArea(area: Rect): object {
  const { x: left, y: top, width, height } = withinMargins(area);
  return { left, top, width, height };
}

export const REQUESTS: Requests = {
  back: post("back"),
  doubleTap: ({ id }) => execute("mobile: doubleClickGesture", { elementId: id }),
  longTap: ({ id }) => execute("mobile: longClickGesture", { elementId: id, duration: LONG_TAP_MS }),
  scroll: (direction, area) => execute("mobile: scrollGesture", { ...gestureArea(area), direction, percent: 0.8 }),
  gestures: {
    touch: (kind, at) => execute(TOUCHES[kind], kind === "long" ? { ...at, duration: LONG_TAP_MS } : at),
    swipe: (direction, area) => execute("mobile: swipeGesture", { ...gestureArea(area), direction, percent: 1 }),
    drag: (from, to) => execute("mobile: dragGesture", { startX: from.x, startY: from.y, endX: to.x, endY: to.y }),
    pinch: (opens, area) =>
      execute(`mobile: pinch${opens ? "Open" : "Close"}Gesture`, { ...gestureArea(area), percent: 0.75 }),
  },
  logs: LOGCAT,
  valueKind: ({ tag }) => SLIDER.test(tag) ? "number" : undefined,
  // A NumberPicker applies the typed text only when its field loses the focus.
  needsEnter: ({ parent }) => parent?.tag.endsWith("NumberPicker") ?? false,
  submit: () => execute("mobile: pressKey", { keycode: KEYS.enter }),
  typesWithoutKeys: true,
  alertButtons: ALERT_BUTTONS,
  escapeKeys(text) {
    if (!text.endsWith("\\n")) return text;
    throw new PlatformError({ code: "text_ends_in_enter" });
  },
  device: {
    ...ALERT_REQUESTS,
    press_key: (key) => execute("mobile: pressKey", { keycode: /^\d+$/.test(key) ? Number(key) : keyNamed(KEYS, key) }),
    hide_keyboard: () => execute("mobile: hideKeyboard", {}),
    open_url: (url, { appPackage }) => ({
      ...execute("mobile: deepLink", { url, package: appPackage }),
      // If the app does not handle the URL, as with a web address, the system opens it.
      fallback: { after: /unable to resolve intent/i, request: execute("mobile: deepLink", { url }) },
    }),
    activate_app: (appId) => execute("mobile: activateApp", { appId }),
    terminate_app: (appId) => execute("mobile: terminateApp", { appId }),
    rotate,
    background_app: (value) => execute("mobile: backgroundApp", { seconds: parseSeconds(value) }),
    set_clipboard: (text) => execute("mobile: setClipboard", { content: toBase64(text), contentType: "plaintext" }),
    get_clipboard: () => execute("mobile: getClipboard", {}),
    set_location: (value) => execute("mobile: setGeolocation", parseLocation(value)),
    grant_permission: planGrant,
  },
};

export const ESPRESSO_REQUESTS: Requests = {
  ...REQUESTS,
  doubleTap: ({ centre }) => pointerDoubleTap("touch", centre),
  longTap: ({ centre }) => pointerLongTap("touch", centre),
  scroll: touchScroll,
  gestures: pointerGestures("touch"),
  // Espresso's server moves the slider, and then fails because it also tries to type into it.
  valueKind: ({ tag }) => SLIDER.test(tag) ? { instead: "tap_track" } : undefined,
  typesWithoutKeys: false,
  alertButtons: ESPRESSO_ALERT_BUTTONS,
  escapeKeys: undefined,
  device: { ...REQUESTS.device, open_url: (url) => post("url", { url }) },
};
