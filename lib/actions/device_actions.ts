import { pause } from "../core/call.ts";
import { problemOf } from "../core/errors.ts";
import { asText } from "../core/json.ts";
import { redactUrls } from "../core/redact.ts";
import { type AlertAnswer, type DeviceAction, type DriverRequest, elementPath } from "../platform/requests.ts";
import type { View } from "../screen/refs.ts";
import type { Device } from "../session/device.ts";
import { handleOf } from "../session/driver_find.ts";
import { SessionError } from "../session/problems.ts";
import { isRequestFailure } from "../webdriver/errors.ts";
import { readToAct } from "./aim.ts";
import { answerAlert } from "./alerts.ts";
import { pressHideKey } from "./keyboard.ts";
import { observe } from "./observe.ts";
import { ActionError, type ActionResult, type Attempt, type Observation } from "./results.ts";
import { sendOnce } from "./send.ts";

export interface Sent extends ActionResult {
  attempt: Attempt;
  /** Set when the screen could not be read before, so that there was nothing to compare with. */
  uncompared?: { view?: View };
}

const NEED_A_VALUE: DeviceAction[] = ["press_key", "open_url", "activate_app", "terminate_app", "rotate"];
/** These are the way out of a crash, so they are sent though the screen cannot be read. */
const NEED_NO_SCREEN: DeviceAction[] = ["open_url", "activate_app", "terminate_app"];
const REVIVAL = { reads: 6, pauseMs: 500 };

const answersAlert = (action: DeviceAction): action is AlertAnswer => action.endsWith("_alert");

function isUnreadable(error: unknown): boolean {
  return isRequestFailure(error) || problemOf(error, SessionError, "app_crashed") !== undefined;
}

function readBefore(device: Device, action: DeviceAction): Promise<View | undefined> {
  return readToAct(device).catch((error) => {
    // The page cannot be read behind its dialog, so the last read stands in for it.
    if (answersAlert(action) && problemOf(error, SessionError, "dialog_open")) return device.session.lastView;
    if (NEED_NO_SCREEN.includes(action) && isUnreadable(error)) return undefined;
    throw error;
  });
}

/** The screen, once it can be read again. The action has been sent, and no failure may hide that. */
async function revived(device: Device, attempt: Attempt): Promise<Sent> {
  for (let read = 0; read < REVIVAL.reads; read++) {
    const view = await pause(REVIVAL.pauseMs, device.call).then(() => device.read()).catch(() => undefined);
    if (view) {
      return { attempt, uncompared: { view }, effect: { kind: "changed", observations: [{ code: "revived" }] } };
    }
  }
  return { attempt, uncompared: {}, effect: { kind: "unknown", observations: [] } };
}

/** Keys that are sent to no element go to whichever window is in front, which may be another app's. */
function keyHolder(device: Device, { screen }: View): Promise<string> {
  const shown = screen.elements.filter(({ visible }) => visible);
  const holder = shown.findLast(({ focused }) => focused) ?? shown.findLast(({ region }) => region === "modal");
  return handleOf(device, holder ?? screen.elements[0], screen);
}

async function answer(
  device: Device,
  before: View | undefined,
  action: AlertAnswer,
  request: DriverRequest,
  value?: string,
): Promise<Sent> {
  const text = await device.alertText();
  if (text === undefined && device.platform.quirks.alerts) throw new ActionError({ code: "no_alert" });
  const attempt = await answerAlert(device, before, action, request, value);
  const isClosed = text !== undefined && await device.alertText().catch(() => text) !== text;
  const known: Observation[] = isClosed ? [{ code: "alert_closed", text }] : [];
  if (before) return { attempt, effect: await observe(device, before, { known }) };
  return { attempt, uncompared: {}, effect: { kind: isClosed ? "changed" : "unknown", observations: known } };
}

export async function controlDevice(device: Device, action: DeviceAction, given?: string): Promise<Sent> {
  const before = await readBefore(device, action);
  const { name, requests } = before?.screen.platform ?? device.platform;
  const build = requests.device[action];
  if (typeof build === "string") throw new ActionError({ code: "unsupported", platform: name, action, instead: build });
  const { appPackage, bundleId } = device.session.capabilities;
  const value = given ?? (action.endsWith("_app") ? appPackage ?? bundleId : undefined);
  const needsValue = NEED_A_VALUE.includes(action);
  if (needsValue && typeof value !== "string") throw new ActionError({ code: "value_needed", action });
  const request = build(asText(value), device.session.setup);
  if (answersAlert(action)) return await answer(device, before, action, request, given || undefined);
  if (action === "hide_keyboard" && requests.hideKey) return await pressHideKey(device, before!, request);
  if (action === "press_key" && requests.keysNeedElement) {
    request.path = elementPath(await keyHolder(device, before!), request.path);
  }

  const shown = needsValue ? redactUrls(asText(value)) : undefined;
  const attempt: Attempt = { action: "device", name: action, value: shown };
  const reply = await sendOnce(device, request, attempt);
  if (!before) return await revived(device, attempt);
  // A source may have no keyboard, while its driver says whether it hid one.
  const known: Observation[] = action === "hide_keyboard" && reply === true ? [{ code: "keyboard_hidden" }] : [];
  return { attempt, effect: await observe(device, before, { known }) };
}
