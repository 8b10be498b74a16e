import { closest, type Facts, type Region, type SourceNode } from "../core/element.ts";
import { LocatorProblem } from "../core/errors.ts";
import type { Rect } from "../core/geometry.ts";
import * as common from "./common.ts";
import type { Platform } from "./platform.ts";
import { SCROLL_SCRIPT, SNAPSHOT_SCRIPT } from "./web_snapshot.ts";

const { execute, post } = common;

const TEST_IDS = ["data-testid", "data-test-id", "data-test", "data-qa", "data-cy"];
const INLINE = /^(b|i|u|s|em|strong|span|small|sub|sup|mark|code|abbr|wbr|time|font)$/;
const NEVER_SHOWN = /^(head|script|style|template|noscript)$/;
const CONTROL_TAG = /^(button|input|select|textarea|summary|option)$/;
const CONTROL_ROLE = /^(button|link|checkbox|radio|switch|tab|menuitem\w*|option|combobox|textbox|slider)$/;
const NOT_TYPED = /^(button|submit|reset|image|checkbox|radio|hidden)$/;
const LONGEST_LOCATOR_TEXT = 200;

/** As XPath's `normalize-space` does it: a no-break space is not white space. */
function normalize(text: string): string {
  return text.replace(/[ \t\r\n]+/g, " ").replace(/^ | $/g, "");
}

/** The element's string value; the walk stops soon after `limit` characters. */
function wholeText(node: SourceNode, limit = Infinity): string {
  let text = "";
  const visit = ({ content = [] }: SourceNode): void => {
    for (const part of content) {
      if (text.length > limit + 2) return;
      if (typeof part === "string") text = (text + part).replace(/[ \t\r\n]+/g, " ");
      else visit(part);
    }
  };
  visit(node);
  return normalize(text);
}

function ownTexts({ content = [] }: SourceNode): string[] {
  return content.filter((part) => typeof part === "string").map(normalize).filter(Boolean);
}

function isPlainInline(node: SourceNode): boolean {
  const isNamed = ["id", "role", "onclick", "hidden", ...TEST_IDS].some((attr) => attr in node.attrs);
  return INLINE.test(node.tag) && !isNamed && !node.live?.hidden && !node.live?.pointer &&
    node.children.every(isPlainInline);
}

/** True when the element and its formatting read as one text, such as `<p>Hello <b>you</b></p>`. */
function readsAsOne(node: SourceNode): boolean {
  return (/^(a|button|label|h\d)$/.test(node.tag) || ownTexts(node).length > 0) && node.children.every(isPlainInline);
}

function textFields(node: SourceNode): Facts["fields"] {
  if (node.tag === "textarea" || closest(node, ({ tag }) => NEVER_SHOWN.test(tag))) return [];
  for (let inner = node; INLINE.test(inner.tag) && inner.parent; inner = inner.parent) {
    if (inner.parent.children.length < 50 && readsAsOne(inner.parent)) return [];
  }
  if (node.children.length < 50 && readsAsOne(node)) return common.fieldsOf(["#text", wholeText(node), "label"]);
  return ownTexts(node).map((value) => ({ attr: "#own-text", value, kind: "label" }));
}

/** For a page saved without live state, where only the markup can tell. */
function isHiddenByMarkup({ tag, attrs }: SourceNode): boolean {
  return NEVER_SHOWN.test(tag) || "hidden" in attrs || attrs.type === "hidden" ||
    /display:\s*none|visibility:\s*hidden/.test(attrs.style ?? "");
}

function regionOf({ tag, attrs, live }: SourceNode): Region | undefined {
  if (live?.modal || attrs["aria-modal"] === "true") return "modal";
  if (tag === "iframe" || live?.shadow) return "frame";
  return /^(ul|ol|tbody)$/.test(tag) || /^(list|listbox|grid)$/.test(attrs.role ?? "") ? "list" : undefined;
}

function describe(node: SourceNode): Facts {
  const { tag, attrs, live } = node;
  const type = tag === "input" ? (attrs.type ?? "text").toLowerCase() : "";
  const secret = type === "password";
  const isButton = /^(button|submit|reset)$/.test(type);
  const editable = (tag === "input" && !NOT_TYPED.test(type)) || tag === "textarea" || tag === "select" ||
    attrs.contenteditable === "" || attrs.contenteditable === "true";
  const ticked = /^(checkbox|radio)$/.test(type) ? live?.checked ?? String("checked" in attrs) : attrs["aria-checked"];
  const content = isButton ? attrs.value : editable ? live?.value ?? attrs.value : undefined;
  return {
    role: /^[a-z-]+$/.test(type) && type !== "text" ? `input[${type}]` : tag,
    fields: [
      ...textFields(node),
      ...common.fieldsOf(
        ...["aria-label", "placeholder", "alt", "title"].map((attr) =>
          [attr, attrs[attr], "label"] as [string, string, "label"]
        ),
        ["aria-expanded", attrs["aria-expanded"], "value"],
        ["value", common.masked(content, secret), isButton ? "label" : "value"],
        ...[...TEST_IDS, "id"].map((attr) => [attr, attrs[attr], "id"] as [string, string, "id"]),
        ["name", CONTROL_TAG.test(tag) || tag === "form" ? attrs.name : undefined, "id"],
      ),
    ],
    rect: live?.box ? common.rectOf(...live.box.split(",")) : undefined,
    flaggedHidden: live ? Boolean(live.hidden ?? live.clipped) : closest(node, isHiddenByMarkup) !== undefined,
    actionable: editable || CONTROL_TAG.test(tag) || (tag === "a" && "href" in attrs) || "onclick" in attrs ||
      CONTROL_ROLE.test(attrs.role ?? "") || Boolean(live?.pointer),
    editable,
    enabled: !(live ? live.disabled : "disabled" in attrs) && attrs["aria-disabled"] !== "true",
    checked: ticked === undefined ? undefined : ticked === "true",
    selected: Boolean(live?.selected) || attrs["aria-selected"] === "true" || attrs["aria-pressed"] === "true",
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
    computed: {
      "#text": {
        values: (node) => [wholeText(node, LONGEST_LOCATOR_TEXT)].filter((text) => text.length <= LONGEST_LOCATOR_TEXT),
        xpath: (literal) => `normalize-space()=${literal}`,
      },
      "#own-text": { values: ownTexts, xpath: (literal) => `text()[normalize-space()=${literal}]` },
    },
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
    missHint: "Frames and shadow roots are not searched.",
  },
};
