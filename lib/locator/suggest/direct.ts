// Locators that name the element itself. Here and in the other forms, a locator is built together with the proof that
// it selects one element. A proof is a few index look-ups, so a whole screen costs in step with its size.
import type { UiElement } from "../../core/element.ts";
import { volatileSign } from "../../core/naming.ts";
import { cluesOf, combine, gradeLabel } from "./clues.ts";
import type { Names } from "./names.ts";
import type { Step } from "./query.ts";
import { type Candidate, childStepsOnly, down, stable } from "./steps.ts";

/** The element's own unique names: the best for each of its values. */
export function direct(element: UiElement, names: Names): Candidate[] {
  const used = new Set<string>();
  return names.of(element).flatMap((name) => {
    if (!name.clue || used.has(name.clue.value + name.grade.tier) || !names.isUnique(name)) return [];
    used.add(name.clue.value + name.grade.tier);
    return { query: { steps: [down(name)] }, grade: name.grade };
  });
}

/** The steady start of a label that goes on to another line, or to a number that will change. */
export function byPrefix(element: UiElement, names: Names): Candidate[] {
  if (childStepsOnly(names)) return [];
  return cluesOf(element, names.screen).flatMap(({ attr, value, kind }) => {
    if (kind !== "label" || attr.startsWith("#")) return [];
    const start = (volatileSign(value) ? /^[^\d\p{Sc}\n\r]*/u : /^[^\n\r]*(?=[\n\r])/).exec(value)?.[0].replace(
      /[\s(,:-]+$/,
      "",
    );
    if (!start || !/\p{L}{4}/u.test(start) || !names.lookup.isUniquePrefix(attr, start)) return [];
    const step: Step = { axis: "descendant", where: [], prefix: [attr, start] };
    return {
      query: { steps: [step] },
      grade: combine(gradeLabel(start, false), stable(10)),
      basis: "the label's steady start",
    };
  }).slice(0, 1);
}
