// Finds what a locator asserts about an element, as opposed to how it finds the element.
//
// Tests often assert by finding: `//*[@text="Paid"]` fails when the app says "Declined". A replacement for such a locator
// must make the same test, or it would let the test pass on a broken app.
//
// Input: a locator, the element that it finds, and that element's screen. Output: the locator's tests of visible text
// and of state (any other attribute that is not an id), and any clause that we cannot read. Tests of an id, a type or a position are left out.
//
// Example: `//*[@text="Tent"]/../*[@resource-id="add"][@enabled="true"]` gives a text test of "Tent" on another element,
// and a state test of `enabled` on the element itself.
import { findControl, isRowSized } from "../compare/features.ts";
import { compareTexts, isSameText, isTolerated } from "../compare/texts.ts";
import { isInside, type UiElement } from "../core/element.ts";
import type { Locator } from "../core/locator.ts";
import { attrOf, type Screen } from "../screen/screen.ts";
import { classifyClause } from "./clause_kind.ts";
import { lookupOf } from "./match/lookup.ts";
import { parseQuery, resolveExecutedLocator } from "./match/match.ts";
import { type Clause, TEXT, type ValueTest } from "./match/shared/parsed_query.ts";
import type { Search } from "./syntax/target.ts";

export interface TextTest extends Omit<ValueTest, "respell"> {
  /** For an `unread` clause, such as `not(@text="")`, `value` holds the clause as it is written. */
  kind: "text" | "state" | "unread";
  /** The element that passes the test. */
  source: UiElement;
  /** True when `source` is part of the found element's widget, and false when it is an anchor such as a row's title. */
  isOwn: boolean;
  /** Where the test stands in a query. Undefined for a strategy that takes a plain value. */
  clause?: Clause;
}

type Test = Omit<ValueTest, "respell">;

/** These attributes say which kind of element it is, or name it. A repair may change them, like a type or an id. */
const IDENTIFYING_ATTR = /^(package|elementType|class|role|name|for|(resource-)?id|data-(test|qa|cy).*)$/i;
/** A web page often shows a state by a class, as in `.tab.active`. */
const STATE_CLASS =
  /(^|[\s_-])(active|selected|checked|disabled|current|open|expanded|error|invalid|success|danger|warning)($|\s)/i;
const ADDRESS_ATTRS = new Set(["href", "src"]);

/** A web element's text is not an attribute. Its names start with `#`. */
export const isWebText = (attr: string): boolean => attr.startsWith("#");

function isPartOfWidget(part: UiElement, element: UiElement): boolean {
  const outer = findControl(element) ?? element;
  return part === element || part === outer || (isInside(part, outer) && isRowSized(outer));
}

/** Returns true when a text passes a test of `value`, given that case and spacing are tolerated. */
export function passesTolerantly({ value, comparison }: Test, text: string): boolean {
  return comparison === "part" ? text.toLowerCase().includes(value.toLowerCase()) : isSameText(value, text);
}

/** Of several elements that pass a test, the one in the same widget or else the nearest is taken to be the one meant. */
function pickNearest(candidates: UiElement[], element: UiElement, screen: Screen): UiElement | undefined {
  const distance = (each: UiElement) =>
    Math.abs(each.node - element.node) + (isPartOfWidget(each, element) ? 0 : screen.all.length);
  return candidates.reduce<UiElement | undefined>(
    (best, each) => best && distance(best) <= distance(each) ? best : each,
    undefined,
  );
}

/** Returns the element whose attribute passes the test exactly as it is written. */
export function findSource(test: Test, element: UiElement, screen: Screen): UiElement | undefined {
  const { attr, value, comparison } = test;
  const lookup = lookupOf(screen);
  if (comparison === "equals") return pickNearest(lookup.having(attr, value), element, screen);
  const passes = (text: string) => comparison === "pattern" ? text !== "" : passesTolerantly(test, text);
  return pickNearest(screen.elements.filter((each) => lookup.valuesOf(each, attr).some(passes)), element, screen);
}

