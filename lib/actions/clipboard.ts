// Reads and sets the clipboard. On a real iPhone the usual commands report success but reach nothing, unless
// WebDriverAgent is the app in front. The driver has a second route there, which is tried when the first finds nothing.
import { Buffer } from "node:buffer";
import { asText } from "../core/json.ts";
import type { DriverRequest } from "../platform/requests.ts";
import type { Device } from "../session/device.ts";
import type { Attempt } from "../session/history/attempt.ts";
import { driverMessage, ignoreRequestFailure } from "../webdriver/errors.ts";
import { redactDeviceText } from "./redact.ts";
import { ActionError } from "./results.ts";
import { sendOnce } from "./send.ts";

export interface ClipboardText {
  text: string;
  /** True when the text is empty, but the driver may only have been unable to reach the clipboard. */
  mayBeHidden?: boolean;
}

const decode = (reply: unknown): string => Buffer.from(asText(reply), "base64").toString();

/** Reads by the second route. Undefined on a simulator, which has no such route and needs none. */
async function readOnRealDevice(device: Device): Promise<string | undefined> {
  const route = device.platform.requests.realDeviceClipboard!;
  try {
    return asText(await device.send(route.read));
  } catch (error) {
    ignoreRequestFailure(error);
    if (route.isSimulator.test(driverMessage(error))) return undefined;
    throw new ActionError({ code: "clipboard_unreachable", said: driverMessage(error) });
  }
}

/** `request` is the platform's usual request for the clipboard's text. */
export async function readClipboardText(device: Device, request: DriverRequest): Promise<ClipboardText> {
  const usual = decode(await device.send(request));
  const second = usual === "" && device.platform.requests.realDeviceClipboard
    ? await readOnRealDevice(device)
    : undefined;
  // An old driver ignores the request for the second route, so an empty reply proves nothing.
  return { text: redactDeviceText(device, second ?? usual), mayBeHidden: second === "" };
}

/** Call this after the usual request has set the clipboard. `readRequest` is the usual request that reads it. */
export async function ensureClipboardIsSet(
  device: Device,
  text: string,
  readRequest: DriverRequest,
  attempt: Attempt,
): Promise<void> {
  const route = device.platform.requests.realDeviceClipboard;
  // Only a clipboard that reads as empty right after it was set shows that the usual commands do not reach it.
  if (!route || await device.send(readRequest).catch(() => undefined) !== "") return;
  // The usual request did nothing, so it must not become a step of a test.
  const usual = device.acceptedRequests.splice(0);
  const isSimulator = await readOnRealDevice(device) === undefined;
  if (isSimulator) {
    device.acceptedRequests.push(...usual);
    return;
  }
  await sendOnce(device, route.write(text), attempt, { sensitive: text });
  if (await readOnRealDevice(device).catch(() => undefined) === text) return;
  device.acceptedRequests.length = 0;
  throw new ActionError({ code: "clipboard_unreachable" });
}
