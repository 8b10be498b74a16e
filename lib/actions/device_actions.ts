// Actions on the device or the whole app, such as pressing a key, opening a URL or restarting the app.
import { problemOf } from "../core/errors.ts";
import { asText } from "../core/json.ts";
import { toBase64 } from "../core/text.ts";
import type { Platform } from "../platform/platform.ts";
import type { Alternative } from "../platform/problems.ts";
import {
  type AlertAnswer,
  type DeviceAction,
  type DriverRequest,
  elementPath,
  type Requests,
} from "../platform/requests.ts";
import type { View } from "../screen/refs.ts";
import type { Device } from "../session/device.ts";
import { findElementId } from "../session/driver_find.ts";
import type { Attempt } from "../session/history/attempt.ts";
import { SessionError } from "../session/problems.ts";
import { answerAlert } from "./alerts.ts";
import { type ClipboardText, ensureClipboardIsSet, readClipboardText } from "./clipboard.ts";
import { appIdOf } from "./foreground.ts";
import { pressHideKey } from "./keyboard.ts";
import { readBeforeAction } from "./locate.ts";
import { observe } from "./observe.ts";
import { grantPermission } from "./permissions.ts";
import { redactDeviceText } from "./redact.ts";
import { ActionError, type Observation } from "./results.ts";
import { sendOnce } from "./send.ts";
import { setSetting } from "./settings.ts";
import { readIfPossible, type UncomparedResult, waitUntilReadable } from "./unreadable.ts";

export interface DeviceActionResult extends UncomparedResult {
  attempt: Attempt;
  /** The action can succeed without changing the screen, as setting the clipboard does. */
  mayNotShow?: boolean;
}

export const NEED_A_VALUE: DeviceAction[] = [
  "press_key",
  "open_url",
  "activate_app",
  "terminate_app",
  "restart_app",
  "rotate",
  "set_clipboard",
  "set_location",
];
export const NAME_AN_APP: DeviceAction[] = ["activate_app", "terminate_app", "restart_app"];
/** These actions can succeed without changing the screen. */
const MAY_NOT_SHOW: DeviceAction[] = [
  "restart_app",
  "background_app",
  "set_clipboard",
  "set_location",
];
/** These actions recover from a crash, so they are sent even when the screen cannot be read. */
const NEED_NO_SCREEN: DeviceAction[] = ["open_url", ...NAME_AN_APP];

function answersAlert(action: DeviceAction): action is AlertAnswer {
  return action === "accept_alert" || action === "dismiss_alert";
}

function readBefore(device: Device, action: DeviceAction): Promise<View | undefined> {
  // Espresso cannot give the app's source while a system prompt has paused the app.
  const mayLackScreen = NEED_NO_SCREEN.includes(action) || answersAlert(action);
  return (mayLackScreen ? readIfPossible : readBeforeAction)(device).catch((error) => {
    // A web page cannot be read while its dialog is open, so use the last screen that was read.
    if (answersAlert(action) && problemOf(error, SessionError, "dialog_open")) return device.session.lastView;
    throw error;
  });
}

/**
 * The id of the element to send a key to. A key sent without an element goes to the window in front, which may belong
 * to another app.
 */
function findKeyTarget(device: Device, { screen }: View): Promise<string> {
  const shown = screen.elements.filter(({ visible }) => visible);
  const target = shown.findLast(({ focused }) => focused) ?? shown.findLast(({ region }) => region === "modal");
  return findElementId(device, target ?? screen.elements[0], screen);
}

async function answerAndObserve(
  device: Device,
  before: View | undefined,
  action: AlertAnswer,
  request: DriverRequest,
  value?: string,
): Promise<DeviceActionResult> {
  const text = await device.alertText();
  if (text === undefined && device.platform.quirks.alerts) throw new ActionError({ code: "no_alert" });
  const attempt = await answerAlert(device, before, action, request, value);
  const isClosed = text !== undefined && await device.alertText().catch(() => text) !== text;
  const known: Observation[] = isClosed ? [{ code: "alert_closed", text }] : [];
  if (before) return { attempt, effect: await observe(device, before, { known }) };
  return { attempt, uncompared: {}, effect: { kind: isClosed ? "changed" : "unknown", observations: known } };
}

