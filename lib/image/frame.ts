// Works out how a screenshot's pixels map to the coordinates in the page source (the tree).
//
// The input is the screenshot's size, the tree's viewport, and the platform's fixed scale if it has one. The output is
// a `Frame`. The steps are:
// 1. Use the fixed scale if the viewport fits in the screenshot at that scale, as on Android.
// 2. Otherwise check whether the screenshot is rotated against the tree.
// 3. Otherwise take the scale from the two sizes, with a notice if they do not agree.
// For example, a screenshot of 1170 x 2532 pixels and an iOS viewport of 390 x 844 points give 3 pixels per unit.
import { hasArea, intersection, type Point, type Rect, type Size } from "../core/geometry.ts";
import type { ImageNotice } from "./problems.ts";

export interface Frame {
  /** The tree's coordinates of the capture's top left corner. */
  origin: Point;
  pixelsPerUnit: number;
  /** The screenshot is rotated against the tree. The direction is unknown, so no rectangle can be placed on it. */
  sideways: boolean;
  notices: ImageNotice[];
}

/** Rounding to whole points, or a scroll bar, changes a size by less than this fraction. */
const TOLERANCE = 0.02;
/** Leaving out the system bars changes a screen's aspect ratio by less than this fraction. */
const BAR_TOLERANCE = 0.25;

function differs(a: number, b: number, tolerance: number): boolean {
  return Math.max(a / b, b / a) > 1 + tolerance;
}

function isSideways(capture: Size, screen: Size): boolean {
  const shape = capture.width / capture.height;
  return capture.width > capture.height !== screen.width > screen.height &&
    differs(shape, screen.width / screen.height, BAR_TOLERANCE) &&
    !differs(shape, screen.height / screen.width, BAR_TOLERANCE);
}

export function computeFrame(capture: Size, viewport?: Rect, fixedScale?: number): Frame {
  const asGiven: Frame = { origin: { x: 0, y: 0 }, pixelsPerUnit: fixedScale || 1, sideways: false, notices: [] };
  if (!viewport || !hasArea(viewport)) return asGiven;
  // A fixed scale counts from the display's corner, and the viewport may be any window within the display.
  const screen = fixedScale
    ? { x: 0, y: 0, width: viewport.x + viewport.width, height: viewport.y + viewport.height }
    : viewport;
  const byWidth = capture.width / screen.width;
  const byHeight = capture.height / screen.height;
  const largestThatFits = Math.min(byWidth, byHeight);
  if (fixedScale && (!hasArea(screen) || fixedScale <= largestThatFits * (1 + TOLERANCE))) return asGiven;

  const origin = { x: screen.x, y: screen.y };
  const sizes = { capture: { width: capture.width, height: capture.height }, tree: screen };
  if (isSideways(capture, screen)) {
    const pixelsPerUnit = capture.height / screen.width;
    return { origin, pixelsPerUnit, sideways: true, notices: [{ code: "sideways", ...sizes }] };
  }
  if (fixedScale) {
    return { origin, pixelsPerUnit: largestThatFits, sideways: false, notices: [{ code: "reduced_copy", ...sizes }] };
  }
  const notices: ImageNotice[] = differs(byWidth, byHeight, TOLERANCE) ? [{ code: "other_shape", ...sizes }] : [];
  return { origin, pixelsPerUnit: byWidth, sideways: false, notices };
}

/** Converts a rectangle to pixels. Its edges are rounded, not its size, so that adjacent rectangles stay adjacent. */
export function toPixels(rect: Rect, origin: Point, scale: number): Rect {
  const x = Math.round((rect.x - origin.x) * scale);
  const y = Math.round((rect.y - origin.y) * scale);
  return {
    x,
    y,
    width: Math.max(1, Math.round((rect.x + rect.width - origin.x) * scale) - x),
    height: Math.max(1, Math.round((rect.y + rect.height - origin.y) * scale) - y),
  };
}

export function toTree({ x, y, width, height }: Rect, { origin, pixelsPerUnit }: Frame): Rect {
  return {
    x: Math.round(origin.x + x / pixelsPerUnit),
    y: Math.round(origin.y + y / pixelsPerUnit),
    width: Math.round(width / pixelsPerUnit),
    height: Math.round(height / pixelsPerUnit),
  };
}

export function wholeOf({ width, height }: Size): Rect {
  return { x: 0, y: 0, width, height };
}

export function grown({ x, y, width, height }: Rect, margin: number): Rect {
  return { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
}

/** The margin around a crop, as a fraction of the screenshot's short side. */
const MARGIN = 0.03;

/** Returns the pixels that show `crop` with a margin, or undefined if `crop` is outside the screenshot. */
export function computeCrop(crop: Rect, capture: Size, frame: Frame): Rect | undefined {
  const wanted = toPixels(crop, frame.origin, frame.pixelsPerUnit);
  if (!hasArea(crop) || !hasArea(intersection(wanted, wholeOf(capture)))) return undefined;
  return intersection(grown(wanted, Math.round(Math.min(capture.width, capture.height) * MARGIN)), wholeOf(capture));
}
