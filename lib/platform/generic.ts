import type { Facts, Field, SourceNode } from "../core/element.ts";
import { fieldsOf, masked, rectOf, rectOfBounds } from "./attributes.ts";
import { pointerDoubleTap, pointerGestures, pointerLongTap, touchScroll } from "./gestures.ts";
import { STANDARD_XPATH } from "./locator_rules.ts";
import type { Platform } from "./platform.ts";
import { ALERT_REQUESTS, noPhoneControls, post, rotate, sendEnter } from "./requests.ts";

const KINDS: [Field["kind"], RegExp][] = [
  ["label", /^(text|label|title|name|caption|content-?desc|description|hint|placeholder)$/i],
  ["value", /^value$/i],
  ["id", /^(key|identifier|(resource|automation|accessibility|test|ui)?[-_]?id)$/i],
];
const EDITABLE = /input|edit|field|textbox|entry/i;
const CONTROL = /button|link|check|switch|radio|toggle|item|cell|tab$/i;

/** Guesses an element's facts from the attribute names and tags that drivers commonly use. */
function describe({ tag, attrs, children, content = [] }: SourceNode): Facts {
  const flags = new Map(Object.entries(attrs).map(([name, value]) => [name.toLowerCase(), value.toLowerCase()]));
  const flag = (...names: string[]) => names.map((name) => flags.get(name) ?? flags.get(`is${name}`)).find(Boolean);
  const secret = flag("password", "secure") === "true" || /password|secure/i.test(tag + (attrs.type ?? ""));
  const editable = secret || EDITABLE.test(tag);
  const secretAttr = secret ? Object.keys(attrs).find((name) => /^(value|text)$/i.test(name)) ?? "value" : undefined;
  const fields = KINDS.flatMap(([kind, pattern]) =>
    Object.keys(attrs).filter((attr) => pattern.test(attr)).flatMap((attr) => {
      const isContent = editable && /^text$/i.test(attr);
      return fieldsOf([
        attr,
        masked(attrs[attr], secret && /^(value|text)$/i.test(attr)),
        isContent ? "value" : kind,
      ]);
    })
  );
  const text = content.filter((part) => typeof part === "string").join(" ").trim();
  return {
    role: tag,
    fields: [...fieldsOf(["#content", masked(text, secret), "value"]), ...fields],
    rect: rectOfBounds(attrs.bounds) ??
      rectOf(attrs.x ?? attrs.left, attrs.y ?? attrs.top, attrs.width, attrs.height),
    flaggedHidden: flag("visible", "displayed") === "false",
    actionable: editable || flag("clickable") === "true" || CONTROL.test(tag) ||
      (children.length === 0 && fields.length === 0),
    editable,
    enabled: flag("enabled") !== "false",
    checked: flag("checked") ? flag("checked") === "true" : undefined,
    selected: flag("selected") === "true",
    focused: flag("focused") === "true",
    scrollable: flag("scrollable") === "true",
    secretAttr,
  };
}

/** The platform for an unknown driver. It sends only standard WebDriver requests, and evaluates only XPath locally. */
export const generic: Platform = {
  id: "unknown",
  name: "Unknown driver",
  automationNames: [],
  wrote: () => true,
  legend: () => "content is the element's text; the others are attributes",
  describe,
  viewport: ({ attrs }) => rectOf("0", "0", attrs.width, attrs.height),
  listsOffscreen: false,
  display: (attr, value) => [attr.replace("#", ""), value],
  locators: {
    strategies: {
      "xpath": { kind: "xpath" },
      "accessibility id": { kind: "device" },
      "id": { kind: "device" },
      "name": { kind: "device" },
      "class name": { kind: "device" },
      "tag name": { kind: "device" },
      "css selector": { kind: "device" },
    },
    xpath: STANDARD_XPATH,
    qualifiers: () => [],
    testIdAdvice: "an id attribute NAME that the driver puts in the page source",
  },
  requests: {
    back: post("back"),
    doubleTap: ({ centre }) => pointerDoubleTap("touch", centre),
    longTap: ({ centre }) => pointerLongTap("touch", centre),
    scroll: touchScroll,
    gestures: pointerGestures("touch"),
    logs: "use_the_test",
    submit: sendEnter,
    device: {
      ...ALERT_REQUESTS,
      ...noPhoneControls("use_the_test"),
      open_url: (url) => post("url", { url }),
      rotate,
      press_key: "use_the_test",
      hide_keyboard: "use_the_test",
      activate_app: "use_the_test",
      terminate_app: "use_the_test",
    },
  },
  quirks: {},
  hints: {},
};
