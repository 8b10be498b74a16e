import { type Field, MASK } from "../core/element.ts";
import { UserError } from "../core/errors.ts";
import { centreOf, type Point, type Rect } from "../core/geometry.ts";
import { oneLine } from "../core/text.ts";
import type { Command, Direction } from "./platform.ts";

/** Fields in the given order, without the empty ones. */
export function fieldsOf(...entries: [attr: string, value: string | undefined, kind: Field["kind"]][]): Field[] {
  const fields: Field[] = [];
  for (const [attr, value, kind] of entries) if (value) fields.push({ attr, value, kind });
  return fields;
}

export function masked(value: string | undefined, secret: boolean): string | undefined {
  return secret && value ? MASK : value;
}

/** A broken frame, such as NovaWindows' non-finite numbers, has no area. */
export function rectOf(x?: string, y?: string, width?: string, height?: string): Rect | undefined {
  if (width === undefined && height === undefined) return undefined;
  const rect = { x: Number(x ?? 0), y: Number(y ?? 0), width: Number(width), height: Number(height) };
  return Number.isFinite(rect.x + rect.y + rect.width + rect.height) ? rect : { x: 0, y: 0, width: 0, height: 0 };
}

/** Reads Android's `[left,top][right,bottom]`. */
export function rectOfBounds(bounds: string | undefined): Rect | undefined {
  const edges = bounds && /^\[(-?\d+),(-?\d+)\]\[(-?\d+),(-?\d+)\]$/.exec(bounds);
  if (!edges) return undefined;
  const [x, y] = [Number(edges[1]), Number(edges[2])];
  return { x, y, width: Number(edges[3]) - x, height: Number(edges[4]) - y };
}

export function post(path: string, body: unknown = {}): Command {
  return { method: "POST", path, body };
}

export function execute(script: string, ...args: unknown[]): Command {
  return post("execute/sync", { script, args });
}

export function elementPath(id: string, action: string): string {
  return `element/${encodeURIComponent(id)}/${action}`;
}

/** WebDriver's code point for the Enter key. */
export const ENTER = "\ue007";

export function sendEnter(elementId: string): Command {
  return post(elementPath(elementId, "value"), { text: ENTER, value: [ENTER] });
}

/** Looks a key up by name, ignoring case, spaces and underscores. */
export function keyNamed<T>(keys: Record<string, T>, name: string): T {
  const plain = (text: string) => text.toLowerCase().replace(/[\s_-]/g, "");
  const known = Object.keys(keys).find((key) => plain(key) === plain(name));
  if (known) return keys[known];
  throw new UserError(
    `This platform has no key named ${oneLine(name, 40)}`,
    `use one of ${Object.keys(keys).join(", ")}`,
  );
}

export function rotate(value: string): Command {
  const orientation = value.toUpperCase();
  if (orientation === "PORTRAIT" || orientation === "LANDSCAPE") return post("orientation", { orientation });
  throw new UserError(`Cannot rotate to ${oneLine(value, 40)}`, "use portrait or landscape");
}

export const ALERT_COMMANDS = {
  accept_alert: (): Command => post("alert/accept"),
  dismiss_alert: (): Command => post("alert/dismiss"),
};

/** How far content moves in one step: most of the area, so that consecutive views overlap. */
export function scrollDelta(direction: Direction, area: Rect): Point {
  const sign = direction === "down" || direction === "right" ? 1 : -1;
  return direction === "up" || direction === "down"
    ? { x: 0, y: Math.round(sign * area.height * 0.7) }
    : { x: Math.round(sign * area.width * 0.7), y: 0 };
}

type PointerType = "mouse" | "touch";
const DOWN = { type: "pointerDown", button: 0 };
const UP = { type: "pointerUp", button: 0 };

function pointer(pointerType: PointerType, start: Point, ...steps: unknown[]): Command {
  const actions = [{ type: "pointerMove", duration: 0, ...start }, ...steps];
  return post("actions", {
    actions: [{ type: "pointer", id: `mcp-${pointerType}`, parameters: { pointerType }, actions }],
  });
}

export const LONG_TAP_MS = 1000;

export function pointerDoubleTap(type: PointerType, at: Point): Command {
  return pointer(type, at, DOWN, UP, { type: "pause", duration: 60 }, DOWN, UP);
}

export function pointerLongTap(type: PointerType, at: Point): Command {
  return pointer(type, at, DOWN, { type: "pause", duration: LONG_TAP_MS }, UP);
}

export function touchScroll(direction: Direction, area: Rect): Command {
  const [centre, delta] = [centreOf(area), scrollDelta(direction, area)];
  const along = (part: number) => ({
    x: Math.round(centre.x + delta.x * part),
    y: Math.round(centre.y + delta.y * part),
  });
  return pointer("touch", along(0.5), DOWN, { type: "pointerMove", duration: 600, ...along(-0.5) }, UP);
}
