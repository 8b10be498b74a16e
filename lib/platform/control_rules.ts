import { fieldOf, type UiElement } from "../core/element.ts";
import { centreOf, holds } from "../core/geometry.ts";

/** Which of two nested nodes takes the touch when they are one control; undefined when they are two. */
export type TouchTaker = "outer" | "inner" | undefined;

/** How a platform's toolkits spread one control over several nodes. */
export interface ControlRules {
  /** True for a node that exists only to give its parent a role. */
  isRoleMarker?(element: UiElement): boolean;
  /** `isAlone`: the outer holds no other control, and no text but one label and its repeats. */
  join(outer: UiElement, inner: UiElement, isAlone: boolean): TouchTaker;
}

/** A wrapper's padding takes no more of its width than this. */
const PADDING_SHARE = 0.25;

/** A wrapper and the control that fills it get the same touch, so the one that is easier to name takes it. */
export function joinWrapper(outer: UiElement, inner: UiElement): TouchTaker {
  const isFilled = outer.rect && inner.rect && holds(inner.rect, centreOf(outer.rect)) &&
    inner.rect.width >= outer.rect.width * (1 - PADDING_SHARE);
  if (!isFilled) return undefined;
  if (inner.editable || inner.checked !== undefined) return "inner";
  return fieldOf(outer, "id") || (outer.role === inner.role && !fieldOf(inner, "id")) ? "outer" : "inner";
}
