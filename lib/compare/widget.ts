// Toolkits write one widget as several nodes. These functions say which nodes are one thing to the app's user.
import { isInside, selfOrAncestor, type UiElement } from "../core/element.ts";
import { targetOf } from "../screen/control.ts";
import type { Screen } from "../screen/screen.ts";

/** Returns true when `outer` holds nothing but `inner`, through a chain of single children. */
function wrapsOnly(outer: UiElement, inner: UiElement): boolean {
  return inner.node - outer.node === inner.depth - outer.depth && inner.lastNode === outer.lastNode;
}

/** Returns true for one element, for a control and a node inside it, and for an element and its wrapper. */
export function isSameWidget(a: UiElement, b: UiElement): boolean {
  if (a === b) return true;
  const [outer, inner] = a.node < b.node ? [a, b] : [b, a];
  if (!isInside(inner, outer)) return false;
  return selfOrAncestor(inner, ({ actionable }) => actionable) === outer || wrapsOnly(outer, inner);
}

/** Returns the first element if all of the elements belong to one widget, and otherwise undefined. */
export function pickIfOneWidget(elements: UiElement[], screen: Screen): UiElement | undefined {
  const [first] = elements;
  const belongsToFirst = (each: UiElement) =>
    isSameWidget(each, first) || targetOf(screen, each) === targetOf(screen, first);
  return elements.every(belongsToFirst) ? first : undefined;
}
