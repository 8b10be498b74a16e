// Turns a screen into the entries of a page object.
//
// Each control and label gets its best locator and a name. Rows of one list whose locators differ only in a text are
// merged into a template. For example, the "Add" buttons of the rows "Bike Light" and "Backpack" become one entry,
// `addButton`, whose locator has `{row}` in place of the row's title.
import { fieldOf, labelOf, type UiElement } from "../../core/element.ts";
import type { Relation, Suggestion } from "../../core/locator.ts";
import { generatedIdSign, localId } from "../../core/naming.ts";
import { escapeInvisible } from "../../core/text.ts";
import { isButton, isImage } from "../../platform/roles.ts";
import { findControlCaption } from "../../screen/caption.ts";
import { type Control, controlOf, factsOf } from "../../screen/control.ts";
import { visibleOutline } from "../../screen/outline.ts";
import { listRowOf } from "../../screen/rows.ts";
import type { Screen } from "../../screen/screen.ts";
import { bestLocator } from "./suggest.ts";

/** The placeholder in a template for the text that selects a row. */
export const ROW = "{row}";

export interface Entry {
  /** The entry's name, in camel case and unique on the screen. */
  name: string;
  /** For a template, this is the element in the first row. */
  element: UiElement;
  /**
   * A template's locator contains `ROW`. Replacing that with the text of one of `rows` gives that row's best locator.
   */
  locator?: Suggestion;
  rows?: { text: string; element: UiElement }[];
}

const MAX_NAME_WORDS = 4;
/** The kinds of locator whose anchor is the text of a row. */
const ROW_RELATIONS: ReadonlySet<Relation> = new Set(["contains", "in row", "counted in row"]);

/** Lists the controls, and the texts that a test could assert on. */
export function listPageElements(screen: Screen): UiElement[] {
  let skippedUntil = -1;
  return visibleOutline(screen).entries.map(({ element }) => element).filter((element) => {
    const { region, node, lastNode, fields, children } = element;
    if (region === "status bar" || region === "scroll bar") skippedUntil = Math.max(skippedUntil, lastNode);
    if (controlOf(screen, element)) return true;
    const isText = fields.some(({ kind }) => kind !== "id") && (children.length === 0 || element.content !== undefined);
    return isText && node > skippedUntil && region !== "keyboard" && !isImage(element);
  });
}

/** Returns the text that selects the element's row, if the locator contains that text without any escaping. */
function findRowText({ value, reason: { basis } }: Suggestion, element: UiElement, screen: Screen): string | undefined {
  const ownLabel = listRowOf(element) && labelOf(factsOf(screen, element));
  const text = basis && "anchor" in basis && ROW_RELATIONS.has(basis.code) ? basis.anchor : ownLabel;
  const isPlain = text && escapeInvisible(text) === text && !/["'`$\\]/.test(text) && !value.includes(ROW);
  return isPlain && value.includes(`"${text}"`) ? text : undefined;
}

function splitIntoWords(text: string): string[] {
  return text.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2").toLowerCase().match(/[\p{L}\p{M}\p{Nd}]+/gu) ?? [];
}

function classifyControl(control: Control): string {
  if (control.editable) return "field";
  if (control.checked !== undefined) return "toggle";
  if (isButton(control)) return "button";
  return listRowOf(control.target) === control.parts[0] ? "row" : "control";
}

/** Names an entry after its id, label or caption. `rowText` is not used, since it describes only one row. */
function chooseName(element: UiElement, screen: Screen, rowText?: string): string {
  const facts = factsOf(screen, element);
  const control = controlOf(screen, element);
  const id = fieldOf(facts, "id")?.value;
  const caption = control && findControlCaption(screen, control);
  const sources = [
    id && !generatedIdSign(id) ? localId(id) : undefined,
    ...[facts, caption].map((each) => each && labelOf(each)),
  ];
  const words =
    sources.filter((text) => text !== rowText).map((text) => splitIntoWords(text ?? "").slice(0, MAX_NAME_WORDS))
      .find(({ length }) => length > 0) ?? [];
  const kind = control ? classifyControl(control) : "text";
  // Adding the kind ensures that the name starts with a letter and is not a keyword in any language.
  const all = /^\p{Nd}/u.test(words[0] ?? "") ? [kind, ...words] : words.includes(kind) ? words : [...words, kind];
  return all.map((word, i) => i === 0 ? word : word.replace(/^./u, (first) => first.toUpperCase())).join("");
}

export function buildPageObject(screen: Screen, elements: UiElement[]): Entry[] {
  const located = elements.map((element) => {
    const locator = bestLocator(element, screen);
    const text = locator && findRowText(locator, element, screen);
    const template = text === undefined
      ? undefined
      : { ...locator!, value: locator!.value.replaceAll(`"${text}"`, `"${ROW}"`) };
    return { element, locator, text, template };
  });
  const groups = Map.groupBy(
    located,
    ({ element, template }) =>
      template ? JSON.stringify([{ ...template, reason: 0 }, element.role, listRowOf(element)?.parent?.node]) : element,
  );
  const lastSuffixes = new Map<string, number>();
  return [...groups.values()].map((group) => {
    const [{ element, locator, text, template }] = group;
    const isTemplate = group.length > 1;
    const base = chooseName(element, screen, isTemplate ? text : undefined);
    let name = base;
    while (lastSuffixes.has(name)) {
      const suffix = lastSuffixes.get(base)! + 1;
      lastSuffixes.set(base, suffix);
      name = base + suffix;
    }
    lastSuffixes.set(name, 1);
    if (!isTemplate) return { name, element, locator };
    return { name, element, locator: template, rows: group.map(({ text, element }) => ({ text: text!, element })) };
  });
}
