// What the forms of locator are built from.
import { ancestorsOf, isInside, type UiElement } from "../../core/element.ts";
import type { Basis, Relation } from "../../core/locator.ts";
import { controlOf } from "../../screen/control.ts";
import { placeOf, ROW_SIZE } from "../../screen/rows.ts";
import type { Screen } from "../../screen/screen.ts";
import { lookupOf } from "../match/lookup.ts";
import { COST } from "./costs.ts";
import { type Anchor, type Description, descriptionsOf } from "./descriptions.ts";
import { type Grade, stable } from "./grade.ts";
import type { Query, QueryStep } from "./query.ts";

export interface Candidate {
  query: Query;
  grade: Grade;
  basis?: Basis;
}

export const down = ({ match }: Description): QueryStep => ({ ...match, axis: "descendant" });
export const basisOf = (code: Relation, { clue }: Anchor): Basis => ({ code, anchor: clue.value });

/** A partial engine answers only attribute tests and child steps in the standard way. */
export function childStepsOnly(screen: Screen): boolean {
  return Boolean(screen.platform.locators.xpath.isPartial);
}

/** Steps from `scope` that reach this element and no other. */
export function reach(
  element: UiElement,
  scope: UiElement,
  screen: Screen,
): (Description & { steps: QueryStep[] }) | undefined {
  const usable = descriptionsOf(element, screen).filter(({ grade }) => !grade.fleeting);
  const isAlone = ({ match }: Description) => lookupOf(screen).countUnder(match, scope) === 1;
  // Within its own control, an element's type is enough, and outlasts its label.
  const isOwnControl = controlOf(screen, element)?.parts.includes(scope);
  const own = (isOwnControl ? usable.find((each) => each.grade.tier === "stable" && isAlone(each)) : undefined) ??
    usable.find(isAlone);
  if (!own) {
    const match = { tag: element.tag, where: [] };
    const isOnlyChild = element.parent === scope && placeOf(element).ofTag.count === 1;
    return isOnlyChild
      ? { match, grade: stable(COST.nameless.onlyChild), steps: [{ ...match, axis: "child" }] }
      : undefined;
  }
  if (!childStepsOnly(screen)) return { ...own, steps: [down(own)] };
  const between = ancestorsOf(element).filter((ancestor) => isInside(ancestor, scope)).reverse();
  const steps = between.map(({ tag }): QueryStep => ({ axis: "child", tag, where: [] }));
  return { ...own, steps: [...steps, { ...own.match, tag: element.tag, axis: "child" }] };
}

export function isRowSized({ node, lastNode }: UiElement): boolean {
  return lastNode - node <= ROW_SIZE;
}
