import { uniqueBy } from "../../core/collections.ts";
import type { UiElement } from "../../core/element.ts";
import type { Locator, Risk, Suggestion } from "../../core/locator.ts";
import { partsOf } from "../../screen/control.ts";
import { isInList } from "../../screen/rows.ts";
import { perElement, type Screen } from "../../screen/screen.ts";
import { byContent, byTitleId, inRow, underAncestor, underTwoAncestors } from "./anchored.ts";
import type { Candidate } from "./candidate.ts";
import { afterLabel, beforeLabel, inSection } from "./captioned.ts";
import { cluesOf } from "./clues.ts";
import { BELOW, MOST } from "./costs.ts";
import { direct } from "./direct.ts";
import { inShadowRoot, reachedBy } from "./enclosed.ts";
import { byRank, combine, stable } from "./grade.ts";
import { byPath, byPosition, countedFromSibling } from "./positional.ts";
import { asXPath, printQuery } from "./print.ts";

/**
 * What is known when a form's turn comes: whether the element has a unique id, that or a sound label, or an id that
 * rows may share; and the cost of the cheapest locator found that is neither a position nor fleeting.
 */
type SoFar = { hasId: boolean; isNamed: boolean; hasRowId: boolean; cheapest: number };
type Form = (element: UiElement, screen: Screen) => Candidate[];

/** An element with a good label of its own gains only from an anchor that frees it from that label. */
const underAncestorId: Form = (element, screen) => underAncestor(element, screen).filter(isStable);

/** The forms that are tried after `direct`, each with the case that calls for it. Of equal ranks, the earlier wins. */
const FORMS: [Form, (soFar: SoFar) => boolean][] = [
  [byTitleId, ({ hasId }) => !hasId],
  [underAncestorId, ({ hasId, isNamed }) => !hasId && isNamed],
  [underAncestor, ({ isNamed }) => !isNamed],
  // The row's title is worth more than the element's own text, which is what a test will assert.
  [inRow, ({ hasRowId }) => hasRowId],
  [byContent, ({ isNamed }) => !isNamed],
  [inRow, ({ isNamed, hasRowId }) => !isNamed && !hasRowId],
  [afterLabel, ({ isNamed }) => !isNamed],
  [beforeLabel, ({ isNamed }) => !isNamed],
  [inSection, ({ cheapest }) => cheapest >= BELOW.good],
  [underTwoAncestors, ({ cheapest }) => cheapest >= BELOW.tolerable],
  [countedFromSibling, ({ cheapest }) => cheapest >= BELOW.tolerable],
  [byPosition, ({ cheapest }) => cheapest >= BELOW.tolerable],
];

const isStable = ({ grade }: Candidate) => grade.tier === "stable";
const hasStableClue = (element: UiElement, screen: Screen) =>
  cluesOf(element, screen).some(({ tier }) => tier === "stable");

const cheapestOf = (found: Candidate[]) =>
  Math.min(...found.map(({ grade }) => grade.fleeting || grade.tier === "position" ? Infinity : grade.cost));

function candidatesFor(element: UiElement, screen: Screen): Candidate[] {
  if (element === screen.elements[0] && screen.platform.locators.xpath.topNeedsPath) return byPath(element, screen);
  const found = direct(element, screen);
  const ids = found.filter(isStable);
  const hasRowId = isInList(element) && hasStableClue(element, screen);
  const own = { hasId: ids.length > 0, isNamed: cheapestOf(found) < BELOW.sound, hasRowId };
  for (const [form, isCalledFor] of FORMS) {
    if (isCalledFor({ ...own, cheapest: cheapestOf(found) })) found.push(...form(element, screen));
  }
  if (found.some(({ basis }) => basis?.code === "in row")) {
    for (const id of ids) id.grade = combine(id.grade, stable(0, { code: "one row" }));
  }
  return found.sort(byRank);
}

function toSuggestion(locator: Locator | undefined, { grade: { tier, risks }, basis }: Candidate): Suggestion[] {
  return locator ? [{ ...locator, tier, reason: { basis, risks } }] : [];
}

/** Locators that select this element and no other, most durable first. */
export function suggest(element: UiElement, screen: Screen): Suggestion[] {
  if (!screen.scopes) return suggestPlainly(element, screen);
  const { entrance, inner, screen: own } = screen.scopes.of(element);
  const plain = suggestPlainly(inner(element), own());
  if (!entrance) return plain;
  const way = bestLocator(entrance.element, screen);
  const inside = entrance.into === "shadow" ? inShadowRoot(plain, inner(element), own()) : plain;
  return way ? inside.map((each) => reachedBy(way, entrance.into, each)) : [];
}

function suggestPlainly(element: UiElement, screen: Screen): Suggestion[] {
  const candidates = candidatesFor(element, screen).slice(0, MOST.candidates);
  // XPath works from every client and in every driver mode, so one locator is given in it too, late in its tier.
  const twin = candidates.find(({ grade }) => grade.tier === "text" && !grade.fleeting) ?? candidates[0];
  const twinAfter = candidates.findLast(({ grade }) =>
    grade.tier === twin.grade.tier && !grade.fleeting === !twin.grade.fleeting
  );
  const suggestions = candidates.flatMap((candidate) => [
    ...toSuggestion(printQuery(candidate.query, element, screen), candidate),
    ...candidate === twinAfter ? toSuggestion(asXPath(twin.query, screen), twin) : [],
  ]);
  if (suggestions.length > 0) return uniqueBy(suggestions, ({ using, value }) => `${using}=${value}`);
  return byPath(element, screen).flatMap((path) => toSuggestion(asXPath(path.query, screen), path));
}

/** The same choices, all as XPath. */
export function xpathsFor(element: UiElement, screen: Screen): Suggestion[] {
  const printed = (candidates: Candidate[]) =>
    candidates.flatMap((each) => toSuggestion(asXPath(each.query, screen), each));
  const xpaths = printed(candidatesFor(element, screen));
  return xpaths.length > 0 ? xpaths : printed(byPath(element, screen));
}

export const bestLocator: (element: UiElement, screen: Screen) => Suggestion | undefined = perElement(
  (element, screen) => suggest(element, screen)[0],
);

/** Why the control's id is not trusted, if it has one and that costs it a stable locator. */
export function doubtAboutId(element: UiElement, screen: Screen): Risk | undefined {
  if (bestLocator(element, screen)?.tier === "stable") return undefined;
  const clues = partsOf(screen, element).filter(({ actionable }) => actionable).flatMap((part) =>
    cluesOf(part, screen)
  );
  return clues.find(({ kind, tier }) => kind === "id" && tier !== "stable")?.risks[0];
}

/** True when only the app's developer can make this control's locator durable. */
export function needsTestId(element: UiElement, screen: Screen): boolean {
  if (bestLocator(element, screen)?.tier === "stable") return false;
  // An id shared by the rows of a list is as it should be: the row's label picks one.
  return !hasStableClue(element, screen) || bestLocator(element, screen)?.tier === "position";
}
