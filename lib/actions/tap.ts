import type { Syntax } from "../core/locator.ts";
import { elementPath, post } from "../platform/requests.ts";
import { tapPoint } from "../screen/cover.ts";
import type { Device } from "../session/device.ts";
import { resolveOne } from "../session/resolve.ts";
import { orNothing } from "../webdriver/errors.ts";
import { type Aim, aimAt, locatorLines } from "./aim.ts";
import { act, alertAfter, dialogOpened, explained, observe, type Outcome, outcomeOf } from "./observe.ts";

export interface TapRequest {
  target: string;
  gesture?: "tap" | "double" | "long";
  force?: boolean;
}

const WORDS = { tap: ["tap", "Tapped"], double: ["double-tap", "Double-tapped"], long: ["long-press", "Long-pressed"] };

/** Whether the element is ticked, for a driver whose source does not say. */
function tickOf(device: Device, { view, element, id }: Aim): Promise<unknown> | undefined {
  if (!view.screen.platform.quirks.tickNotInSource?.(element)) return undefined;
  return device.get(elementPath(id, "selected")).catch(orNothing);
}

export async function tap(
  device: Device,
  { target, gesture = "tap", force }: TapRequest,
  syntax?: Syntax,
): Promise<Outcome> {
  const [verb, done] = WORDS[gesture];
  const aim = await aimAt(device, verb, (view) => resolveOne(device, view, target, verb, { fit: "start" }), { force });
  const { view, element, id, line, warnings } = aim;
  const { requests, quirks } = view.screen.platform;
  const handle = { id, centre: tapPoint(view.screen, element) ?? { x: 0, y: 0 } };
  const command = gesture === "tap" ? post(elementPath(id, "click")) : requests[`${gesture}Tap`](handle);

  const alertBefore = quirks.hidesSystemAlerts ? await device.alertText() : undefined;
  const wasTicked = await tickOf(device, aim);
  await act(device, command, [`${verb} ${line}`, ...warnings]);
  // From here on the tap has happened, and no failure may hide that.
  const isTicked = await tickOf(device, aim)?.catch(() => undefined);
  const flipped = typeof wasTicked === "boolean" && typeof isTicked === "boolean" && wasTicked !== isTicked;
  const known = flipped ? [`${view.refOf(element)} is now ${isTicked ? "checked" : "unchecked"}`] : [];
  const effect = await observe(device, view, { known });
  const alert = await alertAfter(device, effect);
  if (quirks.hidesSystemAlerts && alert !== undefined && alert !== alertBefore) {
    return outcomeOf([`${done} ${line}`], dialogOpened(alert), ...locatorLines(aim, syntax));
  }

  const outcome = outcomeOf([`${done} ${line}`, ...warnings], effect, ...locatorLines(aim, syntax));
  return explained(device, outcome, effect, alert, warnings.length === 0 ? quirks.deadTapHint : undefined);
}
