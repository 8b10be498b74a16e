import type { UiElement } from "../core/element.ts";
import { problemOf } from "../core/errors.ts";
import { hasArea } from "../core/geometry.ts";
import { bestLocator } from "../locator/suggest/suggest.ts";
import { targetOf } from "../screen/control.ts";
import { type Cover, coverOf } from "../screen/cover.ts";
import type { View } from "../screen/refs.ts";
import { systemAlertOver } from "../screen/system_alert.ts";
import type { Device } from "../session/device.ts";
import { handleOf } from "../session/driver_find.ts";
import { SessionError } from "../session/problems.ts";
import { demandTimeFor, IDLE_WAITS, timed } from "./idle.ts";
import { ActionError, type Aim, type Obstacle, type Purpose } from "./results.ts";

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

/** Reads the screen, picks the element, checks that a touch can reach it, and has the driver confirm it. */
export async function aimAt(
  device: Device,
  purpose: Purpose,
  pick: (view: View) => Promise<UiElement>,
  force = false,
): Promise<Aim> {
  for (let isRetry = false;; isRetry = true) {
    const view = await readToAct(device);
    if (!force) demandNoSystemAlert(view, purpose !== "type");
    const picked = await pick(view);
    const element = purpose === "type" ? picked : targetOf(view.screen, picked);
    const cover = coverOf(view.screen, element);
    // A field that has the focus takes keys wherever it is.
    const obstacle = force || (purpose === "type" && element.focused) ? undefined : obstacleTo(element, cover);
    if (obstacle) throw new ActionError({ code: "blocked", purpose, obstacle, view, element, cover });
    const { aim, click, clear, keys } = IDLE_WAITS;
    await demandTimeFor(device, aim + click + (purpose === "type" ? clear + keys : 0));
    try {
      const id = await handleOf(device, element, view.screen, isRetry);
      return { view, element, ref: view.refOf(element), id, locator: bestLocator(element, view.screen), cover };
    } catch (error) {
      // An animation may have moved it, or its clock ticked, between the two requests.
      if (isRetry || !problemOf(error, SessionError, "screen_moved")) throw error;
    }
  }
}
