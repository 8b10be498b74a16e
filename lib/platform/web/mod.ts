import { selfOrAncestor, type SourceNode } from "../../core/element.ts";
import { LocatorProblem } from "../../core/errors.ts";
import { asText } from "../../core/json.ts";
import {
  centreOfElement,
  DOWN,
  pointer,
  pointerDoubleTap,
  pointerGestures,
  pointerLongTap,
  scrollDelta,
  UP,
} from "../gestures.ts";
import { STANDARD_XPATH } from "../locator_rules.ts";
import { consoleLogs } from "../logs.ts";
import { keyNamed } from "../keys.ts";
import type { Platform } from "../platform.ts";
import {
  ALERT_REQUESTS,
  click,
  type DriverRequest,
  execute,
  noPhoneControls,
  post,
  pressByActions,
  referenceTo,
  sendEnter,
  WEBDRIVER_KEYS,
} from "../requests.ts";
import { CUSTOM_CONTROLS } from "./custom_controls.ts";
import { WEB_ELEMENTS } from "./elements.ts";
import { FRAME_AT_SCRIPT, FRAME_PATH_SCRIPT, PICK_SCRIPT, SCROLL_ELEMENT_SCRIPT, SCROLL_SCRIPT } from "./scripts.ts";
import { SNAPSHOT_SCRIPT } from "./snapshot.ts";
import { TEXT_TESTS } from "./text.ts";

/** Link text is compared as rendered, which only the browser knows. */
function linkText(node: SourceNode): string | undefined {
  if (node.tag !== "a") return undefined;
  if (!node.live) throw new LocatorProblem("unchecked", "link text depends on styles, which this source does not show");
  return node.live.text;
}

/**
 * These controls are set by script. Keys fill a date in an order that depends on the locale, and do not set a range or
 * colour.
 */
const SET_BY_SCRIPT = /^(select|input\[(date|time|datetime-local|month|week|range|color)\])$/;
const WHOLE_IN_PERCENT = { x: 0, y: 0, width: 100, height: 100 };

/**
 * ChromeDriver reports "click intercepted" when a shadow host's slotted text or a switch's handle lies over the
 * element, although a real click there would operate it. A pointer action is then sent instead.
 */
function clickThroughOwnPart(id: string): DriverRequest {
  const request = pointer("mouse", centreOfElement(id), DOWN, UP);
  return { ...click(id), fallback: { after: /click intercepted/, request } };
}

export const web: Platform = {
  id: "web",
  name: "Web",
  family: "web",
  automationNames: ["chromium", "gecko", "safari"],
  suits: (_, { browserName }) => Boolean(browserName),
  wrote: ({ tag }) => tag.toLowerCase() === "html",
  // Each desktop session starts its own browser.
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
    // An element has the same text as its wrappers, and a name, value or href does not identify an element without its
    // tag.
    needsTag: /^(#.*|name|value|href)$/,
    isForeign: (node) => selfOrAncestor(node, ({ tag }) => tag === "svg" || tag === "math") !== undefined,
    testIdAdvice: 'data-testid="NAME"',
  },
  requests: {
    fullSource: execute(SNAPSHOT_SCRIPT, true),
    frames: {
      path: execute(FRAME_PATH_SCRIPT),
      at: (place) => execute(FRAME_AT_SCRIPT, place),
    },
    // A read-only field usually opens the page's own picker. It goes to the script too, which refuses it with a clear
    // reason.
    pick: ({ role, attrs, secretAttr }, id, text) =>
      SET_BY_SCRIPT.test(role) || (/^input/.test(role) && "readonly" in attrs && !secretAttr)
        ? execute(PICK_SCRIPT, referenceTo(id), text)
        : undefined,
    customControls: CUSTOM_CONTROLS,
    contentRoute: ({ tag }) => /^(input|textarea|select)$/.test(tag) ? "property/value" : undefined,
    back: post("back"),
    click({ live }, id) {
      if (live?.tapx) return CUSTOM_CONTROLS.clickAt(id, { x: Number(live.tapx), y: 0 });
      return live?.underhost || live?.underhandle ? clickThroughOwnPart(id) : undefined;
    },
    // ChromeDriver counts a point from the top page, whichever frame the session is in.
    doubleTap: ({ id }) => pointerDoubleTap("mouse", centreOfElement(id)),
    longTap: ({ id }) => pointerLongTap("mouse", centreOfElement(id)),
    scroll: (direction, area, id) =>
      id === undefined
        ? execute(SCROLL_SCRIPT, area, scrollDelta(direction, area))
        : execute(SCROLL_ELEMENT_SCRIPT, referenceTo(id), scrollDelta(direction, WHOLE_IN_PERCENT)),
    gestures: pointerGestures("mouse"),
    logs: consoleLogs("browser"),
    submit: sendEnter,
    eraseKeys: (count) => WEBDRIVER_KEYS.end + WEBDRIVER_KEYS.backspace.repeat(count),
    neverCleared: /^input\[file\]$/,
    device: {
      ...ALERT_REQUESTS,
      ...noPhoneControls("native_context"),
      press_key: (key) => pressByActions(keyNamed(WEBDRIVER_KEYS, key)),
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
    mayHaveOpenedWindow: ({ live }) => !live || Boolean(live.clickspent),
  },
  hints: {},
};

/** A web view on iOS. The XCUITest driver finds elements with its own scripts, and taps through the native screen. */
export const iosWebView: Platform = {
  ...web,
  id: "xcuitest-web",
  automationNames: [],
  suits: undefined,
  wrote: () => false,
  locators: {
    ...web.locators,
    // Strategies of the kind "test" are never suggested. CSS can express the same, and works in every browser.
    strategies: {
      ...web.locators.strategies,
      "id": { kind: "test", matches: ({ attrs }, value) => attrs.id === value },
      "name": { kind: "test", matches: ({ attrs }, value) => attrs.name === value },
      "class name": { kind: "test", matches: ({ attrs }, value) => attrs.class?.split(/\s+/).includes(value) ?? false },
    },
  },
  requests: {
    ...web.requests,
    // The driver has no endpoint to enter a shadow root or return to a parent frame, and it treats tabs as contexts.
    fullSource: execute(SNAPSHOT_SCRIPT, false),
    frames: undefined,
    // The driver would read a point as screen coordinates and not page coordinates, so these gestures name the element.
    doubleTap: ({ id }) => pointerDoubleTap("touch", centreOfElement(id)),
    longTap: ({ id }) => pointerLongTap("touch", centreOfElement(id)),
    gestures: { touch: "native_context", swipe: "native_context", drag: "native_context", pinch: "native_context" },
    logs: consoleLogs("safariConsole"),
  },
  hints: { deadTap: "new_tab", miss: "frames_unsearched" },
};
