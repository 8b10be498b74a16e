import type { UiElement } from "../core/element.ts";
import type { Point } from "../core/geometry.ts";
import { parseDecimal } from "../platform/device_values.ts";
import { click, type DriverRequest, elementPath, type Touch } from "../platform/requests.ts";
import { findCaptionedControl } from "../screen/caption.ts";
import { factsOf } from "../screen/control.ts";
import { tapPoint } from "../screen/cover.ts";
import type { View } from "../screen/refs.ts";
import type { Device } from "../session/device.ts";
import type { LocatedElement } from "../session/history/attempt.ts";
import { ignoreRequestFailure } from "../webdriver/errors.ts";
import { requireGesture } from "./gesture.ts";
import { locateForAction } from "./locate.ts";
import { explainNoEffect, observe } from "./observe.ts";
import { ActionError, type ActionResult } from "./results.ts";
import { sendOnce } from "./send.ts";
import { resolveOne } from "./target.ts";
import { addWindowChanges, rememberWindows } from "./windows.ts";

export interface TapRequest {
  target: string;
  gesture?: Touch;
  /** Where to tap, as fractions of the element's width and height, such as "0.9,0.5". */
  at?: string;
  force?: boolean;
}

export interface TapResult extends ActionResult {
  gesture: Touch;
  located: LocatedElement;
  /** If a tap on a plain text did nothing, the control that the text is the caption of. */
  captioned?: UiElement;
}

/** Asks the driver whether the element is checked, if the page source does not say. */
function readCheckedState(device: Device, { view, element, id }: LocatedElement): Promise<unknown> | undefined {
  if (!view.screen.platform.quirks.tickNotInSource?.(element)) return undefined;
  return device.get(elementPath(id, "selected")).catch(ignoreRequestFailure);
}

export function parseFractions(at: string): Point {
  const [x = NaN, y = NaN, ...more] = at.split(",").map(parseDecimal);
  if ([x, y].every((fraction) => fraction >= 0 && fraction <= 1) && more.length === 0) return { x, y };
  throw new ActionError({ code: "bad_point", at });
}

async function buildTapRequest(
  device: Device,
  { view, element, id, point }: LocatedElement,
  gesture: Touch,
): Promise<DriverRequest> {
  if (point) return requireGesture(view, "touch")(gesture, await device.forGesture(point));
  if (gesture === "tap") return view.screen.platform.requests.click?.(element, id) ?? click(id);
  const centre = await device.forGesture(tapPoint(view.screen, element) ?? { x: 0, y: 0 });
  return view.screen.platform.requests[`${gesture}Tap`]({ id, centre });
}

export async function tap(device: Device, { target, gesture = "tap", at, force }: TapRequest): Promise<TapResult> {
  const pick = (view: View) => resolveOne(device, view, target, gesture, { textMatch: "start" });
  const located = await locateForAction(device, gesture, pick, {
    force,
    at: at === undefined ? undefined : parseFractions(at),
  });
  const { view, element, ref } = located;
  const { hints } = view.screen.platform;
  const request = await buildTapRequest(device, located, gesture);

  await rememberWindows(device);
  const wasChecked = await readCheckedState(device, located);
  await sendOnce(device, request, { action: "tap", gesture, located });
  // The tap has been sent. A failed request from here on must not be thrown, or the caller might tap again.
  const checked = await readCheckedState(device, located)?.catch(() => undefined);
  const flipped = typeof wasChecked === "boolean" && typeof checked === "boolean" && wasChecked !== checked;
  const effect = await observe(device, view, { known: flipped ? [{ code: "ticked", ref, checked }] : [] });
  const isUnexplained = factsOf(view.screen, element).enabled && !located.cover;
  return {
    gesture,
    located,
    captioned: effect.kind === "unchanged" ? findCaptionedControl(view.screen, element) : undefined,
    ...await explainNoEffect(device, await addWindowChanges(device, effect), isUnexplained ? hints.deadTap : undefined),
  };
}
