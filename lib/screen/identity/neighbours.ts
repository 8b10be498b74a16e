// Uses the texts around a button to decide whether it is still on the same page.
//
// Input: the texts around a button in an earlier page source, and around a button with the same key now.
// Output: whether the old ref may be used for the new button.
//
// A text may appear or disappear. The answer is no when a text was replaced by another one, when a text moved to the
// other side of the button, or when none of the nearby texts is left.
//
// Example: "Alice [Delete]" becomes "Alice, Saved [Delete]", which is the same page. "Bob [Delete]" is another page.
import type { UiElement } from "../../core/element.ts";
import { controlOf } from "../control.ts";
import { placeOf } from "../rows.ts";
import { perScreen, type Screen } from "../screen.ts";
import { type Elapsed, haveKeptTime, withoutTimes } from "../ticking.ts";
import { removeCounts } from "./counts.ts";
import { mix } from "./hash.ts";
import { type HashedText, hashWithTimes, ownTextHashes, shownWords, subtreeTextHashes } from "./texts.ts";
import { findContainers } from "./containers.ts";

export interface Neighbour extends HashedText {
  /** A hash that also leaves out counts, amounts, "on" and "off", so "Guests: 1" and "Guests: 2" share it. */
  hashAfterAction: number;
  /** A hash that leaves out every number that may be a count, so "Guests 1" and "Guests 2" share it too. */
  hashAfterStepper: number;
}

/** The texts around a button. Each list is in document order. */
export interface Neighbours {
  /** The first texts of the button's window or dialog. */
  heading: Neighbour[];
  before: Neighbour[];
  after: Neighbour[];
}

/** What happened between two reads of the page source. */
export interface SinceRead {
  elapsed: Elapsed;
  /** Set when the reads are consecutive, and we performed an action between them. */
  action?: {
    /** The action was on the element that is being recognised, or on its row. */
    isOnElement: boolean;
    isOnStepper: boolean;
  };
}

const MAX_HEADING_TEXTS = 2;
/** The limit for each side of the button. */
const MAX_NEARBY_TEXTS = 4;

function toNeighbour(words: string, previousWords: string, { hash, times }: HashedText): Neighbour {
  const { afterAction, afterStepper } = removeCounts(times.length > 0 ? withoutTimes(words) : words, previousWords);
  return { hash, times, hashAfterAction: mix(0, afterAction), hashAfterStepper: mix(0, afterStepper) };
}

interface TextIndex {
  /** For each layer or scrolling area, its texts that are not part of a control. */
  textsByArea: Map<UiElement, Neighbour[]>;
  /** Indexed by `node`: how many texts of the element's area come before the element. */
  textsBefore: Uint32Array;
  /** The hash of every text on the screen, including those of controls. */
  allHashes: Set<number>;
}

const textIndexOf = perScreen((screen): TextIndex => {
  const ownTexts = ownTextHashes(screen);
  const containers = findContainers(screen);
  const textsByArea = new Map<UiElement, Neighbour[]>();
  const textsBefore = new Uint32Array(screen.all.length);
  const allHashes = new Set<number>();
  let previousWords = "";
  for (const element of screen.elements) {
    const { node, children } = element;
    const { area } = containers[node];
    const texts = textsByArea.get(area) ?? [];
    textsBefore[node] = texts.length;
    const text = ownTexts[node];
    if (!text) continue;
    allHashes.add(text.hash);
    // A native container's label only repeats the labels of its children.
    const isNativeContainer = children.length > 0 && element.content === undefined;
    if (isNativeContainer || controlOf(screen, element)) continue;
    const words = shownWords(element);
    texts.push(toNeighbour(words, previousWords, text));
    previousWords = words;
    textsByArea.set(area, texts);
  }
  return { textsByArea, textsBefore, allHashes };
});

/** Collects the texts around a button. Pass `headingOnly` when the button's own row or card already identifies it. */
export function findNeighbours(screen: Screen, { node }: UiElement, headingOnly: boolean): Neighbours {
  const { textsByArea, textsBefore } = textIndexOf(screen);
  const { layer, area } = findContainers(screen)[node];
  const texts = headingOnly ? [] : textsByArea.get(area) ?? [];
  const position = textsBefore[node];
  return {
    heading: textsByArea.get(layer)?.slice(0, MAX_HEADING_TEXTS) ?? [],
    before: texts.slice(Math.max(0, position - MAX_NEARBY_TEXTS), position),
    after: texts.slice(position, position + MAX_NEARBY_TEXTS),
  };
}

