// Hides the keyboard on a platform, such as iOS, where that takes a press of one of the keyboard's keys.
import { problemOf } from "../core/errors.ts";
import { click, type DriverRequest } from "../platform/requests.ts";
import { keyboardArea } from "../screen/keyboard.ts";
import type { View } from "../screen/refs.ts";
import type { Device } from "../session/device.ts";
import { findElementId } from "../session/driver_find.ts";
import type { Attempt } from "../session/history/attempt.ts";
import { requireNoSystemAlert } from "./locate.ts";
import { observe } from "./observe.ts";
import { ActionError, type ActionResult } from "./results.ts";
import { sendOnce } from "./send.ts";

const HIDING: Attempt = { action: "device", name: "hide_keyboard" };

/**
 * Taps a key that hides the keyboard. The driver's own command, `request`, prefers the Done key, which submits the
 * form, so that command is sent only if the keyboard shows no key that we know.
 */
export async function pressHideKey(
  device: Device,
  view: View,
  request: DriverRequest,
): Promise<ActionResult & { attempt: Attempt }> {
  const { screen } = view;
  const area = keyboardArea(screen);
  if (!area) return { attempt: HIDING, effect: { kind: "unchanged", observations: [{ code: "no_keyboard" }] } };
  requireNoSystemAlert(view);
  const found = screen.platform.requests.hideKey!(screen.elements, area);
  if (!found) {
    await sendOnce(device, request, HIDING).catch((error) => {
      const isDeclined = problemOf(error, ActionError, "action_failed")?.effect === "unchanged";
      throw isDeclined ? new ActionError({ code: "no_hide_key" }) : error;
    });
    return { attempt: HIDING, effect: await observe(device, view) };
  }
  const attempt: Attempt = { action: "press", label: found.label };
  await sendOnce(device, click(await findElementId(device, found.key, screen)), attempt);
  return { attempt, effect: await observe(device, view), hint: found.submits ? "done_submits" : undefined };
}
