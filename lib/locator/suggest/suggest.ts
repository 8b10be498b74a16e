// Suggests locators for an element. The output is a short list of locators that each select only that element, with the
// most durable first.
//
// 1. Build candidates from the element's own attributes (`direct.ts`).
// 2. While those are not good enough, try the builders in `BUILDERS`, which use an anchor or a position.
// 3. Sort the candidates by tier and cost (`grade.ts`, `costs.ts`), and keep the best few.
// 4. Write each in the fastest language that the driver has (`print.ts`).
//
// For example, a button with a unique id and the text "Log in" gets its id, its text as a UiSelector, and its text as
// an XPath. If every row of a list has that button, it gets an XPath through the title of its row.
import { uniqueBy } from "../../core/collections.ts";
import type { UiElement } from "../../core/element.ts";
import type { Locator, Risk, Suggestion } from "../../core/locator.ts";
import { partsOf } from "../../screen/control.ts";
import { isInList } from "../../screen/rows.ts";
import { perElement, type Screen } from "../../screen/screen.ts";
import {
  byContent,
  byHiddenInput,
  byTitleId,
  inRow,
  underAncestor,
  underItsCopies,
  underTwoAncestors,
} from "./anchored.ts";
import type { Candidate } from "./candidate.ts";
import { afterLabel, beforeLabel, inSection } from "./captioned.ts";
import { rankAttributes } from "./attribute_candidates.ts";
import { COST_LIMIT, MAX } from "./costs.ts";
import { fromOwnAttributes } from "./direct.ts";
import { inShadowRoot, prefixWithHost } from "./frames.ts";
import { byRank, combineGrades, stable } from "./grade.ts";
import { byMarkup } from "./markup.ts";
import { byPath, byPosition, countedFromSibling } from "./positional.ts";
import { asXPath, printQuery } from "./print.ts";

/** What has been found before a builder runs. */
interface Progress {
  /** The element has a unique, stable id. */
  hasId: boolean;
  /** The element has a unique id or a unique label with a sound grade. */
  isNamed: boolean;
  /** The element is in a list and has a stable id, which other rows may share. */
  hasRowId: boolean;
  /** The lowest cost so far, among candidates that are neither positional nor volatile. */
  cheapest: number;
}

type Builder = (element: UiElement, screen: Screen) => Candidate[];

/** For an element with a good label, an ancestor is useful only if it gives a locator that depends on no label. */
const underAncestorId: Builder = (element, screen) => underAncestor(element, screen).filter(isStable);

/** The builders that are tried after `fromOwnAttributes`, each with its condition. The earlier builder wins a tie. */
const BUILDERS: [Builder, (progress: Progress) => boolean][] = [
  [byTitleId, ({ hasId }) => !hasId],
  [byHiddenInput, ({ hasId }) => !hasId],
  [underAncestorId, ({ hasId, isNamed }) => !hasId && isNamed],
  [underAncestor, ({ isNamed }) => !isNamed],
  // Prefer the row's title to the element's own text, because that text is what a test will assert on.
  [inRow, ({ hasRowId }) => hasRowId],
  [byContent, ({ isNamed }) => !isNamed],
  [inRow, ({ isNamed, hasRowId }) => !isNamed && !hasRowId],
  [afterLabel, ({ isNamed }) => !isNamed],
  [beforeLabel, ({ isNamed }) => !isNamed],
  [underItsCopies, ({ cheapest }) => cheapest >= COST_LIMIT.good],
  [inSection, ({ cheapest }) => cheapest >= COST_LIMIT.good],
  [underTwoAncestors, ({ cheapest }) => cheapest >= COST_LIMIT.tolerable],
  [byMarkup, ({ cheapest }) => cheapest >= COST_LIMIT.tolerable],
  [countedFromSibling, ({ cheapest }) => cheapest >= COST_LIMIT.tolerable],
  [byPosition, ({ cheapest }) => cheapest >= COST_LIMIT.tolerable],
];

const isStable = ({ grade }: Candidate) => grade.tier === "stable";
const hasStableAttribute = (element: UiElement, screen: Screen) =>
  rankAttributes(element, screen).some(({ tier }) => tier === "stable");

const findLowestCost = (found: Candidate[]) =>
  Math.min(...found.map(({ grade }) => grade.isVolatile || grade.tier === "position" ? Infinity : grade.cost));

