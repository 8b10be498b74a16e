// Resolves a tool's target. Unlike a test's locator, a target may be part of a label, or any `key=value` from the tree.
import type { UiElement } from "../core/element.ts";
import type { View } from "../screen/refs.ts";
import type { Screen } from "../screen/screen.ts";
import { explain, type Finding, judge } from "./finding.ts";
import { matchLocator } from "./match/match.ts";
import { findPair, findText, searchText, type TextMatch } from "./match/search.ts";
import type { Search } from "./syntax/target.ts";

async function run(input: string, search: Search, screen: Screen, textMatch: TextMatch): Promise<UiElement[]> {
  // A label may happen to look like code, as `Total=5` does.
  const isLabel = ({ fields }: UiElement) => fields.some(({ value }) => value === input);
  if (search.kind === "unreadable" && screen.elements.some(isLabel)) return searchText(input, screen, "whole");
  if (search.kind !== "locator") return findText(search, screen, textMatch);
  // The tree prints `id=x` and `name="x"` on platforms whose drivers have no such strategy.
  const { locator, pair } = search;
  const strategy = screen.platform.locators.strategies[locator.using];
  const paired = pair && (!strategy || strategy.kind === "device" || pair.isCut) ? findPair(pair, screen) : [];
  return paired.length > 0 ? paired : await matchLocator(locator, screen);
}

/** Finds the elements that a tool's target names. `quick` skips the diagnosis, for a caller that polls. */
export async function findTarget(
  input: string,
  view: View,
  textMatch: TextMatch,
  { quick = false } = {},
): Promise<Finding> {
  const finding = await judge(input, view, (search) => run(input, search, view.screen, textMatch));
  if (!quick) await explain(finding, view.screen);
  return finding;
}
