// What the forms of locator are built from.
import { ancestorsOf, isInside, type UiElement } from "../../core/element.ts";
import { localId } from "../../core/naming.ts";
import { quoteShort } from "../../core/text.ts";
import { ROW_SIZE } from "../../screen/rows.ts";
import type { Grade } from "./clues.ts";
import type { Anchor, Name, Names } from "./names.ts";
import type { Query, Step } from "./query.ts";

export interface Candidate {
  query: Query;
  grade: Grade;
  /** What it relies on beyond the element itself. */
  basis?: string;
}

export const down = ({ match }: Name): Step => ({ ...match, axis: "descendant" });
export const stable = (cost: number, warning?: string): Grade => ({ tier: "stable", cost, warning });
export const named = ({ clue }: Anchor): string => quoteShort(localId(clue.value), 40);

/** A partial engine answers only attribute tests and child steps in the standard way. */
export function childStepsOnly({ screen }: Names): boolean {
  return Boolean(screen.platform.locators.xpath.isPartial);
}

/** Steps from `scope` that reach this element and no other. */
export function reach(element: UiElement, scope: UiElement, names: Names): (Name & { steps: Step[] }) | undefined {
  const name = names.of(element).find(({ grade, match }) =>
    !grade.fleeting && names.lookup.countUnder(match, scope) === 1
  );
  if (!name) {
    const match = { tag: element.tag, where: [] };
    const isOnlyChild = element.parent === scope && placeOf(element).ofTag.count === 1;
    return isOnlyChild ? { match, grade: stable(70), steps: [{ ...match, axis: "child" }] } : undefined;
  }
  if (!childStepsOnly(names)) return { ...name, steps: [down(name)] };
  const between = ancestorsOf(element).filter((ancestor) => isInside(ancestor, scope)).reverse();
  const steps = between.map(({ tag }): Step => ({ axis: "child", tag, where: [] }));
  return { ...name, steps: [...steps, { ...name.match, tag: element.tag, axis: "child" }] };
}

export function isRowSized({ node, lastNode }: UiElement): boolean {
  return lastNode - node <= ROW_SIZE;
}

export function isLevel({ rect: a }: UiElement, { rect: b }: UiElement): boolean {
  return a !== undefined && b !== undefined && a.y < b.y + b.height && b.y < a.y + a.height;
}

interface Place {
  index: number;
  /** 1-based, among the siblings with the same tag. */
  amongTag: number;
  ofTag: { count: number };
}

const places = new WeakMap<UiElement, Place>();

export function placeOf(element: UiElement): Place {
  if (!places.has(element)) {
    const counters = new Map<string, { count: number }>();
    (element.parent?.children ?? [element]).forEach((sibling, index) => {
      const ofTag = counters.get(sibling.tag) ?? { count: 0 };
      counters.set(sibling.tag, ofTag);
      places.set(sibling, { index, amongTag: ++ofTag.count, ofTag });
    });
  }
  return places.get(element)!;
}
