import { centreOf } from "../../core/geometry.ts";
import { toBase64 } from "../../core/text.ts";
import { pointerLongTap, scrollDelta } from "../gestures.ts";
import { buildFunctionKeys, keyNamed } from "../keys.ts";
import type { Platform } from "../platform.ts";
import { execute } from "../requests.ts";
import { MAC_ELEMENTS } from "./elements.ts";
import { MAC_LOCATORS } from "./locators.ts";
import { PREFIX } from "./types.ts";

const KEYS = {
  enter: "Return",
  tab: "Tab",
  escape: "Escape",
  backspace: "Delete",
  space: "Space",
  up: "UpArrow",
  down: "DownArrow",
  left: "LeftArrow",
  right: "RightArrow",
  delete: "ForwardDelete",
  home: "Home",
  end: "End",
  page_up: "PageUp",
  page_down: "PageDown",
  ...buildFunctionKeys((number) => `F${number}`),
};
const pressKey = (key: string) => execute("macos: keys", { keys: [`XCUIKeyboardKey${keyNamed(KEYS, key)}`] });

export const mac: Platform = {
  id: "mac2",
  name: "macOS",
  family: "apple",
  automationNames: ["mac2"],
  wrote: ({ tag, attrs }) => tag.startsWith(PREFIX) && "elementType" in attrs,
  ...MAC_ELEMENTS,
  locators: MAC_LOCATORS,
  requests: {
    back: "tap_own_back",
    doubleTap: ({ id }) => execute("macos: doubleClick", { elementId: id }),
    longTap: ({ centre }) => pointerLongTap("mouse", centre),
    scroll(direction, area) {
      const delta = scrollDelta(direction, area);
      return execute("macos: scroll", { ...centreOf(area), deltaX: -delta.x, deltaY: -delta.y });
    },
    gestures: {
      touch: (kind, at) =>
        kind === "long"
          ? pointerLongTap("mouse", at)
          : execute(kind === "tap" ? "macos: click" : "macos: doubleClick", at),
      swipe: "scroll_or_drag",
      drag: (from, to) =>
        execute("macos: clickAndDrag", { startX: from.x, startY: from.y, endX: to.x, endY: to.y, duration: 0.5 }),
      pinch: "zoom_control",
    },
    logs: "system_log",
    valueKind: ({ role }) => role === "Slider" ? "share" : undefined,
    submit: () => pressKey("enter"),
    typingReplaces: true,
    device: {
      press_key: pressKey,
      hide_keyboard: "no_keyboard",
      accept_alert: "tap_dialog",
      dismiss_alert: "tap_dialog",
      open_url: (url) => execute("macos: deepLink", { url }),
      activate_app: (bundleId) => execute("macos: activateApp", { bundleId }),
      terminate_app: (bundleId) => execute("macos: terminateApp", { bundleId }),
      rotate: "resize_window",
      background_app: "other_app",
      set_clipboard: (text) => execute("macos: setClipboard", { content: toBase64(text) }),
      get_clipboard: () => execute("macos: getClipboard", {}),
      set_location: "system_settings",
      grant_permission: "system_settings",
    },
  },
  quirks: { focusNotInSource: true },
  hints: {},
};
