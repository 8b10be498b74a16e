// Searches one window for a compiled UiSelector. It copies the driver's algorithm step by step, because no simpler rule
// gives the same results for nested selectors.
//
// The driver finds one element at a time, by a depth-first search that skips the first n matches. For example,
// `row.childSelector(button)` gives the first button in each row, and never a row's second button.
import type { UiElement } from "../../../core/element.ts";
import { unchecked } from "../shared/problems.ts";
import type { Selector } from "./selector.ts";

/** A selector, ready to run on one screen. */
export interface Search {
  selector: Selector;
  passes(element: UiElement): boolean;
  inner?: Search;
}

export interface Window {
  /** The elements that a UiSelector sees, in document order. The first is the root. */
  elements: UiElement[];
  has(element: UiElement): boolean;
}

/**
 * Searches depth first from `roots`, and skips the first `skips` matches of this selector. Returns the next match or,
 * if the selector has a nested selector, the match of that.
 */
function findFirst(
  { selector, passes, inner }: Search,
  roots: UiElement[],
  skips: number,
  window: Window,
): UiElement | undefined {
  const pending = roots.filter(window.has).reverse();
  for (let element; (element = pending.pop());) {
    if (!passes(element) || skips-- > 0) {
      for (const child of element.children.toReversed()) if (window.has(child)) pending.push(child);
      continue;
    }
    if (!inner) return element;
    // Below a match, only the inner selector is tried.
    const scope = selector.related!.method === "fromParent" ? element.parent : element;
    const found = scope && window.has(scope) && findFirst(inner, scope.children, inner.selector.instance ?? 0, window);
    if (found) return found;
  }
}

/** The driver asks for instance 0, 1, 2… until one is not found, and drops repeats. */
function findEachInstance(search: Search, window: Window): UiElement[] {
  const { selector: { instance }, passes, inner } = search;
  const nth = (skips: number) => findFirst(search, window.elements.slice(0, 1), skips, window);
  if (instance !== undefined) return [nth(instance) ?? []].flat();
  if (!inner) return window.elements.filter(passes);
  const found = new Set<UiElement>();
  for (let skips = 0, element; (element = nth(skips)); skips++) found.add(element);
  return [...found];
}

export function findInWindow(window: Window, search: Search): UiElement[] {
  const found = findEachInstance(search, window);
  const { instance, criteria } = search.selector;
  const iteratesByIndex = instance === undefined && criteria.some(({ method }) => method === "classNameMatches");
  // With classNameMatches(), the driver lists matches by asking for index 0, 1, 2… in place of the selector's own
  // index. So findElement and findElements can disagree.
  if (iteratesByIndex && (found.length > 0 || criteria.some(({ method }) => method === "index"))) {
    throw unchecked("The driver lists a wrong set for classNameMatches(). Use className(), or add instance()");
  }
  return found;
}
