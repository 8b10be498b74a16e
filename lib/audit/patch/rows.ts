// Finds the row of data that an element belongs to, and writes a locator that counts rows.
import { ancestorsOf, fieldOf, selfOrAncestor, type UiElement } from "../../core/element.ts";
import type { Locator } from "../../core/locator.ts";
import { localId } from "../../core/naming.ts";
import type { PathStep } from "../../locator/match/shared/parsed_query.ts";
import { xpathsFor } from "../../locator/suggest/suggest.ts";
import { xpathLiteral } from "../../locator/syntax/quoting.ts";
import { listRowOf, placeOf, ROW_SIZE } from "../../screen/rows.ts";
import type { Screen } from "../../screen/screen.ts";
import { readIndex } from "./conditions.ts";

/**
 * Drops the part of an id that may come from the row's data: any number, and for a container also the last word. So
 * `price_12` and `price_15` are alike, and so are the containers `aisle_bakery` and `aisle_dairy`.
 */
function idPattern(element: UiElement): string {
  const id = localId(fieldOf(element, "id")?.value ?? "").replace(/\d+/g, "0");
  return element.children.length > 0 ? id.replace(/[-_.:][^-_.:]+$/, "") : id;
}

/** Describes the types and ids of an element and of everything inside it. Rows of one list have the same layout. */
function describeLayout(element: UiElement): string {
  return `${element.tag}#${idPattern(element)}(${element.children.map(describeLayout).join()})`;
}

function isRepeated(element: UiElement): boolean {
  const size = (each: UiElement) => each.lastNode - each.node;
  // Two plain buttons or texts side by side are not rows, unless they share an id.
  if (size(element) > ROW_SIZE || (size(element) === 0 && idPattern(element) === "")) return false;
  const layout = describeLayout(element);
  const hasSameLayout = (other: UiElement) => size(other) === size(element) && describeLayout(other) === layout;
  // Cards such as `product_tote` and `product_pins` may differ inside, for example by a "Sold out" badge.
  const isSameKindOfCard = (other: UiElement) =>
    other.tag === element.tag && idPattern(element) !== "" &&
    idPattern(other) === idPattern(element);
  const siblings = element.parent?.children ?? [];
  // In a grid, the other cards may be in other lines.
  const cousins = element.parent?.parent?.children.flatMap(({ children }) => children) ?? siblings;
  return siblings.some((other) => other !== element && hasSameLayout(other)) ||
    (element.actionable && cousins.some((other) => other !== element && isSameKindOfCard(other)));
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
  return xpathsFor(row.parent, screen).map(({ value }) => ({ using: "xpath", value: value + fromList }));
}
