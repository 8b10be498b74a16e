import type { UiElement } from "../core/element.ts";
import type { View } from "../screen/refs.ts";
import type { Device } from "../session/device.ts";
import { readToAct } from "./aim.ts";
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
  const { name, requests: { back, backButton }, hints } = view.screen.platform;
  if (typeof back === "string") {
    throw new ActionError({ code: "unsupported", platform: name, action: "back", instead: back });
  }
  const button = backButton?.(view.screen.elements);
  // The driver would tap some other button, or search for the whole implicit wait and then report success.
  if (backButton && !button) {
    return { view, isSent: false, effect: { kind: "unchanged", observations: [] }, hint: hints.deadBack };
  }
  await sendOnce(device, back, { action: "back" });
  return { view, isSent: true, button, ...await explained(device, await observe(device, view), hints.deadBack) };
}
