// The driver's search, step for step: its lists for nested selectors follow from no simpler rule.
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
  /** Those that a UiSelector sees, in document order. The first is the root. */
  elements: UiElement[];
  has(element: UiElement): boolean;
}

/** The first leaf that is reached from `tops`, once `skips` of this selector's matches have been passed over. */
function first(
  { selector, passes, inner }: Search,
  tops: UiElement[],
  skips: number,
  window: Window,
): UiElement | undefined {
  const pending = tops.filter(window.has).reverse();
  for (let element; (element = pending.pop());) {
    if (!passes(element) || skips-- > 0) {
      for (const child of element.children.toReversed()) if (window.has(child)) pending.push(child);
      continue;
    }
    if (!inner) return element;
    // Below a match, only the inner selector is tried.
    const scope = selector.related!.method === "fromParent" ? element.parent : element;
    const found = scope && window.has(scope) && first(inner, scope.children, inner.selector.instance ?? 0, window);
    if (found) return found;
  }
}

/** The driver asks for instance 0, 1, 2… until one is not found, and drops repeats. */
function byInstances(search: Search, window: Window): UiElement[] {
  const { selector: { instance }, passes, inner } = search;
  const nth = (skips: number) => first(search, window.elements.slice(0, 1), skips, window);
  if (instance !== undefined) return [nth(instance) ?? []].flat();
  if (!inner) return window.elements.filter(passes);
  const found = new Set<UiElement>();
  for (let skips = 0, element; (element = nth(skips)); skips++) found.add(element);
  return [...found];
}

export function listIn(window: Window, search: Search): UiElement[] {
  const found = byInstances(search, window);
  const { instance, criteria } = search.selector;
  const stepsIndex = instance === undefined && criteria.some(({ method }) => method === "classNameMatches");
  // It then asks for index 0, 1, 2… in place of the selector's own, so a find of one and a find of all disagree.
  if (stepsIndex && (found.length > 0 || criteria.some(({ method }) => method === "index"))) {
    throw unchecked("The driver lists a wrong set for classNameMatches(). Use className(), or add instance()");
  }
  return found;
}
