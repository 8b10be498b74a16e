import { type Facts, isInside, type Region, type SourceNode } from "../../core/element.ts";
import type { Rect } from "../../core/geometry.ts";
import { looksLikeIdentifier } from "../../core/naming.ts";
import * as common from "../common.ts";
import type { Platform, Strategy } from "../platform.ts";
import { XCUI_TYPES } from "./types.ts";

const { execute, post } = common;

const PREFIX = "XCUIElementType";
const EDITABLE = /^(TextField|SecureTextField|SearchField|TextView|ComboBox)$/;
const CHECKABLE = /^(Switch|Toggle|CheckBox|RadioButton)$/;
const CONTROL =
  /^(Button|Slider|Link|PickerWheel|Cell|Key|Tab|MenuItem|MenuBarItem|MenuButton|PopUpButton|Stepper|Icon)$/;
const SCROLLABLE = /^(ScrollView|Table|CollectionView|WebView|Outline)$/;
const REGIONS = new Map<string, Region>([
  ["Keyboard", "keyboard"],
  ["StatusBar", "status bar"],
  ["Alert", "modal"],
  ["Sheet", "modal"],
  ["WebView", "web view"],
  ["Table", "list"],
  ["CollectionView", "list"],
]);

/** All that XCTest reports alike on iOS and macOS. `names` are the fields that come before the value. */
export function describeXcuiElement({ tag, attrs, children }: SourceNode, names: Facts["fields"]): Facts {
  const role = tag.replace(PREFIX, "");
  const editable = EDITABLE.test(role);
  const checkable = CHECKABLE.test(role);
  const selectedButton = role === "Button" && attrs.value === "1";
  // An empty input reports its placeholder as its value, and a text its label.
  const isEcho = attrs.value === attrs.placeholderValue || (!editable && attrs.value === attrs.label);
  const secret = role === "SecureTextField";
  const value = isEcho || checkable || selectedButton ? undefined : common.masked(attrs.value, secret);
  return {
    role,
    fields: [
      ...names,
      ...common.fieldsOf(
        ["placeholderValue", attrs.placeholderValue === attrs.label ? undefined : attrs.placeholderValue, "label"],
        ["value", value, role === "StaticText" && !attrs.label ? "label" : "value"],
      ),
    ],
    rect: common.rectOf(attrs.x, attrs.y, attrs.width, attrs.height),
    flaggedHidden: attrs.visible === "false",
    // React Native reports a touchable view as an element of no type: accessible, or known only by its test id.
    actionable: editable || checkable || CONTROL.test(role) ||
      (role === "Other" &&
        (attrs.accessible === "true" ||
          (attrs.name !== attrs.label && /button|btn/i.test(attrs.name ?? "") && children.length <= 2))),
    editable: editable || role === "PickerWheel" || role === "Slider",
    enabled: attrs.enabled !== "false",
    checked: checkable ? attrs.value === "1" : undefined,
    selected: selectedButton || attrs.selected === "true" || /\bSelected\b/.test(attrs.traits ?? ""),
    focused: attrs.focused === "true",
    scrollable: SCROLLABLE.test(role),
    secretAttr: secret ? "value" : undefined,
    region: / scroll bar, \d+ page/.test(attrs.label ?? "") && role === "Other" ? "scroll bar" : REGIONS.get(role),
  };
}

function describe(node: SourceNode): Facts {
  const { name, label } = node.attrs;
  // With no identifier set, `name` repeats the label, and is translated with it.
  // A navigation bar has no label, and takes its title for its name.
  const isTitle = node.tag === `${PREFIX}NavigationBar` || /\(\d+\)$/.test(name ?? "");
  const kind = name && ((name !== label && !isTitle) || looksLikeIdentifier(name)) ? "id" : "label";
  return describeXcuiElement(node, common.fieldsOf(["name", name, kind], ["label", label, "label"]));
}

function viewport(root: SourceNode): Rect | undefined {
  const { x, y, width, height } = (root.tag === "AppiumAUT" ? root.children[0] ?? root : root).attrs;
  return common.rectOf(x, y, width, height);
}

