// Splits ids and labels into words, for the comparisons in texts.ts.
import { distance } from "fastest-levenshtein";
import { fold } from "../core/text.ts";

/** Words that name a kind of widget, or nothing at all. They say little about which element is meant. */
export const FILLER_WORDS: Set<string> = new Set(
  ("button btn field input text txt label lbl icon img image view tv et iv edit link item cell tab switch checkbox " +
    "toggle the a an to of id test").split(" "),
);

/** A space between two digits is part of a number, as in "1 500", so it is not matched. */
const WHITE_SPACE = /[\s\p{Cf}]+(?!\d)|(?<!\d)[\s\p{Cf}]+/gu;
/** A dot or hyphen between two digits is part of a number, as in "1.5", so it is not matched. */
const SEPARATORS = /(?<=\p{L})[_.-]+(?=\p{L})|(?<=\p{L})[_-](?=\d)|_/gu;
/** Chinese, Japanese and Korean characters, whose words are not reliably separated by spaces. */
export const UNSPACED_SCRIPT: RegExp = /[^\0-\u2e7f]{2}/;
/** Two words that start with the same five letters count as one word, such as "track" and "tracking". */
const STEM_LENGTH = 5;

export function removeWhiteSpace(text: string): string {
  return text.normalize().replace(WHITE_SPACE, "");
}

export function removeSeparators(text: string): string {
  return removeWhiteSpace(text).replace(SEPARATORS, "");
}

/** Returns the words in lower case and without accents. `payNow` and `pay_now` both give "pay" and "now". */
export function splitWords(text: string): string[] {
  const spaced = text.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2").replace(/(\p{Lu})(\p{Lu}\p{Ll}{2})/gu, "$1 $2");
  return fold(spaced).match(/[\p{L}\p{M}]+|\p{N}+/gu) ?? [];
}

/** Reduces a word to its stem. A run of characters in a script without spaces gives each pair of characters. */
export function toStems(word: string): string[] {
  if (UNSPACED_SCRIPT.test(word)) return Array.from({ length: word.length - 1 }, (_, i) => word.slice(i, i + 2));
  return [word.replace(/(?<=\p{L}{3})s$/u, "").slice(0, STEM_LENGTH)];
}

/** Counts the letters that are added, dropped or changed. Two neighbouring letters that are swapped count as one. */
export function countTypos(a: string, b: string): number {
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
const NEGATING_PREFIXES = ["un", "dis", "de"];
/** "Don't" is split into "don" and "t". */
const NEGATIONS = new Set(["not", "don"]);

/** Returns true when one list has a word whose opposite is in the other, such as "follow" and "unfollow". English only. */
export function areOpposites(a: string[], b: string[]): boolean {
  const negates = (ours: Set<string>, theirs: Set<string>) =>
    OPPOSITES.some(([word, opposite]) => ours.has(word) && theirs.has(opposite)) ||
    [...ours].some((word) => NEGATIONS.has(word) || NEGATING_PREFIXES.some((prefix) => theirs.has(prefix + word)));
  const onlyInA = new Set(a).difference(new Set(b));
  const onlyInB = new Set(b).difference(new Set(a));
  return negates(onlyInA, onlyInB) || negates(onlyInB, onlyInA);
}
