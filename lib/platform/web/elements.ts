// Reads the elements of a web page, from our snapshot (which has `live` state) or from plain HTML.
import {
  type Facts,
  type Field,
  type Region,
  selfOrAncestor,
  type SourceNode,
  type UiElement,
} from "../../core/element.ts";
import { areaOf, centreOf, holds, type Rect } from "../../core/geometry.ts";
import { fieldsOf, masked, rectOf } from "../attributes.ts";
import type { TouchTaker } from "../control_rules.ts";
import type { ElementRules } from "../element_rules.ts";
import { customControlKind } from "./custom_controls.ts";
import { isSelected } from "./selection.ts";
import { NEVER_SHOWN, TEST_IDS, textFields, wholeText } from "./text.ts";

const CONTROL_TAG = /^(button|input|select|textarea|summary|option)$/;
const CONTROL_ROLE =
  /^(button|link|checkbox|radio|switch|tab|menuitem\w*|option|combobox|textbox|searchbox|slider|spinbutton|treeitem)$/;
/** A custom element that calls itself a button. Its listener, like any that a script adds, cannot be seen. */
const BUTTON_TAG = /-(button|btn)$/;
/** These roles are shown with the tag, since they tell the reader that the element has a value to set. */
const SHOWN_ROLE = /^(slider|spinbutton|combobox)$/;
const NOT_TYPED = /^(button|submit|reset|image|checkbox|radio|hidden)$/;
/** A web component of more nodes than this is a part of the page, not a control. */
const MAX_COMPONENT_NODES = 60;
/** An element with more descendants is not taken for a button unless its markup or its cursor says so. */
const MAX_BUTTON_NODES = 12;
/** A control fills its web component when it covers at least this share of the component's area. */
const MIN_FILLING_SHARE = 0.5;

/** For a page that was saved without live state, so that only its markup can show what is hidden. */
function isHiddenByMarkup({ tag, attrs, parent }: SourceNode): boolean {
  const isClosed = (tag === "dialog" && !("open" in attrs)) ||
    (parent?.tag === "details" && !("open" in parent.attrs) && tag !== "summary");
  return NEVER_SHOWN.test(tag) || "hidden" in attrs || attrs.type === "hidden" || isClosed ||
    /display:\s*none|visibility:\s*hidden/.test(attrs.style ?? "");
}

function isDisabledByMarkup(node: SourceNode): boolean {
  return selfOrAncestor(node, (each) => "disabled" in each.attrs && (each === node || each.tag === "fieldset")) !==
    undefined;
}

function regionOf({ tag, attrs, live }: SourceNode): Region | undefined {
  if (live ? live.modal : attrs["aria-modal"] === "true") return "modal";
  if (tag === "iframe" || tag === "frame" || (live?.shadow && !live.entered)) return "frame";
  return /^(ul|ol|tbody)$/.test(tag) || /^(list|listbox|grid)$/.test(attrs.role ?? "") ? "list" : undefined;
}

