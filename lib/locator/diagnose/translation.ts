// A screen in another language: every label has changed, and the structure has not.
import { fieldOf, isInControl, labelOf, type UiElement } from "../../core/element.ts";
import { isInList, listRowOf } from "../../screen/rows.ts";
import type { Screen } from "../../screen/screen.ts";

/** "Most" of something. Names and words such as OK stay the same in a translation, and longer texts push rows out. */
const MOST = 2 / 3;
/** With fewer changed labels, one screen could as well be another in the same language. */
const MIN_CHANGED = 3;

const isMost = <T>(items: T[], test: (item: T) => boolean) => items.filter(test).length > items.length * MOST;

/** An id that repeats the label is translated with it. */
function shapeOf(element: UiElement): string {
  const id = fieldOf(element, "id")?.value;
  return `${element.tag} ${id === labelOf(element) ? "" : id ?? ""}`;
}

/** Each element with the one that has the same types and ids on its path, and the same place among its like. */
function samePlaces(baseline: Screen, screen: Screen): Map<UiElement, UiElement> {
  const places = new Map([[baseline.all[0], screen.all[0]]]);
  for (const [old, now] of places) {
    const candidates = Map.groupBy(now.children, shapeOf);
    for (const [shape, alike] of Map.groupBy(old.children, shapeOf)) {
      const others = candidates.get(shape) ?? [];
      // A list may show more or fewer rows; elsewhere, a different count shifts the places.
      if (others.length !== alike.length && old.region !== "list" && !old.scrollable && !now.scrollable) continue;
      for (const [i, child] of alike.slice(0, others.length).entries()) {
        if (others.length !== alike.length && child.children.length !== others[i].children.length) break;
        places.set(child, others[i]);
      }
    }
  }
  return places;
}

/** True when a label or a number that marks one place on the baseline marks another here, as when rows are sorted anew. */
function hasMoved(pairs: [UiElement, UiElement][]): boolean {
  const numbersIn = (element: UiElement) => listRowOf(element) && labelOf(element)?.replace(/\D/g, "");
  return [labelOf, numbersIn].some((markOf) => {
    const [before, after] = [0, 1].map((side) => Map.groupBy(pairs, (pair) => markOf(pair[side])));
    return [...before].some(([mark, held]) =>
      mark && mark.length > 1 && held.length === 1 && after.get(mark)?.length === 1 && after.get(mark)![0] !== held[0]
    );
  });
}

/** Each element's place in `screen`, if that is `baseline` translated. */
export function translatedPlaces(baseline: Screen, screen: Screen): Map<UiElement, UiElement> | undefined {
  const places = samePlaces(baseline, screen);
  const labelled = baseline.elements.filter((element) => /\p{L}{2}/u.test(labelOf(element) ?? ""));
  const placed = labelled.filter((element) => places.has(element) && labelOf(places.get(element)!) !== undefined);
  const hasChanged = (element: UiElement) => labelOf(element) !== labelOf(places.get(element)!);
  if (placed.length <= labelled.length * MOST || hasMoved([...places].slice(1))) return undefined;

  const isLatin = (element: UiElement) => !/[^\P{L}\p{Script=Latin}]/u.test(labelOf(element)!);
  if (isMost(placed, (element) => isLatin(element) !== isLatin(places.get(element)!))) return places;
  // Other data changes the labels too, but not the app's own words: those of its controls, and those that rows repeat.
  const byLabel = Map.groupBy(placed, labelOf);
  const own = placed.filter((element) =>
    isInList(element) ? byLabel.get(labelOf(element))!.length > 1 : isInControl(element)
  );
  const ownWords = own.length > 0 ? own : placed.filter((element) => !isInList(element));
  if (!isMost(ownWords, hasChanged)) return undefined;
  // An app's dialogs share one structure, and small screens often do, so these need a sign of another language.
  const hasAccents = (elements: UiElement[]) => elements.some((each) => /[^\P{L}a-zA-Z]/u.test(labelOf(each)!));
  const isSmall = placed.filter(hasChanged).length < MIN_CHANGED ||
    baseline.elements.some(({ region }) => region === "modal");
  return !isSmall || hasAccents(placed) !== hasAccents(placed.map((each) => places.get(each)!)) ? places : undefined;
}
