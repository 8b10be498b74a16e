import type { UiElement } from "../core/element.ts";
import { problemOf } from "../core/errors.ts";
import { hasArea, holds, type Point } from "../core/geometry.ts";
import { bestLocator } from "../locator/suggest/suggest.ts";
import { targetOf } from "../screen/control.ts";
import { type Cover, coverOf } from "../screen/cover.ts";
import type { View } from "../screen/refs.ts";
import { systemAlertOver } from "../screen/system_alert.ts";
import type { Device } from "../session/device.ts";
import { handleOf } from "../session/driver_find.ts";
import { SessionError } from "../session/problems.ts";
import { demandTimeFor, IDLE_WAITS, timed } from "./idle.ts";
import { ActionError, type Aim, isTouch, type Obstacle, type Purpose } from "./results.ts";

/** A screen to act on: one that broke off cannot show that a target is unique. */
export async function readToAct(device: Device): Promise<View> {
  const view = await timed(device, () => device.read());
  if (view.screen.incomplete) throw new ActionError({ code: "screen_incomplete" });
  return view;
}

/** A touch would land on the alert, and might answer it. */
export function demandNoSystemAlert({ screen }: View, canForce = false): void {
  if (systemAlertOver(screen) !== undefined) throw new ActionError({ code: "under_system_alert", canForce });
}

function obstacleTo(element: UiElement, cover?: Cover): Obstacle | undefined {
  if (element.rect && !hasArea(element.rect)) return "no_area";
  if (cover?.certain) return cover.by.region === "keyboard" ? "keyboard" : "modal";
  return element.visible ? undefined : "not_visible";
}

export function demandReachable(view: View, element: UiElement, purpose: Purpose, cover?: Cover): void {
  const obstacle = obstacleTo(element, cover);
  if (obstacle) throw new ActionError({ code: "blocked", purpose, obstacle, view, element, cover });
}

/** The point at these shares of the element's width and height. Its far edges belong to its neighbours. */
function pointIn({ screen: { viewport } }: View, { rect }: UiElement, at: Point): Point {
  const along = (start: number, length: number, share: number) =>
    Math.round(start + Math.max(0, Math.min(length * share, length - 1)));
  const point = rect && { x: along(rect.x, rect.width, at.x), y: along(rect.y, rect.height, at.y) };
  if (!point || (viewport && !holds(viewport, point))) throw new ActionError({ code: "point_off_screen" });
  return point;
}

export interface Aiming {
  force?: boolean;
  /** Shares of the element's width and height, in place of its middle. */
  at?: Point;
  /** The element picked has the focus, though its source may not say so. */
  hasFocus?: boolean;
}

/** Reads the screen, picks the element, checks that a touch can reach it, and has the driver confirm it. */
export async function aimAt(
  device: Device,
  purpose: Purpose,
  pick: (view: View) => Promise<UiElement>,
  { force, at, hasFocus }: Aiming = {},
): Promise<Aim> {
  for (let isRetry = false;; isRetry = true) {
    const view = await readToAct(device);
    if (!force) demandNoSystemAlert(view, isTouch(purpose));
    const picked = await pick(view);
    const element = purpose === "type" ? picked : targetOf(view.screen, picked);
    const point = at && pointIn(view, element, at);
    const shown = element.rect && hasArea(element.rect) ? element : view.screen.platform.pickerOf?.(element) ?? element;
    const cover = coverOf(view.screen, shown, point);
    // A field that has the focus takes keys wherever it is.
    if (!force && !(purpose === "type" && (hasFocus || element.focused))) {
      demandReachable(view, purpose === "tap" ? shown : element, purpose, cover);
    }
    const { aim, click, clear, keys } = IDLE_WAITS;
    await demandTimeFor(device, aim + click + (purpose === "type" ? clear + keys : 0));
    try {
      const id = await handleOf(device, element, view.screen, isRetry);
      return { view, element, ref: view.refOf(element), id, locator: bestLocator(element, view.screen), cover, point };
    } catch (error) {
      // An animation may have moved it, or its clock ticked, between the two requests.
      if (isRetry || !problemOf(error, SessionError, "screen_moved")) throw error;
    }
  }
}
