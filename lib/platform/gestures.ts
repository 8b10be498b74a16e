// Touches at a point, strokes, scrolls and pinches, and their form as WebDriver actions.
import { centreOf, type Point, type Rect } from "../core/geometry.ts";
import { type Direction, type DriverRequest, type Gestures, post, referenceTo } from "./requests.ts";

/** Keeps a gesture clear of the screen's edges, where the system takes it for its own. */
const MARGIN = 0.1;
export const LONG_TAP_MS = 1000;
const BETWEEN_TAPS_MS = 60;
const SWIPE_MS = 200;
const MOVE_MS = 600;
/** A finger that lifts while it moves throws what it holds, or flings a list past rows that were never read. */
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

const move = (to: Place, duration: number) => ({ type: "pointerMove", duration, ...to });
const rest = (duration: number) => ({ type: "pause", duration });
const between = (a: Point, b: Point, share: number): Point => ({
  x: Math.round(a.x + (b.x - a.x) * share),
  y: Math.round(a.y + (b.y - a.y) * share),
});

/** How far content moves in one step: most of the area, so that consecutive views overlap. */
export function scrollDelta(direction: Direction, area: Rect): Point {
  const sign = direction === "down" || direction === "right" ? 1 : -1;
  return direction === "up" || direction === "down"
    ? { x: 0, y: Math.round(sign * area.height * 0.7) }
    : { x: Math.round(sign * area.width * 0.7), y: 0 };
}

export type PointerType = "mouse" | "touch";
export const DOWN = { type: "pointerDown", button: 0 };
export const UP = { type: "pointerUp", button: 0 };

/** A point, with `origin` counted from an element's centre. */
type Place = Point & { origin?: unknown };

export function centreOfElement(id: string): Place {
  return { origin: referenceTo(id), x: 0, y: 0 };
}

export function pointer(pointerType: PointerType, start: Place, ...steps: unknown[]): DriverRequest {
  const actions = [move(start, 0), ...steps];
  return post("actions", {
    actions: [{ type: "pointer", id: `mcp-${pointerType}`, parameters: { pointerType }, actions }],
  });
}

export function pointerDoubleTap(type: PointerType, at: Place): DriverRequest {
  return pointer(type, at, DOWN, UP, rest(BETWEEN_TAPS_MS), DOWN, UP);
}

export function pointerLongTap(type: PointerType, at: Place): DriverRequest {
  return pointer(type, at, DOWN, rest(LONG_TAP_MS), UP);
}

export function touchScroll(direction: Direction, area: Rect): DriverRequest {
  const [centre, delta] = [centreOf(area), scrollDelta(direction, area)];
  const along = (part: number) => ({
    x: Math.round(centre.x + delta.x * part),
    y: Math.round(centre.y + delta.y * part),
  });
  return pointer("touch", along(0.5), DOWN, move(along(-0.5), MOVE_MS), rest(REST_MS), UP);
}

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
