// Does an element say something else than it did?
//
// Input: a baseline element and the present element that it has become. Output: the old and the new text, or undefined
// if the app's user would read the same. A control or a row says everything that the texts inside it say.
//
// Example: a button that said "Pay" and now says "PAY" has not changed, and neither has an icon that has gained a
// description for screen readers. "Total: $39.98" that is now "Total: €39.98" has changed.
import { type Field, MASK, type UiElement } from "../core/element.ts";
import { type Screen, subtreeOf } from "../screen/screen.ts";
import { featuresOf, isRowSized } from "./features.ts";
import { isSameText } from "./texts.ts";

export interface TextDifferenceOnScreen {
  from: string;
  to: string;
  /** True when the element is no control, and only the digits or the date in its text have changed. */
  isOnlyData: boolean;
}

/** Attributes that a screen reader speaks, and that are not drawn. */
const SPOKEN_ATTRS = new Set(["content-desc", "aria-label", "alt", "title", "HelpText"]);

const isDrawn = ({ attr }: Field): boolean => !SPOKEN_ATTRS.has(attr);

/** A list or a page has no text of its own. What a user has typed into a field is not the field's text. */
function listTexts(element: UiElement, screen: Screen): Field[] {
  const isWhole = isRowSized(element) && !element.scrollable && element.region !== "list";
  const parts = (isWhole ? subtreeOf(screen, element) : [element])
    .filter((part) => part === element || !part.flaggedHidden || element.flaggedHidden);
  return parts.flatMap(({ fields, editable }) =>
    fields.filter(({ kind, attr, value }) =>
      value !== MASK && value.trim() !== "" &&
      (kind === "label" || (kind === "value" && !editable && !attr.startsWith("aria-")))
    )
  );
}

const DATE_WORDS =
  /\b(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sept?(ember)?|oct(ober)?|nov(ember)?|dec(ember)?|(mon|tues?|wed(nes)?|thu(rs)?|fri|sat(ur)?|sun)(day)?|[ap]m)\b|(?<=\d)(st|nd|rd|th)\b/gi;

/** Blanks numbers and dates. Signs and currencies stay, so "-$5" and "€5" still differ from "$5". */
function blankData(text: string): string {
  return /\d/.test(text) ? text.replace(DATE_WORDS, "D").replace(/\d+([.,]\d+)*/g, "0") : text;
}

const joinTexts = (fields: Field[], separator: string): string =>
  [...new Set(fields.map(({ value }) => value))].join(separator);

export function compareShownText(
  old: UiElement,
  baseline: Screen,
  now: UiElement,
  screen: Screen,
): TextDifferenceOnScreen | undefined {
  const [was, is] = [listTexts(old, baseline), listTexts(now, screen)];
  const findMissing = (ours: Field[], theirs: Field[], normalize = (text: string) => text) =>
    ours.filter((field) => !theirs.some(({ value }) => isSameText(normalize(field.value), normalize(value))));
  const [lost, gained] = [findMissing(was, is), findMissing(is, was)];
  // A text may have been split over several elements, or joined from them.
  if (isSameText(joinTexts(was.filter(isDrawn), " "), joinTexts(is.filter(isDrawn), " "))) {
    const [lostSpoken, gainedSpoken] = [
      lost.filter((field) => !isDrawn(field)),
      gained.filter((field) => !isDrawn(field)),
    ];
    if (lostSpoken.length === 0 || (gainedSpoken.length === 0 && is.length > 0)) return undefined;
  } else if (lost.length + gained.length === 0) return undefined;
  const isStatic = featuresOf(baseline)[old.node].kind === "static" && featuresOf(screen)[now.node].kind === "static";
  const isOnlyData = isStatic && findMissing(lost, gained, blankData).length === 0 &&
    findMissing(gained, lost, blankData).length === 0;
  const [from, to] = lost.length > 0 && gained.length > 0 ? [lost, gained] : [was, is];
  return { from: joinTexts(from, ", "), to: joinTexts(to, ", "), isOnlyData };
}
