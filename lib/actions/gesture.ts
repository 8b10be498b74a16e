import type { UiElement } from "../core/element.ts";
import { areaOf, hasArea, type Point } from "../core/geometry.ts";
import { edgeOf, withinMargins } from "../platform/gestures.ts";
import type { Direction, DriverRequest, Gestures } from "../platform/requests.ts";
import { coverOf, tapPoint } from "../screen/cover.ts";
import type { View } from "../screen/refs.ts";
import type { Device } from "../session/device.ts";
import { aimAt, demandNoSystemAlert, demandReachable, readToAct } from "./aim.ts";
import { explained, observe } from "./observe.ts";
import { ActionError, type ActionResult, type Aim, type GestureAttempt, type GestureKind } from "./results.ts";
import { aboveKeyboard, shownArea } from "./scroll.ts";
import { sendOnce } from "./send.ts";
import { resolveOne } from "./target.ts";

export interface GestureRequest {
  kind: GestureKind;
  target?: string;
  /** The way the finger moves. */
  direction?: Direction;
  to?: string;
}

export interface Gestured extends ActionResult {
  attempt: GestureAttempt;
}

/** A shorter stroke could be taken for a tap. */
const MIN_STROKE = 30;

/** The platform's request for a gesture, or an error that says what to use instead. */
export function gestureOf<Name extends keyof Gestures>(
  { screen: { platform, notices } }: View,
  name: Name,
): Exclude<Gestures[Name], string> {
  if (notices.some(({ code }) => code === "inside_frame")) throw new ActionError({ code: "points_in_frame" });
  const build = platform.requests.gestures[name];
  if (typeof build !== "string") return build as Exclude<Gestures[Name], string>;
  throw new ActionError({ code: "unsupported", platform: platform.name, action: name, instead: build });
}

function isComplete({ kind, target, direction, to }: GestureRequest): boolean {
  if (kind === "drag") return Boolean(target) && Boolean(to) !== Boolean(direction);
  return !to && Boolean(direction) === (kind === "swipe");
}

function placeOf(view: View, element: UiElement): Point {
  const point = tapPoint(view.screen, element);
  if (!point) throw new ActionError({ code: "no_room_to_move" });
  return point;
}

async function drag(device: Device, aim: Aim, attempt: GestureAttempt, to?: string): Promise<DriverRequest> {
  const { view, view: { screen } } = aim;
  const from = placeOf(view, aim.element);
  let end: Point;
  if (to) {
    attempt.to = await resolveOne(device, view, to, "drag to", { textMatch: "start" });
    demandReachable(view, attempt.to, "drag to", coverOf(screen, attempt.to));
    end = placeOf(view, attempt.to);
  } else {
    const room = withinMargins(aboveKeyboard(screen, screen.viewport ?? aim.element.rect!));
    end = edgeOf(room, attempt.direction!, from);
    // From inside a margin, that edge lies the other way.
    const sign = attempt.direction === "down" || attempt.direction === "right" ? 1 : -1;
    if (sign * (end.x - from.x + end.y - from.y) < 0) throw new ActionError({ code: "no_room_to_move" });
  }
  if (Math.hypot(end.x - from.x, end.y - from.y) < (to ? 1 : MIN_STROKE)) {
    throw new ActionError({ code: "no_room_to_move" });
  }
  return gestureOf(view, "drag")(await device.forGesture(from), await device.forGesture(end));
}

/** A swipe or a pinch, across the part of the element or screen that a finger can reach. */
async function across(device: Device, view: View, { kind, direction, aim }: GestureAttempt): Promise<DriverRequest> {
  const { screen } = view;
  const whole = aim && !aim.element.rect ? undefined : shownArea(screen, aim?.element);
  const area = whole && aboveKeyboard(screen, whole);
  const length = direction === "up" || direction === "down" ? area?.height : area?.width;
  if (!area || !hasArea(area) || length! < MIN_STROKE) throw new ActionError({ code: "no_room_to_move" });
  const isWhole = aim && areaOf(area) === areaOf(aim.element.rect!);
  const id = screen.platform.requests.scrollsByElement && isWhole ? aim.id : undefined;
  const place = await device.forGesture(area);
  return kind === "swipe"
    ? gestureOf(view, "swipe")(direction!, place, id)
    : gestureOf(view, "pinch")(kind === "pinch_open", place, id);
}

export async function gesture(device: Device, asked: GestureRequest): Promise<Gestured> {
  const { kind, target, direction, to } = asked;
  if (!isComplete(asked)) throw new ActionError({ code: "gesture_incomplete", kind });
  const name = kind === "swipe" || kind === "drag" ? kind : "pinch";
  const pick = (view: View) => {
    gestureOf(view, name);
    return resolveOne(device, view, target!, name, { textMatch: "start" });
  };
  const aim = target ? await aimAt(device, name, pick) : undefined;
  const view = aim?.view ?? await readToAct(device);
  gestureOf(view, name);
  demandNoSystemAlert(view);
  const attempt: GestureAttempt = { action: "gesture", kind, direction, aim };
  await sendOnce(
    device,
    await (kind === "drag" ? drag(device, aim!, attempt, to) : across(device, view, attempt)),
    attempt,
  );
  const hint = name === "pinch" ? "zoom_unseen" : undefined;
  return { attempt, ...await explained(device, await observe(device, view), hint) };
}