/** The driver takes a type that it does not know for Other. */
function completeType(value: string): string[] {
  const type = value.replace(PREFIX, "");
  return [PREFIX + (XCUI_TYPES.has(type) ? type : "Other")];
}

export const BY_TYPE: Strategy = {
  kind: "equals",
  expand: completeType,
  caution: (value) =>
    XCUI_TYPES.has(value.replace(PREFIX, ""))
      ? undefined
      : `XCTest has no such type, so the driver looks for ${PREFIX}Other.`,
};

/** The driver taps the button labelled Back, or else the bar's first, even if that is Delete at the far end. */
function backButton<T extends SourceNode & Facts>(elements: T[]): T | undefined {
  const bar = elements.find(({ role }) => role === "NavigationBar");
  const buttons = elements.filter((each) => each.role === "Button" && bar && isInside(each, bar));
  const first = buttons[0];
  const isLeading = !first?.rect || !bar?.rect || first.rect.x - bar.rect.x < bar.rect.width / 4;
  return buttons.find(({ attrs }) => attrs.label === "Back") ?? (isLeading ? first : undefined);
}

const BY_NAME: Strategy = { kind: "equals", attr: "name" };
const BUTTONS = { home: "home", volume_up: "volumeUp", volume_down: "volumeDown" };

export const ios: Platform = {
  name: "iOS",
  legend: () =>
    "name is the accessibility id, and equals label where only that shows; StaticText and Other show no type",
  impliedByLabel: "name",
  wrapper: "AppiumAUT",
  describe,
  viewport,
  listsOffscreen: true,
  plainRoles: /^(StaticText|Other)$/,
  locators: {
    strategies: {
      "accessibility id": BY_NAME,
      "id": BY_NAME,
      "name": BY_NAME,
      "class name": BY_TYPE,
      "xpath": { kind: "xpath" },
      "-ios predicate string": { kind: "predicate" },
      "-ios class chain": { kind: "class chain" },
      "css selector": { kind: "device" },
    },
    xpath: { root: "element", context: "element", engine: "xcuitest" },
    native: "class chain",
    xpathHazard: /XCUIElementTypeAny|\/UIA|\*\[@(scrollable|firstVisible)=/,
    qualifiers: ["visible", "accessible"],
    testIdAdvice: '.accessibilityIdentifier("NAME") (SwiftUI), view.accessibilityIdentifier = "NAME" (UIKit), ' +
      'testID="NAME" (React Native) or Semantics(identifier: "NAME") (Flutter)',
  },
  commands: {
    back: post("back"),
    backButton,
    doubleTap: ({ id }) => execute("mobile: doubleTap", { elementId: id }),
    longTap: ({ id }) => execute("mobile: touchAndHold", { elementId: id, duration: common.LONG_TAP_MS / 1000 }),
    scroll: (direction, _area, elementId) => execute("mobile: scroll", { direction, distance: 0.7, elementId }),
    scrollsByElement: true,
    submit: common.sendEnter,
    neverCleared: /^(PickerWheel|Slider)$/,
    device: {
      ...common.ALERT_COMMANDS,
      press_key: (key) => execute("mobile: pressButton", { name: common.keyNamed(BUTTONS, key) }),
      hide_keyboard: () => execute("mobile: hideKeyboard", { keys: ["done", "Done", "Hide keyboard"] }),
      open_url: (url) => execute("mobile: deepLink", { url }),
      activate_app: (bundleId) => execute("mobile: activateApp", { bundleId }),
      terminate_app: (bundleId) => execute("mobile: terminateApp", { bundleId }),
      rotate: common.rotate,
    },
  },
  quirks: {
    contexts: true,
    alerts: true,
    maxDepth: 50,
    treeSettings: ["snapshotMaxDepth", "pageSourceExcludedAttributes", "respectSystemAlerts", "useJSONSource"],
    alertHint: "A system alert is in the source only if the test sets respectSystemAlerts.",
    hidesSystemAlerts: true,
    deadBackHint: "On iOS, back taps a navigation bar button; tap the screen's own close or back control instead.",
  },
};
