// The checks that come before any action on an element.
//
// Input: a function that picks an element from a screen. Output: that element, with the driver's id for it.
//
// 1. Read the page source, and refuse if it is incomplete or a system alert is in front.
// 2. Pick the element, and refuse if a touch cannot reach it.
// 3. Have the driver find the element, and refuse if the driver's rectangle differs from the one in the source.
//
// For example, if a list scrolls between steps 1 and 3, the driver finds "Delete" at another height. The steps then run
// once more on a new page source, and nothing is sent if the rectangles still differ.
import type { UiElement } from "../core/element.ts";
import { problemOf } from "../core/errors.ts";
import { hasArea, holds, type Point } from "../core/geometry.ts";
import { bestLocator } from "../locator/suggest/suggest.ts";
import { targetOf } from "../screen/control.ts";
import { type Cover, findCover } from "../screen/cover.ts";
import type { View } from "../screen/refs.ts";
import { systemAlertOver } from "../screen/system_alert.ts";
import type { Device } from "../session/device.ts";
import { findElementId } from "../session/driver_find.ts";
import type { LocatedElement } from "../session/history/attempt.ts";
import { SessionError } from "../session/problems.ts";
import { IDLE_WAITS, requireTimeForIdleWaits, timeRequest } from "./idle.ts";
import { ActionError, isTouch, type Obstacle, type Purpose } from "./results.ts";

/** Reads the screen before an action. A truncated page source is refused: it cannot show that a target is unique. */
export async function readBeforeAction(device: Device): Promise<View> {
  const view = await timeRequest(device, () => device.read());
  if (view.screen.incomplete) throw new ActionError({ code: "screen_incomplete" });
  return view;
}

/** Throws if a system alert is in front, because a touch would land on the alert and might press one of its buttons. */
export function requireNoSystemAlert({ screen }: View, canForce = false): void {
  if (systemAlertOver(screen) !== undefined) throw new ActionError({ code: "under_system_alert", canForce });
}

function findObstacle(element: UiElement, cover?: Cover): Obstacle | undefined {
  if (element.rect && !hasArea(element.rect)) return "no_area";
  if (element.isBehindPage) return "page";
  if (cover?.certain) return cover.by.region === "keyboard" ? "keyboard" : "modal";
  return element.visible ? undefined : "not_visible";
}

export function requireReachable(view: View, element: UiElement, purpose: Purpose, cover?: Cover): void {
  const obstacle = findObstacle(element, cover);
  if (obstacle) throw new ActionError({ code: "blocked", purpose, obstacle, view, element, cover });
}

/**
 * The point at the fractions `at` of the element's width and height. A fraction of 1 gives the last pixel inside the
 * element, because the right and bottom edges belong to its neighbours.
 */
function pointIn({ screen: { viewport } }: View, { rect }: UiElement, at: Point): Point {
  const along = (start: number, length: number, fraction: number) =>
    Math.round(start + Math.max(0, Math.min(length * fraction, length - 1)));
  const point = rect && { x: along(rect.x, rect.width, at.x), y: along(rect.y, rect.height, at.y) };
  if (!point || (viewport && !holds(viewport, point))) throw new ActionError({ code: "point_off_screen" });
  return point;
}

export interface LocateOptions {
  /** Act even if the element is hidden or covered. */
  force?: boolean;
  /** Where to touch the element, as fractions of its width and height. The default is its centre. */
  at?: Point;
  /** The picked element is known to have the focus, even if the page source does not say so. */
  hasFocus?: boolean;
}

/** Reads the screen, picks the element, checks that a touch can reach it, and has the driver confirm it. */
export async function locateForAction(
  device: Device,
  purpose: Purpose,
  pick: (view: View) => Promise<UiElement>,
  { force, at, hasFocus }: LocateOptions = {},
): Promise<LocatedElement> {
  for (let isRetry = false;; isRetry = true) {
    const view = await readBeforeAction(device);
    if (!force) requireNoSystemAlert(view, isTouch(purpose));
    const picked = await pick(view);
    const element = purpose === "type" ? picked : targetOf(view.screen, picked);
    const point = at && pointIn(view, element, at);
    const shown = element.rect && hasArea(element.rect) ? element : view.screen.platform.pickerOf?.(element) ?? element;
    const cover = findCover(view.screen, shown, point);
    // A focused field receives keys even when it is covered or off-screen.
    if (!force && !(purpose === "type" && (hasFocus || element.focused))) {
      requireReachable(view, purpose === "tap" ? shown : element, purpose, cover);
    }
    const { locate, click, clear, keys } = IDLE_WAITS;
    await requireTimeForIdleWaits(device, locate + click + (purpose === "type" ? clear + keys : 0));
    try {
      const id = await findElementId(device, element, view.screen, isRetry);
      return { view, element, ref: view.refOf(element), id, locator: bestLocator(element, view.screen), cover, point };
    } catch (error) {
      // Between our read and the driver's find, an animation may have moved the element or a time in its text changed.
      if (isRetry || !problemOf(error, SessionError, "screen_moved")) throw error;
    }
  }
}
