import { centreOf } from "../../core/geometry.ts";
import type { Platform } from "../platform.ts";
import { execute, keyNamed, pointerLongTap, scrollDelta } from "../requests.ts";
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
};
const pressKey = (key: string) => execute("macos: keys", { keys: [`XCUIKeyboardKey${keyNamed(KEYS, key)}`] });
const IN_THE_TREE = "macOS dialogs are part of the tree: tap their button with tap_element";

export const mac: Platform = {
  id: "mac2",
  name: "macOS",
  automationNames: ["mac2"],
  wrote: ({ tag, attrs }) => tag.startsWith(PREFIX) && "elementType" in attrs,
  ...MAC_ELEMENTS,
  locators: MAC_LOCATORS,
  requests: {
    back: "tap the app's own back control with tap_element",
    doubleTap: ({ id }) => execute("macos: doubleClick", { elementId: id }),
    longTap: ({ centre }) => pointerLongTap("mouse", centre),
    scroll(direction, area) {
      const delta = scrollDelta(direction, area);
      return execute("macos: scroll", { ...centreOf(area), deltaX: -delta.x, deltaY: -delta.y });
    },
    submit: () => pressKey("enter"),
    typingReplaces: true,
    device: {
      press_key: pressKey,
      hide_keyboard: "there is no on-screen keyboard to hide; go on with the next step",
      accept_alert: IN_THE_TREE,
      dismiss_alert: IN_THE_TREE,
      open_url: (url) => execute("macos: deepLink", { url }),
      activate_app: (bundleId) => execute("macos: activateApp", { bundleId }),
      terminate_app: (bundleId) => execute("macos: terminateApp", { bundleId }),
      rotate: "a desktop does not rotate; resize the window in the test",
    },
  },
  quirks: {},
};
