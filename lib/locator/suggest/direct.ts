// Locators that name the element itself. Here and in the other forms, a locator is built together with the proof that
// it selects one element. A proof is a few index look-ups, so a whole screen costs in step with its size.
import type { UiElement } from "../../core/element.ts";
import { volatileSign } from "../../core/naming.ts";
import type { Screen } from "../../screen/screen.ts";
import { lookupOf } from "../match/lookup.ts";
import { type Candidate, childStepsOnly, down } from "./candidate.ts";
import { cluesOf, gradeLabel } from "./clues.ts";
import { COST } from "./costs.ts";
import { descriptionsOf, isUnique } from "./descriptions.ts";
import { combine, stable } from "./grade.ts";
import type { QueryStep } from "./query.ts";

/** The element's own unique descriptions: the best for each of its values. */
export function direct(element: UiElement, screen: Screen): Candidate[] {
  const used = new Set<string>();
  return descriptionsOf(element, screen).flatMap((own) => {
    if (!own.clue || used.has(own.clue.value + own.grade.tier) || !isUnique(own, screen)) return [];
    used.add(own.clue.value + own.grade.tier);
    return { query: { steps: [down(own)] }, grade: own.grade };
  });
}

/** The steady start of a label that goes on to another line, or to a number that will change. */
export function byPrefix(element: UiElement, screen: Screen): Candidate[] {
  if (childStepsOnly(screen)) return [];
  return cluesOf(element, screen).flatMap(({ attr, value, kind }) => {
    if (kind !== "label" || attr.startsWith("#")) return [];
    const start = (volatileSign(value) ? /^[^\d\p{Sc}\n\r]*/u : /^[^\n\r]*(?=[\n\r])/).exec(value)?.[0].replace(
      /[\s(,:-]+$/,
      "",
    );
    if (!start || !/\p{L}{4}/u.test(start) || !lookupOf(screen).isUniquePrefix(attr, start)) return [];
    const step: QueryStep = { axis: "descendant", where: [], prefix: [attr, start] };
    return {
      query: { steps: [step] },
      grade: combine(gradeLabel(start, false), stable(COST.label.steadyStart)),
      basis: { code: "steady start" } as const,
    };
  }).slice(0, 1);
}
