// How a driver resolves locators.
import type { SourceNode } from "../core/element.ts";
import type { IdSign, Locator, Using } from "../core/locator.ts";

/** What a live session tells about how its driver resolves locators. Empty for a saved screen. */
export interface DriverSetup {
  appPackage?: string;
  settings: Record<string, unknown>;
}

/** Where a driver's XPath starts, and how its engine departs from plain XPath 1.0. */
export interface XPathDialect {
  /** For messages. */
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
  /** Its 2.0 comparisons, type errors and order on reverse axes have been measured, so we can give its answers. */
  isMeasured?: boolean;
  /** Functions from XPath 2.0 that are known to work. */
  extensions?: string[];
  /** Functions from XPath 2.0 that a 1.0 engine has, and that we do not evaluate. */
  deviceOnly?: string[];
  /** libxml2 reads `1e3` as a number, although XPath 1.0 does not. */
  exponents: boolean;
  /** Lengths are known to count characters, not UTF-16 units. */
  countsCodePoints: boolean;
  html?: boolean;
  /** The document is indented, so white space stands as text around every child. */
  isIndented?: boolean;
  /** Only attribute equality and child steps have their standard meaning, and `//X` never returns the top element. */
  isPartial?: boolean;
  /** A path is the only sure way to the top element. */
  topNeedsPath?: boolean;
  /** The driver looks for these in a query's text, inside quotes too, and then runs another query. */
  rewrites?: RegExp[];
  /** False for an attribute that the driver leaves out of the document it builds for this query. */
  hasAttribute?(name: string, query: string): boolean;
  /** What the session's settings change. */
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

/** For a driver that builds a document of only the attributes that the query names. */
export function isSpelled(name: string, query: string): boolean {
  return query.includes(`@${name}`) || query.includes("@*");
}

/** The keys that a driver's predicates and class chains may test. */
export interface PredicateDialect {
  types: Record<string, "string" | "number" | "boolean">;
  /** What may stand before a key, whose first letter is then a capital: the pattern captures that letter. */
  prefixes: RegExp;
  /** The parts of `rect` that the source shows. */
  geometry: string[];
  /** Keys that the device has and that no source shows in a comparable form. */
  deviceOnly: RegExp;
  /** What to write for a key that is known not to exist. */
  fixes: Record<string, string>;
}

export type Strategy =
  /** Equality on one attribute, or on the tag when `attr` is absent. */
  | {
    kind: "equals";
    attr?: string;
    /** The driver also takes an element that has the value in one of these. */
    alsoAttrs?: string[];
    /** The values that the driver really looks for. */
    expand?(value: string, setup: DriverSetup): string[];
    /** What to send for a value of the source, where that is not the value itself. */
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
  /** The driver knows it; our engine does not, unless the value is `sameAs` a locator that it can judge. */
  | { kind: "device"; sameAs?(value: string, setup: DriverSetup): Locator | undefined };

export interface LocatorRules {
  strategies: Partial<Record<Using, Strategy>>;
  xpath: XPathDialect;
  predicate?: PredicateDialect;
  /** Attributes that the device computes for a query, whether or not its source shows them. */
  deviceAttrs?: string[];
  /** Attributes that the session's settings keep out of the source. */
  excludedAttrs?(setup: DriverSetup): string[];
  /** The language to offer ahead of XPath. */
  native?: "uiselector" | "class chain" | "css";
  /** False when a setting or the screen's shape makes the native language see other elements than the source has. */
  nativeIsSafe?(root: SourceNode, setup: DriverSetup): boolean;
  /** Text that makes the driver rewrite or misread an XPath. */
  xpathHazard?: RegExp;
  /** Attributes that tell look-alikes apart without naming them, and that using the element leaves as they are. */
  qualifiers(element: SourceNode): string[];
  /** What an id is, when the toolkit and not the developer set it. */
  idSign?(id: string, element: SourceNode): IdSign | undefined;
  /** True when only XPath sees this attribute as the source shows it. */
  onlyXPathSees?(element: SourceNode, attr: string): boolean;
  /** Values that are no attribute, such as a web element's text, and the XPath test for each. */
  computed?: Record<string, { values(element: SourceNode): string[]; xpath(literal: string): string }>;
  /** Attributes that name an element only together with its tag. */
  needsTag?: RegExp;
  /** True for an element that XPath cannot name by its plain tag, such as SVG inside HTML. */
  isForeign?(element: SourceNode): boolean;
  /** A fast way to this very element that holds for one run only: used to act, never suggested. */
  transient?(element: SourceNode): Locator | undefined;
  /** The line that gives an element a test id. */
  testIdAdvice: string;
}
