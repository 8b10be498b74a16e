// Are these two texts alike?
//
// Input: two ids or labels. Output: the kind of difference between them, the smallest that explains it.
// `compareTexts` only classifies. The table TEXT_DIFFERENCES says what follows from each kind.
//
// Example: "PAY NOW" and "Pay now" differ in `case`, which a repair tolerates. "Contact" and "Contract" differ by a
// `typo`, which makes a good look-alike and never a repair, because one letter can make another word.
import { localId } from "../core/naming.ts";
import { fold } from "../core/text.ts";
import {
  areOpposites,
  countTypos,
  FILLER_WORDS,
  removeSeparators,
  removeWhiteSpace,
  splitWords,
  toStems,
  UNSPACED_SCRIPT,
} from "./words.ts";

interface Consequences {
  /** How likely it is that someone who wrote the first text meant the second, from 0 to 1. It ranks look-alikes. */
  score: number;
  /** Where a repair tolerates the difference: in any value, or in an id only, which the app's user does not see. */
  toleratedIn?: "any value" | "id";
  /** The cause that is reported for a locator whose value differs in this way. */
  cause: string;
}

export const TEXT_DIFFERENCES = {
  none: { score: 1, toleratedIn: "any value", cause: "wrong_spacing" },
  case: { score: 0.98, toleratedIn: "any value", cause: "wrong_case" },
  spacing: { score: 0.97, toleratedIn: "any value", cause: "wrong_spacing" },
  accents: { score: 0.97, cause: "wrong_accents" },
  // pay-now and payNow
  separators: { score: 0.96, toleratedIn: "id", cause: "wrong_spacing" },
  // "Delete" and "Delete?"; "-$5" and "€5"
  punctuation: { score: 0.96, cause: "wrong_accents" },
  // btn_save and save_btn
  fillerOrder: { score: 0.95, toleratedIn: "id", cause: "similar_value" },
  wordOrder: { score: 0.95, cause: "similar_value" },
  // pay_button and pay. A guessed name adds such a word more often than it drops one.
  addedFiller: { score: 0.94, cause: "similar_value" },
  number: { score: 0.9, cause: "wrong_number" },
  typo: { score: 0.9, cause: "typo" },
  // pay and pay_button; pay_btn and pay_label
  otherFiller: { score: 0.82, cause: "similar_value" },
  typoAndOtherFiller: { score: 0.7, cause: "similar_value" },
  // "draft" and "Save draft"
  part: { score: 0.6, cause: "partial_value" },
  // bouton_valider and "Valider": a name that was invented from a label
  nameFromLabel: { score: 0.55, cause: "similar_value" },
  // "Save file" and "Save note". Such texts are alike only when a baseline shows them in the same place.
  reworded: { score: 0, cause: "similar_value" },
  opposite: { score: 0, cause: "similar_value" },
  unrelated: { score: 0, cause: "similar_value" },
} as const satisfies Record<string, Consequences>;

export type TextDifference = keyof typeof TEXT_DIFFERENCES;

/** A text may have one typo for every five letters, and two at most. */
const LETTERS_PER_TYPO = 5;
const MAX_TYPOS = 2;
/** A reworded text keeps at least this share of the two texts' word stems. */
const MIN_SHARED_STEMS = 0.5;
/** Only the start of a longer text is split into words. */
const MAX_COMPARED_LENGTH = 200;

/** A text in each form that `compareTexts` needs. Prepare a text once if it is compared with many others. */
export interface PreparedText {
  /** The text, without the package if it is an Android id. */
  text: string;
  folded: string;
  words: string[];
  joined: string;
  sorted: string;
  /** The words that are not fillers, or all words if only numbers would be left. */
  keywords: string[];
  joinedKeywords: string;
  /** The stems of the keywords, numbers excepted. */
  stems: Set<string>;
}

export function prepareText(value: string): PreparedText {
  const text = localId(value.trim());
  const words = splitWords(text.slice(0, MAX_COMPARED_LENGTH));
  const withoutFillers = words.filter((word) => !FILLER_WORDS.has(word));
  const keywords = withoutFillers.some((word) => /\D/.test(word)) ? withoutFillers : words;
  return {
    text,
    folded: fold(text),
    words,
    joined: words.join(""),
    sorted: words.toSorted().join(" "),
    keywords,
    joinedKeywords: keywords.join(""),
    stems: new Set(keywords.filter((word) => !/^\d/.test(word)).flatMap(toStems)),
  };
}

/** Classifies two texts that have the same letters and digits in the same order. */
function compareSpelling(a: PreparedText, b: PreparedText): TextDifference {
  const areEqualAfter = (change: (text: string) => string) =>
    change(a.text).toLowerCase() === change(b.text).toLowerCase();
  if (a.text === b.text) return "none";
  if (areEqualAfter((text) => text)) return "case";
  if (isSameText(a.text, b.text)) return "spacing";
  if (a.folded === b.folded) return "accents";
  if (a.joined === "") return "unrelated";
  return areEqualAfter(removeSeparators) ? "separators" : "punctuation";
}

