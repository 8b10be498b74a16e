// A fingerprint is what we remember about an element that has a ref, in order to recognise it in a later page source.
//
// It holds the element's exact key (keys.ts), the texts around it (neighbours.ts) and some fallback keys. A fallback
// key leaves out one thing that can change while the element stays the same, and its fallback reason names that thing.
// Two fingerprints are of the same element when:
//
// 1. they share the exact key, or share a fallback key whose reason really applies; and
// 2. the texts around a button show that it is on the same page.
//
// Example: the row "Backup 0:59 [Stop]" reads "Backup 1:09 [Stop]" ten seconds later. The exact keys of the buttons
// differ. Their "clock" fallback keys are equal, and the timer has moved by the time that passed, so they match.
import { ancestorsOf, type UiElement } from "../../core/element.ts";
import { factsOf, partsOf } from "../control.ts";
import { isRowSized, MAX_ROW_NODES, placeOf } from "../rows.ts";
import { perElement, type Screen } from "../screen.ts";
import { haveKeptTime } from "../ticking.ts";
import { mix } from "./hash.ts";
import { findOwningItem, isButtonLike, keysOf } from "./keys.ts";
import {
  areSameNeighbours,
  findNeighbours,
  hasOneRewordedText,
  type Neighbours,
  type SinceRead,
} from "./neighbours.ts";
import { hashWithTimes, ownTextHashes, subtreeTextHashes } from "./texts.ts";
import { findContainers } from "./containers.ts";

/** Why an element's exact key may differ between two reads. */
export type FallbackReason =
  /** A clock or timer in its label, row or dialog has advanced. */
  | "clock"
  /** A duplicate of the button has scrolled in or out, so only one of the exact keys includes the card's text. */
  | "duplicates"
  /** The edge of the list cuts off some of its row's texts. */
  | "cut row"
  /** We flipped the switch, and a text in its row changed with it, as from "Off" to "On". */
  | "toggle";

interface Fallback {
  reason: FallbackReason;
  key: number;
}

interface RowSummary {
  textHashes: number[];
  /** True for a first or last row that touches the edge of its list, and so may be cut off. */
  isAtEdge: boolean;
}

export interface Fingerprint {
  /** The exact key. */
  key: number;
  fallbacks: Fallback[];
  /** The clock times that the exact key includes. */
  times: string[];
  checked?: boolean;
  /** Set for a button, unless it is in a tab bar or a transient region such as the keyboard. */
  neighbours?: Neighbours;
  row?: RowSummary;
}

/** A button with no duplicate has no card yet, so this many of its ancestors each give a fallback key. */
const MAX_CARD_CANDIDATES = 4;

/** A row wider than half of its list is taken to scroll vertically, and any other row horizontally. */
function touchesListEdge({ rect, parent }: UiElement): boolean {
  const list = parent!.rect;
  if (!rect || !list) return false;
  return rect.width > list.width / 2
    ? rect.y <= list.y || rect.y + rect.height >= list.y + list.height
    : rect.x <= list.x || rect.x + rect.width >= list.x + list.width;
}

const summariseRow = perElement((row, screen): RowSummary => {
  const { index } = placeOf(row);
  const texts = ownTextHashes(screen).slice(row.node, Math.min(row.lastNode, row.node + MAX_ROW_NODES) + 1);
  return {
    textHashes: texts.flatMap((text) => text ? hashWithTimes(text) : []),
    isAtEdge: touchesListEdge(row) && (index === 0 || index === row.parent!.children.length - 1),
  };
});

/** True for a small container of several controls and nothing else, one of which is selected. */
const isTabBar = perElement((bar, screen) => {
  const tabs = bar.children;
  return isRowSized(bar) && tabs.length > 1 && tabs.every(({ actionable, selected }) => actionable || selected) &&
    tabs.some((tab) => factsOf(screen, tab).selected);
});

