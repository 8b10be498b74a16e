import type { UiElement } from "../core/element.ts";
import { click } from "../platform/requests.ts";
import { coverOf } from "../screen/cover.ts";
import type { View } from "../screen/refs.ts";
import type { Device } from "../session/device.ts";
import { handleOf } from "../session/driver_find.ts";
import { demandNoSystemAlert, readToAct } from "./aim.ts";
import { explained, observe } from "./observe.ts";
import { ActionError, type ActionResult } from "./results.ts";
import { sendOnce } from "./send.ts";

export interface WentBack extends ActionResult {
  view: View;
  isSent: boolean;
  /** Where going back is a tap on a button. */
  button?: UiElement;
}

export async function goBack(device: Device): Promise<WentBack> {
  const view = await readToAct(device);
  const { name, requests: { back }, hints } = view.screen.platform;
  if (typeof back === "string") {
    throw new ActionError({ code: "unsupported", platform: name, action: "back", instead: back });
  }
  demandNoSystemAlert(view);
  // The driver's own back would tap the first bar's first button, hidden or not, and report success even with none.
  const button = typeof back === "function" ? back(view.screen.elements) : undefined;
  const isReachable = button && !coverOf(view.screen, button)?.certain;
  if (typeof back === "function" && !isReachable) {
    return { view, isSent: false, effect: { kind: "unchanged", observations: [] }, hint: hints.deadBack };
  }
  const request = typeof back === "function" ? click(await handleOf(device, button!, view.screen)) : back;
  await sendOnce(device, request, { action: "back" });
  return { view, isSent: true, button, ...await explained(device, await observe(device, view), hints.deadBack) };
}