/**
 * Hashes the texts of the element's siblings, up to the next control on each side. This identifies a button in a layout
 * whose rows have no wrapper, such as "Tent", [Add], "Lamp", [Add] under one parent.
 */
export function hashSiblingTexts(screen: Screen, element: UiElement): number {
  const { index } = placeOf(element);
  const siblings = element.parent?.children ?? [];
  const subtrees = subtreeTextHashes(screen);
  let hash = 0;
  for (const side of [-1, 1]) {
    for (let distance = 1; distance <= MAX_NEARBY_TEXTS; distance++) {
      const sibling = siblings[index + side * distance];
      if (!sibling || sibling.actionable) break;
      hash = mix(hash, hashWithTimes(subtrees[sibling.node]));
    }
    hash = mix(hash, "|");
  }
  return hash;
}

type IsSameText = (old: Neighbour, now: Neighbour) => boolean;

/** True when a text of `old` was removed, and `now` has a new text in the same gap. */
function hasReplacedText(old: Neighbour[], now: Neighbour[], isSame: IsSameText, screen: Screen): boolean {
  // A text counts as removed only if it is nowhere on the screen, since a scroll can push it out of these short lists.
  // The hash leaves out clock times, so it cannot show that a text with a time is still there.
  const isRemoved = ({ hash, times }: Neighbour) => times.length > 0 || !textIndexOf(screen).allHashes.has(hash);
  let next = 0;
  let gapHasRemoval = false;
  for (const text of old) {
    const match = now.findIndex((each, i) => i >= next && isSame(text, each));
    if (match < 0) {
      gapHasRemoval ||= isRemoved(text);
      continue;
    }
    if (gapHasRemoval && match > next) return true;
    gapHasRemoval = false;
    next = match + 1;
  }
  return gapHasRemoval && next < now.length;
}

function chooseComparison({ action, elapsed }: SinceRead): IsSameText {
  if (action?.isOnStepper) return (a, b) => a.hashAfterStepper === b.hashAfterStepper;
  const hash = action ? "hashAfterAction" : "hash";
  return (a, b) => a[hash] === b[hash] && haveKeptTime(a.times, b.times, elapsed);
}

/**
 * True if one text around a switch is gone and another is still there. That is how a caption is reworded when the switch
 * is flipped: "Theme, Light" becomes "Theme, Dark". If the only text is replaced, this may be another page.
 */
export function hasOneRewordedText(old: Neighbours, now: Neighbours, since: SinceRead): boolean {
  const isSame = chooseComparison(since);
  const listTexts = ({ heading, before, after }: Neighbours) => [...new Set([...heading, ...before, ...after])];
  const oldTexts = listTexts(old);
  const nowTexts = listTexts(now);
  const gone = oldTexts.filter((text) => !nowTexts.some((each) => isSame(text, each)));
  return gone.length === 1 && oldTexts.length > 1;
}

/** Compares a button's old neighbours with those on `screen`. After our own action, counts and states may differ. */
export function areSameNeighbours(old: Neighbours, now: Neighbours, screen: Screen, since: SinceRead): boolean {
  const isSame = chooseComparison(since);
  const isIn = (texts: Neighbour[], text: Neighbour) => texts.some((each) => isSame(text, each));

  const lists = ["heading", "before", "after"] as const;
  if (lists.some((list) => hasReplacedText(old[list], now[list], isSame, screen))) return false;

  const hasChangedSide = old.before.some((text) => isIn(now.after, text) && !isIn(now.before, text)) ||
    old.after.some((text) => isIn(now.before, text) && !isIn(now.after, text));
  if (hasChangedSide) return false;

  const oldNearby = old.before.concat(old.after);
  const nowNearby = now.before.concat(now.after);
  return oldNearby.length === 0 || nowNearby.length === 0 || oldNearby.some((text) => isIn(nowNearby, text));
}