function buildCandidates(element: UiElement, screen: Screen): Candidate[] {
  if (element === screen.elements[0] && screen.platform.locators.xpath.topNeedsPath) return byPath(element, screen);
  const found = fromOwnAttributes(element, screen);
  const ids = found.filter(isStable);
  const hasRowId = isInList(element) && hasStableAttribute(element, screen);
  const own = { hasId: ids.length > 0, isNamed: findLowestCost(found) < COST_LIMIT.sound, hasRowId };
  for (const [build, isNeeded] of BUILDERS) {
    if (isNeeded({ ...own, cheapest: findLowestCost(found) })) found.push(...build(element, screen));
  }
  if (found.some(({ basis }) => basis?.code === "in row")) {
    for (const id of ids) id.grade = combineGrades(id.grade, stable(0, { code: "one row" }));
  }
  return found.sort(byRank);
}

function toSuggestion(locator: Locator | undefined, { grade: { tier, risks }, basis }: Candidate): Suggestion[] {
  return locator ? [{ ...locator, tier, reason: { basis, risks } }] : [];
}

/** Returns locators that select this element and no other, most durable first. */
export function suggest(element: UiElement, screen: Screen): Suggestion[] {
  if (!screen.scopes) return suggestInDocument(element, screen);
  const { entrance, inner, screen: innerScreen } = screen.scopes.of(element);
  const ordinary = suggestInDocument(inner(element), innerScreen());
  if (!entrance) return ordinary;
  const host = bestLocator(entrance.element, screen);
  const inside = entrance.into === "shadow" ? inShadowRoot(ordinary, inner(element), innerScreen()) : ordinary;
  return host ? inside.map((each) => prefixWithHost(host, entrance.into, each)) : [];
}

/** Suggests locators within one document, without entering a frame or a shadow root. */
function suggestInDocument(element: UiElement, screen: Screen): Suggestion[] {
  const candidates = buildCandidates(element, screen).slice(0, MAX.candidates);
  // XPath works from every client and in every driver mode, so one candidate is repeated as XPath, last in its tier.
  const repeated = candidates.find(({ grade }) => grade.tier === "text" && !grade.isVolatile) ?? candidates[0];
  const lastOfItsTier = candidates.findLast(({ grade }) =>
    grade.tier === repeated.grade.tier && !grade.isVolatile === !repeated.grade.isVolatile
  );
  const suggestions = candidates.flatMap((candidate) => [
    ...toSuggestion(printQuery(candidate.query, element, screen), candidate),
    ...candidate === lastOfItsTier ? toSuggestion(asXPath(repeated.query, screen), repeated) : [],
  ]);
  if (suggestions.length > 0) return uniqueBy(suggestions, ({ using, value }) => `${using}=${value}`);
  return byPath(element, screen).flatMap((path) => toSuggestion(asXPath(path.query, screen), path));
}

/** Returns the element's candidates, all written as XPath. */
export function suggestXPaths(element: UiElement, screen: Screen): Suggestion[] {
  const printed = (candidates: Candidate[]) =>
    candidates.flatMap((each) => toSuggestion(asXPath(each.query, screen), each));
  const xpaths = printed(buildCandidates(element, screen));
  return xpaths.length > 0 ? xpaths : printed(byPath(element, screen));
}

export const bestLocator: (element: UiElement, screen: Screen) => Suggestion | undefined = perElement(
  (element, screen) => suggest(element, screen)[0],
);

/** Returns the reason that the control's id is not trusted, if it has an id but no stable locator. */
export function findIdRisk(element: UiElement, screen: Screen): Risk | undefined {
  if (bestLocator(element, screen)?.tier === "stable") return undefined;
  const attributes = partsOf(screen, element).filter(({ actionable }) => actionable).flatMap((part) =>
    rankAttributes(part, screen)
  );
  return attributes.find(({ kind, tier }) => kind === "id" && tier !== "stable")?.risks[0];
}

/** True when only the app's developer can make this control's locator durable. */
export function needsTestId(element: UiElement, screen: Screen): boolean {
  if (bestLocator(element, screen)?.tier === "stable") return false;
  // The rows of a list are expected to share an id, since the row's label selects one of them.
  return !hasStableAttribute(element, screen) || bestLocator(element, screen)?.tier === "position";
}
