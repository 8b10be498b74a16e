import { centreOf } from "../../core/geometry.ts";
import * as common from "../common.ts";
import { BY_TYPE, describeXcuiElement } from "./ios.ts";
import type { Platform, Strategy } from "../platform.ts";

const { execute } = common;

const BY_IDENTIFIER: Strategy = { kind: "equals", attr: "identifier" };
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
const pressKey = (key: string) => execute("macos: keys", { keys: [`XCUIKeyboardKey${common.keyNamed(KEYS, key)}`] });
const IN_THE_TREE = "macOS dialogs are part of the tree: tap their button with tap_element";

export const mac: Platform = {
  name: "macOS",
  legend: () => "identifier is the accessibility id",
  describe(node) {
    const { identifier, label, title } = node.attrs;
    const names = common.fieldsOf(["identifier", identifier, "id"], ["title", title, "label"], [
      "label",
      label,
      "label",
    ]);
    return describeXcuiElement(node, names);
  },
  // The application's frame is often empty, and its windows may lie on any display.
  viewport: () => undefined,
  listsOffscreen: false,
  isBoilerplateId: (value) => value.startsWith("_NS:"),
  locators: {
    strategies: {
      "accessibility id": BY_IDENTIFIER,
      "id": BY_IDENTIFIER,
      "name": BY_IDENTIFIER,
      "class name": BY_TYPE,
      "xpath": { kind: "xpath" },
      "-ios predicate string": { kind: "predicate" },
      "-ios class chain": { kind: "class chain" },
    },
    xpath: { root: "below", context: "element", engine: "mac2" },
    native: "class chain",
    qualifiers: [],
    testIdAdvice: '.accessibilityIdentifier("NAME") (SwiftUI) or view.setAccessibilityIdentifier("NAME") (AppKit)',
  },
  commands: {
    back: "tap the app's own back control with tap_element",
    doubleTap: ({ id }) => execute("macos: doubleClick", { elementId: id }),
    longTap: ({ centre }) => common.pointerLongTap("mouse", centre),
    scroll(direction, area) {
      const delta = common.scrollDelta(direction, area);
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