function hasFillerAtOtherEnd(a: PreparedText, b: PreparedText): boolean {
  return FILLER_WORDS.has(a.words[0]) && [...a.words.slice(1), a.words[0]].join() === b.words.join();
}

function addsFiller(longer: PreparedText, shorter: PreparedText): boolean {
  return longer.joined.includes(shorter.joined) && FILLER_WORDS.has(longer.joined.replace(shorter.joined, ""));
}

function differsInNumbersOnly(a: PreparedText, b: PreparedText): boolean {
  const withoutNumbers = ({ joined }: PreparedText) => joined.replace(/\d+/g, "0");
  return a.words.length > 1 && /\d/.test(a.joined) && /\D/.test(a.joined) && withoutNumbers(a) === withoutNumbers(b);
}

function isTypo(a: string, b: string): boolean {
  const allowed = Math.min(MAX_TYPOS, Math.floor(Math.max(a.length, b.length) / LETTERS_PER_TYPO));
  return allowed > 0 && Math.abs(a.length - b.length) <= allowed && countTypos(a, b) <= allowed;
}

/** Returns true when all keywords of `part` stand together in `whole`, and make up at least half of it. */
function isPartOf(part: PreparedText, whole: PreparedText): boolean {
  const { joinedKeywords, keywords } = part;
  if (joinedKeywords.length * 2 < whole.joinedKeywords.length) return false;
  return whole.joinedKeywords.includes(joinedKeywords) &&
    (UNSPACED_SCRIPT.test(joinedKeywords) || keywords.every((word) => whole.keywords.includes(word)));
}

/** Returns the share of their word stems that two texts have in common, from 0 to 1. */
export function shareOfStems(a: PreparedText, b: PreparedText): number {
  let shared = 0;
  for (const stem of a.stems) if (b.stems.has(stem)) shared++;
  return 2 * shared / (a.stems.size + b.stems.size || 1);
}

/** Classifies two texts whose words differ. */
function compareWords(a: PreparedText, b: PreparedText): TextDifference {
  const isKeywordTypo = isTypo(a.joinedKeywords, b.joinedKeywords);
  // A shared filler must not make two different names look like a typo, as in yes_button and new_button.
  if (isTypo(a.joined, b.joined) && (isKeywordTypo || countTypos(a.joined, b.joined) === 1)) return "typo";
  if (isKeywordTypo) return "typoAndOtherFiller";
  if (isPartOf(a, b)) return "part";
  if (isPartOf(b, a) && /^[^\s\d]+$/.test(a.text) && /^\p{Lu}/u.test(b.text)) return "nameFromLabel";
  return shareOfStems(a, b) >= MIN_SHARED_STEMS ? "reworded" : "unrelated";
}

/** Returns how `actual` differs from `wanted`. */
export function compareTexts(wanted: string | PreparedText, actual: string | PreparedText): TextDifference {
  const a = typeof wanted === "string" ? prepareText(wanted) : wanted;
  const b = typeof actual === "string" ? prepareText(actual) : actual;
  if (a.joined === b.joined) return compareSpelling(a, b);
  if (a.joined === "" || b.joined === "") return "unrelated";
  if (a.sorted === b.sorted) {
    return hasFillerAtOtherEnd(a, b) || hasFillerAtOtherEnd(b, a) ? "fillerOrder" : "wordOrder";
  }
  if (addsFiller(a, b)) return "addedFiller";
  if (a.joinedKeywords === b.joinedKeywords) return "otherFiller";
  if (differsInNumbersOnly(a, b)) return "number";
  const difference = compareWords(a, b);
  return difference !== "unrelated" && areOpposites(a.words, b.words) ? "opposite" : difference;
}

/** Returns true when a repair may ignore the difference, in an id or in a text that the app's user can read. */
export function isTolerated(difference: TextDifference, kind: "id" | "text"): boolean {
  const { toleratedIn }: Consequences = TEXT_DIFFERENCES[difference];
  return toleratedIn === "any value" || toleratedIn === kind;
}

/** Drops the differences that are tolerated in any text, which are case and spacing. */
export function toToleratedForm(text: string): string {
  return removeWhiteSpace(text).toLowerCase();
}

/** Returns true when two texts read the same to the app's user. */
export function isSameText(a: string, b: string): boolean {
  return toToleratedForm(a.trim()) === toToleratedForm(b.trim());
}

/** Returns true when one text may be an edited version of the other. */
export function areRelated(a: string | PreparedText, b: string | PreparedText): boolean {
  return isRelated(compareTexts(a, b));
}

/** The same answer as `areRelated`, for a caller that has already compared the two texts. */
export function isRelated(difference: TextDifference): boolean {
  return difference !== "unrelated" && difference !== "opposite";
}
