import { Buffer } from "node:buffer";
import { pause } from "../core/call.ts";
import { problemOf } from "../core/errors.ts";
import { asText } from "../core/json.ts";
import { toBase64 } from "../core/text.ts";
import type { Platform } from "../platform/platform.ts";
import {
  type AlertAnswer,
  type DeviceAction,
  type DeviceRequest,
  type DriverRequest,
  elementPath,
  type Requests,
} from "../platform/requests.ts";
import type { View } from "../screen/refs.ts";
import type { Device } from "../session/device.ts";
import { handleOf } from "../session/driver_find.ts";
import { SessionError } from "../session/problems.ts";
import { isRequestFailure } from "../webdriver/errors.ts";
import { readToAct } from "./aim.ts";
import { answerAlert } from "./alerts.ts";
import { appIdOf } from "./foreground.ts";
import { pressHideKey } from "./keyboard.ts";
import { observe } from "./observe.ts";
import { redacted } from "./redacted.ts";
import { ActionError, type ActionResult, type Attempt, type Observation } from "./results.ts";
import { sendOnce } from "./send.ts";

export interface Sent extends ActionResult {
  attempt: Attempt;
  /** Set when the screen could not be read before, so that there was nothing to compare with. */
  uncompared?: { view?: View };
  /** An unchanged screen is no sign of failure. */
  mayNotShow?: boolean;
}

const NEED_A_VALUE: DeviceAction[] = [
  "press_key",
  "open_url",
  "activate_app",
  "terminate_app",
  "restart_app",
  "rotate",
  "set_clipboard",
  "set_location",
  "grant_permission",
];
const NAME_AN_APP: DeviceAction[] = ["activate_app", "terminate_app", "restart_app"];
/** These have done their work even if the screen looks as it did. */
const MAY_NOT_SHOW: DeviceAction[] = [
  "restart_app",
  "background_app",
  "set_clipboard",
  "set_location",
  "grant_permission",
];
/** These are the way out of a crash, so they are sent though the screen cannot be read. */
const NEED_NO_SCREEN: DeviceAction[] = ["open_url", ...NAME_AN_APP];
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

/** `asked` is the action to name if the platform has no such request. */
function builderOf({ name, requests }: Platform, action: keyof Requests["device"], asked: DeviceAction): DeviceRequest {
  const build = requests.device[action];
  if (typeof build !== "string") return build;
  throw new ActionError({ code: "unsupported", platform: name, action: asked, instead: build });
}

export async function readClipboard(device: Device): Promise<string> {
  await device.currentContext();
  const encoded = await device.send(
    builderOf(device.platform, "get_clipboard", "get_clipboard")("", device.session.setup),
  );
  return redacted(device, Buffer.from(asText(encoded), "base64").toString());
}

export async function controlDevice(device: Device, action: DeviceAction, given?: string): Promise<Sent> {
  const before = await readBefore(device, action);
  const platform = before?.screen.platform ?? device.platform;
  const { requests } = platform;
  const isRestart = action === "restart_app";
  const build = builderOf(platform, isRestart ? "activate_app" : action, action);
  const value = given ?? (NAME_AN_APP.includes(action) ? appIdOf(device) : undefined);
  const needsValue = NEED_A_VALUE.includes(action);
  if (needsValue && typeof value !== "string") throw new ActionError({ code: "value_needed", action });
  const request = build(asText(value), device.session.setup, appIdOf(device));
  if (answersAlert(action)) return await answer(device, before, action, request, given || undefined);
  if (action === "hide_keyboard" && requests.hideKey) return await pressHideKey(device, before!, request);
  if (action === "press_key" && requests.keysNeedElement) {
    request.path = elementPath(await keyHolder(device, before!), request.path);
  }

  const shown = needsValue || action === "background_app" ? value && redacted(device, value) : undefined;
  const attempt: Attempt = { action: "device", name: action, value: shown };
  if (isRestart) {
    await sendOnce(device, builderOf(platform, "terminate_app", action)(value!, device.session.setup), attempt);
  }
  const sensitive = action === "set_clipboard" ? toBase64(value!) : undefined;
  const reply = await sendOnce(device, request, attempt, { sensitive, done: isRestart ? "stopped" : undefined });
  if (!before) return await revived(device, attempt);
  // A source may have no keyboard, while its driver says whether it hid one.
  const known: Observation[] = action === "hide_keyboard" && reply === true ? [{ code: "keyboard_hidden" }] : [];
  const effect = await observe(device, before, { known, endsApp: action === "terminate_app" });
  return { attempt, effect, mayNotShow: MAY_NOT_SHOW.includes(action) };
}
