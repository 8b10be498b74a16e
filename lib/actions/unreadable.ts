// Supports the actions that are sent even when the screen cannot be read, because they may be the cure. Examples are
// restarting a crashed app, and lowering `snapshotMaxDepth` when iOS cannot give a deep page source.
import { pause } from "../core/call.ts";
import { problemOf } from "../core/errors.ts";
import type { View } from "../screen/refs.ts";
import type { Device } from "../session/device.ts";
import { SessionError } from "../session/problems.ts";
import { isRequestFailure } from "../webdriver/errors.ts";
import { readBeforeAction } from "./locate.ts";
import type { ActionResult } from "./results.ts";

export interface UncomparedResult extends ActionResult {
  /** Set if the screen was unreadable before the action, so there is no diff. `view` is the screen afterwards. */
  uncompared?: { view?: View };
}

const RECOVERY = { reads: 6, pauseMs: 500 };

/** The screen before an action, or undefined if the driver cannot give it. */
export function readIfPossible(device: Device): Promise<View | undefined> {
  return readBeforeAction(device).catch((error) => {
    if (isRequestFailure(error) || problemOf(error, SessionError, "app_crashed")) return undefined;
    throw error;
  });
}

/**
 * Polls until the screen can be read again. A failed read is not thrown, because the caller must learn that the action
 * was sent.
 */
export async function waitUntilReadable(device: Device): Promise<UncomparedResult> {
  for (let read = 0; read < RECOVERY.reads; read++) {
    const view = await pause(RECOVERY.pauseMs, device.call).then(() => device.read()).catch(() => undefined);
    if (view) return { uncompared: { view }, effect: { kind: "changed", observations: [{ code: "revived" }] } };
  }
  return { uncompared: {}, effect: { kind: "unknown", observations: [] } };
}
