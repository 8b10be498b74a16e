// Decides whether a find that has no match may be given another element. It sends nothing to the driver.
//
// Input: the find, the present screen, and a baseline on which the find worked. Output: a repair, or nothing.
// 1. The diagnosis must be a repair, as in the report: not a text change, a disabled control or a look-alike.
// 2. For a find under an element, the repair must work under that element.
// 3. Each element must have the same place among the same number of duplicates and rows.
//
// Example for step 3: `id=item_name` listed the cart's one row. The id is renamed, and a bug adds a second row. The
// repair `//*[@text="Backpack"]` would find only the first row and so hide the second, and it is refused.
import { findBaselineElement } from "../../compare/elements.ts";
import { isSameScreen } from "../../compare/screens.ts";
import { fieldOf, isInside, type UiElement } from "../../core/element.ts";
import type { Suggestion } from "../../core/locator.ts";
import { localId } from "../../core/naming.ts";
import { checkLocator } from "../../locator/check.ts";
import { printLocator } from "../../locator/syntax/target.ts";
import { RefRegistry } from "../../screen/refs.ts";
import { listRowOf } from "../../screen/rows.ts";
import type { Screen } from "../../screen/screen.ts";
import { matchFind } from "../capture/capture.ts";
import { findScope, limitToScope } from "../diagnose/scope.ts";
import { findOf, locatorOf, type Subject } from "../trace/subject.ts";

export interface SureRepair {
  locator: Suggestion;
  /** What the driver must find with the locator. There is at least one element. */
  elements: UiElement[];
}

/** Numbers are blanked, so that `row_1` and `row_2` count as one id. */
function idOf(element: UiElement): string | undefined {
  const id = fieldOf(element, "id");
  return id && localId(id.value).replace(/\d+/g, "0");
}

function describePlace(element: UiElement, among: UiElement[]): string {
  return `${among.indexOf(element)} of ${among.length}`;
}

/** Says which row of how many the element is in, and which of how many elements of its id or type it is. */
function describeAmongDuplicates(element: UiElement, { elements }: Screen, isFoundByType: boolean): string {
  const row = listRowOf(element);
  const id = idOf(element);
  return JSON.stringify([
    row && describePlace(row, row.parent!.children),
    describePlace(element, id === undefined ? [element] : elements.filter((each) => idOf(each) === id)),
    isFoundByType && describePlace(element, elements.filter(({ tag }) => tag === element.tag)),
  ]);
}

/** `subject` is the find. */
export async function findSureRepair(
  subject: Subject,
  screen: Screen,
  baseline: Screen,
): Promise<SureRepair | undefined> {
  const find = findOf(subject)!;
  const locator = locatorOf(find);
  if (!locator) return undefined;
  const finding = await checkLocator(printLocator(locator), new RefRegistry().view(screen), baseline);
  // A locator that matches now was only early.
  if (finding.verdict !== "missing") return undefined;
  const scope = find.within && await findScope(subject, screen);
  const { repair } = find.within ? limitToScope(finding, scope) : finding;
  if (!repair) return undefined;
  const elements = repair.elements ?? [repair.element];
  const isFoundByType = find.using === "class name" || find.using === "tag name";
  const describe = (matches: UiElement[], on: Screen) =>
    matches.map((element) => describeAmongDuplicates(element, on, isFoundByType)).join();
  if (describe(await matchFind(find, baseline) ?? [], baseline) !== describe(elements, screen)) return undefined;
  return { locator: repair.locator, elements: elements.filter((element) => !scope || isInside(element, scope)) };
}

/** True when some of the `usual` screens are this screen, and none of those has the element under any locator. */
export function isNewOnScreen(element: UiElement, screen: Screen, usual: Screen[]): boolean {
  const same = usual.filter((each) => isSameScreen(each, screen));
  return same.length > 0 && !same.some((each) => findBaselineElement(element, each, screen));
}
