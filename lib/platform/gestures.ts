// Touches at a point, strokes and pinches, and their form as WebDriver actions.
import { centreOf, type Point, type Rect } from "../core/geometry.ts";
import {
  type Direction,
  DOWN,
  type DriverRequest,
  type Gestures,
  LONG_TAP_MS,
  pointer,
  pointerDoubleTap,
  pointerLongTap,
  type PointerType,
  post,
  UP,
} from "./requests.ts";

/** Keeps a gesture clear of the screen's edges, where the system takes it for its own. */
const MARGIN = 0.1;
const SWIPE_MS = 200;
const MOVE_MS = 600;
/** A finger that lifts while it moves throws what it holds. */
const REST_MS = 200;
/** How far apart two fingers are when closed, as a share of how far when open. */
const PINCHED = 0.25;

export function withinMargins({ x, y, width, height }: Rect): Rect {
  const inner = 1 - 2 * MARGIN;
  return {
    x: Math.round(x + width * MARGIN),
    y: Math.round(y + height * MARGIN),
    width: Math.round(width * inner),
    height: Math.round(height * inner),
  };
}

/** Where a line from `start` meets the area's edge. */
export function edgeOf({ x, y, width, height }: Rect, direction: Direction, start: Point): Point {
  const end = { up: { y }, down: { y: y + height }, left: { x }, right: { x: x + width } }[direction];
  return { ...start, ...end };
}

const OPPOSITE = { up: "down", down: "up", left: "right", right: "left" } as const;

const move = (to: Point, duration: number) => ({ type: "pointerMove", duration, ...to });
const rest = (duration: number) => ({ type: "pause", duration });
const between = (a: Point, b: Point, share: number): Point => ({
  x: Math.round(a.x + (b.x - a.x) * share),
  y: Math.round(a.y + (b.y - a.y) * share),
});

export function twoFingers(opens: boolean, area: Rect): DriverRequest {
  const centre = centreOf(area);
  const fingers = (["left", "right"] as const).map((side) => {
    const far = edgeOf(withinMargins(area), side, centre);
    const near = between(centre, far, PINCHED);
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
      // A browser's pointer jumps, and a page takes the first jump only as the start of a drag.
      const moves = [between(from, to, 0.5), to].map((point) => move(point, MOVE_MS / 2));
      return pointer(type, from, DOWN, rest(LONG_TAP_MS), ...moves, rest(REST_MS), UP);
    },
    pinch: type === "touch" ? twoFingers : "zoom_control",
  };
}
