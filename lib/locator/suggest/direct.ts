// Builds locators from the element's own attributes. Like every builder, it checks that a locator selects exactly one
// element while building it. The check takes a few index look-ups, so the time for a screen is linear in its size.
import type { UiElement } from "../../core/element.ts";
import type { Basis } from "../../core/locator.ts";
import type { Screen } from "../../screen/screen.ts";
import { type Candidate, descendantStep } from "./candidate.ts";
import { describeElement, isUnique } from "./descriptions.ts";

/** Returns the best unique description for each of the element's values, and the best that uses part of a value. */
export function fromOwnAttributes(element: UiElement, screen: Screen): Candidate[] {
  const usedKeys = new Set<string>();
  return describeElement(element, screen).flatMap((description) => {
    const key = description.attribute?.part ? "" : `${description.attribute?.value} ${description.grade.tier}`;
    if (!description.attribute || usedKeys.has(key) || !isUnique(description, screen)) return [];
    usedKeys.add(key);
    const basis: Basis | undefined = description.attribute.part &&
      { code: description.attribute.part.isStart ? "static start" : "static part" };
    return { query: { steps: [descendantStep(description)] }, grade: description.grade, basis };
  });
}
