// Checks that the elements which a locator names still stand in the same relation to the element that it found.
//
// A locator can assert by its structure. `//*[@id="done"]//*[@text="Milk"]` fails when the app leaves "Milk" in the to-do
// list, and a repair to "Milk" alone would hide that. A new wrapper, on the other hand, changes no relation.
import { findBaselineElement, matchElement } from "../compare/elements.ts";
import { featuresOf } from "../compare/features.ts";
import { isInside, selfOrAncestor, type UiElement } from "../core/element.ts";
import type { Locator } from "../core/locator.ts";
import { listRowOf, placeOf } from "../screen/rows.ts";
import { subtreeOf } from "../screen/screen.ts";
import { classifyClause } from "./clause_kind.ts";
import { parseQuery } from "./match/match.ts";
import type { Clause } from "./match/shared/parsed_query.ts";
import { findSource, type TextTest } from "./text_tests.ts";
import type { ElementUpdate } from "./update.ts";

function describeRelation(anchor: UiElement, element: UiElement): "same" | "around" | "inside" | "before" | "after" {
  if (anchor === element) return "same";
  if (isInside(element, anchor)) return "around";
  if (isInside(anchor, element)) return "inside";
  return anchor.node < element.node ? "before" : "after";
}

function findCommonAncestor(a: UiElement, b: UiElement): UiElement {
  return selfOrAncestor(a, (ancestor) => isInside(b, ancestor))!;
}

/** Returns true when the two elements' smallest common container has not grown to take in another section's texts. */
function staysTogether(
  anchor: UiElement,
  anchorNow: UiElement,
  { old, baseline, now, screen }: ElementUpdate,
): boolean {
  const container = findCommonAncestor(anchor, old);
  return subtreeOf(screen, findCommonAncestor(anchorNow, now)).every((each) => {
    const origin = featuresOf(screen)[each.node].labels.length > 0 && findBaselineElement(each, baseline, screen);
    return !origin || origin === container || isInside(origin, container);
  });
}

function keepsRelation({ test }: Clause, update: ElementUpdate): boolean {
  const { old, baseline, now, screen } = update;
  const anchor = test && findSource(test, old, baseline);
  const was = anchor && describeRelation(anchor, old);
  if (!anchor || was === "same") return true;
  const anchorNow = matchElement(anchor, baseline, screen)?.element;
  // A wrapper that is gone is a change of layout. Any other anchor that is gone was part of what the test checks.
  if (!anchorNow) return was === "around";
  const is = describeRelation(anchorNow, now);
  // A control and the text inside it may have become one element.
  if (is !== was) return is === "same";
  return was === "around" || was === "inside" || staysTogether(anchor, anchorNow, update);
}

/** `//List/*[1][@text="Apple"]` checks that "Apple" is the first row. */
function keepsRowPosition({ old, now }: ElementUpdate): boolean {
  const [was, is] = [listRowOf(old), listRowOf(now)];
  return !was || !is || placeOf(was).amongTag === placeOf(is).amongTag;
}

export async function keepsRelations(locator: Locator, tests: TextTest[], update: ElementUpdate): Promise<boolean> {
  const clauses = (await parseQuery(locator, update.baseline))?.steps.flatMap(({ clauses }) => clauses) ?? [];
  const checksRow = clauses.some(({ place }) => place) && tests.some(({ kind }) => kind === "text");
  if (checksRow && !keepsRowPosition(update)) return false;
  const anchors = clauses.filter((clause) => clause.isNested || classifyClause(clause, update.baseline) === "name");
  return anchors.every((clause) => keepsRelation(clause, update));
}
