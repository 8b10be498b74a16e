// `-android uiautomator`. Unlike XPath, it searches the live nodes of the active window, not the source's tree.
import type { UiElement } from "../../../core/element.ts";
import { LocatorProblem } from "../../../core/errors.ts";
import { perScreen, type Screen } from "../../../screen/screen.ts";
import { Budget } from "../shared/budget.ts";
import { allOf, type Answer, certain } from "../shared/doubt.ts";
import { costly, unchecked } from "../shared/problems.ts";
import { compileRegex, guardingDevice, type TextTest } from "../shared/regex.ts";
import { parseSelectors } from "./parse.ts";
import { scrolls } from "./scrollable.ts";
import { listIn, type Search, type Window } from "./search.ts";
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
    // Its ancestors have passed already, so the test need not climb through them again. A root is searched even if hidden.
    const alone = { ...element, parent: undefined, attrs: isRoot ? {} : element.attrs };
    if (byClass?.kind === "equals" && byClass.skips?.(alone)) skipThrough = element.lastNode;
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
    return guardingDevice(query, () => findAll(query, screen));
  } catch (error) {
    // What we cannot judge goes on to the driver, which a UiScrollable must never do.
    const isDoubt = error instanceof LocatorProblem && error.kind === "unchecked";
    throw isDoubt && query.includes("UiScrollable") ? costly(error.message) : error;
  }
}

function findAll(query: string, screen: Screen): UiElement[] {
  const budget = new Budget();
  const searches = parseSelectors(query).map((selector) => compile(selector, screen, budget));
  if (searches.some(({ selector }) => selector.alwaysScrolls)) throw scrolls();
  if (screen.mayBeCut) {
    throw unchecked("The source stops at snapshotMaxDepth, and a UiSelector also searches deeper nodes");
  }
  const windows = windowsOf(screen);
  const list = (search: Search) => windows.flatMap((window) => listIn(window, search));
  const found = searches.flatMap((search) => {
    const matches = list(search);
    const { soughtIn } = search.selector;
    if (matches.length > 0 || !soughtIn) return matches;
    // With no list to scroll, the driver gives up on the whole query.
    if (searches.length === 1 && list(compile(soughtIn, screen, budget)).length === 0) return [];
    throw scrolls();
  });
  if (found.length > 0 && windows.length > 1) {
    throw unchecked("The source shows several windows, and a UiSelector searches only the active one");
  }
  return [...new Set(found)];
}

function compile(selector: Selector, screen: Screen, budget: Budget): Search {
  const tests = selector.criteria.map((criterion) => criterionTest(criterion, screen, budget));
  return {
    selector,
    passes: (element) => {
      budget.spend();
      return certain(allOf(tests, (test) => test(element)));
    },
    inner: selector.related && compile(selector.related.selector, screen, budget),
  };
}

function criterionTest(criterion: Criterion, screen: Screen, budget: Budget): Test {
  const { attr, comparison, method, value } = criterion;
  const accepts = textTest(criterion, budget);
  const mayBeTestTag = attr === "resource-id" && screen.setup.settings.mapTestTagToResourceId === true;
  return (element) => {
    const text = element.attrs[attr];
    const answer = text !== undefined && accepts(budget.read(text));
    if (answer === false) return false;
    if (text === "") return `${method}() never matches a null value, which the source cannot tell from an empty one`;
    if (mayBeTestTag && !text.includes(":id/")) {
      return "This id may be a mapped test tag, which a UiSelector does not see";
    }
    // The search reaches only live nodes, so whether it or an ancestor is hidden is not in question.
    const alone = { ...element, parent: undefined, attrs: { [attr]: text } };
    if (!screen.platform.locators.onlyXPathSees?.(alone, attr)) return answer;
    // Without a "?", the value is one that the driver made up for the source, such as a slider's number.
    if (!text.includes("?")) return false;
    const isAffected = comparison === "matches" || value.includes("?");
    return isAffected ? 'A "?" in the source may stand for another character on the device' : answer;
  };
}

function textTest({ comparison, value, at }: Criterion, budget: Budget): TextTest {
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
