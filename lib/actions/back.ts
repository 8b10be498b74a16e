import type { UiElement } from "../core/element.ts";
import { click } from "../platform/requests.ts";
import { findCover } from "../screen/cover.ts";
import type { View } from "../screen/refs.ts";
import type { Device } from "../session/device.ts";
import { findElementId } from "../session/driver_find.ts";
import { readBeforeAction, requireNoSystemAlert } from "./locate.ts";
import { explainNoEffect, observe } from "./observe.ts";
import { ActionError, type ActionResult } from "./results.ts";
import { sendOnce } from "./send.ts";

export interface BackResult extends ActionResult {
  view: View;
  isSent: boolean;
  /** The button that was tapped, on a platform such as iOS that has no back key. */
  button?: UiElement;
}

export async function goBack(device: Device): Promise<BackResult> {
  const view = await readBeforeAction(device);
  const { name, requests: { back }, hints } = view.screen.platform;
  if (typeof back === "string") {
    throw new ActionError({ code: "unsupported", platform: name, action: "back", instead: back });
  }
  requireNoSystemAlert(view);
  // We pick the button ourselves. The driver's back command taps the first button of the first navigation bar, even a
  // hidden one, and reports success when there is none.
  const button = typeof back === "function" ? back(view.screen.elements) : undefined;
  const isReachable = button && !findCover(view.screen, button)?.certain;
  if (typeof back === "function" && !isReachable) {
    return { view, isSent: false, effect: { kind: "unchanged", observations: [] }, hint: hints.deadBack };
  }
  const request = typeof back === "function" ? click(await findElementId(device, button!, view.screen)) : back;
  await sendOnce(device, request, { action: "back" });
  return { view, isSent: true, button, ...await explainNoEffect(device, await observe(device, view), hints.deadBack) };
}
