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
const SCROLL_BAR_POINTS = 44;
const REGIONS = new Map<string, Region>([
  ["Keyboard", "keyboard"],
  ["StatusBar", "status bar"],
  ["Alert", "modal"],
  ["Sheet", "modal"],
  ["WebView", "web view"],
  ["Table", "list"],
  ["CollectionView", "list"],
]);

/** Its label is translated, so it is also known as a thin strip with a percentage, in a view that scrolls. */
function isScrollBar(
  { attrs: { label, value, accessible, width, height }, parent, node, lastNode }: SourceNode,
): boolean {
  // Old React Native runs the labels of a container's children together, the bars' too.
  if (!label || lastNode - node > 1) return false;
  const isStrip = accessible !== "true" && Math.min(Number(width), Number(height)) <= SCROLL_BAR_POINTS;
  return / scroll bar, \d+ page/.test(label) ||
    (isStrip && /\d\s?%$|^%\d/.test(value ?? "") && /(Scroll|Collection|Text)View$|Table$/.test(parent?.tag ?? ""));
}

/** All that XCTest reports alike on iOS and macOS. `names` are the fields that come before the value. */
function describeXcuiElement(node: SourceNode, names: Facts["fields"]): Facts {
  const { tag, attrs } = node;
  const role = tag.replace(PREFIX, "");
  const editable = EDITABLE.test(role);
  const checkable = CHECKABLE.test(role);
  const selectedButton = role === "Button" && attrs.value === "1";
  // An empty input reports its placeholder as its value, and a text its label.
  const isEcho = attrs.value === attrs.placeholderValue || (!editable && attrs.value === attrs.label);
  const secret = role === "SecureTextField";
  // Before WebDriverAgent 9.7 no placeholderValue gives an empty password field away, only its lack of bullets.
  const isPlaceholder = secret && !("placeholderValue" in attrs) && !/^[•●*\uf79a]/.test(attrs.value ?? "");
  const value = isEcho || isPlaceholder || checkable || selectedButton ? undefined : masked(attrs.value, secret);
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
  // With no identifier set, `name` repeats the label, and is translated with it.
  // A navigation bar has no label, and takes its title for its name.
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

/** A closed menu is in the source too, with its items laid out from 0,0 and not from its own corner. */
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
