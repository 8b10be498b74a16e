// Look-alikes: values that have the same telling words as the one asked for, or nearly.
import { cached } from "../../core/collections.ts";
import { type Field, isInside, isSecret, MASK, type UiElement } from "../../core/element.ts";
import { localId } from "../../core/naming.ts";
import { fold } from "../../core/text.ts";
import { listedElements } from "../../screen/outline.ts";
import { perScreen, type Screen } from "../../screen/screen.ts";
import { areOpposites, NOISE, slipsBetween, wordsOf } from "./words.ts";

export const MAX_CLOSEST = 3;

/** The ways of being alike, closest first. */
const LIKENESS = {
  same: 1,
  butForCase: 0.98,
  butForSeparators: 0.96,
  butForOrder: 0.95,
  // A guess adds a widget word to the real name more often than it drops one.
  butForAddedNoise: 0.94,
  typo: 0.9,
  butForNoise: 0.82,
  typoButForNoise: 0.7,
  part: 0.6,
};
/** Far weaker look-alikes beside a strong one are noise. */
const MAX_BEHIND = 0.15;
const LETTERS_PER_SLIP = 5;
const MAX_SLIPS = 2;
const LONGEST_COMPARED = 200;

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
  const text = localId(value.trim()).slice(0, LONGEST_COMPARED);
  const words = wordsOf(text);
  const telling = words.filter((word) => !NOISE.has(word));
  const core = telling.length > 0 ? telling : words;
  const [joined, sorted] = [words.join(""), words.toSorted().join(" ")];
  return { text, folded: fold(text), joined, sorted, core, joinedCore: core.join("") };
}

function isTypo(a: string, b: string): boolean {
  const allowed = Math.min(MAX_SLIPS, Math.floor(Math.max(a.length, b.length) / LETTERS_PER_SLIP));
  return allowed > 0 && Math.abs(a.length - b.length) <= allowed && slipsBetween(a, b) <= allowed;
}

/** All the telling words of `part` stand together in `whole`, and are at least half of it. */
function isPartOf(part: Spelling, whole: Spelling): boolean {
  if (part.joinedCore.length * 2 < whole.joinedCore.length || !whole.joinedCore.includes(part.joinedCore)) return false;
  // Scripts without spaces have no words to compare.
  return /[^\0-\u2e7f]{2}/.test(part.joinedCore) || part.core.every((word) => whole.core.includes(word));
}

/** How likely someone who wrote `wanted` meant `actual`: 0, or one of LIKENESS. */
export function likeness(wanted: Spelling, actual: Spelling): number {
  if (wanted.text === actual.text) return LIKENESS.same;
  if (wanted.folded === actual.folded) return LIKENESS.butForCase;
  if (!wanted.joined || !actual.joined) return 0;
  if (wanted.joined === actual.joined) return LIKENESS.butForSeparators;
  if (wanted.sorted === actual.sorted) return LIKENESS.butForOrder;
  const at = wanted.joined.indexOf(actual.joined);
  const added = wanted.joined.slice(0, at) + wanted.joined.slice(at + actual.joined.length);
  if (at >= 0 && NOISE.has(added)) return LIKENESS.butForAddedNoise;
  if (wanted.joinedCore === actual.joinedCore) return LIKENESS.butForNoise;
  // A shared widget word must not make two different names look like one typo, as in yes_button and new_button.
  const isCoreTypo = isTypo(wanted.joinedCore, actual.joinedCore);
  const isSlip = isTypo(wanted.joined, actual.joined) &&
    (isCoreTypo || slipsBetween(wanted.joined, actual.joined) === 1);
  const score = isSlip
    ? LIKENESS.typo
    : isCoreTypo
    ? LIKENESS.typoButForNoise
    : isPartOf(wanted, actual)
    ? LIKENESS.part
    : 0;
  return score > 0 && areOpposites(wanted.text, actual.text) ? 0 : score;
}

export interface Holder {
  element: UiElement;
  field: Field;
}

export interface Resemblance extends Holder {
  score: number;
}

export interface Value {
  spelling: Spelling;
  holders: Holder[];
}

function byValue(holders: Holder[]): Value[] {
  return [...Map.groupBy(holders, ({ field }) => field.value)]
    .flatMap(([value, holders]) => value === MASK ? [] : [{ spelling: spell(value), holders }]);
}

const shownValues = perScreen(({ elements }) =>
  byValue(elements.flatMap((element) => element.fields.map((field) => ({ element, field }))))
);
const unshownValues = perScreen(() => new Map<string, Value[]>());

/** What the tree shows, and what `attr` holds where the tree does not show that, such as a CSS class. */
export function valuesOn(screen: Screen, attr = ""): Value[] {
  const unshownIn = (element: UiElement): Holder[] => {
    const isShown = element.fields.some((field) => field.attr === attr);
    const whole = isShown || isSecret(element, attr) || !Object.hasOwn(element.attrs, attr) ? "" : element.attrs[attr];
    const values = attr === "class" ? whole.split(/\s+/) : [whole];
    return values.filter(Boolean).map((value) => ({ element, field: { attr, value, kind: "id" } }));
  };
  const unshown = cached(unshownValues(screen), attr, () => byValue(screen.elements.flatMap(unshownIn)));
  return shownValues(screen).concat(unshown);
}

/** Every value like `wanted`, best first. */
export function resembling(wanted: string, screen: Screen, askedAttr?: string): Resemblance[] {
  const spelling = spell(wanted);
  const listed = listedElements(screen);
  const isWrittenAsLabel = /^\p{Lu}| /u.test(wanted);
  // Of equal spellings: what shows, then a label or id as the value was written, then what a user can act on.
  const merit = ({ element, field }: Holder) =>
    Number(element.visible) * 8 + Number(isWrittenAsLabel === (field.kind !== "id")) * 5 +
    (Number(element.actionable) + Number(listed.has(element))) * 2 + Number(field.attr === askedAttr);
  return valuesOn(screen, askedAttr).flatMap(({ spelling: actual, holders }) => {
    const score = likeness(spelling, actual);
    return score > 0 ? holders.map((holder) => ({ ...holder, score, merit: merit(holder) })) : [];
  }).sort((a, b) => b.score - a.score || b.merit - a.merit || a.element.node - b.element.node);
}

/** The few that are worth showing. */
export function closestOf(like: Resemblance[]): UiElement[] {
  const chosen: UiElement[] = [];
  for (const { element, score } of like) {
    if (chosen.length === MAX_CLOSEST || score < like[0].score - MAX_BEHIND) break;
    const repeats = (other: UiElement) => other === element || isInside(other, element) || isInside(element, other);
    if (!chosen.some(repeats)) chosen.push(element);
  }
  return chosen;
}
