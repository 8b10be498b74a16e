// Runs an `-ios class chain`, for iOS and Mac2. The search starts at the application, which is never a match itself.
//
// Each link takes the children or descendants of the previous link's matches, keeps those that have its type and pass
// its predicates, and then applies its index. For example, `**/XCUIElementTypeCell[2]/*` finds the children of the
// second cell on the screen.
import type { UiElement } from "../../../core/element.ts";
import { descendantsOf, type Screen } from "../../../screen/screen.ts";
import { type ElementTest, PredicateCompiler } from "../predicate/compile.ts";
import { Budget } from "../shared/budget.ts";
import { allOf, type Answer, requireCertain } from "../shared/answer.ts";
import { withPatternCheck } from "../shared/regex.ts";
import { parseClassChain } from "./parse.ts";

export { parsed } from "./clauses.ts";

export function find(query: string, screen: Screen): UiElement[] {
  return withPatternCheck(query, () => runChain(query, screen));
}

function runChain(query: string, screen: Screen): UiElement[] {
  const budget = new Budget();
  const compiler = new PredicateCompiler(screen, budget);
  // Every link is compiled first, so that a bad key is reported even when an earlier link matches nothing.
  const links = parseClassChain(query).map((link) => ({
    ...link,
    tests: link.filters.map(({ predicate, onDescendant }) => {
      const test = compiler.compile(predicate);
      return onDescendant ? onAnyDescendant(test, screen, budget) : test;
    }),
  }));
  let found = screen.elements.slice(0, 1);
  for (const { deep, type, tests, index } of links) {
    const candidates = deep ? collectDescendants(found, screen) : collectChildren(found);
    budget.spend(candidates.length * (tests.length + 1));
    found = candidates.filter((element) =>
      (!type || element.tag === type) && requireCertain(allOf(tests, (test) => test(element)))
    );
    // The index counts all of the link's matches together. In XPath it would count under each parent.
    if (index !== undefined) found = found.filter((_, i) => i === (index > 0 ? index - 1 : found.length + index));
  }
  return found;
}

function collectChildren(parents: UiElement[]): UiElement[] {
  return parents.flatMap((parent) => parent.children).sort((a, b) => a.node - b.node);
}

function collectDescendants(ancestors: UiElement[], screen: Screen): UiElement[] {
  let coveredThrough = -1;
  return ancestors.flatMap((ancestor) => {
    if (ancestor.node <= coveredThrough) return [];
    coveredThrough = ancestor.lastNode;
    return descendantsOf(screen, ancestor);
  });
}

/**
 * Turns a test into "some descendant passes the test". All elements are answered in one pass from the leaves up, so
 * that nested candidates do not search the same subtree again.
 */
function onAnyDescendant(test: ElementTest, screen: Screen, budget: Budget): ElementTest {
  let answers: Map<UiElement, Answer> | undefined;
  const answerAll = (): Map<UiElement, Answer> => {
    const below = new Map<UiElement, Answer>();
    for (const element of screen.elements.toReversed()) {
      budget.spend();
      const { parent } = element;
      if (!parent || below.get(parent) === true) continue;
      const inside = below.get(element) ?? false;
      const answer = inside === true || test(element) || inside;
      if (answer !== false) below.set(parent, answer);
    }
    return below;
  };
  return (element) => (answers ??= answerAll()).get(element) ?? false;
}