/** The platform's function that builds the request. If the platform has none, the error names the action `asked`. */
function requireRequestBuilder<Action extends keyof Requests["device"]>(
  { name, requests }: Platform,
  action: Action,
  asked: DeviceAction,
): Exclude<Requests["device"][Action], Alternative> {
  const build = requests.device[action];
  if (typeof build !== "string") return build as Exclude<typeof build, Alternative>;
  throw new ActionError({ code: "unsupported", platform: name, action: asked, instead: build });
}

function buildClipboardRead({ platform, session }: Device): DriverRequest {
  return requireRequestBuilder(platform, "get_clipboard", "get_clipboard")("", session.setup);
}

export async function readClipboard(device: Device): Promise<ClipboardText> {
  await device.currentContext();
  return await readClipboardText(device, buildClipboardRead(device));
}

async function grantAndObserve(device: Device, before: View, name?: string): Promise<DeviceActionResult> {
  const action = "grant_permission";
  const planGrant = requireRequestBuilder(before.screen.platform, action, action);
  if (name === undefined) throw new ActionError({ code: "value_needed", action });
  const attempt: Attempt = { action: "device", name: action, value: redactDeviceText(device, name) };
  const readBack = await grantPermission(device, planGrant(name, appIdOf(device)), attempt);
  const effect = await observe(device, before);
  return { attempt, effect: { ...effect, observations: [readBack, ...effect.observations] }, mayNotShow: true };
}

export async function controlDevice(device: Device, action: DeviceAction, given?: string): Promise<DeviceActionResult> {
  if (action === "set_setting") return await setSetting(device, given);
  const before = await readBefore(device, action);
  const platform = before?.screen.platform ?? device.platform;
  const { requests } = platform;
  if (action === "grant_permission") return await grantAndObserve(device, before!, given);
  const isRestart = action === "restart_app";
  const build = requireRequestBuilder(platform, isRestart ? "activate_app" : action, action);
  const value = given ?? (NAME_AN_APP.includes(action) ? appIdOf(device) : undefined);
  const needsValue = NEED_A_VALUE.includes(action);
  if (needsValue && typeof value !== "string") throw new ActionError({ code: "value_needed", action });
  const request = build(asText(value), device.session.setup);
  if (answersAlert(action)) return await answerAndObserve(device, before, action, request, given || undefined);
  if (action === "hide_keyboard" && requests.hideKey) return await pressHideKey(device, before!, request);
  if (action === "press_key" && requests.keysNeedElement) {
    request.path = elementPath(await findKeyTarget(device, before!), request.path);
  }

  const shown = needsValue || action === "background_app" ? value && redactDeviceText(device, value) : undefined;
  const attempt: Attempt = { action: "device", name: action, value: shown };
  if (isRestart) {
    await sendOnce(
      device,
      requireRequestBuilder(platform, "terminate_app", action)(value!, device.session.setup),
      attempt,
    );
  }
  const sensitive = action === "set_clipboard" ? toBase64(value!) : undefined;
  const reply = await sendOnce(device, request, attempt, { sensitive, done: isRestart ? "stopped" : undefined });
  if (action === "set_clipboard") await ensureClipboardIsSet(device, value!, buildClipboardRead(device), attempt);
  if (!before) return { attempt, ...await waitUntilReadable(device) };
  // The page source may not list the keyboard, so the driver's reply can be the only sign that it was hidden.
  const known: Observation[] = action === "hide_keyboard" && reply === true ? [{ code: "keyboard_hidden" }] : [];
  const effect = await observe(device, before, { known, endsApp: action === "terminate_app" });
  return { attempt, effect, mayNotShow: MAY_NOT_SHOW.includes(action) };
}
