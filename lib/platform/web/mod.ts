import { selfOrAncestor, type SourceNode } from "../../core/element.ts";
import { LocatorProblem } from "../../core/errors.ts";
import { asText } from "../../core/json.ts";
import { STANDARD_XPATH } from "../locator_rules.ts";
import type { Platform } from "../platform.ts";
import {
  ALERT_REQUESTS,
  ENTER,
  execute,
  keyNamed,
  pointerDoubleTap,
  pointerLongTap,
  post,
  scrollDelta,
  sendEnter,
} from "../requests.ts";
import { WEB_ELEMENTS } from "./elements.ts";
import { SCROLL_SCRIPT, SNAPSHOT_SCRIPT } from "./scripts.ts";
import { TEXT_TESTS } from "./text.ts";

/** Link text is compared as rendered, which only the browser knows. */
function linkText(node: SourceNode): string | undefined {
  if (node.tag !== "a") return undefined;
  if (!node.live) throw new LocatorProblem("unchecked", "link text depends on styles, which this source does not show");
  return node.live.text;
}

const KEYS = {
  enter: ENTER,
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

export const web: Platform = {
  id: "web",
  name: "Web",
  automationNames: ["chromium", "gecko", "safari"],
  suits: (_, { browserName }) => Boolean(browserName),
  wrote: ({ tag }) => tag.toLowerCase() === "html",
  // A desktop browser starts afresh.
  needsNoDevice: ({ platformName }) => !/^(android|i(pad)?os)$/i.test(asText(platformName)),
  ...WEB_ELEMENTS,
  locators: {
    strategies: {
      "css selector": { kind: "css" },
      "xpath": { kind: "xpath" },
      "link text": { kind: "test", matches: (node, value) => linkText(node) === value },
      "partial link text": { kind: "test", matches: (node, value) => linkText(node)?.includes(value) ?? false },
      "tag name": { kind: "equals", expand: (value) => [value.toLowerCase()] },
    },
    xpath: { ...STANDARD_XPATH, name: "a browser", html: true, exponents: false, countsCodePoints: false },
    native: "css",
    qualifiers: () => ["type", "role", "href"],
    computed: TEXT_TESTS,
    // An element shares its text with its wrappers, and a name, value or address is no identifier by itself.
    needsTag: /^(#.*|name|value|href)$/,
    isForeign: (node) => selfOrAncestor(node, ({ tag }) => tag === "svg" || tag === "math") !== undefined,
    testIdAdvice: 'data-testid="NAME"',
  },
  requests: {
    fullSource: execute(SNAPSHOT_SCRIPT),
    contentRoute: ({ tag }) => /^(input|textarea|select)$/.test(tag) ? "property/value" : undefined,
    back: post("back"),
    doubleTap: ({ centre }) => pointerDoubleTap("mouse", centre),
    longTap: ({ centre }) => pointerLongTap("mouse", centre),
    scroll: (direction, area) => execute(SCROLL_SCRIPT, area, scrollDelta(direction, area)),
    submit: sendEnter,
    neverCleared: /^(select|input\[file\])$/,
    device: {
      ...ALERT_REQUESTS,
      press_key(key) {
        const value = keyNamed(KEYS, key);
        const actions = [{ type: "keyDown", value }, { type: "keyUp", value }];
        return post("actions", { actions: [{ type: "key", id: "mcp-keyboard", actions }] });
      },
      open_url: (url) => post("url", { url }),
      hide_keyboard: "native_context",
      activate_app: "native_context",
      terminate_app: "native_context",
      rotate: "native_context",
    },
  },
  quirks: {
    alerts: true,
    mayBeEmbedded: true,
    readingDismissesDialogs: true,
    relativeGeometry: true,
  },
  hints: { deadTap: "new_tab", miss: "frames_unsearched" },
};
