// The Espresso driver reads the app's views or, with the setting `driver`, its Compose nodes. The two page sources
// differ, so each has its own platform object.
import type { Facts, SourceNode } from "../../core/element.ts";
import { localId } from "../../core/naming.ts";
import { fieldsOf } from "../attributes.ts";
import { type DriverSetup, isSpelled, STANDARD_XPATH, type Strategy } from "../locator_rules.ts";
import type { Platform } from "../platform.ts";
import { ELEMENTS } from "./elements.ts";
import { LOCATORS } from "./locators.ts";
import { android } from "./mod.ts";
import { ESPRESSO_REQUESTS } from "./requests.ts";

/** The page source has this prefix in place of the app's package. A find with this prefix matches nothing. */
const APP_PREFIX = "app:id/";
/** A view's tag can be any object, and the source prints it. Only a tag that is a string can be used in a find. */
const STRING_TAG = /^[A-Za-z_][\w /-]*$/;
const COMPOSE_NODE = "ComposeNode";
const COMPOSE_TOGGLE = /^(Checkbox|Switch)$/;

/** Describes the node by UiAutomator2's rules. `attrs` are its attributes as that driver would have written them. */
function describeAs(node: SourceNode, attrs: Record<string, string>, testTag?: string): Facts {
  const facts = ELEMENTS.describe({ ...node, attrs });
  return { ...facts, fields: [...facts.fields, ...fieldsOf(["view-tag", testTag, "id"])] };
}

/** In Espresso's source, `hint` is a flag that says whether `text` is the field's hint. */
function describeView(node: SourceNode): Facts {
  const { hint = "false", "view-tag": tag = "", ...attrs } = node.attrs;
  return describeAs(node, { ...attrs, "showing-hint": hint }, STRING_TAG.test(tag) ? tag : undefined);
}

/** A Compose node's `resource-id` is a number assigned at run time, so it is ignored. */
function describeComposeNode(node: SourceNode): Facts {
  const { "resource-id": _, ...attrs } = node.attrs;
  const implied = { editable: String(node.tag === "EditableText"), checkable: String(COMPOSE_TOGGLE.test(node.tag)) };
  return describeAs(node, { ...attrs, ...implied, "showing-hint": "false" }, attrs["view-tag"]);
}

/** Converts the id in a locator to the form that the source has: `name` gives `app:id/name`. */
function idInSource(value: string, { appPackage }: DriverSetup): string[] {
  if (value.startsWith(APP_PREFIX)) return [];
  const isTheApps = !value.includes(":id/") || value.startsWith(`${appPackage}:id/`);
  return [isTheApps ? APP_PREFIX + value.replace(/^.*:id\//, "") : value];
}

/** Converts an id in the source to the form that a find accepts: `app:id/name` gives `com.demo:id/name`. */
function idToSend(value: string, { appPackage }: DriverSetup): string {
  if (!value.startsWith(APP_PREFIX)) return value;
  return appPackage ? `${appPackage}:id/${localId(value)}` : localId(value);
}

const SHARED_STRATEGIES = {
  "accessibility id": { kind: "equals", attr: "content-desc" },
  "tag name": { kind: "equals", attr: "view-tag" },
  "xpath": { kind: "xpath" },
} satisfies Record<string, Strategy>;

export const espresso: Platform = {
  ...android,
  id: "espresso",
  name: "Android (Espresso)",
  family: "android",
  automationNames: ["espresso"],
  suits: undefined,
  wrote: ({ attrs }) => "package" in attrs && "class" in attrs,
  legend: (appPackage) =>
    `desc is content-desc; id=x is ${appPackage ?? "PACKAGE"}:id/x, which XPath sees as ${APP_PREFIX}x; ` +
    "texts and layouts show no type",
  describe: describeView,
  display: (attr, value) => ELEMENTS.display!(attr, value, "app"),
  // The source can include views on other pages of a pager or list.
  listsOffscreen: true,
  windowsOf: undefined,
  locators: {
    ...LOCATORS,
    strategies: {
      ...SHARED_STRATEGIES,
      "id": { kind: "equals", attr: "resource-id", expand: idInSource, spell: idToSend },
      // The driver also matches subclasses, and the source does not show a view's superclasses.
      "class name": { kind: "device" },
    },
    xpath: {
      ...STANDARD_XPATH,
      name: "Espresso",
      isIndented: true,
      exponents: false,
      countsCodePoints: false,
      hasAttribute: isSpelled,
    },
    native: undefined,
    xpathHazard: undefined,
  },
  requests: ESPRESSO_REQUESTS,
  quirks: { ...android.quirks, findReplacesHandles: false, idleSetting: undefined, treeSettings: ["driver"] },
  hints: { ...android.hints, miss: undefined },
};

export const espressoCompose: Platform = {
  ...espresso,
  id: "espresso-compose",
  name: "Android (Espresso, Compose)",
  family: "android",
  wrote: ({ tag }) => tag === COMPOSE_NODE,
  legend: () => "desc is content-desc; view-tag is the test tag; texts and layouts show no type",
  describe: describeComposeNode,
  plainRoles: /^(Text|ComposeNode)$/,
  locators: {
    ...espresso.locators,
    strategies: {
      ...SHARED_STRATEGIES,
      "link text": { kind: "test", matches: ({ attrs }, text) => attrs.text === text },
    },
    testIdAdvice: 'Modifier.testTag("NAME")',
  },
};
