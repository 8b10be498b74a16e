// Swipes, drags and pinches.
import type { UiElement } from "../core/element.ts";
import { areaOf, hasArea, type Point } from "../core/geometry.ts";
import { edgeOf, withinMargins } from "../platform/gestures.ts";
import type { Direction, DriverRequest, Gestures } from "../platform/requests.ts";
import { findCover, tapPoint } from "../screen/cover.ts";
import type { View } from "../screen/refs.ts";
import type { Device } from "../session/device.ts";
import type { GestureAttempt, GestureKind, LocatedElement } from "../session/history/attempt.ts";
import { locateForAction, readBeforeAction, requireNoSystemAlert, requireReachable } from "./locate.ts";
import { explainNoEffect, observe } from "./observe.ts";
import { ActionError, type ActionResult } from "./results.ts";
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

export interface GestureResult extends ActionResult {
  attempt: GestureAttempt;
}

/** In pixels. The app could take a shorter stroke for a tap. */
const MIN_STROKE = 30;

/** The platform's function that builds a gesture's request. If it has none, the error says what to use instead. */
export function requireGesture<Name extends keyof Gestures>(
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

function requireTouchPoint(view: View, element: UiElement): Point {
  const point = tapPoint(view.screen, element);
  if (!point) throw new ActionError({ code: "no_room_to_move" });
  return point;
}

async function drag(
  device: Device,
  located: LocatedElement,
  attempt: GestureAttempt,
  to?: string,
): Promise<DriverRequest> {
  const { view, view: { screen } } = located;
  const from = requireTouchPoint(view, located.element);
  let end: Point;
  if (to) {
    attempt.to = await resolveOne(device, view, to, "drag to", { textMatch: "start" });
    requireReachable(view, attempt.to, "drag to", findCover(screen, attempt.to));
    end = requireTouchPoint(view, attempt.to);
  } else {
    const bounds = withinMargins(aboveKeyboard(screen, screen.viewport ?? located.element.rect!));
    end = edgeOf(bounds, attempt.direction!, from);
    // If the element is already inside the margin, moving to the margin's edge would drag it the opposite way.
    const sign = attempt.direction === "down" || attempt.direction === "right" ? 1 : -1;
    if (sign * (end.x - from.x + end.y - from.y) < 0) throw new ActionError({ code: "no_room_to_move" });
  }
  if (Math.hypot(end.x - from.x, end.y - from.y) < (to ? 1 : MIN_STROKE)) {
    throw new ActionError({ code: "no_room_to_move" });
  }
  return requireGesture(view, "drag")(await device.forGesture(from), await device.forGesture(end));
}

/** The request for a swipe or a pinch across the part of the element or screen that a finger can reach. */
async function buildSwipeOrPinch(
  device: Device,
  view: View,
  { kind, direction, located }: GestureAttempt,
): Promise<DriverRequest> {
  const { screen } = view;
  const whole = located && !located.element.rect ? undefined : shownArea(screen, located?.element);
  const area = whole && aboveKeyboard(screen, whole);
  const length = direction === "up" || direction === "down" ? area?.height : area?.width;
  if (!area || !hasArea(area) || length! < MIN_STROKE) throw new ActionError({ code: "no_room_to_move" });
  const isWhole = located && areaOf(area) === areaOf(located.element.rect!);
  const id = screen.platform.requests.scrollsByElement && isWhole ? located.id : undefined;
  const place = await device.forGesture(area);
  return kind === "swipe"
    ? requireGesture(view, "swipe")(direction!, place, id)
    : requireGesture(view, "pinch")(kind === "pinch_open", place, id);
}

export async function gesture(device: Device, asked: GestureRequest): Promise<GestureResult> {
  const { kind, target, direction, to } = asked;
  if (!isComplete(asked)) throw new ActionError({ code: "gesture_incomplete", kind });
  const name = kind === "swipe" || kind === "drag" ? kind : "pinch";
  const pick = (view: View) => {
    requireGesture(view, name);
    return resolveOne(device, view, target!, name, { textMatch: "start" });
  };
  const located = target ? await locateForAction(device, name, pick) : undefined;
  const view = located?.view ?? await readBeforeAction(device);
  requireGesture(view, name);
  requireNoSystemAlert(view);
  const attempt: GestureAttempt = { action: "gesture", kind, direction, located };
  await sendOnce(
    device,
    await (kind === "drag" ? drag(device, located!, attempt, to) : buildSwipeOrPinch(device, view, attempt)),
    attempt,
  );
  const hint = name === "pinch" ? "zoom_unseen" : undefined;
  return { attempt, ...await explainNoEffect(device, await observe(device, view), hint) };
}
