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
import { NEVER_SHOWN, TEST_IDS, textFields, wholeText } from "./text.ts";

const CONTROL_TAG = /^(button|input|select|textarea|summary|option)$/;
const CONTROL_ROLE = /^(button|link|checkbox|radio|switch|tab|menuitem\w*|option|combobox|textbox|slider)$/;
const NOT_TYPED = /^(button|submit|reset|image|checkbox|radio|hidden)$/;
/** A web component of more nodes than this is a part of the page, not a control. */
const COMPONENT_SIZE = 60;
const FILLING_SHARE = 0.5;

/** For a page saved without live state, where only the markup can tell. */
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

function fieldsIn(node: SourceNode, type: string, editable: boolean, secret: boolean): Field[] {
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
  const content = editable ? live?.value ?? (tag === "textarea" ? wholeText(node) : attrs.value) : undefined;
  return [
    ...labels,
    ...named("value", "aria-expanded"),
    ...fieldsOf(["value", masked(content, secret), "value"]),
    ...named("id", ...TEST_IDS, "id"),
    ...CONTROL_TAG.test(tag) || /^(form|i?frame)$/.test(tag) || live?.shadow ? named("id", "name") : [],
    // These tell apart the options of a group, and links that show only an icon.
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

function tickOf(node: SourceNode): string | undefined {
  const { attrs, live } = node;
  return live?.checked ??
    (/^(checkbox|radio)$/.test(typeOf(node)) ? String("checked" in attrs) : attrs["aria-checked"]);
}

function isControl(node: SourceNode): boolean {
  const { tag, attrs, live } = node;
  return isEditable(node) || CONTROL_TAG.test(tag) || (tag === "a" && "href" in attrs) || "onclick" in attrs ||
    CONTROL_ROLE.test(attrs.role ?? "") || Boolean(live?.pointer) || tickOf(node) !== undefined;
}

const boxOf = ({ live }: SourceNode): Rect | undefined => live?.box ? rectOf(...live.box.split(",")) : undefined;

/** The outermost ones that show, without what the page has put into the component's slots. */
function ownControls({ children }: SourceNode): SourceNode[] {
  return children.flatMap((child) =>
    child.live?.slot ? [] : !child.live?.hidden && isControl(child) ? [child] : ownControls(child)
  );
}

/** The control that a web component stands for: the one that fills it, or else the only one of a component with a name. */
function controlOfComponent(host: SourceNode): SourceNode | undefined {
  if (!host.live?.entered || !host.live.shadow || host.lastNode - host.node > COMPONENT_SIZE) return undefined;
  const controls = ownControls(host);
  const fields = controls.filter((each) => isEditable(each) || tickOf(each) !== undefined);
  if (fields.length === 1 && ("name" in host.attrs || "label" in host.attrs)) return fields[0];
  if (controls.length !== 1) return undefined;
  const [inner, outer] = [boxOf(controls[0]), boxOf(host)];
  const isFilled = inner && outer && areaOf(inner) >= areaOf(outer) * FILLING_SHARE;
  return isFilled || "name" in host.attrs ? controls[0] : undefined;
}

/** ChromeDriver refuses to click inside a shadow root where the host's own text is, and a host needs no steps to reach it. */
function join(outer: UiElement, inner: UiElement): TouchTaker {
  if (controlOfComponent(outer) !== inner) return undefined;
  return !inner.editable && inner.rect && outer.rect && holds(inner.rect, centreOf(outer.rect)) ? "outer" : "inner";
}

function describe(node: SourceNode): Facts {
  const { tag, attrs, live } = node;
  const [type, editable, ticked] = [typeOf(node), isEditable(node), tickOf(node)];
  const secret = type === "password" || Boolean(live?.secret) ||
    (tag === "input" && /-password\b/.test(attrs.autocomplete ?? ""));
  return {
    role: /^[a-z-]+$/.test(type) && type !== "text" ? `input[${type}]` : tag,
    fields: fieldsIn(node, type, editable, secret),
    rect: boxOf(node),
    flaggedHidden: live ? Boolean(live.hidden ?? live.clipped) : selfOrAncestor(node, isHiddenByMarkup) !== undefined,
    actionable: isControl(node) || controlOfComponent(node) !== undefined,
    editable,
    enabled: !(live ? live.disabled : CONTROL_TAG.test(tag) && isDisabledByMarkup(node)) &&
      attrs["aria-disabled"] !== "true",
    checked: ticked === undefined ? undefined : ticked === "true",
    selected: Boolean(live ? live.selected : "selected" in attrs) || attrs["aria-selected"] === "true" ||
      attrs["aria-pressed"] === "true",
    focused: Boolean(live?.focused),
    scrollable: Boolean(live?.scrollable),
    contentUnknown: live?.value === undefined,
    secretAttr: secret ? "value" : undefined,
    region: regionOf(node),
  };
}

function viewport({ live }: SourceNode): Rect | undefined {
  return live?.viewport ? rectOf("0", "0", ...live.viewport.split(",")) : undefined;
}

export const WEB_ELEMENTS: ElementRules = {
  legend: () => "text is the element's content; the others are attributes",
  describe,
  controls: { join },
  isScaffolding: ({ live }) => Boolean(live?.internal),
  pickerOf: (element) => element.tag === "option" ? selfOrAncestor(element, ({ tag }) => tag === "select") : undefined,
  viewport,
  listsOffscreen: true,
  display: (attr, value) => [attr.startsWith("#") ? "text" : attr, value],
  remarkAttr: "aria-expanded",
};
