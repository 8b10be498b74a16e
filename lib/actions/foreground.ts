// Whether an action cost the app its place in front, or its life.
import type { Diff } from "../screen/diff.ts";
import type { Device } from "../session/device.ts";
import type { Observation } from "./results.ts";

/** Appium's numbers for an app's state. */
const STATE = { notRunning: 1, inFront: 4 };

export function appIdOf({ session: { capabilities: { appPackage, bundleId } } }: Device): string | undefined {
  return [appPackage, bundleId].find((id) => typeof id === "string");
}

/** The sources say whether the app went, so the driver is asked only then. */
export async function departure(device: Device, { before, after }: Diff): Promise<Observation[]> {
  const { foreground, isSystemApp } = after.screen.platform;
  if (!foreground) return [];
  const [were, are] = [before, after].map(({ screen }) => foreground.apps(screen.elements));
  const trouble = foreground.trouble?.(after.screen.elements);
  if (trouble) return trouble === foreground.trouble?.(before.screen.elements) ? [] : [{ code: trouble }];
  const app = appIdOf(device) ?? were.find((each) => !isSystemApp?.(each));
  if (!app || !were.includes(app) || are.includes(app) || are.length === 0) return [];
  const state = await device.send(foreground.state(app)).catch(() => undefined);
  if (state === STATE.inFront) return [];
  return [state === STATE.notRunning ? { code: "app_stopped" } : { code: "app_left", front: are[0] }];
}
