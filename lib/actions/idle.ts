// Some drivers wait for the screen to be idle, several times in one request. On a screen that never is, a request
// outlasts our call and still lands, so it is not sent.
import { timeLeft } from "../core/call.ts";
import type { Device } from "../session/device.ts";
import { ActionError } from "./results.ts";

/** A request that took less has not waited for long enough to matter. */
const NOTICEABLE_MS = 1000;

/** The waits in each request, as counted on Android's server. `aim` is a find and a rectangle. */
export const IDLE_WAITS = { aim: 3, click: 3, clear: 2, keys: 6 };

const latestDurations = new WeakMap<Device, number>();

/** Runs a request whose duration tells whether the screen is idle. */
export async function timed<T>(device: Device, request: () => Promise<T>): Promise<T> {
  const { clock } = device.call;
  const start = clock.now();
  const result = await request();
  latestDurations.set(device, clock.now() - start);
  return result;
}

/** Throws if the latest request waited in vain, and `waits` more of those would not fit in the call. */
export async function demandTimeFor(device: Device, waits: number): Promise<void> {
  const { call, session, platform: { quirks: { idleSetting } } } = device;
  const latestMs = latestDurations.get(device) ?? 0;
  if (!idleSetting || latestMs < NOTICEABLE_MS) return;
  // The test may have changed it since we attached.
  await session.refreshSettings(call);
  const waitMs = Number(session.setup.settings[idleSetting.name] ?? idleSetting.defaultMs);
  // What a request takes beyond its waits is allowed for as one more.
  if (latestMs < waitMs || (waits + 1) * waitMs < timeLeft(call)) return;
  throw new ActionError({ code: "never_idle", setting: idleSetting.name, waitMs });
}
