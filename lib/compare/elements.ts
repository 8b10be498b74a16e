// Is this the same element?
//
// `matchElement` gives the answer for one element. It compares the two screens as wholes, once: by place if one is a
// translation of the other (translation.ts), and otherwise by matchers and vetoes (pairing.ts).
import { cached } from "../core/collections.ts";
import type { UiElement } from "../core/element.ts";
import { isInList, listRowOf } from "../screen/rows.ts";
import { perScreen, type Screen, subtreeOf } from "../screen/screen.ts";
import { type Features, featuresOf, isRowSized, type Name } from "./features.ts";
import { type Match, pairElements } from "./pairing.ts";
import { isSameScreen } from "./screens.ts";
import { compareShownText } from "./shown_text.ts";
import { findTranslatedPlaces } from "./translation.ts";
import { isSameWidget } from "./widget.ts";

interface Matches {
  byOld: Map<UiElement, Match>;
  oldByNew: Map<UiElement, UiElement>;
}

function matchScreens(baseline: Screen, screen: Screen): Map<UiElement, Match> {
  if (!isSameScreen(baseline, screen)) return new Map();
  const places = findTranslatedPlaces(baseline, screen);
  if (!places) return pairElements(baseline, screen);
  return new Map([...places].map(([old, element]) => [old, { element, evidence: "translated" }]));
}

const matchesByBaseline = perScreen(() => new WeakMap<Screen, Matches>());

function matchesOf(baseline: Screen, screen: Screen): Matches {
  return cached(matchesByBaseline(screen), baseline, () => {
    const byOld = matchScreens(baseline, screen);
    return { byOld, oldByNew: new Map([...byOld].map(([old, { element }]) => [element, old])) };
  });
}

/**
 * Finds a match for a node whose widget is now written with fewer nodes. When a clickable layout around a text becomes
 * one button, the text is paired with the button, and the layout has become that button too.
 */
function matchThroughWidget(old: UiElement, baseline: Screen, screen: Screen): Match | undefined {
  if (!isRowSized(old)) return undefined;
  const { byOld } = matchesOf(baseline, screen);
  const { title } = featuresOf(baseline)[old.node];
  const standsForWidget = (part: UiElement) =>
    isSameWidget(part, old) && byOld.has(part) && featuresOf(baseline)[part.node].title === title;
  const match = byOld.get(subtreeOf(baseline, old).find(standsForWidget) ?? old);
  if (!match || !old.actionable) return match;
  const { control } = featuresOf(screen)[match.element.node];
  return control && { ...match, element: control };
}

/** Returns the element of `screen` that `old` has become. Undefined if it is gone, or if we cannot be sure. */
export function matchElement(old: UiElement, baseline: Screen, screen: Screen): Match | undefined {
  return matchesOf(baseline, screen).byOld.get(old) ?? matchThroughWidget(old, baseline, screen);
}

/** The other direction: returns the element of `baseline` that `now` used to be. */
export function findBaselineElement(now: UiElement, baseline: Screen, screen: Screen): UiElement | undefined {
  return matchesOf(baseline, screen).oldByNew.get(now);
}

function hasLabel(screen: Screen, label: Name | undefined): boolean {
  return featuresOf(screen).some(({ labels }) => labels.some(({ key }) => key === label?.key));
}

/** Returns true when an id is the element's own, and not one that the rows of a list share. */
function hasOwnId(element: UiElement, screen: Screen, key: string): boolean {
  const hasId = ({ ids }: Features) => ids.some((id) => id.key === key);
  const features = featuresOf(screen);
  return hasId(features[element.node]) && !isInList(element) && features.filter(hasId).length === 1;
}

/**
 * Returns true when there is evidence that `now` is not `old`, for a locator that found `old` and now finds `now`.
 * An element that merely has no match, such as a nameless icon that has moved, is not reported.
 */
export function isOtherElement(old: UiElement, baseline: Screen, now: UiElement, screen: Screen): boolean {
  const match = matchElement(old, baseline, screen);
  if (match) return !isSameWidget(match.element, now);
  const origin = findBaselineElement(now, baseline, screen);
  if (origin) return !isSameWidget(origin, old);
  const [was, is] = [featuresOf(baseline)[old.node], featuresOf(screen)[now.node]];
  const hasTitleMoved = was.title?.key !== is.title?.key &&
    (hasLabel(screen, was.title) || hasLabel(baseline, is.title));
  if (hasTitleMoved) return true;
  if (was.ids.some(({ key }) => hasOwnId(old, baseline, key) && hasOwnId(now, screen, key))) return false;
  const hasOtherIds = was.ids.length > 0 && is.ids.length > 0 && was.ids[0].key !== is.ids[0].key;
  if (was.kind !== is.kind || (!was.title && hasOtherIds)) return true;
  // An icon or a button goes by what its row says.
  const widen = (element: UiElement, { control }: Features) => listRowOf(element) ?? control ?? element;
  const change = compareShownText(widen(old, was), baseline, widen(now, is), screen);
  return change !== undefined && !change.isOnlyData;
}