/** A cut row is recognised by the row above or below it, and a flipped switch by the first text of its row. */
function computeRowFallbacks(screen: Screen, element: UiElement, row: UiElement): Fallback[] {
  const subtrees = subtreeTextHashes(screen);
  const { dialog } = findContainers(screen)[element.node];
  const keyWithoutRow = mix(keysOf(screen).own[element.node], dialog ? hashWithTimes(subtrees[dialog.node]) : 0);
  const fallbacks: Fallback[] = [];
  for (const side of [-1, 1]) {
    const adjacentRow = row.parent!.children[placeOf(row).index + side];
    const adjacentText = adjacentRow && subtrees[adjacentRow.node];
    if (adjacentText?.hash) {
      fallbacks.push({ reason: "cut row", key: mix(mix(keyWithoutRow, side), hashWithTimes(adjacentText)) });
    }
  }
  if (factsOf(screen, element).checked !== undefined) {
    fallbacks.push({ reason: "toggle", key: mix(keyWithoutRow, summariseRow(row, screen).textHashes[0] ?? 0) });
  }
  return fallbacks;
}

/** The exact keys that the button would have beside a duplicate, one for each ancestor that could be its card. */
function computeCardFallbacks(screen: Screen, button: UiElement): Fallback[] {
  const subtrees = subtreeTextHashes(screen);
  const exactKey = keysOf(screen).exact[button.node];
  const candidates = ancestorsOf(button).filter((ancestor) => isRowSized(ancestor) && subtrees[ancestor.node].hasText);
  const hashes = new Set(candidates.map(({ node }) => hashWithTimes(subtrees[node])));
  return [...hashes].slice(0, MAX_CARD_CANDIDATES).map((hash) => ({ reason: "duplicates", key: mix(exactKey, hash) }));
}

function computeFallbacks(screen: Screen, element: UiElement, isButton: boolean): Fallback[] {
  const { node } = element;
  const { timeless, times, cards } = keysOf(screen);
  const { row } = findContainers(screen)[node];
  const fallbacks: Fallback[] = [];
  if (times[node].length > 0) fallbacks.push({ reason: "clock", key: mix(timeless[node], "clock") });
  if (row) fallbacks.push(...computeRowFallbacks(screen, element, row));
  else if (isButton && !cards.has(element)) fallbacks.push(...computeCardFallbacks(screen, element));
  return fallbacks;
}

export function takeFingerprint(screen: Screen, element: UiElement): Fingerprint {
  const { node } = element;
  const { exact, times } = keysOf(screen);
  const { row, isTransient } = findContainers(screen)[node];
  const facts = factsOf(screen, element);
  const isButton = isButtonLike(facts) && !isTransient;
  const { parent } = partsOf(screen, element)[0];
  // A tab does the same thing on every page, so the texts around it are ignored.
  const dependsOnPage = isButton && !(parent && isTabBar(parent, screen));
  const owner = findOwningItem(screen, element);
  const ownerHasText = owner !== undefined && subtreeTextHashes(screen)[owner.node].hasText;
  return {
    key: exact[node],
    fallbacks: computeFallbacks(screen, element, isButton),
    times: times[node],
    checked: facts.checked,
    neighbours: dependsOnPage ? findNeighbours(screen, element, ownerHasText) : undefined,
    row: row && summariseRow(row, screen),
  };
}

/** True when `part` is `whole` with some texts missing. Android omits the texts that the list's edge cuts off. */
function isCutOffPartOf(part?: RowSummary, whole?: RowSummary): boolean {
  if (!part?.isAtEdge || !whole) return false;
  return part.textHashes.length < whole.textHashes.length &&
    part.textHashes.every((hash) => whole.textHashes.includes(hash));
}

/**
 * Decides whether two fingerprints that share a key are of the same element. `now` was taken on `screen`. Pass `reason`
 * when the shared key is a fallback key of `now`.
 */
export function isSameElement(
  old: Fingerprint,
  now: Fingerprint,
  screen: Screen,
  since: SinceRead,
  reason?: FallbackReason,
): boolean {
  const wasFlippedByUs = since.action?.isOnElement === true && old.checked !== now.checked;
  if (reason === "toggle" && !wasFlippedByUs) return false;
  if (reason === "clock" && !haveKeptTime(old.times, now.times, since.elapsed)) return false;
  if (reason === "cut row" && !isCutOffPartOf(old.row, now.row) && !isCutOffPartOf(now.row, old.row)) return false;
  if (!old.neighbours || !now.neighbours) return true;
  if (wasFlippedByUs && hasOneRewordedText(old.neighbours, now.neighbours, since)) return true;
  return areSameNeighbours(old.neighbours, now.neighbours, screen, since);
}
