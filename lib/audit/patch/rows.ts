// Finds the row of data that an element belongs to, and writes a locator that counts rows.
import { ancestorsOf, fieldOf, selfOrAncestor, type UiElement } from "../../core/element.ts";
import type { Locator } from "../../core/locator.ts";
import { localId } from "../../core/naming.ts";
import type { PathStep } from "../../locator/match/shared/parsed_query.ts";
import { suggestXPaths } from "../../locator/suggest/suggest.ts";
import { xpathLiteral } from "../../locator/syntax/quoting.ts";
import { listRowOf, MAX_ROW_NODES, placeOf } from "../../screen/rows.ts";
import type { Screen } from "../../screen/screen.ts";
import { readIndex } from "./conditions.ts";

const sizeOf = ({ node, lastNode }: UiElement) => lastNode - node;

/** Returns the element's id with every number replaced, so that `price_12` and `price_15` are alike. */
function idWithoutNumbers(element: UiElement): string {
  return localId(fieldOf(element, "id")?.value ?? "").replace(/\d+/g, "0");
}

/** Also drops the id's last word, which may come from the data, so that `aisle_bakery` and `aisle_dairy` are alike. */
function idStem(element: UiElement): string {
  return idWithoutNumbers(element).replace(/[-_.:][^-_.:]+$/, "");
}

/** Describes the types and ids of an element and of everything inside it. Rows of one list have the same layout. */
function describeLayout(element: UiElement): string {
  const id = element.children.length > 0 ? idStem(element) : idWithoutNumbers(element);
  return `${element.tag}#${id}(${element.children.map(describeLayout).join()})`;
}

function hasSiblingWithSameLayout(element: UiElement): boolean {
  // Two plain buttons or texts side by side are not rows, unless they share an id.
  if (sizeOf(element) === 0 && idWithoutNumbers(element) === "") return false;
  const layout = describeLayout(element);
  return (element.parent?.children ?? []).some((other) =>
    other !== element && sizeOf(other) === sizeOf(element) && describeLayout(other) === layout
  );
}

/**
 * True for one of several cards that can be tapped, such as `product_tote` and `product_pins`. Cards may differ inside:
 * one has a badge, and the last is cut off by the edge of the screen. In a grid, they may have different parents.
 */
function isOneOfSeveralCards(element: UiElement): boolean {
  const { actionable, tag, parent } = element;
  if (!actionable || !parent || idStem(element) === "") return false;
  return (parent.parent?.children ?? [parent]).flatMap(({ children }) => children).some((other) =>
    other !== element && other.tag === tag && sizeOf(other) + sizeOf(element) > 0 && idStem(other) === idStem(element)
  );
}

function isRepeated(element: UiElement): boolean {
  return sizeOf(element) <= MAX_ROW_NODES && (hasSiblingWithSameLayout(element) || isOneOfSeveralCards(element));
}

/**
 * Returns the child of a list that holds the element. Many apps draw a list as a plain container, so a container that
 * has a sibling with the same layout counts too. Text fields that repeat outside a list are a form, and not data.
 */
export function findRow(element: UiElement): UiElement | undefined {
  return listRowOf(element) ?? (element.editable ? undefined : selfOrAncestor(element, isRepeated));
}

/** Reads which row a path asks for: the index of the step that follows the list's own step. */
function readRowIndex(steps: PathStep[], list: UiElement): number | undefined {
  const listNames = [list.tag, fieldOf(list, "id")?.value];
  const at = steps.findLastIndex(({ clauses }) => clauses.some(({ test }) => test && listNames.includes(test.value)));
  return at < 0 ? undefined : steps[at + 1]?.clauses.map(readIndex).find((index) => index !== undefined);
}

/** Writes the XPath from a row down to an element in it, by the element's id if it has one. */
function writePathInRow(element: UiElement, row: UiElement): string {
  if (element === row) return "";
  const id = fieldOf(element, "id");
  if (id) return `//*[@${id.attr}=${xpathLiteral(id.value)}]`;
  const path = [element, ...ancestorsOf(element)].filter(({ depth }) => depth > row.depth).reverse();
  return path.map((each) => `/${each.tag}[${placeOf(each).amongTag}]`).join("");
}

/**
 * For an old path that asks for the nth row of a list, writes XPaths that ask for the nth row of that list on the new
 * screen. If the element has moved to another row, they do not find it, and so it is not repaired.
 */
export function countRowsAgain(oldSteps: PathStep[], element: UiElement, screen: Screen): Locator[] {
  const row = findRow(element);
  const index = row?.parent && readRowIndex(oldSteps, row.parent);
  if (!row?.parent || index === undefined) return [];
  const fromList = `/${row.tag}[${index}]${writePathInRow(element, row)}`;
  return suggestXPaths(row.parent, screen).map(({ value }) => ({ using: "xpath", value: value + fromList }));
}
