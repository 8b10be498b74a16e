import { fieldOf, type UiElement } from "../core/element.ts";
import { centreOf, holds } from "../core/geometry.ts";

/** Which of two nested nodes takes the touch when they are one control; undefined when they are two. */
export type TouchTaker = "outer" | "inner" | undefined;

/** How a platform's toolkits spread one control over several nodes. */
export interface ControlRules {
  /** True for a node that exists only to give its parent a role. */
  isRoleMarker?(element: UiElement): boolean;
  /** For a hidden input, the `node` of the element that is drawn in its place and takes its taps. */
  standInOf?(element: UiElement): number | undefined;
  /**
   * Decides whether two nested nodes are one control. `isAlone` is true when `outer` contains no other control, and no
   * text except one label and repeats of that label.
   */
  join(outer: UiElement, inner: UiElement, isAlone: boolean): TouchTaker;
}

/** A control fills its wrapper when the padding is at most this share of the wrapper's width. */
const MAX_PADDING_SHARE = 0.25;

/**
 * A tap on a wrapper also hits the control that fills it, so they are one control. The target is the inner node if that
 * is a field or has a checked state, and otherwise the node that is easier to write a locator for.
 */
export function joinWrapper(outer: UiElement, inner: UiElement): TouchTaker {
  const isFilled = outer.rect && inner.rect && holds(inner.rect, centreOf(outer.rect)) &&
    inner.rect.width >= outer.rect.width * (1 - MAX_PADDING_SHARE);
  if (!isFilled) return undefined;
  if (inner.editable || inner.checked !== undefined) return "inner";
  return fieldOf(outer, "id") || (outer.role === inner.role && !fieldOf(inner, "id")) ? "outer" : "inner";
}
