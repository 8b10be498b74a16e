import { elementPath, post } from "../platform/requests.ts";
import { factsOf } from "../screen/control.ts";
import { tapPoint } from "../screen/cover.ts";
import type { View } from "../screen/refs.ts";
import type { Device } from "../session/device.ts";
import { orNothing } from "../webdriver/errors.ts";
import { aimAt } from "./aim.ts";
import { explained, observe } from "./observe.ts";
import type { ActionResult, Aim, Gesture } from "./results.ts";
import { sendOnce } from "./send.ts";
import { resolveOne } from "./target.ts";

export interface TapRequest {
  target: string;
  gesture?: Gesture;
  force?: boolean;
}

export interface Tapped extends ActionResult {
  gesture: Gesture;
  aim: Aim;
}

/** Whether the element is ticked, for a driver whose source does not say. */
function tickOf(device: Device, { view, element, id }: Aim): Promise<unknown> | undefined {
  if (!view.screen.platform.quirks.tickNotInSource?.(element)) return undefined;
  return device.get(elementPath(id, "selected")).catch(orNothing);
}

export async function tap(device: Device, { target, gesture = "tap", force }: TapRequest): Promise<Tapped> {
  const pick = (view: View) => resolveOne(device, view, target, gesture, { textMatch: "start" });
  const aim = await aimAt(device, gesture, pick, force);
  const { view, element, id, ref } = aim;
  const { requests, hints } = view.screen.platform;
  const centre = tapPoint(view.screen, element) ?? { x: 0, y: 0 };
  const request = gesture === "tap"
    ? post(elementPath(id, "click"))
    : requests[`${gesture}Tap`]({ id, centre: await device.forGesture(centre) });

  const wasTicked = await tickOf(device, aim);
  await sendOnce(device, request, { action: "tap", gesture, aim });
  // From here on the tap has happened, and no failure may hide that.
  const checked = await tickOf(device, aim)?.catch(() => undefined);
  const flipped = typeof wasTicked === "boolean" && typeof checked === "boolean" && wasTicked !== checked;
  const effect = await observe(device, view, { known: flipped ? [{ code: "ticked", ref, checked }] : [] });
  const isUnexplained = factsOf(view.screen, element).enabled && !aim.cover;
  return { gesture, aim, ...await explained(device, effect, isUnexplained ? hints.deadTap : undefined) };
}
