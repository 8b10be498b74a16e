// How the XCUITest and Mac2 drivers resolve locators.
import { asText } from "../../core/json.ts";
import type { Locator } from "../../core/locator.ts";
import {
  isSpelled,
  type LocatorRules,
  type PredicateDialect,
  STANDARD_XPATH,
  type Strategy,
  STRING_FUNCTIONS,
} from "../locator_rules.ts";
import { isSymbolName } from "./symbols.ts";
import { PREFIX, XCUI_TYPES } from "./types.ts";

/**
 * The `class name` strategy. The driver treats an unknown type as Other. `nameOf` gives the type without its prefix.
 */
function byType(nameOf: (value: string) => string): Strategy {
  return {
    kind: "equals",
    expand: (value) => [PREFIX + (XCUI_TYPES.has(nameOf(value)) ? nameOf(value) : "Other")],
    standIn: (value) => XCUI_TYPES.has(nameOf(value)) ? undefined : `${PREFIX}Other`,
  };
}

/** Converts a UIAutomation name, which the XCUITest driver still accepts: `UIATableView` gives `Table`. */
function convertLegacyType(value: string): string {
  const name = value.replace(/^UIA/, "");
  if (name.startsWith(PREFIX)) return name.replace(PREFIX, "");
  return /^(Scroll|Collection|Text|Web)View$/.test(name) ? name : name.replace(/View$/, "");
}

const SCROLLABLES = ["ScrollView", "Table", "CollectionView", "WebView"].map((name) => `//${PREFIX}${name}`);

/** Rewrites an XPath as the driver does before running it. The driver also rewrites text inside quotes. */
function rewriteXPath(query: string): Locator {
  const value = /\/\/\*\[@scrollable\s*=\s*(["'])true\1\]/.test(query)
    ? SCROLLABLES.join(" | ")
    : query.replace(/(?<=^|\/)UIA[^[/]+/g, (step) => PREFIX + convertLegacyType(step)).replaceAll(`${PREFIX}Any`, "*");
  return { using: "xpath", value };
}

const BY_NAME: Strategy = { kind: "equals", attr: "name" };
/** XCTest's query by identifier also matches an element's title, label, value and placeholder. */
const BY_IDENTIFIER: Strategy = {
  kind: "equals",
  attr: "identifier",
  alsoAttrs: ["title", "label", "value", "placeholderValue"],
};

const GEOMETRY = ["x", "y", "width", "height"];

const IOS_PREDICATE: PredicateDialect = {
  prefixes: /^wd([A-Z])/,
  geometry: GEOMETRY,
  types: {
    name: "string",
    label: "string",
    value: "string",
    type: "string",
    placeholderValue: "string",
    traits: "string",
    enabled: "boolean",
    visible: "boolean",
    accessible: "boolean",
    selected: "boolean",
    focused: "boolean",
    hittable: "boolean",
    index: "number",
  },
  deviceOnly: /^(?:rect|frame|uID|uid|accessibilityContainer|nativeFrame|minValue|maxValue|customActions)$/,
  fixes: {
    identifier: "name",
    id: "name",
    accessibilityIdentifier: "name",
    accessibilityLabel: "label",
    text: "label",
    title: "label",
    elementType: "type",
    class: "type",
    className: "type",
    placeholder: "placeholderValue",
    displayed: "visible",
    isVisible: "visible",
    isEnabled: "enabled",
    isSelected: "selected",
    ...Object.fromEntries(GEOMETRY.map((name) => [name, `rect.${name}`])),
  },
};

const MAC_PREDICATE: PredicateDialect = {
  prefixes: /^is([A-Z])/,
  geometry: [],
  types: {
    identifier: "string",
    label: "string",
    title: "string",
    value: "string",
    placeholderValue: "string",
    elementType: "number",
    enabled: "boolean",
    selected: "boolean",
  },
  // Mac2 passes the predicate to XCTest, which may have more keys than these, so only the device can judge the others.
  deviceOnly: /^(?!(?:name|type|visible)$)/,
  fixes: { name: "identifier", type: "elementType, which is a number" },
};

export const IOS_LOCATORS: LocatorRules = {
  strategies: {
    "accessibility id": BY_NAME,
    "id": BY_NAME,
    "name": BY_NAME,
    "class name": byType(convertLegacyType),
    "xpath": { kind: "xpath", sameAs: rewriteXPath },
    "-ios predicate string": { kind: "predicate" },
    "-ios class chain": { kind: "class chain" },
    "css selector": { kind: "device" },
  },
  xpath: {
    ...STANDARD_XPATH,
    name: "iOS",
    root: "element",
    context: "element",
    extensions: STRING_FUNCTIONS,
    deviceOnly: ["replace", "tokenize", "string-join"],
    topNeedsPath: true,
    rewrites: [/\/\*\[@firstVisible\s*=\s*(["'])true\1\]/],
    hasAttribute: (name, query) => name !== "bundleId" && name !== "processId" && isSpelled(name, query),
  },
  predicate: IOS_PREDICATE,
  deviceAttrs: [
    ..."type enabled visible accessible index traits hittable focused nativeFrame minValue maxValue customActions"
      .split(" "),
    ...GEOMETRY,
  ],
  excludedAttrs: ({ settings }) => asText(settings.pageSourceExcludedAttributes).split(",").map((name) => name.trim()),
  native: "class chain",
  xpathHazard: /XCUIElementTypeAny|\/UIA|\*\[@(scrollable|firstVisible)\s*=/,
  qualifiers: () => ["visible", "accessible"],
  idSign: (id, element) => isSymbolName(id, element) ? "symbol" : undefined,
  testIdAdvice: '.accessibilityIdentifier("NAME") (SwiftUI), view.accessibilityIdentifier = "NAME" (UIKit), ' +
    'testID="NAME" (React Native) or Semantics(identifier: "NAME") (Flutter)',
};

export const MAC_LOCATORS: LocatorRules = {
  strategies: {
    "accessibility id": BY_IDENTIFIER,
    "id": BY_IDENTIFIER,
    "name": BY_IDENTIFIER,
    "class name": byType((value) => value.replace(PREFIX, "")),
    "xpath": { kind: "xpath" },
    "-ios predicate string": { kind: "predicate" },
    "-ios class chain": { kind: "class chain" },
  },
  xpath: {
    ...STANDARD_XPATH,
    name: "Mac2",
    root: "below",
    context: "element",
    version2: true,
    countsCodePoints: false,
    topNeedsPath: true,
  },
  predicate: MAC_PREDICATE,
  native: "class chain",
  qualifiers: () => [],
  testIdAdvice: '.accessibilityIdentifier("NAME") (SwiftUI) or view.setAccessibilityIdentifier("NAME") (AppKit)',
};
