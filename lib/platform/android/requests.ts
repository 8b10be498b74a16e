import { PlatformError } from "../problems.ts";
import {
  ALERT_REQUESTS,
  execute,
  keyNamed,
  LONG_TAP_MS,
  pointerDoubleTap,
  pointerLongTap,
  post,
  type Requests,
  rotate,
  touchScroll,
} from "../requests.ts";
import { ALERT_BUTTONS } from "./alerts.ts";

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
  volume_up: 24,
  volume_down: 25,
};

export const REQUESTS: Requests = {
  back: post("back"),
  doubleTap: ({ id }) => execute("mobile: doubleClickGesture", { elementId: id }),
  longTap: ({ id }) => execute("mobile: longClickGesture", { elementId: id, duration: LONG_TAP_MS }),
  // The margin keeps the gesture clear of the screen's edges, where the system takes it for its own.
  scroll: (direction, { x, y, width, height }) =>
    execute("mobile: scrollGesture", {
      left: Math.round(x + width * 0.1),
      top: Math.round(y + height * 0.1),
      width: Math.round(width * 0.8),
      height: Math.round(height * 0.8),
      direction,
      percent: 0.8,
    }),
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
      // What the app does not handle, such as a web address, is for the system to open.
      fallback: { after: /unable to resolve intent/i, request: execute("mobile: deepLink", { url }) },
    }),
    activate_app: (appId) => execute("mobile: activateApp", { appId }),
    terminate_app: (appId) => execute("mobile: terminateApp", { appId }),
    rotate: rotate,
  },
};

export const ESPRESSO_REQUESTS: Requests = {
  ...REQUESTS,
  doubleTap: ({ centre }) => pointerDoubleTap("touch", centre),
  longTap: ({ centre }) => pointerLongTap("touch", centre),
  scroll: touchScroll,
  typesWithoutKeys: false,
  escapeKeys: undefined,
  device: { ...REQUESTS.device, open_url: (url) => post("url", { url }) },
};
