// Hashes of the text that each part of a screen shows. A ref is tied to this text, and storing hashes lets the page
// source be freed once the next one has been read.
import type { UiElement } from "../../core/element.ts";
import { MAX_ROW_NODES } from "../rows.ts";
import { perScreen, type Screen } from "../screen.ts";
import { timesIn, withoutTimes } from "../ticking.ts";
import { mix } from "./hash.ts";

export interface HashedText {
  /** The hash of the text without its clock times, so it stays the same while a clock runs. */
  hash: number;
  /** The clock times in the text, such as "09:41" and "30 s". */
  times: string[];
}

/** The text of an element and all its descendants. */
export interface SubtreeTextHash extends HashedText {
  /** False when all of the text is on controls, as in a row that is scrolled half out and shows only its button. */
  hasText: boolean;
}

/** A progress figure ("45%") or a character counter ("12/80") does not identify a row, so it is ignored. */
const PROGRESS = /^\d+ ?(%|\/ ?\d+)$/;
const NO_TIMES: string[] = [];

export function hashText(text: string): HashedText {
  if (!/\d/.test(text)) return { hash: mix(0, text), times: NO_TIMES };
  return { hash: mix(0, withoutTimes(text)), times: timesIn(text) };
}

/** One hash for the text and its clock times together. */
export function hashWithTimes({ hash, times }: HashedText): number {
  return times.length === 0 ? hash : mix(hash, times.join());
}

/**
 * The element's labels, and its values that contain a letter, one on each line. An input field gives nothing, since
 * typing changes its text.
 */
export function shownWords({ fields, editable }: UiElement): string {
  let words = "";
  for (const { kind, value } of editable ? [] : fields) {
    if (kind === "label" ? !PROGRESS.test(value) : kind === "value" && /\p{L}/u.test(value)) words += `${value}\n`;
  }
  return words;
}

/** Each element's own text, indexed by `node`. */
export const ownTextHashes: (screen: Screen) => (HashedText | undefined)[] = perScreen(({ all }) =>
  all.map((element) => {
    const words = shownWords(element);
    return words ? hashText(words) : undefined;
  })
);

/**
 * Each element's subtree text hash, indexed by `node`. A wrapper has the same hash as its only child, so adding a
 * wrapper changes no key.
 *
 * The content of a list, the keyboard or a scrolling view is left out, because scrolling changes which part of it is in
 * the source. A scrolling view that holds no control does count: a dialog's message is often in one.
 */
export const subtreeTextHashes: (screen: Screen) => SubtreeTextHash[] = perScreen((screen) => {
  const { all } = screen;
  const ownTexts = ownTextHashes(screen);
  const subtrees = new Array<SubtreeTextHash>(all.length);
  const containsControl = new Uint8Array(all.length);
  for (let node = all.length - 1; node >= 0; node--) {
    const { children, actionable, scrollable, region, parent } = all[node];
    const subtree = {
      hash: ownTexts[node]?.hash ?? 0,
      times: ownTexts[node]?.times ?? NO_TIMES,
      hasText: Boolean(ownTexts[node]) && !actionable,
    };
    const skipsContent = region === "list" || region === "keyboard" || (scrollable && containsControl[node]);
    for (const child of skipsContent ? [] : children) {
      const { hash, times, hasText } = subtrees[child.node];
      if (hash === 0) continue;
      subtree.hash = subtree.hash === 0 ? hash : mix(subtree.hash, hash);
      subtree.hasText ||= hasText;
      if (times.length > 0 && subtree.times.length < MAX_ROW_NODES) subtree.times = [...subtree.times, ...times];
    }
    subtrees[node] = subtree;
    if (parent && (actionable || containsControl[node])) containsControl[parent.node] = 1;
  }
  return subtrees;
});