/** Returns the element whose visible text the test is about, or undefined if the test is about an id. */
function findTextSource(test: Test, element: UiElement, screen: Screen): UiElement | undefined {
  const exact = findSource(test, element, screen);
  if (exact) {
    const field = exact.fields.find(({ attr }) => attr === test.attr);
    // On iOS a `name` that no developer has set repeats the label, and a word such as "paid" only looks like an id.
    const repeatsLabel = /^\p{Ll}+$/u.test(test.value) &&
      exact.fields.some(({ kind, value }) => kind === "label" && value === field?.value);
    const isText = field
      ? field.kind !== "id" || repeatsLabel
      : exact.fields.some(({ kind, value }) => kind !== "id" && passesTolerantly(test, value));
    return isText || isWebText(test.attr) || exact.secretAttr === test.attr ? exact : undefined;
  }
  // The locator has a mistake that a repair tolerates, such as the wrong case or the wrong attribute.
  const isOwnId = element.fields.some(({ kind, attr, value }) =>
    kind === "id" && attr === test.attr && isTolerated(compareTexts(test.value, value), "id")
  );
  const saysIt = ({ fields }: UiElement) =>
    fields.some(({ kind, value }) => kind !== "id" && passesTolerantly(test, value));
  return isOwnId ? undefined : pickNearest(screen.elements.filter(saysIt), element, screen);
}

function readValueTest(test: Test, element: UiElement, screen: Screen, clause?: Clause): TextTest[] {
  const { attr, value, comparison } = test;
  const source = findTextSource(test, element, screen);
  if (!source) return [];
  return [{ kind: "text", attr, value, comparison, source, isOwn: isPartOfWidget(source, element), clause }];
}

/** Returns true for a test of an id or a style. Any other test, such as of `checked`, `href` or `data-count`, is a check. */
function onlyIdentifies(test: Test, element: UiElement, screen: Screen): boolean {
  const { attr, value } = test;
  if (ADDRESS_ATTRS.has(attr) || value === "" || (attr === "class" && STATE_CLASS.test(value))) return false;
  const hasId = ({ fields }: UiElement) => fields.some((field) => field.kind === "id" && field.attr === attr);
  return IDENTIFYING_ATTR.test(attr) || hasId(findSource(test, element, screen) ?? element);
}

function readClause(
  clause: Clause,
  isOnElement: boolean,
  query: string,
  element: UiElement,
  screen: Screen,
): TextTest[] {
  const { test, place, at, end } = clause;
  const kind = classifyClause(clause, screen);
  if (place || kind === "type") return [];
  const common = { source: element, isOwn: isOnElement, clause };
  if (!test) return [{ ...common, kind: "unread", attr: "", value: query.slice(at, end), comparison: "equals" }];
  const textTests = kind === "name" ? readValueTest(test, element, screen, clause) : [];
  if (textTests.length > 0 || kind === "position" || onlyIdentifies(test, element, screen)) return textTests;
  const { attr, comparison } = test;
  // A predicate writes `enabled == 1` where the page source has "true".
  const value = kind === "trait" && isOnElement ? element.attrs[attr] ?? test.value : test.value;
  return [{ ...common, kind: "state", attr, value, comparison }];
}

export async function findTextTests(written: Locator, element: UiElement, screen: Screen): Promise<TextTest[]> {
  const locator = resolveExecutedLocator(written, screen);
  const { using, value } = locator;
  const query = await parseQuery(locator, screen);
  if (query) {
    return query.steps.flatMap((step) =>
      step.clauses.flatMap((clause) =>
        readClause(clause, step === query.steps.at(-1) && !clause.isNested, value, element, screen)
      )
    );
  }
  if (using === "link text" || using === "partial link text") {
    const comparison = using === "link text" ? "equals" : "part";
    return [{ kind: "text", attr: TEXT, value, comparison, source: element, isOwn: true }];
  }
  if (using === "class name" || using === "tag name") return [];
  return readValueTest({ attr: attrOf(screen, using) ?? "", value, comparison: "equals" }, element, screen);
}

function isKeptBy(test: TextTest, other: TextTest): boolean {
  if (test.kind !== other.kind || test.isOwn !== other.isOwn) return false;
  if (test.kind !== "text") return test.attr === other.attr && test.value === other.value;
  if (test.comparison === "pattern") return other.comparison === "pattern" && test.value === other.value;
  return (other.comparison === "equals" || other.comparison === test.comparison) && isSameText(test.value, other.value);
}

/** Returns true when `replacement`, which finds `element` on `screen`, makes every one of the tests. */
export async function keepsTextTests(
  replacement: Locator,
  tests: TextTest[],
  element: UiElement,
  screen: Screen,
): Promise<boolean> {
  const made = tests.length > 0 ? await findTextTests(replacement, element, screen) : [];
  return tests.every((test) => made.some((other) => isKeptBy(test, other)));
}

/** A plain text that is given in place of a locator tests that text, in whatever attribute the screen has it. */
export function searchAsLocator(search: Search): Locator {
  if (search.kind === "locator") return search.locator;
  return { using: "accessibility id", value: search.pair?.value ?? (search.kind === "text" ? search.text : "") };
}