function readFields(node: SourceNode, type: string, editable: boolean, secret: boolean): Field[] {
  const { tag, attrs, live } = node;
  const named = (kind: Field["kind"], ...names: string[]) =>
    fieldsOf(...names.map((attr): [string, string, Field["kind"]] => [attr, attrs[attr], kind]));
  const labels = [
    ...textFields(node),
    ...named(
      "label",
      "aria-label",
      "placeholder",
      "alt",
      "title",
      ...live?.shadow ? ["label"] : [],
      .../^(button|submit|reset)$/.test(type) ? ["value"] : [],
    ),
  ];
  const written = tag === "textarea" ? wholeText(node) : attrs.value;
  const content = editable ? live?.value ?? written : live?.picker && live.value;
  return [
    ...labels,
    ...editable ? [] : named("value", "aria-valuenow", "aria-valuetext"),
    ...fieldsOf(["value", masked(content, secret), "value"]),
    ...named("value", "aria-expanded"),
    ...named("id", ...TEST_IDS, "id"),
    ...CONTROL_TAG.test(tag) || /^(form|i?frame)$/.test(tag) || live?.shadow ? named("id", "name") : [],
    // `value` tells the options of a group apart, and `href` identifies a link that shows only an icon.
    .../^(checkbox|radio)$/.test(type) ? named("id", "value") : [],
    ...tag === "a" && labels.length === 0 && node.children.length <= 1 && /^[^#?]+$/.test(attrs.href ?? "")
      ? named("id", "href")
      : [],
  ];
}

const typeOf = ({ tag, attrs }: SourceNode): string => tag === "input" ? (attrs.type ?? "text").toLowerCase() : "";

function isEditable(node: SourceNode): boolean {
  const { tag, attrs } = node;
  return (tag === "input" && !NOT_TYPED.test(typeOf(node))) || tag === "textarea" || tag === "select" ||
    attrs.contenteditable === "" || attrs.contenteditable === "true";
}

function readChecked(node: SourceNode): string | undefined {
  const { attrs, live } = node;
  return live?.checked ??
    (/^(checkbox|radio)$/.test(typeOf(node)) ? String("checked" in attrs) : attrs["aria-checked"]);
}

function isControl(node: SourceNode): boolean {
  const { tag, attrs, live } = node;
  return isEditable(node) || CONTROL_TAG.test(tag) || (tag === "a" && "href" in attrs) || "onclick" in attrs ||
    CONTROL_ROLE.test(attrs.role ?? "") || Boolean(live?.pointer ?? live?.handler ?? live?.standsfor ?? live?.picker) ||
    readChecked(node) !== undefined || isUnmarkedButton(node);
}

/** True for an icon link with no `href`, a custom button or a stop of the Tab key, unless it only wraps another control. */
function isUnmarkedButton(node: SourceNode): boolean {
  const { tag, attrs, live } = node;
  const isTabStop = attrs.tabindex === "0" && !attrs.role && !live?.scrollable;
  const isIconLink = tag === "a" && "class" in attrs && !("name" in attrs || "id" in attrs) &&
    wholeText(node, 1) === "";
  return (BUTTON_TAG.test(tag) || isIconLink || isTabStop) && node.lastNode - node.node <= MAX_BUTTON_NODES &&
    findOwnControls(node).length === 0;
}

const boxOf = ({ live }: SourceNode): Rect | undefined => live?.box ? rectOf(...live.box.split(",")) : undefined;

/** Finds a web component's outermost visible controls, leaving out those that the page put into its slots. */
function findOwnControls({ children }: SourceNode): SourceNode[] {
  return children.flatMap((child) =>
    child.live?.slot ? [] : !child.live?.hidden && isControl(child) ? [child] : findOwnControls(child)
  );
}

/**
 * Finds the one control that a web component wraps: a control that fills the component, or the only field or control of
 * a component that has a name.
 */
function findComponentControl(host: SourceNode): SourceNode | undefined {
  if (!host.live?.entered || !host.live.shadow || host.lastNode - host.node > MAX_COMPONENT_NODES) return undefined;
  const controls = findOwnControls(host);
  const fields = controls.filter((each) =>
    isEditable(each) || readChecked(each) !== undefined || each.attrs.role === "slider"
  );
  if (fields.length === 1 && ("name" in host.attrs || "label" in host.attrs)) return fields[0];
  if (controls.length !== 1) return undefined;
  const inner = boxOf(controls[0]);
  const outer = boxOf(host);
  const isFilled = inner && outer && areaOf(inner) >= areaOf(outer) * MIN_FILLING_SHARE;
  return isFilled || "name" in host.attrs ? controls[0] : undefined;
}

/**
 * A component and the control that it wraps are one control. The host takes the tap where it can: ChromeDriver refuses
 * to click inside a shadow root over the host's own text, and a locator reaches the host without entering the shadow
 * root.
 */
function join(outer: UiElement, inner: UiElement): TouchTaker {
  // The handle of a switch often has a pointer cursor of its own.
  if (outer.live?.standsfor && inner.live?.pointer && inner.fields.length === 0 && !CONTROL_TAG.test(inner.tag)) {
    return "outer";
  }
  if (findComponentControl(outer) !== inner) return undefined;
  if (outer.live?.picker) return "outer";
  return !inner.editable && inner.attrs.role !== "slider" && inner.rect && outer.rect &&
      holds(inner.rect, centreOf(outer.rect))
    ? "outer"
    : "inner";
}

function readRole(node: SourceNode): string {
  const { tag, attrs: { role = "" } } = node;
  const type = typeOf(node);
  if (/^[a-z-]+$/.test(type) && type !== "text") return `input[${type}]`;
  return SHOWN_ROLE.test(role) && customControlKind(node) && tag !== "input" ? `${tag}[${role}]` : tag;
}

function describe(node: SourceNode): Facts {
  const { tag, attrs, live } = node;
  const type = typeOf(node);
  const editable = isEditable(node);
  const checkedText = readChecked(node);
  const secret = type === "password" || Boolean(live?.secret) ||
    (tag === "input" && /-password\b/.test(attrs.autocomplete ?? ""));
  const actionable = isControl(node) || findComponentControl(node) !== undefined;
  return {
    role: readRole(node),
    fields: readFields(node, type, editable, secret),
    rect: boxOf(node),
    flaggedHidden: live ? Boolean(live.hidden ?? live.clipped) : selfOrAncestor(node, isHiddenByMarkup) !== undefined,
    isBehindPage: live?.buried ? true : undefined,
    actionable,
    editable,
    enabled: !(live ? live.disabled : CONTROL_TAG.test(tag) && isDisabledByMarkup(node)) &&
      attrs["aria-disabled"] !== "true",
    checked: checkedText === undefined ? undefined : checkedText === "true",
    selected: isSelected(node, actionable && !editable && checkedText === undefined),
    focused: Boolean(live?.focused),
    scrollable: Boolean(live?.scrollable),
    contentUnknown: live?.value === undefined,
    secretAttr: secret ? "value" : undefined,
    region: regionOf(node),
  };
}

/** A drawing program gives ids to the shapes inside an `svg`. */
const isInDrawing = (node: SourceNode): boolean => selfOrAncestor(node, ({ tag }) => tag === "svg") !== undefined;

function viewport({ live }: SourceNode): Rect | undefined {
  return live?.viewport ? rectOf("0", "0", ...live.viewport.split(",")) : undefined;
}

export const WEB_ELEMENTS: ElementRules = {
  legend: () => "text is the element's content; the others are attributes",
  describe,
  controls: { join, standInOf: ({ live }) => live?.standin ? Number(live.standin) : undefined },
  isScaffolding: ({ live, parent }) => Boolean(live?.internal) || (parent !== undefined && isInDrawing(parent)),
  pickerOf: (element) => element.tag === "option" ? selfOrAncestor(element, ({ tag }) => tag === "select") : undefined,
  viewport,
  listsOffscreen: true,
  display: (attr, value) => [attr.startsWith("#") ? "text" : attr, value],
  remarkAttr: "aria-expanded",
};
