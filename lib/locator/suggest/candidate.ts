// The candidate type, and the helpers that all locator builders share.
import { ancestorsOf, isInside, type UiElement } from "../../core/element.ts";
import type { Basis, Relation } from "../../core/locator.ts";
import { controlOf } from "../../screen/control.ts";
import { MAX_ROW_NODES, placeOf } from "../../screen/rows.ts";
import type { Screen } from "../../screen/screen.ts";
import { lookupOf } from "../match/lookup.ts";
import { COST } from "./costs.ts";
import { type Anchor, describeElement, type Description } from "./descriptions.ts";
import { type Grade, stable } from "./grade.ts";
import type { Query, QueryStep } from "./query.ts";

/** A query that selects exactly one element. `basis` tells the user how the query finds it. */
export interface Candidate {
  query: Query;
  grade: Grade;
  basis?: Basis;
}

export const descendantStep = ({ match }: Description): QueryStep => ({ ...match, axis: "descendant" });
export const toBasis = (code: Relation, { attribute }: Anchor): Basis => ({ code, anchor: attribute.value });

/** True if the driver's XPath engine is incomplete, so that only attribute tests and child steps are reliable. */
export function allowsOnlyChildSteps(screen: Screen): boolean {
  return Boolean(screen.platform.locators.xpath.isPartial);
}

/**
 * Builds the steps that lead from the ancestor `scope` to this element and to no other. Undefined if there are none.
 */
export function buildStepsWithin(
  element: UiElement,
  scope: UiElement,
  screen: Screen,
): (Description & { steps: QueryStep[] }) | undefined {
  const usable = describeElement(element, screen).filter(({ grade }) => !grade.isVolatile);
  const isUniqueInScope = ({ match }: Description) => lookupOf(screen).countUnder(match, scope) === 1;
  // Inside the element's own control, prefer an id or the type to a label, because a label can change.
  const isOwnControl = controlOf(screen, element)?.parts.includes(scope);
  const description =
    (isOwnControl ? usable.find((each) => each.grade.tier === "stable" && isUniqueInScope(each)) : undefined) ??
      usable.find(isUniqueInScope);
  if (!description) {
    const match = { tag: element.tag, where: [] };
    const isOnlyChild = element.parent === scope && placeOf(element).ofTag.count === 1;
    return isOnlyChild
      ? { match, grade: stable(COST.withoutValue.onlyChild), steps: [{ ...match, axis: "child" }] }
      : undefined;
  }
  if (!allowsOnlyChildSteps(screen)) return { ...description, steps: [descendantStep(description)] };
  const between = ancestorsOf(element).filter((ancestor) => isInside(ancestor, scope)).reverse();
  const steps = between.map(({ tag }): QueryStep => ({ axis: "child", tag, where: [] }));
  return { ...description, steps: [...steps, { ...description.match, tag: element.tag, axis: "child" }] };
}

/** True if the element has few enough descendants to be one row of a list. */
export function isRowSized({ node, lastNode }: UiElement): boolean {
  return lastNode - node <= MAX_ROW_NODES;
}
