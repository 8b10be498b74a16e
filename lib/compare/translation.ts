// Recognises a screen in another language: nearly every label has changed, and the structure has not.
//
// Input: a baseline and a present screen. Output: each baseline element's place on the present screen, or undefined if
// that is no translation.
// 1. Pair the elements that have the same types and ids along their paths.
// 2. Refuse if too few labels have a place, or if a label has moved, as it does when rows are sorted again.
// 3. Accept if the script has changed, or if the app's own words have. Other data in a list leaves those alone.
//
// Example: rows "Tent" and "Lamp" with "Add" buttons become "Carpa" and "Farol" with "Agregar", which is a translation.
// Rows "Stove" and "Kayak" with "Add" buttons are other data.
import { fieldOf, isInControl, labelOf, type UiElement } from "../core/element.ts";
import { isInList, listRowOf } from "../screen/rows.ts";
import type { Screen } from "../screen/screen.ts";
import { splitWords } from "./words.ts";

/** The share that counts as "most". Names and words such as OK stay the same, and longer texts push rows out of view. */
const LARGE_SHARE = 2 / 3;
/** With fewer changed labels than this, the screen could just as well be another one in the same language. */
const MIN_CHANGED_LABELS = 3;

/** Words that are common in English apps, and rare as loanwords in other languages. */
const ENGLISH_WORDS = new Set(
  ("the your you this that and with from for not all are have will add back cancel change choose close confirm continue " +
    "create delete done edit enter erase everything failed find go keep new next now pay please remove retry save " +
    "search select send settings share show sign something submit try wrong yes").split(" "),
);
/** A set of labels is English if this share of them has one of those words. */
const MIN_ENGLISH_SHARE = 0.2;

function isEnglish(elements: UiElement[]): boolean {
  const english = elements.filter((each) => splitWords(labelOf(each)!).some((word) => ENGLISH_WORDS.has(word)));
  return english.length > elements.length * MIN_ENGLISH_SHARE;
}

function holdsForMost<T>(items: T[], test: (item: T) => boolean): boolean {
  return items.filter(test).length > items.length * LARGE_SHARE;
}

/** Returns the element's type and id. An id that repeats the label is left out, since it is translated with the label. */
function describeShape(element: UiElement): string {
  const id = fieldOf(element, "id")?.value;
  return `${element.tag} ${id === labelOf(element) ? "" : id ?? ""}`;
}

/** Pairs each element with the one that has the same shapes along its path, and the same index among such siblings. */
function pairByPlace(baseline: Screen, screen: Screen): Map<UiElement, UiElement> {
  const places = new Map([[baseline.all[0], screen.all[0]]]);
  for (const [old, now] of places) {
    const candidates = Map.groupBy(now.children, describeShape);
    for (const [shape, alike] of Map.groupBy(old.children, describeShape)) {
      const others = candidates.get(shape) ?? [];
      // A list may show more or fewer rows. Anywhere else, a different count means that the places have shifted.
      if (others.length !== alike.length && old.region !== "list" && !old.scrollable && !now.scrollable) continue;
      for (const [i, child] of alike.slice(0, others.length).entries()) {
        if (others.length !== alike.length && child.children.length !== others[i].children.length) break;
        places.set(child, others[i]);
      }
    }
  }
  return places;
}

/** Returns true when a unique label, or a row's unique number, is in one place on the baseline and in another now. */
function hasMovedLabel(pairs: [UiElement, UiElement][]): boolean {
  const readNumbers = (element: UiElement) => listRowOf(element) && labelOf(element)?.replace(/\D/g, "");
  return [labelOf, readNumbers].some((read) => {
    const [before, after] = [0, 1].map((side) => Map.groupBy(pairs, (pair) => read(pair[side])));
    return [...before].some(([text, was]) => {
      const is = after.get(text);
      return text && text.length > 1 && was.length === 1 && is?.length === 1 && is[0] !== was[0];
    });
  });
}

const isLatin = (element: UiElement): boolean => !/[^\P{L}\p{Script=Latin}]/u.test(labelOf(element)!);
const hasAccents = (element: UiElement): boolean => /[^\P{L}a-zA-Z]/u.test(labelOf(element)!);

export function findTranslatedPlaces(baseline: Screen, screen: Screen): Map<UiElement, UiElement> | undefined {
  const places = pairByPlace(baseline, screen);
  const labelled = baseline.elements.filter((element) => /\p{L}{2}/u.test(labelOf(element) ?? ""));
  const placed = labelled.filter((element) => places.has(element) && labelOf(places.get(element)!) !== undefined);
  const hasChanged = (element: UiElement) => labelOf(element) !== labelOf(places.get(element)!);
  if (placed.length <= labelled.length * LARGE_SHARE || hasMovedLabel([...places].slice(1))) return undefined;
  if (holdsForMost(placed, (element) => isLatin(element) !== isLatin(places.get(element)!))) return places;

  // The app's own words are the labels of its controls, and the labels that the rows of a list repeat.
  const byLabel = Map.groupBy(placed, labelOf);
  const own = placed.filter((element) =>
    isInList(element) ? byLabel.get(labelOf(element))!.length > 1 : isInControl(element)
  );
  const ownWords = own.length > 0 ? own : placed.filter((element) => !isInList(element));
  if (!holdsForMost(ownWords, hasChanged)) return undefined;

  // Two English screens that are built from one template differ in every label too.
  const changed = placed.filter(hasChanged);
  if (isEnglish(changed) && isEnglish(changed.map((each) => places.get(each)!))) return undefined;

  // An app's dialogs share one structure, and small screens often do, so these need a sign of another language.
  const isSmall = changed.length < MIN_CHANGED_LABELS ||
    baseline.elements.some(({ region }) => region === "modal");
  return !isSmall || placed.some(hasAccents) !== placed.some((each) => hasAccents(places.get(each)!))
    ? places
    : undefined;
}
