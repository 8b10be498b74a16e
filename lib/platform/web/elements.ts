import { type Facts, type Field, type Region, selfOrAncestor, type SourceNode } from "../../core/element.ts";
import type { Rect } from "../../core/geometry.ts";
import { fieldsOf, masked, rectOf } from "../attributes.ts";
import type { ElementRules } from "../element_rules.ts";
import { NEVER_SHOWN, TEST_IDS, textFields, wholeText } from "./text.ts";

const CONTROL_TAG = /^(button|input|select|textarea|summary|option)$/;
const CONTROL_ROLE = /^(button|link|checkbox|radio|switch|tab|menuitem\w*|option|combobox|textbox|slider)$/;
const NOT_TYPED = /^(button|submit|reset|image|checkbox|radio|hidden)$/;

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
  if (tag === "iframe" || live?.shadow) return "frame";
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
      .../^(button|submit|reset)$/.test(type) ? ["value"] : [],
    ),
  ];
  const content = editable ? live?.value ?? (tag === "textarea" ? wholeText(node) : attrs.value) : undefined;
  return [
    ...labels,
    ...named("value", "aria-expanded"),
    ...fieldsOf(["value", masked(content, secret), "value"]),
    ...named("id", ...TEST_IDS, "id"),
    ...CONTROL_TAG.test(tag) || tag === "form" ? named("id", "name") : [],
    // These tell apart the options of a group, and links that show only an icon.
    .../^(checkbox|radio)$/.test(type) ? named("id", "value") : [],
    ...tag === "a" && labels.length === 0 && node.children.length <= 1 && /^[^#?]+$/.test(attrs.href ?? "")
      ? named("id", "href")
      : [],
  ];
}

function describe(node: SourceNode): Facts {
  const { tag, attrs, live } = node;
  const type = tag === "input" ? (attrs.type ?? "text").toLowerCase() : "";
  const secret = type === "password" || (tag === "input" && /-password\b/.test(attrs.autocomplete ?? ""));
  const editable = (tag === "input" && !NOT_TYPED.test(type)) || tag === "textarea" || tag === "select" ||
    attrs.contenteditable === "" || attrs.contenteditable === "true";
  const ticked = live?.checked ??
    (/^(checkbox|radio)$/.test(type) ? String("checked" in attrs) : attrs["aria-checked"]);
  return {
    role: /^[a-z-]+$/.test(type) && type !== "text" ? `input[${type}]` : tag,
    fields: fieldsIn(node, type, editable, secret),
    rect: live?.box ? rectOf(...live.box.split(",")) : undefined,
    flaggedHidden: live ? Boolean(live.hidden ?? live.clipped) : selfOrAncestor(node, isHiddenByMarkup) !== undefined,
    actionable: editable || CONTROL_TAG.test(tag) || (tag === "a" && "href" in attrs) || "onclick" in attrs ||
      CONTROL_ROLE.test(attrs.role ?? "") || Boolean(live?.pointer) || ticked !== undefined,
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
  viewport,
  listsOffscreen: true,
  display: (attr, value) => [attr.startsWith("#") ? "text" : attr, value],
  remarkAttr: "aria-expanded",
};
