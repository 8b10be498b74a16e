// How UiAutomator2 resolves locators.
import { selfOrAncestor, type SourceNode } from "../../core/element.ts";
import type { Locator } from "../../core/locator.ts";
import {
  type DriverSetup,
  isSpelled,
  type LocatorRules,
  STANDARD_XPATH,
  STRING_FUNCTIONS,
  type XPathDialect,
} from "../locator_rules.ts";
import { cssAsUiSelector } from "./css.ts";
import { FULL_ID, RANGE, TOAST } from "./elements.ts";

function completeId(value: string, { appPackage, settings }: DriverSetup): string[] {
  if (FULL_ID.test(value) || settings.disableIdLocatorAutocompletion === true) return [value];
  const completed = appPackage ? [`${appPackage}:id/${value}`] : [];
  return settings.mapTestTagToResourceId === true ? [value, ...completed] : completed;
}

/**
 * Only XPath searches the page source. Other strategies search the live nodes, which lack toasts and hidden branches.
 */
function isNotLive(element: SourceNode): boolean {
  return element.tag === TOAST || selfOrAncestor(element, ({ attrs }) => attrs.displayed === "false") !== undefined;
}

/** If an XPath contains one of these patterns, even inside quotes, the driver runs a query of its own instead. */
const FIRST_VISIBLE = /\/\*\[@firstVisible ?= ?(["'])true\1\]/;
const SCROLLABLE = /\/\/\*\[@scrollable ?= ?(["'])true\1\]/;

function replacedXPath(xpath: string): Locator | undefined {
  const isReplaced = SCROLLABLE.test(xpath) && !FIRST_VISIBLE.test(xpath);
  return isReplaced ? { using: "-android uiautomator", value: "new UiSelector().scrollable(true)" } : undefined;
}

const LIVE_SEARCH = { skips: isNotLive, innermostFirst: true };

function onlyXPathSees(element: SourceNode, attr: string): boolean {
  if (isNotLive(element) || (attr === "text" && RANGE.test(element.tag))) return true;
  // The source has "?" in place of a character that XML forbids. A "?" at the end of a sentence is assumed to be real.
  return /^\?|\?\?|\?[^\s"')]/.test(element.attrs[attr] ?? "");
}

const MAX_TABS = 12;

/**
 * The selected tab, and in Compose the selected option, stops being `clickable`, so a locator must not rely on that.
 */
function qualifiers({ tag, attrs, parent }: SourceNode): string[] {
  if (tag === "android.view.View" && attrs.checkable === "true") return ["checkable"];
  const isSelectedTab = ({ attrs }: SourceNode) =>
    attrs.selected === "true" && attrs.focusable === "true" && attrs.clickable !== "true";
  const isTab = parent && parent.children.length <= MAX_TABS && parent.children.some(isSelectedTab);
  return isTab ? ["focusable"] : ["clickable", "scrollable", "password"];
}

const XPATH: XPathDialect = {
  ...STANDARD_XPATH,
  name: "Android",
  version2: true,
  isMeasured: true,
  isIndented: true,
  extensions: STRING_FUNCTIONS,
  rewrites: [FIRST_VISIBLE],
  hasAttribute: (name, query) => name === "class" || isSpelled(name, query),
  underSettings: ({ enforceXPath1 }) =>
    enforceXPath1 === true
      ? {
        name: "Android with enforceXPath1",
        version2: false,
        isMeasured: false,
        extensions: [],
        exponents: false,
        countsCodePoints: false,
      }
      : {},
};

export const LOCATORS: LocatorRules = {
  strategies: {
    "accessibility id": { kind: "equals", attr: "content-desc", ...LIVE_SEARCH },
    "id": { kind: "equals", attr: "resource-id", expand: completeId, ...LIVE_SEARCH },
    "class name": {
      kind: "equals",
      attr: "class",
      expand: (value) => [value.startsWith(".") ? `android.widget${value}` : value],
      ...LIVE_SEARCH,
    },
    "xpath": { kind: "xpath", sameAs: replacedXPath },
    "-android uiautomator": { kind: "uiselector" },
    "css selector": { kind: "device", sameAs: cssAsUiSelector },
  },
  xpath: XPATH,
  native: "uiselector",
  // UiSelector searches the active window only, and does not see mapped test tags.
  nativeIsSafe: (root, { settings }) =>
    root.children.filter(({ tag }) => tag !== TOAST).length === 1 && settings.mapTestTagToResourceId !== true,
  xpathHazard: /\*\[@(scrollable|firstVisible) ?=/,
  qualifiers,
  onlyXPathSees,
  testIdAdvice: 'android:id="@+id/NAME" (Views), Modifier.testTag("NAME") with testTagsAsResourceId (Compose), ' +
    'testID="NAME" (React Native) or Semantics(identifier: "NAME") (Flutter)',
};
