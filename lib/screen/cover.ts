import { isInside, type UiElement } from "../core/element.ts";
import { centreOf, holds, intersection, type Point } from "../core/geometry.ts";
import { partsOf } from "./control.ts";
import { overlayOver } from "./layers.ts";
import type { Screen } from "./screen.ts";

export interface Cover {
  by: UiElement;
  /** True for the keyboard, a drawer, a sheet or a dialog. Other overlaps may let a tap through. */
  certain: boolean;
}

/** The middle of the element's on-screen part. */
export function tapPoint({ viewport }: Screen, { rect }: UiElement): Point | undefined {
  return rect && centreOf(viewport ? intersection(rect, viewport) : rect);
}

export function coverOf(
  screen: Screen,
  element: UiElement,
  point: Point | undefined = tapPoint(screen, element),
): Cover | undefined {
  const [outer] = partsOf(screen, element);
  const others = screen.elements.filter((other) =>
    other.visible && other !== outer && !isInside(other, outer) && !isInside(outer, other)
  );
  const isOverPoint = ({ rect }: UiElement) => Boolean(point && rect && holds(rect, point));
  const keyboard = others.find((other) => other.region === "keyboard" && isOverPoint(other));
  if (keyboard) return { by: keyboard, certain: true };
  const overlay = overlayOver(screen, element);
  if (overlay) return { by: overlay, certain: true };
  // A browser says what is on top. Elsewhere, a control later in the source is usually drawn later.
  const by = element.live
    ? screen.all[Number(element.live.covered)]
    : others.findLast((other) => other.node > element.node && other.actionable && isOverPoint(other));
  return by && { by, certain: false };
}
