// Locators that name the element itself. Here and in the other forms, a locator is built together with the proof that
// it selects one element. A proof is a few index look-ups, so a whole screen costs in step with its size.
import type { UiElement } from "../../core/element.ts";
import type { Basis } from "../../core/locator.ts";
import type { Screen } from "../../screen/screen.ts";
import { type Candidate, down } from "./candidate.ts";
import { descriptionsOf, isUnique } from "./descriptions.ts";

/** The element's own unique descriptions: the best for each of its values, and the best by a part of one. */
export function direct(element: UiElement, screen: Screen): Candidate[] {
  const used = new Set<string>();
  return descriptionsOf(element, screen).flatMap((own) => {
    const key = own.clue?.part ? "" : `${own.clue?.value} ${own.grade.tier}`;
    if (!own.clue || used.has(key) || !isUnique(own, screen)) return [];
    used.add(key);
    const basis: Basis | undefined = own.clue.part && { code: own.clue.part.isStart ? "steady start" : "steady part" };
    return { query: { steps: [down(own)] }, grade: own.grade, basis };
  });
}
