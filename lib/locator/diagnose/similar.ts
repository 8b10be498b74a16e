// Finds the values on a screen that resemble a value that a locator asks for, and ranks their elements as look-alikes.
import { compareTexts, type PreparedText, prepareText, TEXT_DIFFERENCES } from "../../compare/texts.ts";
import { cached } from "../../core/collections.ts";
import { type Field, isInside, isSecret, MASK, type UiElement } from "../../core/element.ts";
import { listedElements } from "../../screen/outline.ts";
import { perScreen, type Screen } from "../../screen/screen.ts";

export const MAX_CLOSEST = 3;

/** A look-alike whose score is this much lower than the best one's is not listed. */
const MAX_SCORE_GAP = 0.15;

/** These order the elements whose values are equally close. */
const TIE_POINTS = { visible: 8, sameKindOfValue: 5, actionable: 2, listedInTree: 2, sameAttribute: 1 };

export interface FieldOfElement {
  element: UiElement;
  field: Field;
}

export interface SimilarValue extends FieldOfElement {
  score: number;
}

/** One value, and every place on the screen that has it. */
export interface ScreenValue {
  text: PreparedText;
  places: FieldOfElement[];
}

function groupByValue(places: FieldOfElement[]): ScreenValue[] {
  return [...Map.groupBy(places, ({ field }) => field.value)]
    .flatMap(([value, places]) => value === MASK ? [] : [{ text: prepareText(value), places }]);
}

const shownValues = perScreen(({ elements }) =>
  groupByValue(elements.flatMap((element) => element.fields.map((field) => ({ element, field }))))
);
const unshownValues = perScreen(() => new Map<string, ScreenValue[]>());

/** Lists the values that the tree shows, and the values of `attr` where the tree leaves it out, such as CSS classes. */
export function listValues(screen: Screen, attr = ""): ScreenValue[] {
  const findUnshown = (element: UiElement): FieldOfElement[] => {
    const isShown = element.fields.some((field) => field.attr === attr);
    const whole = isShown || isSecret(element, attr) || !Object.hasOwn(element.attrs, attr) ? "" : element.attrs[attr];
    const values = attr === "class" ? whole.split(/\s+/) : [whole];
    return values.filter(Boolean).map((value) => ({ element, field: { attr, value, kind: "id" } }));
  };
  const unshown = cached(unshownValues(screen), attr, () => groupByValue(screen.elements.flatMap(findUnshown)));
  return shownValues(screen).concat(unshown);
}

/** Returns every value that resembles `wanted`, best first. */
export function findSimilarValues(wanted: string, screen: Screen, askedAttr?: string): SimilarValue[] {
  const wantedText = prepareText(wanted);
  const listed = listedElements(screen);
  const isWrittenAsLabel = /^\p{Lu}| /u.test(wanted);
  const breakTie = ({ element, field }: FieldOfElement) =>
    TIE_POINTS.visible * Number(element.visible) +
    TIE_POINTS.sameKindOfValue * Number(isWrittenAsLabel === (field.kind !== "id")) +
    TIE_POINTS.actionable * Number(element.actionable) + TIE_POINTS.listedInTree * Number(listed.has(element)) +
    TIE_POINTS.sameAttribute * Number(field.attr === askedAttr);
  return listValues(screen, askedAttr).flatMap(({ text, places }) => {
    const { score } = TEXT_DIFFERENCES[compareTexts(wantedText, text)];
    return score > 0 ? places.map((place) => ({ ...place, score, tiePoints: breakTie(place) })) : [];
  }).sort((a, b) => b.score - a.score || b.tiePoints - a.tiePoints || a.element.node - b.element.node);
}

/** Picks the few elements that are worth showing. Of an element and those inside it, only the best is picked. */
export function pickClosest(similar: SimilarValue[]): UiElement[] {
  const chosen: UiElement[] = [];
  for (const { element, score } of similar) {
    if (chosen.length === MAX_CLOSEST || score < similar[0].score - MAX_SCORE_GAP) break;
    const overlaps = (other: UiElement) => other === element || isInside(other, element) || isInside(element, other);
    if (!chosen.some(overlaps)) chosen.push(element);
  }
  return chosen;
}
