// Hides a keyboard that has no command of its own for that, only keys.
import { problemOf } from "../core/errors.ts";
import { click, type DriverRequest } from "../platform/requests.ts";
import { keyboardArea } from "../screen/keyboard.ts";
import type { View } from "../screen/refs.ts";
import type { Device } from "../session/device.ts";
import { handleOf } from "../session/driver_find.ts";
import { demandNoSystemAlert } from "./aim.ts";
import { observe } from "./observe.ts";
import { ActionError, type ActionResult, type Attempt } from "./results.ts";
import { sendOnce } from "./send.ts";

const HIDING: Attempt = { action: "device", name: "hide_keyboard" };

/** The driver's own `request` prefers Done, which submits, so it is sent only where no known key shows. */
export async function pressHideKey(
  device: Device,
  view: View,
  request: DriverRequest,
): Promise<ActionResult & { attempt: Attempt }> {
  const { screen } = view;
  const area = keyboardArea(screen);
  if (!area) return { attempt: HIDING, effect: { kind: "unchanged", observations: [{ code: "no_keyboard" }] } };
  demandNoSystemAlert(view);
  const found = screen.platform.requests.hideKey!(screen.elements, area);
  if (!found) {
    await sendOnce(device, request, HIDING).catch((error) => {
      const isDeclined = problemOf(error, ActionError, "action_failed")?.effect === "unchanged";
      throw isDeclined ? new ActionError({ code: "no_hide_key" }) : error;
    });
    return { attempt: HIDING, effect: await observe(device, view) };
  }
  const attempt: Attempt = { action: "press", label: found.label };
  await sendOnce(device, click(await handleOf(device, found.key, screen)), attempt);
  return { attempt, effect: await observe(device, view), hint: found.submits ? "done_submits" : undefined };
}
