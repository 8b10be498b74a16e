// `-ios class chain`, for iOS and Mac2. It starts below the application, which never matches.
import type { UiElement } from "../../../core/element.ts";
import { descendantsOf, type Screen } from "../../../screen/screen.ts";
import { type ElementTest, PredicateCompiler } from "../predicate/compile.ts";
import { Budget } from "../shared/budget.ts";
import { allOf, type Answer, certain } from "../shared/doubt.ts";
import { guardingDevice } from "../shared/regex.ts";
import { parseClassChain } from "./parse.ts";

export { parsed } from "./clauses.ts";

export function find(query: string, screen: Screen): UiElement[] {
  return guardingDevice(query, () => follow(query, screen));
}

function follow(query: string, screen: Screen): UiElement[] {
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
    const candidates = deep ? descendantsOfAll(found, screen) : childrenOfAll(found);
    budget.spend(candidates.length * (tests.length + 1));
    found = candidates.filter((element) =>
      (!type || element.tag === type) && certain(allOf(tests, (test) => test(element)))
    );
    // The index counts the link's whole result, not each parent's children.
    if (index !== undefined) found = found.filter((_, i) => i === (index > 0 ? index - 1 : found.length + index));
  }
  return found;
}

function childrenOfAll(parents: UiElement[]): UiElement[] {
  return parents.flatMap((parent) => parent.children).sort((a, b) => a.node - b.node);
}

function descendantsOfAll(ancestors: UiElement[], screen: Screen): UiElement[] {
  let coveredThrough = -1;
  return ancestors.flatMap((ancestor) => {
    if (ancestor.node <= coveredThrough) return [];
    coveredThrough = ancestor.lastNode;
    return descendantsOf(screen, ancestor);
  });
}

/** Answers for all elements in one pass from the leaves up, so that nested candidates cost nothing more. */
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
