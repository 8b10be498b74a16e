// Turns the finds of a suite into the rows of the audit.
//
// Input: the modules of a suite. Output: each distinct locator once for each literal that holds it, in file order.
// Steps: group the finds by their own literal, then by strategy and value; infer each group's platform; link fallbacks.
// Example: ten tests that call `find_element(*PAY)` are ten finds but one locator, at the line that defines `PAY`.
import type { Using } from "../../core/locator.ts";
import { readByShape } from "../../locator/syntax/shapes.ts";
import { type Expr, type Module, sourceOf } from "../code/model.ts";
import { type Find, isArgument, pickOwnLiteral, type SuiteLocator } from "./find.ts";
import type { Flow } from "./flow.ts";
import { isListLike } from "./library_calls.ts";
import { dropOtherPlatforms, inferPlatform } from "./platforms.ts";
import { searchForFinds } from "./search.ts";

/** The strategies whose values have a syntax of their own. A plain word such as "pay" is meant for none of them. */
const NEEDS_SYNTAX: Using[] = [
  "xpath",
  "-android uiautomator",
  "-ios predicate string",
  "-ios class chain",
  "css selector",
  "class name",
];

function fitsStrategy({ locator: { using, value } }: SuiteLocator): boolean {
  const shaped = readByShape(value);
  return shaped ? shaped.using === using : !NEEDS_SYNTAX.includes(using);
}

/**
 * A helper that picks a strategy at run time appears to use its argument with every strategy. This keeps the
 * strategies that suit the value: `find("//a")` is read as an XPath, and not as an id too.
 */
function keepLikelyStrategies(locators: SuiteLocator[]): SuiteLocator[] {
  const passedWhole = locators.filter(({ locator, ownLiteral, finds }) =>
    ownLiteral.kind === "text" && ownLiteral.value === locator.value &&
    finds.every(({ pieces }) => pieces.some(isArgument))
  );
  const strategies = new Set(passedWhole.map(({ locator }) => locator.using));
  if (strategies.size < 2 || !passedWhole.some(fitsStrategy)) return locators;
  return locators.filter((each) => !passedWhole.includes(each) || fitsStrategy(each));
}

/** Returns the list, or the `a || b`, that has the locator as an item. */
function findFallbackList({ ownLiteral, finds: [{ site }] }: SuiteLocator): Expr | undefined {
  for (const item of [ownLiteral, ownLiteral.parent, site, site?.parent]) {
    const list = item?.parent;
    if (list && list !== site && (isListLike(list) || (list.kind === "choice" && !item.guard))) return list;
  }
}

function groupFindsOfLiteral(ownLiteral: Expr, all: Find[], folders: string[]): SuiteLocator[] {
  // The dynamic finds of one literal make one row for each strategy, whatever is filled in.
  const groups = Map.groupBy(all, ({ locator, isDynamic }) => `${locator.using} ${isDynamic || `=${locator.value}`}`);
  const locators = keepLikelyStrategies([...groups.values()].map((finds): SuiteLocator => {
    const [{ locator, isDynamic }] = finds;
    const platforms = new Set(finds.map((find) => inferPlatform(find, folders)));
    const platform = platforms.size === 1 ? [...platforms][0] : undefined;
    return { locator, isDynamic, ownLiteral, finds, platform, fallbacks: [] };
  }));
  // When a helper tries its argument in several ways, those locators are fallbacks for each other.
  for (const each of locators) each.fallbacks = each.finds[0].pieces.some(isArgument) ? locators : [];
  return locators;
}

function compareByPosition({ ownLiteral: a }: SuiteLocator, { ownLiteral: b }: SuiteLocator): number {
  const [first, second] = [sourceOf(a).path, sourceOf(b).path];
  if (first === second) return a.at - b.at;
  return first < second ? -1 : 1;
}

export function collectLocators(modules: Module[], flow: Flow, folders: string[]): SuiteLocator[] {
  const finds = dropOtherPlatforms(searchForFinds(modules, flow), folders);
  const locators = [...Map.groupBy(finds, pickOwnLiteral)]
    .flatMap(([literal, own]) => groupFindsOfLiteral(literal, own, folders));
  for (const [list, members] of Map.groupBy(locators, findFallbackList)) {
    for (const member of list ? members : []) member.fallbacks = members;
  }
  return locators.sort(compareByPosition);
}
