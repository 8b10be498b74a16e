import type { UiElement } from "../../core/element.ts";
import type { Locator, Suggestion } from "../../core/locator.ts";
import { isInList } from "../../screen/rows.ts";
import type { Screen } from "../../screen/screen.ts";
import { byContent, inRow, underAncestor, underTwoAncestors } from "./anchored.ts";
import { afterLabel, beforeLabel, inSection } from "./captioned.ts";
import { cluesOf, combine, rankOf } from "./clues.ts";
import { byPrefix, direct } from "./direct.ts";
import { namesOf } from "./names.ts";
import { byPath, byPosition } from "./positional.ts";
import { asXPath, printQuery } from "./print.ts";
import { type Candidate, stable } from "./steps.ts";

const ONE_ROW = "unique only while no other row of the list has this id";
const MOST = 4;

function candidatesFor(element: UiElement, screen: Screen): Candidate[] {
  const names = namesOf(screen);
  if (element === screen.elements[0] && screen.platform.locators.xpath.topNeedsPath) return byPath(element, names);
  const found = direct(element, names);
  const hasDurable = (cost: number) =>
    found.some(({ grade }) => !grade.fleeting && grade.tier !== "position" && grade.cost < cost);
  const hasRowId = isInList(element) && cluesOf(element, screen).some(({ tier }) => tier === "stable");
  // The row's title is worth more than the element's own text, which is what a test will assert.
  const inItsRow = hasRowId ? inRow(element, names) : [];
  if (found.some(({ grade }) => grade.tier === "stable")) {
    for (const each of inItsRow.length > 0 ? found : []) {
      each.grade = combine(each.grade, stable(0, each.grade.tier === "stable" ? ONE_ROW : undefined));
    }
    found.push(...inItsRow);
  } else {
    const isNamed = hasDurable(100);
    const forms = isNamed ? [] : [byContent, ...hasRowId ? [] : [inRow], afterLabel, beforeLabel];
    // An element with a good label of its own gains only from an anchor that frees it from that label.
    const under = underAncestor(element, names).filter(({ grade }) => !isNamed || grade.tier === "stable");
    found.push(...byPrefix(element, names), ...under, ...inItsRow, ...forms.flatMap((form) => form(element, names)));
    if (!hasDurable(80)) found.push(...inSection(element, names));
    for (const form of [underTwoAncestors, byPosition]) if (!hasDurable(200)) found.push(...form(element, names));
  }
  return found.sort((a, b) => rankOf(a.grade) - rankOf(b.grade));
}

function toSuggestion(locator: Locator | undefined, { grade, basis }: Candidate): Suggestion[] {
  const reason = [basis, grade.warning].filter(Boolean).join("; ") || "an identifier set by the app";
  return locator ? [{ ...locator, tier: grade.tier, reason }] : [];
}

/** Locators that select this element and no other, most durable first. */
export function suggest(element: UiElement, screen: Screen): Suggestion[] {
  const candidates = candidatesFor(element, screen).slice(0, MOST);
  // XPath works from every client and in every driver mode, so one locator is given in it too, late in its tier.
  const twin = candidates.find(({ grade }) => grade.tier === "text" && !grade.fleeting) ?? candidates[0];
  const twinAfter = candidates.findLast(({ grade }) =>
    grade.tier === twin.grade.tier && grade.fleeting === twin.grade.fleeting
  );
  const suggestions = candidates.flatMap((candidate) => [
    ...toSuggestion(printQuery(candidate.query, element, screen), candidate),
    ...candidate === twinAfter ? toSuggestion(asXPath(twin.query, screen), twin) : [],
  ]).filter(({ using, value }, i, all) =>
    all.findIndex((other) => other.using === using && other.value === value) === i
  );
  if (suggestions.length > 0) return suggestions;
  return byPath(element, namesOf(screen)).flatMap((path) => toSuggestion(asXPath(path.query, screen), path));
}

const bests = new WeakMap<UiElement, Suggestion | undefined>();

export function bestLocator(element: UiElement, screen: Screen): Suggestion | undefined {
  if (!bests.has(element)) bests.set(element, suggest(element, screen)[0]);
  return bests.get(element);
}

/** True when only the app's developer can make this control's locator durable. */
export function needsTestId(element: UiElement, screen: Screen): boolean {
  if (bestLocator(element, screen)?.tier === "stable") return false;
  // An id shared by the rows of a list is as it should be: the row's label picks one.
  const hasId = cluesOf(element, screen).some(({ tier }) => tier === "stable");
  return !hasId || bestLocator(element, screen)?.tier === "position";
}
