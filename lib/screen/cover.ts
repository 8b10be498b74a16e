// Decides whether a tap on an element would land on something else.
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

/** The centre of the part of the element that is on the screen. */
export function tapPoint({ viewport }: Screen, { rect }: UiElement): Point | undefined {
  return rect && centreOf(viewport ? intersection(rect, viewport) : rect);
}

/** Finds what lies over the element at `point`: the keyboard, else a drawer, sheet or dialog, else another control. */
export function findCover(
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
  // A browser reports what is on top. In a native app, a control later in the source is usually drawn on top.
  const by = element.live
    ? screen.all[Number(element.live.covered)]
    : others.findLast((other) => other.node > element.node && other.actionable && isOverPoint(other));
  return by && { by, certain: false };
}
