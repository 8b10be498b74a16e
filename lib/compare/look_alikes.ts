// Ranks the elements that resemble a baseline element, for when none is surely that element.
//
// Input: an element of a baseline, and a present screen. Output: the most alike elements, best first. Each element gets
// the points in the table below. A look-alike is only shown to a person, so it needs no vetoes but the other row.
//
// Example: the link "Sign up" is gone, and "Log in / Sign up" stands in its place. It gets points for a reworded label,
// the same type and a near position, and is listed first.
import { MASK, type UiElement } from "../core/element.ts";
import { centreOf } from "../core/geometry.ts";
import type { Screen } from "../screen/screen.ts";
import { findRowTitle } from "./context.ts";
import { findBaselineElement, matchElement } from "./elements.ts";
import { type Features, featuresOf, isRowSized, type Name } from "./features.ts";
import { compareTexts, isRelated, shareOfStems, TEXT_DIFFERENCES } from "./texts.ts";
import { isSameWidget } from "./widget.ts";

const POINTS = {
  sameId: 4,
  sameLabel: 4,
  sameValue: 2,
  sameLink: 2.5,
  /** An id or label that is close is given these points times its score in TEXT_DIFFERENCES. */
  closeName: 2.5,
  /** A reworded label is given these points times the share of words that it keeps. */
  rewordedLabel: 2.8,
  /** For each of the elements before and after it, if it is beside what they have become. */
  sameNeighbour: 0.6,
  sameType: 0.4,
  sameKind: 0.3,
  visible: 0.1,
  /** In the same position on the screen, falling to 0 at a third of the screen away. */
  position: 0.9,
};
/** Type and position alone score less than this, because they describe another element just as well. */
const MIN_POINTS = 2;
/** An element with less than this share of the best element's points is not listed beside it. */
const MIN_SHARE_OF_BEST = 0.8;

function scoreNames(was: Name[], is: Name[], pointsIfSame: number): number {
  const scores = was.flatMap((ours) =>
    is.map((theirs) => {
      if (ours.key === theirs.key) return pointsIfSame;
      const difference = compareTexts(ours.text, theirs.text);
      const forWords = ours.field.kind === "label" && isRelated(difference)
        ? POINTS.rewordedLabel * shareOfStems(ours.text, theirs.text)
        : 0;
      return Math.max(forWords, POINTS.closeName * TEXT_DIFFERENCES[difference].score);
    })
  );
  return Math.max(0, ...scores);
}

function scorePosition(old: UiElement, baseline: Screen, now: UiElement, screen: Screen): number {
  if (!old.rect || !now.rect || !baseline.viewport || !screen.viewport) return 0;
  const [from, to] = [centreOf(old.rect), centreOf(now.rect)];
  const distance = Math.hypot(
    from.x / baseline.viewport.width - to.x / screen.viewport.width,
    from.y / baseline.viewport.height - to.y / screen.viewport.height,
  );
  return POINTS.position * Math.max(0, 1 - distance * 3);
}

/** A control that has no label of its own goes by the first label inside it. */
function listLabels(element: UiElement, { labels, title, control }: Features): Name[] {
  return labels.length === 0 && title && control === element ? [title] : labels;
}

/** Returns a function that counts how many of `old`'s two neighbours a present element stands beside. */
function countNeighbours(old: UiElement, baseline: Screen, screen: Screen): (now: UiElement) => number {
  const isMatchedLeaf = (each: UiElement) => each.children.length === 0 && matchElement(each, baseline, screen);
  const findPartner = (each?: UiElement) => each && matchElement(each, baseline, screen)!.element;
  const before = findPartner(baseline.all.slice(0, old.node).findLast(isMatchedLeaf));
  const after = findPartner(baseline.all.slice(old.lastNode + 1).find(isMatchedLeaf));
  const isPairedLeaf = (each: UiElement) => each.children.length === 0 && findBaselineElement(each, baseline, screen);
  const gapEnd = before && (screen.all.slice(before.lastNode + 1).find(isPairedLeaf)?.node ?? Infinity);
  const gapStart = after && (screen.all.slice(0, after.node).findLast(isPairedLeaf)?.node ?? -1);
  return ({ node }) =>
    Number(before !== undefined && node > before.node && node < gapEnd!) +
    Number(after !== undefined && node < after.node && node > gapStart!);
}

export function findLookAlikes(old: UiElement, baseline: Screen, screen: Screen, count: number): UiElement[] {
  const was = featuresOf(baseline)[old.node];
  const oldLabels = listLabels(old, was);
  const oldValues = old.fields.filter(({ kind, value }) => kind === "value" && value !== MASK);
  const neighboursOf = countNeighbours(old, baseline, screen);
  const oldRow = findRowTitle(old, baseline);
  const oldRowKey = oldRow && !isSameWidget(oldRow, old) && featuresOf(baseline)[oldRow.node].title?.key;
  const isInOtherRow = (now: UiElement) => {
    const row = oldRowKey && findRowTitle(now, screen);
    return Boolean(row && featuresOf(screen)[row.node].title?.key !== oldRowKey);
  };
  const score = (now: UiElement): number => {
    const is = featuresOf(screen)[now.node];
    if (!is.isLandmark || (isRowSized(old) && !isRowSized(now))) return 0;
    // An element that is known to be another baseline element is not this one.
    const origin = findBaselineElement(now, baseline, screen);
    if (origin && !isSameWidget(origin, old)) return 0;
    const forNames = scoreNames(was.ids, is.ids, POINTS.sameId) +
      scoreNames(oldLabels, listLabels(now, is), POINTS.sameLabel) +
      POINTS.sameValue * Number(oldValues.some(({ value }) => now.fields.some((field) => field.value === value))) +
      POINTS.sameLink * Number(was.link !== undefined && was.link === is.link);
    const forPlace = POINTS.sameNeighbour * neighboursOf(now) + scorePosition(old, baseline, now, screen);
    const forType = POINTS.sameType * Number(old.role === now.role) + POINTS.visible * Number(now.visible) +
      POINTS.sameKind * Number(was.kind === is.kind && old.actionable === now.actionable);
    const points = forNames + forPlace + forType;
    return points < MIN_POINTS || isInOtherRow(now) ? 0 : points;
  };
  const ranked = screen.elements.map((element) => ({ element, points: score(element) }))
    .filter(({ points }) => points > 0).sort((a, b) => b.points - a.points);
  return ranked.filter(({ points }) => points >= ranked[0].points * MIN_SHARE_OF_BEST).slice(0, count)
    .map(({ element }) => element);
}
