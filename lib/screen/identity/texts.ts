// What each part of a screen says, as hashes: a ref is tied to that, and remembering it must not keep the source.
import type { UiElement } from "../../core/element.ts";
import { ROW_SIZE } from "../rows.ts";
import { perScreen, type Screen } from "../screen.ts";
import { timesIn, withoutTimes } from "../ticking.ts";
import { mix } from "./hash.ts";

/** One element's texts. */
export interface HashedText {
  /** Without its clock times, which are kept apart, as they may tick. */
  hash: number;
  times: string[];
}

/** What an element and all inside it say. */
export interface Saying extends HashedText {
  /** False when it holds only buttons, as a row does that is half scrolled out. */
  hasText: boolean;
}

/** A progress figure or a field's counter says nothing of which record this is. */
const PROGRESS = /^\d+ ?(%|\/ ?\d+)$/;
const NO_TIMES: string[] = [];

export function hashText(text: string): HashedText {
  if (!/\d/.test(text)) return { hash: mix(0, text), times: NO_TIMES };
  return { hash: mix(0, withoutTimes(text)), times: timesIn(text) };
}

/** The labels, and any value that is words. What a field holds is the user's, and says nothing. */
export function shownWords({ fields, editable }: UiElement): string {
  let words = "";
  for (const { kind, value } of editable ? [] : fields) {
    if (kind === "label" ? !PROGRESS.test(value) : kind === "value" && /\p{L}/u.test(value)) words += `${value}\n`;
  }
  return words;
}

export const ownTexts: (screen: Screen) => (HashedText | undefined)[] = perScreen(({ all }) =>
  all.map((element) => {
    const words = shownWords(element);
    return words ? hashText(words) : undefined;
  })
);

/**
 * By `node`. A wrapper says the same as its only child. What scrolls is left out, since it comes and goes, except a
 * text with no control in it, such as a dialog's message.
 */
export const sayings: (screen: Screen) => Saying[] = perScreen((screen) => {
  const { all } = screen;
  const own = ownTexts(screen);
  const said = new Array<Saying>(all.length);
  const holdsControl = new Uint8Array(all.length);
  for (let node = all.length - 1; node >= 0; node--) {
    const { children, actionable, scrollable, region, parent } = all[node];
    const saying = {
      hash: own[node]?.hash ?? 0,
      times: own[node]?.times ?? NO_TIMES,
      hasText: Boolean(own[node]) && !actionable,
    };
    const comesAndGoes = region === "list" || region === "keyboard" || (scrollable && holdsControl[node]);
    for (const child of comesAndGoes ? [] : children) {
      const { hash, times, hasText } = said[child.node];
      if (hash === 0) continue;
      saying.hash = saying.hash === 0 ? hash : mix(saying.hash, hash);
      saying.hasText ||= hasText;
      if (times.length > 0 && saying.times.length < ROW_SIZE) saying.times = [...saying.times, ...times];
    }
    said[node] = saying;
    if (parent && (actionable || holdsControl[node])) holdsControl[parent.node] = 1;
  }
  return said;
});

export function hashOf({ hash, times }: HashedText): number {
  return times.length === 0 ? hash : mix(hash, times.join());
}
