import { closest, type Facts, type Field, type Region, type SourceNode } from "../../core/element.ts";
import { LocatorProblem } from "../../core/errors.ts";
import type { Rect } from "../../core/geometry.ts";
import * as common from "../common.ts";
import type { Platform } from "../platform.ts";
import { SCROLL_SCRIPT, SNAPSHOT_SCRIPT } from "./scripts.ts";
import { NEVER_SHOWN, TEST_IDS, TEXT_TESTS, textFields, wholeText } from "./text.ts";

const { execute, post } = common;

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
  return closest(node, (each) => "disabled" in each.attrs && (each === node || each.tag === "fieldset")) !== undefined;
}

function regionOf({ tag, attrs, live }: SourceNode): Region | undefined {
  if (live ? live.modal : attrs["aria-modal"] === "true") return "modal";
  if (tag === "iframe" || live?.shadow) return "frame";
  return /^(ul|ol|tbody)$/.test(tag) || /^(list|listbox|grid)$/.test(attrs.role ?? "") ? "list" : undefined;
}

function fieldsOf(node: SourceNode, type: string, editable: boolean, secret: boolean): Field[] {
  const { tag, attrs, live } = node;
  const named = (kind: Field["kind"], ...names: string[]) =>
    common.fieldsOf(...names.map((attr): [string, string, Field["kind"]] => [attr, attrs[attr], kind]));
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
    ...common.fieldsOf(["value", common.masked(content, secret), "value"]),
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
    fields: fieldsOf(node, type, editable, secret),
    rect: live?.box ? common.rectOf(...live.box.split(",")) : undefined,
    flaggedHidden: live ? Boolean(live.hidden ?? live.clipped) : closest(node, isHiddenByMarkup) !== undefined,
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
    secretAttr: secret ? "value" : undefined,
    region: regionOf(node),
  };
}

/** Link text is compared as rendered, which only the browser knows. */
function linkText(node: SourceNode): string | undefined {
  if (node.tag !== "a") return undefined;
  if (!node.live) throw new LocatorProblem("unchecked", "link text depends on styles, which this source does not show");
  return node.live.text;
}

function viewport({ live }: SourceNode): Rect | undefined {
  return live?.viewport ? common.rectOf("0", "0", ...live.viewport.split(",")) : undefined;
}

const KEYS = {
  enter: common.ENTER,
  tab: "\ue004",
  escape: "\ue00c",
  backspace: "\ue003",
  delete: "\ue017",
  space: "\ue00d",
  page_up: "\ue00e",
  page_down: "\ue00f",
  end: "\ue010",
  home: "\ue011",
  left: "\ue012",
  up: "\ue013",
  right: "\ue014",
  down: "\ue015",
};
const NATIVE_ONLY = "on a phone, call switch_context with NATIVE_APP first; a desktop browser has no such control";

export const web: Platform = {
  name: "Web",
  legend: () => "text is the element's content; the others are attributes",
  describe,
  viewport,
  listsOffscreen: true,
  display: (attr, value) => [attr.startsWith("#") ? "text" : attr, value],
  snapshot: execute(SNAPSHOT_SCRIPT),
  locators: {
    strategies: {
      "css selector": { kind: "css" },
      "xpath": { kind: "xpath" },
      "link text": { kind: "test", matches: (node, value) => linkText(node) === value },
      "partial link text": { kind: "test", matches: (node, value) => linkText(node)?.includes(value) ?? false },
      "tag name": { kind: "equals", expand: (value) => [value.toLowerCase()] },
    },
    xpath: { root: "source", context: "document", engine: "browser" },
    native: "css",
    qualifiers: ["type", "role", "href"],
    computed: TEXT_TESTS,
    isForeign: (node) => closest(node, ({ tag }) => tag === "svg" || tag === "math") !== undefined,
    testIdAdvice: 'data-testid="NAME"',
  },
  commands: {
    back: post("back"),
    doubleTap: ({ centre }) => common.pointerDoubleTap("mouse", centre),
    longTap: ({ centre }) => common.pointerLongTap("mouse", centre),
    scroll: (direction, area) => execute(SCROLL_SCRIPT, area, common.scrollDelta(direction, area)),
    submit: common.sendEnter,
    neverCleared: /^(select|input\[file\])$/,
    device: {
      ...common.ALERT_COMMANDS,
      press_key(key) {
        const value = common.keyNamed(KEYS, key);
        const actions = [{ type: "keyDown", value }, { type: "keyUp", value }];
        return post("actions", { actions: [{ type: "key", id: "mcp-keyboard", actions }] });
      },
      open_url: (url) => post("url", { url }),
      hide_keyboard: NATIVE_ONLY,
      activate_app: NATIVE_ONLY,
      terminate_app: NATIVE_ONLY,
      rotate: NATIVE_ONLY,
    },
  },
  quirks: {
    alerts: true,
    readingDismissesDialogs: true,
    relativeGeometry: true,
    deadTapHint: "If it opened a new tab, the session is still on this one.",
    missHint: "Frames and shadow roots are not searched.",
  },
};
