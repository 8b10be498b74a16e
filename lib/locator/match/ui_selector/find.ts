// `-android uiautomator`. Unlike XPath, it searches the live nodes of the active window, not the source's tree.
import { isInside, type UiElement } from "../../../core/element.ts";
import { descendantsOf, perScreen, type Screen } from "../../../screen/screen.ts";
import { Budget } from "../shared/budget.ts";
import { allOf, type Answer, certain } from "../shared/doubt.ts";
import { unchecked } from "../shared/problems.ts";
import { compileRegex, guardingDevice, type TextTest } from "../shared/regex.ts";
import { type Criterion, parseSelectors, type Selector } from "./parse.ts";

export { parsed } from "./clauses.ts";

type Test = (element: UiElement) => Answer;

interface Search {
  selector: Selector;
  test: Test;
  inner?: Search;
}

interface LiveNodes {
  elements: UiElement[];
  windows: number;
}

const liveNodesOf: (screen: Screen) => LiveNodes = perScreen((screen) => {
  const byClass = screen.platform.locators.strategies["class name"];
  const elements: UiElement[] = [];
  let skipThrough = -1;
  for (const element of screen.elements) {
    if (element.node <= skipThrough) continue;
    // Its ancestors have passed already, so the test need not climb through them again.
    if (byClass?.kind === "equals" && byClass.skips?.({ ...element, parent: undefined })) {
      skipThrough = element.lastNode;
    } else elements.push(element);
  }
  const windows = elements.filter((element) => element.depth === elements[0].depth).length;
  return { elements, windows };
});

export function find(query: string, screen: Screen): UiElement[] {
  return guardingDevice(query, () => findAll(query, screen));
}

function findAll(query: string, screen: Screen): UiElement[] {
  const budget = new Budget();
  const searches = parseSelectors(query).map((selector) => compile(selector, screen, budget));
  const { elements, windows } = liveNodesOf(screen);
  if (screen.mayBeCut) {
    throw unchecked("The source stops at snapshotMaxDepth, and a UiSelector also searches deeper nodes");
  }
  const found = new Set<UiElement>();
  for (const search of searches) for (const element of run(search, elements, screen)) found.add(element);
  if (found.size > 0 && windows > 1) {
    throw unchecked("The source shows several windows, and a UiSelector searches only the active one");
  }
  return [...found];
}

function run({ selector, test, inner }: Search, elements: UiElement[], screen: Screen): UiElement[] {
  const matches = elements.filter((element) => certain(test(element)));
  if (matches.length === 0) return [];
  if (inner) return runRelated(selector, matches, inner, elements, screen);
  if (selector.instance !== undefined) return matches.slice(selector.instance, selector.instance + 1);
  if (selector.criteria.some(({ method }) => method === "classNameMatches")) {
    throw unchecked("The driver lists a wrong set for classNameMatches(). Use className(), or add instance()");
  }
  return matches;
}

/** The driver's list for a nested selector is certain only when there is nothing to find, or one way to find one. */
function runRelated(
  outer: Selector,
  anchors: UiElement[],
  inner: Search,
  elements: UiElement[],
  screen: Screen,
): UiElement[] {
  const { method } = outer.related!;
  const scopes = anchors.map((anchor) => method === "fromParent" ? anchor.parent ?? anchor : anchor);
  const inScope = new Set<UiElement>();
  for (const scope of scopes.toSorted((a, b) => a.node - b.node)) {
    if (inScope.has(scope)) continue;
    for (const element of [scope, ...descendantsOf(screen, scope)]) inScope.add(element);
  }
  const candidates = elements.filter((element) => inScope.has(element) && certain(inner.test(element)));
  const isLoneAnchor = method === "childSelector" && anchors.length === 1;
  const matches = isLoneAnchor ? candidates.filter((element) => element !== anchors[0]) : candidates;
  if (matches.length === 0) return [];
  const isPlain = ({ instance, criteria }: Selector): boolean =>
    instance === undefined && criteria.every((criterion) => criterion.method !== "classNameMatches");
  const isOnlyWay = anchors.length === 1 && matches.length === 1 && isInside(matches[0], scopes[0]);
  if (isOnlyWay && !inner.inner && isPlain(outer) && isPlain(inner.selector)) return matches;
  throw unchecked(`The driver's count for ${method}() can be predicted only when each selector has one plain match`);
}

function compile(selector: Selector, screen: Screen, budget: Budget): Search {
  const tests = selector.criteria.map((criterion) => criterionTest(criterion, screen, budget));
  return {
    selector,
    test: (element) => {
      budget.spend();
      return allOf(tests, (test) => test(element));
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
    budget.spend(element.depth);
    if (!screen.platform.locators.onlyXPathSees?.(element, attr)) return answer;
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
