import type { Point } from "../core/geometry.ts";
import { numberIn } from "../platform/device_values.ts";
import { click, type DriverRequest, elementPath, type Touch } from "../platform/requests.ts";
import { factsOf } from "../screen/control.ts";
import { tapPoint } from "../screen/cover.ts";
import type { View } from "../screen/refs.ts";
import type { Device } from "../session/device.ts";
import { orNothing } from "../webdriver/errors.ts";
import { aimAt } from "./aim.ts";
import { gestureOf } from "./gesture.ts";
import { explained, observe } from "./observe.ts";
import { ActionError, type ActionResult, type Aim } from "./results.ts";
import { sendOnce } from "./send.ts";
import { resolveOne } from "./target.ts";
import { noteWindows, withWindows } from "./windows.ts";

export interface TapRequest {
  target: string;
  gesture?: Touch;
  /** Two shares, of the width and the height, as in "0.9,0.5". */
  at?: string;
  force?: boolean;
}

export interface Tapped extends ActionResult {
  gesture: Touch;
  aim: Aim;
}

/** Whether the element is ticked, for a driver whose source does not say. */
function tickOf(device: Device, { view, element, id }: Aim): Promise<unknown> | undefined {
  if (!view.screen.platform.quirks.tickNotInSource?.(element)) return undefined;
  return device.get(elementPath(id, "selected")).catch(orNothing);
}

function sharesIn(at: string): Point {
  const [x = NaN, y = NaN, ...more] = at.split(",").map(numberIn);
  if ([x, y].every((share) => share >= 0 && share <= 1) && more.length === 0) return { x, y };
  throw new ActionError({ code: "bad_point", at });
}

async function requestFor(device: Device, { view, element, id, point }: Aim, gesture: Touch): Promise<DriverRequest> {
  if (point) return gestureOf(view, "touch")(gesture, await device.forGesture(point));
  if (gesture === "tap") return view.screen.platform.requests.click?.(element, id) ?? click(id);
  const centre = await device.forGesture(tapPoint(view.screen, element) ?? { x: 0, y: 0 });
  return view.screen.platform.requests[`${gesture}Tap`]({ id, centre });
}

export async function tap(device: Device, { target, gesture = "tap", at, force }: TapRequest): Promise<Tapped> {
  const pick = (view: View) => resolveOne(device, view, target, gesture, { textMatch: "start" });
  const aim = await aimAt(device, gesture, pick, { force, at: at === undefined ? undefined : sharesIn(at) });
  const { view, element, ref } = aim;
  const { hints } = view.screen.platform;
  const request = await requestFor(device, aim, gesture);

  await noteWindows(device);
  const wasTicked = await tickOf(device, aim);
  await sendOnce(device, request, { action: "tap", gesture, aim });
  // From here on the tap has happened, and no failure may hide that.
  const checked = await tickOf(device, aim)?.catch(() => undefined);
  const flipped = typeof wasTicked === "boolean" && typeof checked === "boolean" && wasTicked !== checked;
  const effect = await observe(device, view, { known: flipped ? [{ code: "ticked", ref, checked }] : [] });
  const isUnexplained = factsOf(view.screen, element).enabled && !aim.cover;
  return {
    gesture,
    aim,
    ...await explained(device, await withWindows(device, effect), isUnexplained ? hints.deadTap : undefined),
  };
}
