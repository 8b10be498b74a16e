// Does an element say something else than it did?
//
// Input: a baseline element and the present element that it has become. Output: the old and the new text, or undefined
// if the app's user would read the same. A control or a row says everything that the texts inside it say.
//
// Example: a button that said "Pay" and now says "PAY" has not changed, and neither has an icon that has gained a
// description for screen readers. "Total: $39.98" that is now "Total: €39.98" has changed.
import { type Field, MASK, type UiElement } from "../core/element.ts";
import { listRowOf } from "../screen/rows.ts";
import { type Screen, subtreeOf } from "../screen/screen.ts";
import { featuresOf } from "./features.ts";
import { isSameText, toToleratedForm } from "./texts.ts";

export interface ShownTextChange {
  from: string;
  to: string;
  /** True when the element is no control, and only the digits or the date in its text have changed. */
  isOnlyData: boolean;
}

/** Attributes that a screen reader speaks, and that are not drawn. */
const SPOKEN_ATTRS = new Set(["content-desc", "aria-label", "alt", "title", "HelpText"]);

/** Of a container with many texts, only the first few that have changed are quoted. */
const MAX_QUOTED = 3;

const isDrawn = ({ attr }: Field): boolean => !SPOKEN_ATTRS.has(attr);

/** React Native apps often put a control's test id, such as `login_button`, in its accessibility label too. */
function isTestId(label: string, { fields, actionable, children }: UiElement): boolean {
  return (actionable || children.length > 0) && /[_-]|[a-z][A-Z]/.test(label) &&
    fields.some(({ kind, value }) => kind === "id" && value === label);
}

/** The rows of a list are not the text of the list or of the page around it. Nor is what a user has typed into a field. */
function listTexts(element: UiElement, screen: Screen): Field[] {
  const ownRow = listRowOf(element);
  const parts = subtreeOf(screen, element).filter((part) =>
    (!part.flaggedHidden || element.flaggedHidden) && listRowOf(part) === ownRow
  );
  return parts.flatMap((part) =>
    part.fields.filter(({ kind, attr, value }) =>
      value !== MASK && value.trim() !== "" && !isTestId(value, part) &&
      (kind === "label" || (kind === "value" && !part.editable && !attr.startsWith("aria-")))
    )
  );
}

const DATE_WORDS =
  /\b(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sept?(ember)?|oct(ober)?|nov(ember)?|dec(ember)?|(mon|tues?|wed(nes)?|thu(rs)?|fri|sat(ur)?|sun)(day)?|[ap]m)\b|(?<=\d)(st|nd|rd|th)\b/gi;

/** Blanks numbers and dates. Signs and currencies stay, so "-$5" and "€5" still differ from "$5". */
function blankData(text: string): string {
  return /\d/.test(text) ? text.replace(DATE_WORDS, "D").replace(/\d+([.,]\d+)*/g, "0") : text;
}

/** Returns the texts of `ours` that `theirs` does not have. */
function findMissing(ours: Field[], theirs: Field[], normalize = (text: string) => text): Field[] {
  const toKey = ({ value }: Field) => toToleratedForm(normalize(value).trim());
  const present = new Set(theirs.map(toKey));
  return ours.filter((field) => !present.has(toKey(field)));
}

const listDistinct = (fields: Field[]): string[] => [...new Set(fields.map(({ value }) => value))];

export function compareShownText(
  old: UiElement,
  baseline: Screen,
  now: UiElement,
  screen: Screen,
): ShownTextChange | undefined {
  const [was, is] = [listTexts(old, baseline), listTexts(now, screen)];
  const [lost, gained] = [findMissing(was, is), findMissing(is, was)];
  if (lost.length + gained.length === 0) return undefined;
  // The drawn texts are joined, because one text may have been split over several elements.
  const joinDrawn = (fields: Field[]) => listDistinct(fields.filter(isDrawn)).join(" ");
  if (isSameText(joinDrawn(was), joinDrawn(is))) {
    const keepsSpoken = lost.every(isDrawn);
    const onlyDropsSpoken = gained.every(isDrawn) && is.length > 0;
    if (keepsSpoken || onlyDropsSpoken) return undefined;
  }
  const isStatic = featuresOf(baseline)[old.node].kind === "static" && featuresOf(screen)[now.node].kind === "static";
  const isOnlyData = isStatic && findMissing(lost, gained, blankData).length === 0 &&
    findMissing(gained, lost, blankData).length === 0;
  const quote = (changed: Field[], all: Field[]) =>
    listDistinct(lost.length > 0 && gained.length > 0 || all.length > MAX_QUOTED ? changed : all)
      .slice(0, MAX_QUOTED).join(", ");
  return { from: quote(lost, was), to: quote(gained, is), isOnlyData };
}
