// Detects that an action crashed the app, froze it or sent it to the background.
import type { Diff } from "../screen/diff.ts";
import type { Device } from "../session/device.ts";
import type { Observation } from "./results.ts";

/** Values of Appium's `queryAppState`. */
const STATE = { notRunning: 1, inFront: 4 };

export function appIdOf({ session: { capabilities: { appPackage, bundleId } } }: Device): string | undefined {
  return [appPackage, bundleId].find((id) => typeof id === "string");
}

/** The driver is asked for the app's state only if the app is in the earlier page source and not in the later one. */
export async function detectAppExit(device: Device, { before, after }: Diff): Promise<Observation[]> {
  const { foreground, isSystemApp } = after.screen.platform;
  if (!foreground) return [];
  const appsBefore = foreground.apps(before.screen.elements);
  const appsAfter = foreground.apps(after.screen.elements);
  const trouble = foreground.trouble?.(after.screen.elements);
  if (trouble) return trouble === foreground.trouble?.(before.screen.elements) ? [] : [{ code: trouble }];
  const app = appIdOf(device) ?? appsBefore.find((each) => !isSystemApp?.(each));
  if (!app || !appsBefore.includes(app) || appsAfter.includes(app) || appsAfter.length === 0) return [];
  const state = await device.send(foreground.state(app)).catch(() => undefined);
  if (state === STATE.inFront) return [];
  return [state === STATE.notRunning ? { code: "app_stopped" } : { code: "app_left", front: appsAfter[0] }];
}
