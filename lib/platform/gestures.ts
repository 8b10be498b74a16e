// Builds taps, swipes, drags, scrolls and pinches as W3C WebDriver actions.
import { centreOf, type Point, type Rect } from "../core/geometry.ts";
import { type Direction, type DriverRequest, type Gestures, post, referenceTo } from "./requests.ts";

/**
 * The share of an area that a gesture avoids on each side. A swipe from the screen's edge would trigger a system
 * gesture.
 */
const MARGIN = 0.1;
export const LONG_TAP_MS = 1000;
const BETWEEN_TAPS_MS = 60;
const SWIPE_MS = 200;
const MOVE_MS = 600;
/**
 * The pause before the finger lifts. Without it a drag becomes a throw, and a list flings past rows that we never read.
 */
const REST_MS = 200;
/** The distance between two fingers when closed, as a share of their distance when open. */
const CLOSED_PINCH_SHARE = 0.25;
/** One scroll moves this share of the area, so that consecutive page sources overlap. */
const SCROLL_SHARE = 0.7;

export function withinMargins({ x, y, width, height }: Rect): Rect {
  const inner = 1 - 2 * MARGIN;
  return {
    x: Math.round(x + width * MARGIN),
    y: Math.round(y + height * MARGIN),
    width: Math.round(width * inner),
    height: Math.round(height * inner),
  };
}

/** The point where a line from `start` in this direction meets the area's edge. */
export function edgeOf({ x, y, width, height }: Rect, direction: Direction, start: Point): Point {
  const end = { up: { y }, down: { y: y + height }, left: { x }, right: { x: x + width } }[direction];
  return { ...start, ...end };
}

const OPPOSITE = { up: "down", down: "up", left: "right", right: "left" } as const;

const move = (to: Position, duration: number) => ({ type: "pointerMove", duration, ...to });
const rest = (duration: number) => ({ type: "pause", duration });
const between = (a: Point, b: Point, share: number): Point => ({
  x: Math.round(a.x + (b.x - a.x) * share),
  y: Math.round(a.y + (b.y - a.y) * share),
});

/** How far the content moves in one scroll. */
export function scrollDelta(direction: Direction, area: Rect): Point {
  const sign = direction === "down" || direction === "right" ? 1 : -1;
  return direction === "up" || direction === "down"
    ? { x: 0, y: Math.round(sign * area.height * SCROLL_SHARE) }
    : { x: Math.round(sign * area.width * SCROLL_SHARE), y: 0 };
}

export type PointerType = "mouse" | "touch";
export const DOWN = { type: "pointerDown", button: 0 };
export const UP = { type: "pointerUp", button: 0 };

/** A point. With `origin`, it is an offset from the centre of that element. */
type Position = Point & { origin?: unknown };

export function centreOfElement(id: string): Position {
  return { origin: referenceTo(id), x: 0, y: 0 };
}

export function pointer(pointerType: PointerType, start: Position, ...steps: unknown[]): DriverRequest {
  const actions = [move(start, 0), ...steps];
  return post("actions", {
    actions: [{ type: "pointer", id: `mcp-${pointerType}`, parameters: { pointerType }, actions }],
  });
}

export function pointerDoubleTap(type: PointerType, at: Position): DriverRequest {
  return pointer(type, at, DOWN, UP, rest(BETWEEN_TAPS_MS), DOWN, UP);
}

export function pointerLongTap(type: PointerType, at: Position): DriverRequest {
  return pointer(type, at, DOWN, rest(LONG_TAP_MS), UP);
}

export function touchScroll(direction: Direction, area: Rect): DriverRequest {
  const centre = centreOf(area);
  const delta = scrollDelta(direction, area);
  const along = (part: number) => ({
    x: Math.round(centre.x + delta.x * part),
    y: Math.round(centre.y + delta.y * part),
  });
  return pointer("touch", along(0.5), DOWN, move(along(-0.5), MOVE_MS), rest(REST_MS), UP);
}

export function pointerPinch(opens: boolean, area: Rect): DriverRequest {
  const centre = centreOf(area);
  const fingers = (["left", "right"] as const).map((side) => {
    const far = edgeOf(withinMargins(area), side, centre);
    const near = between(centre, far, CLOSED_PINCH_SHARE);
    const actions = [move(opens ? near : far, 0), DOWN, move(opens ? far : near, MOVE_MS), UP];
    return { type: "pointer", id: `mcp-${side}`, parameters: { pointerType: "touch" }, actions };
  });
  return post("actions", { actions: fingers });
}

export function pointerSwipe(type: PointerType, direction: Direction, area: Rect): DriverRequest {
  const [from, to] = [OPPOSITE[direction], direction].map((side) => edgeOf(withinMargins(area), side, centreOf(area)));
  return pointer(type, from, DOWN, move(to, SWIPE_MS), UP);
}

export function pointerGestures(type: PointerType): Gestures {
  return {
    touch: (kind, at) =>
      kind === "tap" ? pointer(type, at, DOWN, UP) : (kind === "long" ? pointerLongTap : pointerDoubleTap)(type, at),
    swipe: (direction, area) => pointerSwipe(type, direction, area),
    drag(from, to) {
      // A browser moves the pointer in one jump, and a page uses the first move only to start the drag, so two are
      // sent.
      const moves = [between(from, to, 0.5), to].map((point) => move(point, MOVE_MS / 2));
      return pointer(type, from, DOWN, rest(LONG_TAP_MS), ...moves, rest(REST_MS), UP);
    },
    pinch: type === "touch" ? pointerPinch : "zoom_control",
  };
}
