// Is this the same screen?
//
// Input: a baseline and a present screen. Output: yes or no, and a similarity for choosing among several baselines.
// 1. Leave out the chrome (tab bars and toolbars), which different screens share.
// 2. Count the labels and ids of the remaining content that both screens have.
// 3. Compare the titles. The same title lowers the share of content that is needed, and another title raises it.
//
// Example: "Profile" with a Save button and "Danger zone" with an Erase button share a tab bar and the id `primary`.
// They share no label outside the tab bar, so they are different screens. A redesign of "Profile" that renames every
// id and keeps most of its labels is the same screen.
import { cached } from "../core/collections.ts";
import { areOfOneFamily } from "../platform/mod.ts";
import { perScreen, type Screen } from "../screen/screen.ts";
import { chromeOf } from "./chrome.ts";
import { featuresOf, type Name } from "./features.ts";
import { areRelated, compareTexts, isRelated, type PreparedText } from "./texts.ts";
import { findTranslatedPlaces } from "./translation.ts";

type TitleComparison = "same" | "different" | "unknown";

/** The share of their labels that two versions of one screen have in common, at least. */
const MIN_LABEL_SHARE: Record<TitleComparison, number> = { same: 0.25, unknown: 0.4, different: 0.7 };
/** A screen may have grown, as when its list has loaded. It is the same screen if it keeps this share of its old labels. */
const MIN_KEPT_SHARE = 0.75;
/** A news page replaces most of its text, so under the same title this many kept labels are enough. */
const MIN_KEPT_LABELS = 20;
/** With this share of their ids in common, two screens have one layout. */
const MIN_ID_SHARE = 0.8;
/** A label that is reworded counts as this much of a kept label. */
const REWORDED_WEIGHT = 0.5;
/** Reworded labels are looked for only if no more than this many are lost or new, since each pair is compared. */
const MAX_REWORDED = 12;

interface Content {
  labels: Map<string, PreparedText>;
  /** The labels that are not in a control, such as headings and messages. */
  staticTexts: PreparedText[];
  ids: Set<string>;
}

/** Numbers are blanked, so that a counter or a price does not make a screen look different. */
const toToken = ({ key }: Name): string => key.replace(/\d+/g, "0");

const contentOf = perScreen((screen): Content => {
  const { barAround } = chromeOf(screen);
  // The top container's label is the name of the app or the window, which every screen has.
  const top = screen.elements[0]?.children.length > 0 ? screen.elements[0] : undefined;
  const features = featuresOf(screen).filter((_, node) => !barAround[node] && node !== top?.node);
  const ids = features.flatMap(({ ids }) => ids).filter(({ field }) => !screen.platform.isBoilerplateId?.(field.value));
  return {
    labels: new Map(features.flatMap(({ labels }) => labels).map((label) => [toToken(label), label.text])),
    staticTexts: features.flatMap(({ kind, labels }) => kind === "static" ? labels.map(({ text }) => text) : []),
    ids: new Set(ids.map(({ key }) => key)),
  };
});

/** Every id and label of a screen, chrome included. Two screens with no token in common are never similar. */
export const screenTokens: (screen: Screen) => Set<string> = perScreen((screen) =>
  new Set(featuresOf(screen).flatMap(({ ids, labels }) => [...ids.map(({ key }) => `#${key}`), ...labels.map(toToken)]))
);

/** The Dice coefficient: 1 when two sets are equal, and 0 when they have nothing in common. */
function shareOf(common: number, a: { size: number }, b: { size: number }): number {
  return 2 * common / (a.size + b.size || 1);
}

/** Returns a number from 0 to 1, for ranking several screens. Only `isSameScreen` says whether the best one fits. */
export function screenSimilarity(a: Screen, b: Screen): number {
  if (!areOfOneFamily(a.platform, b.platform)) return 0;
  const [first, second] = [screenTokens(a), screenTokens(b)];
  return shareOf(first.intersection(second).size, first, second);
}

function compareTitles(baseline: Screen, screen: Screen): TitleComparison {
  const [before, after] = [chromeOf(baseline), chromeOf(screen)];
  if (before.selectedTab && after.selectedTab && !areRelated(before.selectedTab, after.selectedTab)) return "different";
  if (before.title === undefined || after.title === undefined) {
    const title = before.title ?? after.title;
    return title !== undefined && before.topText === after.topText && title === before.topText ? "same" : "unknown";
  }
  const difference = compareTexts(before.title, after.title);
  if (!isRelated(difference)) return "different";
  return difference === "reworded" ? "unknown" : "same";
}

function countReworded(lost: PreparedText[], added: PreparedText[]): number {
  if (Math.max(lost.length, added.length) > MAX_REWORDED) return 0;
  const count = lost.filter((text) => added.some((other) => compareTexts(text, other) !== "unrelated")).length;
  return Math.min(count, added.length);
}

/** An error screen often has the same buttons as the screen that was expected, under other words. */
function sharesOnlyButtons(before: Content, after: Content): boolean {
  const counts = [before, after].map(({ staticTexts }) => staticTexts.length);
  if (Math.min(...counts) === 0 || Math.max(...counts) > MAX_REWORDED || counts.every((count) => count === 1)) {
    return false;
  }
  return countReworded(before.staticTexts, after.staticTexts) === 0;
}

function hasSameContent(baseline: Screen, screen: Screen): boolean {
  const [before, after] = [contentOf(baseline), contentOf(screen)];
  const findMissing = (from: Content, other: Content) =>
    [...from.labels].flatMap(([token, text]) => other.labels.has(token) ? [] : [text]);
  const lost = findMissing(before, after);
  const kept = before.labels.size - lost.length;
  const reworded = countReworded(lost, findMissing(after, before));
  const byTitle = compareTitles(baseline, screen);
  const titles = byTitle === "unknown" && sharesOnlyButtons(before, after) ? "different" : byTitle;
  if (shareOf(kept + reworded * REWORDED_WEIGHT, before.labels, after.labels) >= MIN_LABEL_SHARE[titles]) return true;
  if (titles === "different") return false;
  if (kept > 1 && kept >= before.labels.size * MIN_KEPT_SHARE) return true;
  if (titles === "same" && kept >= MIN_KEPT_LABELS) return true;

  // On a screen with few labels, one changed label is a large share. The layout then decides.
  const hasSameLayout = shareOf(before.ids.intersection(after.ids).size, before.ids, after.ids) >= MIN_ID_SHARE;
  const hasNoContent = before.labels.size + after.labels.size + before.ids.size + after.ids.size === 0;
  if (hasNoContent) return screenSimilarity(baseline, screen) >= MIN_ID_SHARE || screenTokens(baseline).size === 0;
  if (before.labels.size === 0 || after.labels.size === 0) return hasSameLayout;
  const keepsSomeText = kept + reworded > 0 || titles === "same" || !chromeOf(baseline).barAround.some(Boolean);
  return hasSameLayout && keepsSomeText && lost.length - reworded <= 1;
}

const answersFor = perScreen(() => new WeakMap<Screen, boolean>());

/** Returns true when `screen` is `baseline` in a later version, in another state or in another language. */
export function isSameScreen(baseline: Screen, screen: Screen): boolean {
  return cached(answersFor(screen), baseline, () => {
    if (!areOfOneFamily(baseline.platform, screen.platform)) return false;
    return hasSameContent(baseline, screen) || findTranslatedPlaces(baseline, screen) !== undefined;
  });
}
