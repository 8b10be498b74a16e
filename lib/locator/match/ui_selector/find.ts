// Runs an `-android uiautomator` query. Unlike XPath, a UiSelector searches the live nodes of the active window, so it
// does not see everything in the page source.
//
// 1. Parse the query into selectors, and compile each of their method calls into a test of an element.
// 2. Leave out the elements that a UiSelector cannot see, such as toasts and hidden views.
// 3. Search as the driver does (`search.ts`).
//
// For example, `new UiSelector().text("Saved")` finds a button with that text, but not a toast.
import type { UiElement } from "../../../core/element.ts";
import { LocatorProblem } from "../../../core/errors.ts";
import { perScreen, type Screen } from "../../../screen/screen.ts";
import { Budget } from "../shared/budget.ts";
import { allOf, type Answer, requireCertain } from "../shared/answer.ts";
import { costly, unchecked } from "../shared/problems.ts";
import { compileRegex, type TextTest, withPatternCheck } from "../shared/regex.ts";
import { parseSelectors } from "./parse.ts";
import { createScrollsProblem } from "./scrollable.ts";
import { findInWindow, type Search, type Window } from "./search.ts";
import type { Criterion, Selector } from "./selector.ts";

export { parsed } from "./clauses.ts";

type Test = (element: UiElement) => Answer;

const windowsOf: (screen: Screen) => Window[] = perScreen((screen) => {
  const byClass = screen.platform.locators.strategies["class name"];
  const windows: UiElement[][] = [];
  let skipThrough = -1;
  for (const element of screen.elements) {
    if (element.node <= skipThrough) continue;
    const isRoot = element.depth === screen.elements[0].depth;
    // The element's ancestors have already passed, so they need not be tested again. The root of a window is searched
    // even if it is hidden, so its attributes are left out of the test.
    const withoutAncestors = { ...element, parent: undefined, attrs: isRoot ? {} : element.attrs };
    if (byClass?.kind === "equals" && byClass.skips?.(withoutAncestors)) skipThrough = element.lastNode;
    else if (isRoot) windows.push([element]);
    else windows.at(-1)!.push(element);
  }
  return windows.map((elements) => {
    const members = new Set(elements);
    return { elements, has: (element) => members.has(element) };
  });
});

export function find(query: string, screen: Screen): UiElement[] {
  try {
    return withPatternCheck(query, () => findAll(query, screen));
  } catch (error) {
    // An unchecked query may be sent to the driver, where a UiScrollable could scroll the screen. So report it as
    // costly, which is never sent.
    const isUnchecked = error instanceof LocatorProblem && error.kind === "unchecked";
    throw isUnchecked && query.includes("UiScrollable") ? costly(error.message) : error;
  }
}

function findAll(query: string, screen: Screen): UiElement[] {
  const budget = new Budget();
  const searches = parseSelectors(query).map((selector) => compile(selector, screen, budget));
  if (searches.some(({ selector }) => selector.alwaysScrolls)) throw createScrollsProblem();
  if (screen.mayBeCut) {
    throw unchecked("The source stops at snapshotMaxDepth, and a UiSelector also searches deeper nodes");
  }
  const windows = windowsOf(screen);
  const list = (search: Search) => windows.flatMap((window) => findInWindow(window, search));
  const found = searches.flatMap((search) => {
    const matches = list(search);
    const { scrolledList } = search.selector;
    if (matches.length > 0 || !scrolledList) return matches;
    // If the list to scroll is not on the screen, the driver finds nothing and does not scroll.
    if (searches.length === 1 && list(compile(scrolledList, screen, budget)).length === 0) return [];
    throw createScrollsProblem();
  });
  if (found.length > 0 && windows.length > 1) {
    throw unchecked("The source shows several windows, and a UiSelector searches only the active one");
  }
  return [...new Set(found)];
}

function compile(selector: Selector, screen: Screen, budget: Budget): Search {
  const tests = selector.criteria.map((criterion) => compileCriterion(criterion, screen, budget));
  return {
    selector,
    passes: (element) => {
      budget.spend();
      return requireCertain(allOf(tests, (test) => test(element)));
    },
    inner: selector.related && compile(selector.related.selector, screen, budget),
  };
}

function compileCriterion(criterion: Criterion, screen: Screen, budget: Budget): Test {
  const { attr, comparison, method, value } = criterion;
  const accepts = compileComparison(criterion, budget);
  const mayBeTestTag = attr === "resource-id" && screen.setup.settings.mapTestTagToResourceId === true;
  return (element) => {
    const text = element.attrs[attr];
    const answer = text !== undefined && accepts(budget.read(text));
    if (answer === false) return false;
    if (text === "") return `${method}() never matches a null value, which the source cannot tell from an empty one`;
    if (mayBeTestTag && !text.includes(":id/")) {
      return "This id may be a mapped test tag, which a UiSelector does not see";
    }
    // Hidden elements were already left out of the search, so only this attribute's value is checked here.
    const withoutAncestors = { ...element, parent: undefined, attrs: { [attr]: text } };
    if (!screen.platform.locators.onlyXPathSees?.(withoutAncestors, attr)) return answer;
    // Without a "?", the value is one that the driver made up for the source, such as a slider's number.
    if (!text.includes("?")) return false;
    const isAffected = comparison === "matches" || value.includes("?");
    return isAffected ? 'A "?" in the source may stand for another character on the device' : answer;
  };
}

function compileComparison({ comparison, value, at }: Criterion, budget: Budget): TextTest {
  const lower = value.toLowerCase();
  switch (comparison) {
    case "equals":
      return (text) => text === value;
    case "contains":
      return (text) => text.toLowerCase().includes(lower);
    case "starts with":
      return (text) => text.toLowerCase().startsWith(lower);
    case "matches":
      return compileRegex(value, { at }, budget);
  }
}
