// How a driver resolves locators.
import type { SourceNode } from "../core/element.ts";
import type { IdSign, Locator, Using } from "../core/locator.ts";

/** The session's app and settings, which affect how its driver resolves locators. A saved screen has no settings. */
export interface DriverSetup {
  appPackage?: string;
  settings: Record<string, unknown>;
}

/** Where a driver's XPath starts, and how its engine departs from plain XPath 1.0. */
export interface XPathDialect {
  /** The name to use in messages. */
  name: string;
  /**
   * The top of the document that queries see. `source`: the source's root, wrapper included. `element`: the first
   * real element, the wrapper stripped. `below`: absolute paths start under that element, which never matches.
   */
  root: "source" | "element" | "below";
  /** Where a relative path starts. */
  context: "document" | "element";
  /** XPath 2.0: more syntax, and type errors where 1.0 converts. */
  version2?: boolean;
  /**
   * True when we have tested this engine's 2.0 comparisons, type errors and reverse axes, and so can reproduce its
   * results.
   */
  isMeasured?: boolean;
  /** Functions from XPath 2.0 that are known to work. */
  extensions?: string[];
  /** Functions from XPath 2.0 that a 1.0 engine has, and that we do not evaluate. */
  deviceOnly?: string[];
  /** libxml2 reads `1e3` as a number, although XPath 1.0 does not. */
  exponents: boolean;
  /** True when string lengths are known to count code points, and not UTF-16 units. */
  countsCodePoints: boolean;
  html?: boolean;
  /** True when the document is indented, so that every child element has a white-space text node on each side. */
  isIndented?: boolean;
  /** Only attribute equality and child steps have their standard meaning, and `//X` never returns the top element. */
  isPartial?: boolean;
  /** True when only an absolute path reliably selects the top element. */
  topNeedsPath?: boolean;
  /** If a query contains one of these patterns, even inside quotes, the driver runs a different query. */
  rewrites?: RegExp[];
  /** False for an attribute that the driver leaves out of the document it builds for this query. */
  hasAttribute?(name: string, query: string): boolean;
  /** The parts of this dialect that the session's settings override. */
  underSettings?(settings: DriverSetup["settings"]): Partial<XPathDialect>;
}

export const STANDARD_XPATH: XPathDialect = {
  name: "this driver",
  root: "source",
  context: "document",
  exponents: true,
  countsCodePoints: true,
};

export const STRING_FUNCTIONS: string[] = ["ends-with", "matches", "lower-case", "upper-case"];

/**
 * True when the query mentions the attribute. Some drivers put only such attributes in the document that they search.
 */
export function isSpelled(name: string, query: string): boolean {
  return query.includes(`@${name}`) || query.includes("@*");
}

/** The keys that a driver's predicates and class chains may test. */
export interface PredicateDialect {
  types: Record<string, "string" | "number" | "boolean">;
  /** Matches an optional prefix of a key, and captures the capital letter after it: `wdName` means `name`. */
  prefixes: RegExp;
  /** The parts of `rect` that the source shows. */
  geometry: string[];
  /** Keys that the device has and that no source shows in a comparable form. */
  deviceOnly: RegExp;
  /** The key to suggest in place of one that is known not to exist, such as `label` for `text`. */
  fixes: Record<string, string>;
}

export type Strategy =
  /** Equality on one attribute, or on the tag when `attr` is absent. */
  | {
    kind: "equals";
    attr?: string;
    /** The driver also matches an element that has the value in one of these attributes. */
    alsoAttrs?: string[];
    /** The values that the driver really looks for. */
    expand?(value: string, setup: DriverSetup): string[];
    /** Converts a value in the source to the value that a find must send, where the two differ. */
    spell?(value: string, setup: DriverSetup): string;
    /** The type that the driver looks for in place of one that it does not know. */
    standIn?(value: string): string | undefined;
    /** Elements that this strategy never returns. */
    skips?(element: SourceNode): boolean;
    /** A matching descendant is listed before its matching ancestor. */
    innermostFirst?: boolean;
  }
  /** `sameAs` gives the query that the driver runs in place of this one. */
  | { kind: "xpath"; sameAs?(value: string, setup: DriverSetup): Locator | undefined }
  | { kind: "uiselector" | "predicate" | "class chain" | "css" }
  | { kind: "test"; matches(element: SourceNode, value: string): boolean }
  /**
   * Only the driver can evaluate this strategy, unless `sameAs` converts the value to a locator that our engine
   * supports.
   */
  | { kind: "device"; sameAs?(value: string, setup: DriverSetup): Locator | undefined };

export interface LocatorRules {
  strategies: Partial<Record<Using, Strategy>>;
  xpath: XPathDialect;
  predicate?: PredicateDialect;
  /** Attributes that the device computes for a query, whether or not its source shows them. */
  deviceAttrs?: string[];
  /** Attributes that the session's settings keep out of the source. */
  excludedAttrs?(setup: DriverSetup): string[];
  /** The platform's own locator language, which is suggested ahead of XPath. */
  native?: "uiselector" | "class chain" | "css";
  /**
   * False when, because of a setting or several windows, the native language searches other elements than the source
   * has.
   */
  nativeIsSafe?(root: SourceNode, setup: DriverSetup): boolean;
  /** Text that makes the driver rewrite or misread an XPath. */
  xpathHazard?: RegExp;
  /** Attributes such as `clickable` that can narrow a locator down, and that do not change when the element is used. */
  qualifiers(element: SourceNode): string[];
  /** Says what kind of id this is, when the toolkit set it and not the developer. */
  idSign?(id: string, element: SourceNode): IdSign | undefined;
  /** True when only XPath sees this attribute as the source shows it. */
  onlyXPathSees?(element: SourceNode, attr: string): boolean;
  /** Values that are not attributes, such as a web element's text, with the XPath test for each. */
  computed?: Record<string, { values(element: SourceNode): string[]; xpath(literal: string): string }>;
  /** Attributes that a locator may use only together with the element's tag. */
  needsTag?: RegExp;
  /** True for an element that XPath cannot name by its plain tag, such as SVG inside HTML. */
  isForeign?(element: SourceNode): boolean;
  /**
   * A fast locator that is valid only until the app restarts. We use it to act on the element, and never suggest it.
   */
  transient?(element: SourceNode): Locator | undefined;
  /** The line of app code that gives an element a test id. */
  testIdAdvice: string;
}
