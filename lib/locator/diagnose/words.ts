// Ids and labels as words.
import { distance } from "fastest-levenshtein";
import { localId } from "../../core/naming.ts";
import { fold } from "../../core/text.ts";

/** Words that name a kind of widget, or nothing, and so say little about which one is meant. */
export const NOISE = new Set(
  ("button btn field input text txt label lbl icon img image view tv et iv edit link item cell tab switch checkbox " +
    "toggle the a an to of id test").split(" "),
);

/** A separator between digits is part of a number, as in 1.5, so it stays. */
const SPACING = /[\s\p{Cf}]+(?!\d)|(?<!\d)[\s\p{Cf}]+|(?<=\p{L})[_.-]+(?=\p{L})|(?<=\p{L})[_-](?=\d)|_/gu;

export function withoutSpacing(text: string): string {
  return text.normalize().replace(SPACING, "");
}

/** In lower case and without accents. An identifier's words are split too. */
export function wordsOf(text: string): string[] {
  const spaced = text.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2").replace(/(\p{Lu})(\p{Lu}\p{Ll}{2})/gu, "$1 $2");
  return fold(spaced).match(/[\p{L}\p{M}]+|\p{N}+/gu) ?? [];
}

/** 1 for a letter that is added, dropped, changed, or swapped with its neighbour. */
export function slipsBetween(a: string, b: string): number {
  const edits = distance(a, b);
  if (edits !== 2 || a.length !== b.length) return edits;
  const at = a.split("").findIndex((letter, i) => letter !== b[i]);
  return a.slice(0, at) + a[at + 1] + a[at] + a.slice(at + 2) === b ? 1 : edits;
}

const OPPOSITES = (
  "open/close show/hide on/off in/out up/down add/remove start/stop play/pause next/previous yes/no more/less min/max " +
  "left/right accept/decline accept/reject allow/deny enable/disable expand/collapse increase/decrease import/export " +
  "upload/download login/logout signin/signout buy/sell join/leave save/discard save/delete ok/cancel confirm/cancel " +
  "ascending/descending first/last back/forward undo/redo"
).split(" ").map((pair) => pair.split("/"));

/** True when each has a word whose opposite the other has. English only. */
export function areOpposites(a: string, b: string): boolean {
  const [first, second] = [new Set(wordsOf(localId(a))), new Set(wordsOf(localId(b)))];
  const oppose = (ours: Set<string>, theirs: Set<string>) =>
    OPPOSITES.some(([word, opposite]) => ours.has(word) && theirs.has(opposite)) ||
    [...ours].some((word) =>
      ["un", "dis", "de"].some((prefix) => theirs.has(prefix + word)) || /^(not|don)$/.test(word)
    );
  const [ours, theirs] = [first.difference(second), second.difference(first)];
  return oppose(ours, theirs) || oppose(theirs, ours);
}
