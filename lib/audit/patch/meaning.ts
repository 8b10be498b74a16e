// Decides whether a replacement means what the old locator meant. Finding the same element today is not enough.
//
// Input: the conditions of both locators, and the element that they find. Output: yes or no.
// Steps: every rule in `RULES` must hold. Tests of text and of state are checked apart, with required_tests.ts.
// Example: `(//*[@resource-id="row"])[1]` and `//*[@text="Bakery"]/..` may find the same row today. The first means
// "the first row", so the second cannot replace it: the test would go on passing after the sort order broke.
import { isSameText } from "../../compare/texts.ts";
import { isInside, type UiElement } from "../../core/element.ts";
import { localId } from "../../core/naming.ts";
import { lookupOf } from "../../locator/match/lookup.ts";
import { isButton } from "../../platform/roles.ts";
import { perScreen, type Screen } from "../../screen/screen.ts";
import type { Conditions, NameTest } from "./conditions.ts";
import { findRow } from "./rows.ts";

export interface Swap {
  old: Conditions;
  replacement: Conditions;
  element: UiElement;
  screen: Screen;
  /** True when the old locator still works, and `--strict` would trade it for a more durable one. */
  isOptional: boolean;
  /** True when the test asks for all matches. */
  isListFind: boolean;
  /** For a text change, the texts that take the place of the old locator's texts. */
  newTexts: string[];
  /** True when the replacement was written to ask for the same row of the same list, although its path differs. */
  countsSameRow: boolean;
}

/** The elements that have each id. The key has no Android package. */
const elementsById = perScreen(({ elements }) => {
  const ids = elements.flatMap((element) =>
    element.fields.filter(({ kind }) => kind === "id").map(({ value }) => ({ element, id: localId(value) }))
  );
  return Map.groupBy(ids, ({ id }) => id);
});

const isSameName = (a: NameTest, b: NameTest) => isSameText(localId(a.value), localId(b.value));
const isId = ({ value }: NameTest, screen: Screen) => elementsById(screen).has(localId(value));

function addedNames({ old, replacement, newTexts }: Swap): NameTest[] {
  return replacement.names.filter((name) =>
    !newTexts.includes(name.value) && !old.names.some((each) => isSameName(each, name))
  );
}

function droppedNames({ old, replacement }: Swap): NameTest[] {
  return old.names.filter((name) => !replacement.names.some((each) => isSameName(each, name)));
}

/** True for a name that may come from the row's data: any text, and an id that only this one of several rows has. */
function isRowData(name: NameTest, row: UiElement, screen: Screen): boolean {
  const owners = elementsById(screen).get(localId(name.value));
  if (!owners) return true;
  const hasOtherRows = row.parent!.children.some((sibling) => sibling !== row && sibling.tag === row.tag);
  return hasOtherRows && owners.every(({ element }) => element === row || isInside(element, row));
}

/** True when the old locator picks its row by a text, as in `//*[@text="Bakery"]/../Button[2]`, and not by an index. */
function picksRowByText({ old, screen }: Swap, row: UiElement): boolean {
  return old.names.some((name) => {
    const owners = lookupOf(screen).having(name.attr, name.value);
    return !name.isOwn && !isId(name, screen) && owners.length > 0 &&
      owners.every((owner) => owner === row || isInside(owner, row));
  });
}

/** "The second row" stays the second row, and is never pinned to what that row holds today. */
function keepsRowIndex(swap: Swap): boolean {
  const { old, replacement, element, screen, countsSameRow } = swap;
  const row = findRow(element);
  if (!row || picksRowByText(swap, row)) return true;
  // A path with no index and no name of a row, such as `//List/Row/Text`, finds the first row.
  const countsRows = old.indexes.length > 0 || (old.steps.length > 1 && !old.names.some(({ isOwn }) => isOwn));
  if (!countsRows) return true;
  const hasSameIndexes = countsSameRow || old.indexes.join() === replacement.indexes.join();
  return hasSameIndexes && !addedNames(swap).some((name) => isRowData(name, row, screen));
}

/** A find of all rows must also find the rows that come later, even if the list has only one row today. */
function keepsWholeList(swap: Swap): boolean {
  const { old, replacement, element, screen, isListFind, isOptional } = swap;
  if (!isListFind) return true;
  if (isOptional || replacement.indexes.length > old.indexes.length) return false;
  const row = findRow(element);
  return !row || !addedNames(swap).some((name) => isRowData(name, row, screen));
}

/** In a row, every name helps to say which row is meant. Elsewhere, what an element must hold is still a check. */
function keepsNamesWhenOptional(swap: Swap): boolean {
  if (!swap.isOptional) return true;
  const dropped = droppedNames(swap);
  if (findRow(swap.element)) return dropped.length === 0 && addedNames(swap).length === 0;
  return !dropped.some(({ isNested }) => isNested);
}

/** A button's label is its name if no button of its type stands beside it. One of several may be a search result. */
function isLoneButton(element: UiElement): boolean {
  const { actionable, editable, children, tag, parent } = element;
  const isLabelledControl = actionable && !editable && (children.length === 0 || isButton(element));
  return isLabelledControl && !parent?.children.some((sibling) => sibling !== element && sibling.tag === tag);
}

/** A test that reads the second text of a screen must not start to search for the words that it expects to read. */
function addsNoTextWhenOptional(swap: Swap): boolean {
  const { element, screen, isOptional } = swap;
  return !isOptional || addedNames(swap).every((name) => isId(name, screen) || (name.isOwn && isLoneButton(element)));
}

const RULES = [keepsRowIndex, keepsWholeList, keepsNamesWhenOptional, addsNoTextWhenOptional];

export function hasSameMeaning(swap: Swap): boolean {
  return RULES.every((rule) => rule(swap));
}
