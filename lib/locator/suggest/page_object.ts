// Turns a screen into the entries of a page object.
//
// Each control and label gets its best locator and a name. Rows of one list whose locators differ only in a text are
// merged into a template. For example, the "Add" buttons of the rows "Bike Light" and "Backpack" become one entry,
// `addButton`, whose locator has `{row}` in place of the row's title.
import { type Call, mapPaced } from "../../core/call.ts";
import { type Facts, type Field, labelOf, type UiElement } from "../../core/element.ts";
import type { Relation, Suggestion } from "../../core/locator.ts";
import { localId } from "../../core/naming.ts";
import { escapeInvisible } from "../../core/text.ts";
import { isImage } from "../../platform/roles.ts";
import { type Control, controlOf, factsOf } from "../../screen/control.ts";
import { visibleOutline } from "../../screen/outline.ts";
import { listRowOf } from "../../screen/rows.ts";
import type { Screen } from "../../screen/screen.ts";
import { chooseName, listTestIds, numberRepeatedNames } from "./entry_names.ts";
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

/** The kinds of locator whose anchor is the text of a row. */
const ROW_RELATIONS: ReadonlySet<Relation> = new Set(["contains", "in row", "counted in row"]);

/** An icon font's glyph, a bullet or an arrow is no text that a test would assert on. */
const hasWords = ({ kind, value }: Field) => kind !== "id" && /[\p{L}\p{N}]/u.test(value);

const showsOnlyAGlyph = (facts: Facts) => /\p{Co}/u.test(labelOf(facts) ?? "") && !facts.fields.some(hasWords);

/** True for an element with a test id, unless it only draws an icon. */
function hasTestId(element: UiElement, screen: Screen): boolean {
  // A drawing program gives ids to the shapes of an SVG picture.
  const isShape = element.parent && screen.platform.locators.isForeign?.(element.parent);
  return !isShape && !showsOnlyAGlyph(element) && listTestIds([element], screen).length > 0;
}

/** True for a control that only its glyph identifies. It has nothing to be named after, and needs a test id. */
function isBareIcon(control: Control, screen: Screen): boolean {
  return showsOnlyAGlyph(control) && !control.editable && control.checked === undefined &&
    listTestIds(control.parts, screen).length === 0;
}

/** Lists the parts of a control that a test may read through their own ids, such as the value inside a dropdown. */
function listPartsWithIds(control: Control, screen: Screen): UiElement[] {
  const [outer] = control.parts;
  const ownIds = listTestIds([outer, control.target], screen);
  // An id with an Android package may be a library's name for the label of its own widget.
  const hasOwnId = ({ fields }: UiElement) =>
    fields.some(({ kind, value }) => kind === "id" && localId(value) === value);
  return control.parts.filter((part) =>
    ownIds.length > 0 && !listRowOf(part) && part.fields.some(hasWords) && hasOwnId(part) &&
    listTestIds([part], screen).some((id) => !ownIds.includes(id)) && bestLocator(part, screen)?.tier === "stable"
  );
}

/** Lists the controls, the texts that a test could assert on, and everything else that has a test id. */
export function listPageElements(screen: Screen): UiElement[] {
  let skippedUntil = -1;
  return visibleOutline(screen).entries.flatMap(({ element }) => {
    const { region, node, lastNode, fields, children } = element;
    if (region === "status bar" || region === "scroll bar") skippedUntil = Math.max(skippedUntil, lastNode);
    const control = controlOf(screen, element);
    if (control) return isBareIcon(control, screen) ? [] : [element, ...listPartsWithIds(control, screen)];
    // The top element is the app or the page itself.
    if (node <= skippedUntil || region === "keyboard" || element === screen.elements[0]) return [];
    const isText = fields.some(hasWords) && (children.length === 0 || element.content !== undefined);
    return (isText && !isImage(element)) || hasTestId(element, screen) ? [element] : [];
  });
}

/** Like `listPageElements`, without the texts that have no id and that only a position finds: a test should not assert on those. */
export async function selectPageElements(screen: Screen, call: Call): Promise<UiElement[]> {
  const all = listPageElements(screen);
  // Finding the locators is the slow part, so it is paced here. `bestLocator` caches them for later calls.
  const tiers = await mapPaced(all, (element) => bestLocator(element, screen)?.tier, call);
  return all.filter((element, i) =>
    controlOf(screen, element) || (hasTestId(element, screen) && !listRowOf(element)) ||
    (tiers[i] ?? "position") !== "position"
  );
}

/** Returns the text that selects the element's row, if the locator contains that text without any escaping. */
function findRowText({ value, reason: { basis } }: Suggestion, element: UiElement, screen: Screen): string | undefined {
  const ownLabel = listRowOf(element) && labelOf(factsOf(screen, element));
  const text = basis && "anchor" in basis && ROW_RELATIONS.has(basis.code) ? basis.anchor : ownLabel;
  const isPlain = text && escapeInvisible(text) === text && !/["'`$\\]/.test(text) && !value.includes(ROW);
  return isPlain && value.includes(`"${text}"`) ? text : undefined;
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
  const entries = [...groups.values()].map((group): Entry => {
    const [{ element, locator, text, template }] = group;
    if (group.length === 1) return { name: chooseName(element, screen), element, locator };
    const rows = group.map(({ text, element }) => ({ text: text!, element }));
    return { name: chooseName(element, screen, text), element, locator: template, rows };
  });
  // Of two entries with one name, the entry with a stable locator keeps the name without a number.
  const isStable = ({ locator }: Entry) => locator?.tier === "stable";
  const ranked = [...entries.filter(isStable), ...entries.filter((entry) => !isStable(entry))];
  const names = numberRepeatedNames(ranked.map(({ name }) => name));
  const nameByEntry = new Map(ranked.map((entry, i) => [entry, names[i]]));
  return entries.map((entry) => ({ ...entry, name: nameByEntry.get(entry)! }));
}
