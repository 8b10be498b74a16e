// Proves that a locator of another strategy can take the place of an XPath that works.
//
// Input: the XPath, and the stored screens on which the tests used it. Output: a locator, or undefined.
//
// 1. The candidates are the suggested locators of the XPath's element, apart from XPaths and positions.
// 2. On every screen, a candidate must select what the XPath selects: the same one element, or nothing.
// 3. It must mean the same. It tests the same texts and states, no fewer and no more. In a row of data it also tests the
//    same ids, so "the first row" is never pinned to what that row holds today.
//
// Example: for `//android.widget.Button[@text="Pay"]`, the button's `id=pay` is refused, since a test that used it would
// pass when the button says "Sold out". `new UiSelector().text("Pay")` is proven.
import { fieldOf, selfOrAncestor, type UiElement } from "../../core/element.ts";
import type { Locator } from "../../core/locator.ts";
import { localId } from "../../core/naming.ts";
import { classifyClause } from "../../locator/clause_kind.ts";
import { matchOrNone, parseQuery } from "../../locator/match/match.ts";
import { isRowSized } from "../../locator/suggest/candidate.ts";
import { suggest } from "../../locator/suggest/suggest.ts";
import { findTextTests, keepsTextTests } from "../../locator/text_tests.ts";
import { isInList } from "../../screen/rows.ts";
import type { Screen } from "../../screen/screen.ts";
import { matchFind } from "../capture/capture.ts";

/** How a locator selects its element. */
interface Conditions {
  /** The ids and texts that it tests, sorted. */
  names: string[];
  /** It has an index, or a test of where an element stands. */
  hasPosition: boolean;
  /** It tests what an element holds, as in `[.//*[@resource-id="badge"]]`. */
  hasNestedTest: boolean;
}

async function readConditions(locator: Locator, screen: Screen): Promise<Conditions> {
  const query = await parseQuery(locator, screen);
  if (!query) return { names: [localId(locator.value)], hasPosition: false, hasNestedTest: false };
  const clauses = query.steps.flatMap((step) => step.clauses);
  const byKind = Map.groupBy(clauses, (clause) => classifyClause(clause, screen));
  return {
    names: (byKind.get("name") ?? []).map(({ test }) => localId(test!.value)).sort(),
    hasPosition: byKind.has("position"),
    hasNestedTest: clauses.some(({ isNested }) => isNested),
  };
}

/** The id without its numbers and its last word, which may come from the data, as in `aisle_bakery`. */
function idStem(element: UiElement): string | undefined {
  const id = fieldOf(element, "id")?.value;
  return id && localId(id).replace(/\d+/g, "").replace(/[-_.:][^-_.:]*$/, "");
}

/** Many apps draw a list as a plain container, so any small element that has a sibling like itself may be a row. */
function mayBeInRow(element: UiElement): boolean {
  const hasLikeSibling = (each: UiElement) =>
    isRowSized(each) &&
    (each.parent?.children ?? []).some((sibling) =>
      sibling !== each && sibling.tag === each.tag &&
      (each.children.length > 0 || (idStem(each) !== undefined && idStem(sibling) === idStem(each)))
    );
  return isInList(element) || selfOrAncestor(element, hasLikeSibling) !== undefined;
}

async function hasSameMeaning(
  xpath: Locator,
  candidate: Locator,
  element: UiElement,
  screen: Screen,
  isList: boolean,
): Promise<boolean> {
  for (const [from, to] of [[xpath, candidate], [candidate, xpath]]) {
    if (!await keepsTextTests(to, await findTextTests(from, element, screen), element, screen)) return false;
  }
  const old = await readConditions(xpath, screen);
  if (old.hasNestedTest) return false;
  // A find of all matches may be counting them, and must also find those that come later.
  if (!isList && !mayBeInRow(element)) return true;
  const { names } = await readConditions(candidate, screen);
  return !old.hasPosition && JSON.stringify(names) === JSON.stringify(old.names);
}

/** `screensOfApps` has a list for each app that the XPath is used on. `isList` is true if a find asks for all matches. */
export async function proveFasterLocator(
  xpath: Locator,
  screensOfApps: Screen[][],
  isList: boolean,
): Promise<Locator | undefined> {
  const uses: { screen: Screen; element?: UiElement }[] = [];
  for (const screens of screensOfApps) {
    // Nothing is proven unique on a source that is cut short.
    const whole = screens.filter(({ incomplete }) => !incomplete);
    const matches = await Promise.all(whole.map((screen) => matchFind(xpath, screen)));
    if (matches.some((found) => !found || found.length > 1) || !matches.some((found) => found!.length === 1)) return;
    uses.push(...whole.map((screen, i) => ({ screen, element: matches[i]![0] })));
  }
  const first = uses.find(({ element }) => element);
  if (!first) return undefined;

  const isProven = async (candidate: Locator) => {
    for (const { screen, element } of uses) {
      const found = await matchOrNone(candidate, screen);
      if (found.length > 1 || found[0] !== element) return false;
      if (element && !await hasSameMeaning(xpath, candidate, element, screen, isList)) return false;
    }
    return true;
  };
  for (const { using, value, via, tier } of suggest(first.element!, first.screen)) {
    if (using !== "xpath" && !via && tier !== "position" && await isProven({ using, value })) return { using, value };
  }
  return undefined;
}
