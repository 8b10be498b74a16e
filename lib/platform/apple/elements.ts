// Reads the elements of an iOS or macOS page source.
import { type Facts, type Region, selfOrAncestor, type SourceNode } from "../../core/element.ts";
import type { Rect } from "../../core/geometry.ts";
import { looksLikeIdentifier } from "../../core/naming.ts";
import { fieldsOf, masked, rectOf } from "../attributes.ts";
import type { ElementRules } from "../element_rules.ts";
import { CONTROLS, isUntypedControl } from "./controls.ts";
import { PREFIX } from "./types.ts";

const EDITABLE = /^(TextField|SecureTextField|SearchField|TextView|ComboBox)$/;
const CHECKABLE = /^(Switch|Toggle|CheckBox|RadioButton)$/;
const CONTROL =
  /^(Button|Slider|Link|PickerWheel|Cell|Key|Tab|MenuItem|MenuBarItem|MenuButton|PopUpButton|Stepper|Icon)$/;
const SCROLLABLE = /^(ScrollView|Table|CollectionView|WebView|Outline)$/;
const MAX_SCROLL_BAR_WIDTH = 44;
const REGIONS = new Map<string, Region>([
  ["Keyboard", "keyboard"],
  ["StatusBar", "status bar"],
  ["Alert", "modal"],
  ["Sheet", "modal"],
  ["WebView", "web view"],
  ["Table", "list"],
  ["CollectionView", "list"],
]);

/**
 * A scroll bar's label is translated, so it is also recognised as a thin strip with a percentage in a scrolling view.
 */
function isScrollBar(
  { attrs: { label, value, accessible, width, height }, parent, node, lastNode }: SourceNode,
): boolean {
  // Old React Native joins the labels of a container's children, including its scroll bars, so a container never
  // counts.
  if (!label || lastNode - node > 1) return false;
  const isStrip = accessible !== "true" && Math.min(Number(width), Number(height)) <= MAX_SCROLL_BAR_WIDTH;
  return / scroll bar, \d+ page/.test(label) ||
    (isStrip && /\d\s?%$|^%\d/.test(value ?? "") && /(Scroll|Collection|Text)View$|Table$/.test(parent?.tag ?? ""));
}

/** Reads what XCTest reports in the same way on iOS and macOS. `names` are the element's id and label fields. */
function describeXcuiElement(node: SourceNode, names: Facts["fields"]): Facts {
  const { tag, attrs } = node;
  const role = tag.replace(PREFIX, "");
  const editable = EDITABLE.test(role);
  const checkable = CHECKABLE.test(role);
  const selectedButton = role === "Button" && attrs.value === "1";
  // An empty input reports its placeholder as its value, and a text its label.
  const isRepeatedValue = attrs.value === attrs.placeholderValue || (!editable && attrs.value === attrs.label);
  const secret = role === "SecureTextField";
  // WebDriverAgent before 9.7 has no placeholderValue. A password field is then empty if its value has no bullets.
  const isPlaceholder = secret && !("placeholderValue" in attrs) && !/^[•●*\uf79a]/.test(attrs.value ?? "");
  const value = isRepeatedValue || isPlaceholder || checkable || selectedButton
    ? undefined
    : masked(attrs.value, secret);
  return {
    role,
    fields: [
      ...names,
      ...fieldsOf(
        ["placeholderValue", attrs.placeholderValue === attrs.label ? undefined : attrs.placeholderValue, "label"],
        ["value", value, role === "StaticText" && !attrs.label ? "label" : "value"],
      ),
    ],
    rect: rectOf(attrs.x, attrs.y, attrs.width, attrs.height),
    flaggedHidden: attrs.visible === "false",
    actionable: editable || checkable || CONTROL.test(role) || isUntypedControl(node, role),
    editable: editable || role === "PickerWheel" || role === "Slider",
    enabled: attrs.enabled !== "false",
    checked: checkable ? attrs.value === "1" : undefined,
    selected: selectedButton || attrs.selected === "true" || /\bSelected\b/.test(attrs.traits ?? ""),
    focused: attrs.focused === "true",
    scrollable: SCROLLABLE.test(role),
    secretAttr: secret ? "value" : undefined,
    region: role === "Other" && isScrollBar(node) ? "scroll bar" : REGIONS.get(role),
  };
}

function describeOnIos(node: SourceNode): Facts {
  const { name, label } = node.attrs;
  // When the app sets no identifier, `name` repeats the label and is translated with it, so it does not count as an id.
  // A navigation bar has no label, and its `name` is its title.
  const isTitle = node.tag === `${PREFIX}NavigationBar` || /\(\d+\)$/.test(name ?? "");
  const kind = name && ((name !== label && !isTitle) || looksLikeIdentifier(name)) ? "id" : "label";
  return describeXcuiElement(node, fieldsOf(["name", name, kind], ["label", label, "label"]));
}

function viewport(root: SourceNode): Rect | undefined {
  const { x, y, width, height } = (root.tag === "AppiumAUT" ? root.children[0] ?? root : root).attrs;
  return rectOf(x, y, width, height);
}

export const IOS_ELEMENTS: ElementRules = {
  legend: () =>
    "name is the accessibility id, and equals label where only that shows; StaticText and Other show no type",
  impliedByLabel: "name",
  wrapper: "AppiumAUT",
  describe: describeOnIos,
  controls: CONTROLS,
  viewport,
  listsOffscreen: true,
  plainRoles: /^(StaticText|Other)$/,
  isBoilerplateId: (value) => /Dimming(Overlay|View)$|^_UI[A-Z]/.test(value),
};

/** A closed menu is in the source too. Its items are then positioned from 0,0, and not from the menu's own corner. */
function isClosedMenu({ tag, attrs, children }: SourceNode): boolean {
  const first = tag === `${PREFIX}Menu` ? children.find((item) => Number(item.attrs.height) > 0) : undefined;
  return first !== undefined && Number(first.attrs.x) === 0 && Number(first.attrs.y) < Number(attrs.y);
}

export const MAC_ELEMENTS: ElementRules = {
  legend: () => "identifier is the accessibility id",
  describe(node) {
    const { identifier, label, title } = node.attrs;
    const names = fieldsOf(["identifier", identifier, "id"], ["title", title, "label"], [
      "label",
      label,
      "label",
    ]);
    return { ...describeXcuiElement(node, names), flaggedHidden: selfOrAncestor(node, isClosedMenu) !== undefined };
  },
  controls: CONTROLS,
  // The application's frame is often empty, and its windows may lie on any display.
  viewport: () => undefined,
  listsOffscreen: false,
  isBoilerplateId: (value) => value.startsWith("_NS:"),
};
