import { distance } from "fastest-levenshtein";
import { type Field, isInside, MASK, type UiElement } from "../../core/element.ts";
import { localId } from "../../core/naming.ts";
import { fold } from "../../core/text.ts";
import { listedElements } from "../../screen/outline.ts";
import { perScreen, type Screen } from "../../screen/screen.ts";

/** Words that name a kind of widget, or nothing, and so say little about which one is meant. */
const NOISE = new Set(
  ("button btn field input text txt label lbl icon img image view tv et iv edit link item cell tab switch checkbox " +
    "toggle the a an to of id test").split(" "),
);
/** Below this, a proposal would be a guess of our own. */
const CLOSE_ENOUGH = 0.55;
export const MOST_CLOSEST = 3;

export interface Spelling {
  text: string;
  folded: string;
  /** Its letters and digits alone. */
  joined: string;
  sorted: string;
  /** Its words without the noise, unless it has no others. */
  core: string[];
  joinedCore: string;
}

export function spell(value: string): Spelling {
  const text = localId(value).slice(0, 200);
  const spaced = text.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2").replace(/(\p{Lu})(\p{Lu}\p{Ll}{2})/gu, "$1 $2");
  const words = fold(spaced).match(/[\p{L}\p{M}]+|\p{N}+/gu) ?? [];
  const telling = words.filter((word) => !NOISE.has(word));
  const core = telling.length > 0 ? telling : words;
  return {
    text,
    folded: fold(text),
    joined: words.join(""),
    sorted: words.toSorted().join(" "),
    core,
    joinedCore: core.join(""),
  };
}

/** 0 to 1 for two spellings a slip or two apart; 0 beyond that. */
function typoLikeness(a: string, b: string): number {
  const longer = Math.max(a.length, b.length);
  const allowed = Math.min(3, Math.floor(longer / 4));
  if (allowed === 0 || Math.abs(a.length - b.length) > allowed) return 0;
  let edits = distance(a, b);
  // Two swapped letters are one slip.
  if (edits === 2 && a.length === b.length && [...a].sort().join() === [...b].sort().join()) edits = 1;
  return edits <= allowed ? 1 - edits / longer : 0;
}

function sameWord(a: string, b: string): boolean {
  if (a === b) return true;
  return Math.min(a.length, b.length) >= 4 && a[0] === b[0] &&
    (a.startsWith(b) || b.startsWith(a) || typoLikeness(a, b) > 0);
}

function coverage(words: Spelling, by: Spelling): number {
  let covered = 0;
  for (const word of words.core) {
    // Scripts without spaces have no words to compare.
    if (by.core.some((other) => sameWord(word, other)) || (/[^\0-\u2e7f]{2}/.test(word) && by.joined.includes(word))) {
      covered += word.length;
    }
  }
  return covered / words.joinedCore.length;
}

/** How likely someone who wrote `wanted` meant `actual`, from 0 to 1. */
export function likeness(wanted: Spelling, actual: Spelling): number {
  if (wanted.text === actual.text) return 1;
  if (wanted.folded === actual.folded) return 0.98;
  if (!wanted.joined || !actual.joined) return 0;
  if (wanted.joined === actual.joined) return 0.96;
  if (wanted.sorted === actual.sorted) return 0.95;
  // A guess adds a widget word to the real name more often than it drops one.
  const at = wanted.joined.indexOf(actual.joined);
  if (at >= 0 && NOISE.has(wanted.joined.slice(0, at) + wanted.joined.slice(at + actual.joined.length))) return 0.94;
  const [slip, coreSlip] = [
    typoLikeness(wanted.joined, actual.joined),
    typoLikeness(wanted.joinedCore, actual.joinedCore),
  ];
  // A shared widget word must not make two different names look like one typo, as in yes_button and new_button.
  const isTypo = slip > 0 && (coreSlip > 0 || distance(wanted.joined, actual.joined) === 1);
  const close = Math.max(
    isTypo ? 0.93 * slip ** 0.4 : 0,
    wanted.joinedCore === actual.joinedCore ? 0.82 : 0.8 * coreSlip,
  );
  if (close > 0) return close;
  const found = coverage(wanted, actual);
  if (found < 0.5) return 0;
  const explained = coverage(actual, wanted);
  return found < 1 && explained < 0.5 ? 0 : 0.3 + 0.26 * found + 0.22 * explained;
}

export interface Resemblance {
  element: UiElement;
  field: Field;
  score: number;
}

const spellings = perScreen(({ elements }) => {
  const holders = elements.flatMap((element) => element.fields.map((field) => ({ element, field })));
  const byValue = Map.groupBy(holders.filter(({ field }) => field.value !== MASK), ({ field }) => field.value);
  return [...byValue].map(([value, holders]) => ({ spelling: spell(value), holders }));
});

/** Up to `most` elements that have a value like `wanted`, best first; none when nothing is close. */
export function resembling(wanted: string, screen: Screen, most: number, askedAttr?: string): Resemblance[] {
  const spelling = spell(wanted);
  const listed = listedElements(screen);
  const found: Resemblance[] = [];
  for (const { spelling: actual, holders } of spellings(screen)) {
    const score = likeness(spelling, actual);
    if (score < CLOSE_ENOUGH) continue;
    for (const { element, field } of holders) {
      const merit = Number(element.visible) * 4 + Number(element.actionable) + Number(listed.has(element));
      // Of a label and an id that spell the same, the one written in the same way was meant.
      const isSameStyle = /^\p{Lu}| /u.test(wanted) === (field.kind !== "id");
      found.push({ element, field, score: score + (merit + 2.5 * Number(isSameStyle)) / 1000 });
    }
  }
  found.sort((a, b) => b.score - a.score || a.element.node - b.element.node);
  const chosen: Resemblance[] = [];
  for (const next of found) {
    // Far weaker proposals beside a strong one are noise.
    if (chosen.length === most || next.score < found[0].score - 0.15) break;
    const repeats = ({ element }: Resemblance) =>
      element === next.element || isInside(element, next.element) || isInside(next.element, element);
    if (!chosen.some(repeats)) chosen.push(next);
  }
  // An element that is close in several ways is explained by the attribute that the locator asked for.
  return chosen.map((best) =>
    found.find(({ element, field }) => element === best.element && field.attr === askedAttr) ?? best
  );
}
