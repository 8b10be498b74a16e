// Some drivers wait for the screen to be idle, several times in one request. On a screen with an endless animation
// every wait runs to its timeout, so a tap could reach the app long after our call has reported a timeout. This file
// predicts that from the duration of the previous request, and refuses to send the action.
import { timeLeft } from "../core/call.ts";
import type { Device } from "../session/device.ts";
import { ActionError } from "./results.ts";

/** A request that was faster than this shows no sign of a long wait for an idle screen. */
const NOTICEABLE_MS = 1000;

/** How many times each request waits, as counted on UiAutomator2. `locate` is a find plus reading the rectangle. */
export const IDLE_WAITS = { locate: 3, click: 3, clear: 2, keys: 6 };

/** Runs a request and records its duration, which shows whether the screen ever becomes idle. */
export async function timeRequest<T>(device: Device, request: () => Promise<T>): Promise<T> {
  const { clock } = device.call;
  const start = clock.now();
  const result = await request();
  device.lastTimedRequestMs = clock.now() - start;
  return result;
}

/** Throws if the last request ran to the idle timeout, and `waits` more such timeouts would not fit in this call. */
export async function requireTimeForIdleWaits(device: Device, waits: number): Promise<void> {
  const { call, session, platform: { quirks: { idleSetting } } } = device;
  const latestMs = device.lastTimedRequestMs;
  if (!idleSetting || latestMs < NOTICEABLE_MS) return;
  // The test may have changed the idle timeout since we attached.
  await session.refreshSettings(call);
  const waitMs = Number(session.setup.settings[idleSetting.name] ?? idleSetting.defaultMs);
  // One extra wait allows for the time that the request itself takes.
  if (latestMs < waitMs || (waits + 1) * waitMs < timeLeft(call)) return;
  throw new ActionError({ code: "never_idle", setting: idleSetting.name, waitMs });
}
