import { problemOf } from "../core/errors.ts";
import { asText } from "../core/json.ts";
import { redactUrls } from "../core/redact.ts";
import type { DeviceAction } from "../platform/requests.ts";
import type { Device } from "../session/device.ts";
import { SessionError } from "../session/problems.ts";
import { readToAct } from "./aim.ts";
import { observe } from "./observe.ts";
import { ActionError, type ActionResult, type Attempt, type Observation } from "./results.ts";
import { sendOnce } from "./send.ts";

export interface Sent extends ActionResult {
  attempt: Attempt;
  /** False when a dialog hid the screen before, so that there was nothing to compare with. */
  isCompared: boolean;
}

const NEED_A_VALUE: DeviceAction[] = ["press_key", "open_url", "activate_app", "terminate_app", "rotate"];

export async function controlDevice(device: Device, action: DeviceAction, given?: string): Promise<Sent> {
  const answersAlert = action === "accept_alert" || action === "dismiss_alert";
  const before = await readToAct(device).catch((error) => {
    // The page cannot be read behind its dialog, so the last read stands in for it.
    if (answersAlert && problemOf(error, SessionError, "dialog_open")) return device.session.lastView;
    throw error;
  });
  const { name, requests } = before?.screen.platform ?? device.platform;
  const build = requests.device[action];
  if (typeof build === "string") throw new ActionError({ code: "unsupported", platform: name, action, instead: build });
  const { appPackage, bundleId } = device.session.capabilities;
  const value = given ?? (action.endsWith("_app") ? appPackage ?? bundleId : undefined);
  const needsValue = NEED_A_VALUE.includes(action);
  if (needsValue && typeof value !== "string") throw new ActionError({ code: "value_needed", action });
  const request = build(asText(value), device.session.setup);
  const alert = answersAlert ? await device.alertText() : undefined;
  if (answersAlert && alert === undefined && device.platform.quirks.alerts) throw new ActionError({ code: "no_alert" });

  const attempt: Attempt = {
    action: "device",
    name: action,
    value: needsValue ? redactUrls(asText(value)) : undefined,
  };
  const answer = await sendOnce(device, request, attempt);
  const isClosed = alert !== undefined && await device.alertText().catch(() => alert) !== alert;
  const known: Observation[] = isClosed ? [{ code: "alert_closed", text: alert }] : [];
  // A source may have no keyboard, while its driver says whether it hid one.
  if (action === "hide_keyboard" && answer === true) known.push({ code: "keyboard_hidden" });
  if (before) return { attempt, isCompared: true, effect: await observe(device, before, { known }) };
  return { attempt, isCompared: false, effect: { kind: isClosed ? "changed" : "unknown", observations: known } };
}
