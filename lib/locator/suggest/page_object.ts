// What a page object needs of a screen: its controls and labels, each with a name, and a list's rows as one template.
import { fieldOf, labelOf, type UiElement } from "../../core/element.ts";
import type { Suggestion } from "../../core/locator.ts";
import { generatedIdSign, localId } from "../../core/naming.ts";
import { escapeUnseen } from "../../core/text.ts";
import { isButton, isImage } from "../../platform/roles.ts";
import { captionOf } from "../../screen/caption.ts";
import { type Control, controlOf, factsOf } from "../../screen/control.ts";
import { visibleOutline } from "../../screen/outline.ts";
import { listRowOf } from "../../screen/rows.ts";
import type { Screen } from "../../screen/screen.ts";
import { bestLocator } from "./suggest.ts";

/** Stands in a template for the text that picks a row. */
export const ROW = "{row}";

export interface Entry {
  /** In camel case, and unique on the screen. */
  name: string;
  /** For a template, the first row's. */
  element: UiElement;
  /** A template's holds `ROW`, and with each of `rows` in its place is that row's own best locator. */
  locator?: Suggestion;
  rows?: { text: string; element: UiElement }[];
}

const NAME_WORDS = 4;
const BY_ROW = /^(holds|in row|counted in row)$/;

/** The controls, and the texts that a test could assert on. */
export function pageElements(screen: Screen): UiElement[] {
  let skippedUntil = -1;
  return visibleOutline(screen).entries.map(({ element }) => element).filter((element) => {
    const { region, node, lastNode, fields, children } = element;
    if (region === "status bar" || region === "scroll bar") skippedUntil = Math.max(skippedUntil, lastNode);
    if (controlOf(screen, element)) return true;
    const isText = fields.some(({ kind }) => kind !== "id") && (children.length === 0 || element.content !== undefined);
    return isText && node > skippedUntil && region !== "keyboard" && !isImage(element);
  });
}

/** The text that picks the element's row, if its locator holds that as it is. */
function rowTextIn({ value, reason: { basis } }: Suggestion, element: UiElement, screen: Screen): string | undefined {
  const own = listRowOf(element) && labelOf(factsOf(screen, element));
  const text = basis && "anchor" in basis && BY_ROW.test(basis.code) ? basis.anchor : own;
  const isPlain = text && escapeUnseen(text) === text && !/["'`$\\]/.test(text) && !value.includes(ROW);
  return isPlain && value.includes(`"${text}"`) ? text : undefined;
}

function wordsOf(text: string): string[] {
  return text.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2").toLowerCase().match(/[\p{L}\p{M}\p{Nd}]+/gu) ?? [];
}

function kindOf(control: Control): string {
  if (control.editable) return "field";
  if (control.checked !== undefined) return "toggle";
  if (isButton(control)) return "button";
  return listRowOf(control.target) === control.parts[0] ? "row" : "control";
}

/** `rowText` is left out, since it names one row and not the template. */
function nameOf(element: UiElement, screen: Screen, rowText?: string): string {
  const facts = factsOf(screen, element);
  const control = controlOf(screen, element);
  const id = fieldOf(facts, "id")?.value;
  const caption = control && captionOf(screen, control);
  const sources = [
    id && !generatedIdSign(id) ? localId(id) : undefined,
    ...[facts, caption].map((each) => each && labelOf(each)),
  ];
  const words = sources.filter((text) => text !== rowText).map((text) => wordsOf(text ?? "").slice(0, NAME_WORDS))
    .find(({ length }) => length > 0) ?? [];
  const kind = control ? kindOf(control) : "text";
  // With its kind, a name is no language's keyword, and starts with a letter.
  const all = /^\p{Nd}/u.test(words[0] ?? "") ? [kind, ...words] : words.includes(kind) ? words : [...words, kind];
  return all.map((word, i) => i === 0 ? word : word.replace(/^./u, (first) => first.toUpperCase())).join("");
}

export function pageObjectOf(screen: Screen, elements: UiElement[]): Entry[] {
  const singles = elements.map((element) => {
    const locator = bestLocator(element, screen);
    const text = locator && rowTextIn(locator, element, screen);
    const template = text === undefined
      ? undefined
      : { ...locator!, value: locator!.value.replaceAll(`"${text}"`, `"${ROW}"`) };
    return { element, locator, text, template };
  });
  const groups = Map.groupBy(
    singles,
    ({ element, template }) =>
      template ? JSON.stringify([{ ...template, reason: 0 }, element.role, listRowOf(element)?.parent?.node]) : element,
  );
  const taken = new Map<string, number>();
  return [...groups.values()].map((group) => {
    const [{ element, locator, text, template }] = group;
    const isTemplate = group.length > 1;
    const base = nameOf(element, screen, isTemplate ? text : undefined);
    let name = base;
    while (taken.has(name)) name = base + taken.set(base, taken.get(base)! + 1).get(base);
    taken.set(name, 1);
    if (!isTemplate) return { name, element, locator };
    return { name, element, locator: template, rows: group.map(({ text, element }) => ({ text: text!, element })) };
  });
}
