// Helpers that every platform uses to read the attributes of its page source.
import { type Field, MASK } from "../core/element.ts";
import type { Rect } from "../core/geometry.ts";

/** Fields in the given order, without the empty ones. */
export function fieldsOf(...entries: [attr: string, value: string | undefined, kind: Field["kind"]][]): Field[] {
  const fields: Field[] = [];
  // This runs for every element. Destructuring by index avoids the iterator that an array pattern creates.
  for (const { 0: attr, 1: value, 2: kind } of entries) if (value) fields.push({ attr, value, kind });
  return fields;
}

export function masked(value: string | undefined, secret: boolean): string | undefined {
  return secret && value ? MASK : value;
}

/**
 * Reads a rectangle. Invalid numbers, such as the "Infinity" that NovaWindows writes, give a rectangle with no area.
 */
export function rectOf(x?: string, y?: string, width?: string, height?: string): Rect | undefined {
  if (width === undefined && height === undefined) return undefined;
  const rect = { x: Number(x ?? 0), y: Number(y ?? 0), width: Number(width), height: Number(height) };
  return Number.isFinite(rect.x + rect.y + rect.width + rect.height) ? rect : { x: 0, y: 0, width: 0, height: 0 };
}

/** Reads Android's `[left,top][right,bottom]`. */
export function rectOfBounds(bounds: string | undefined): Rect | undefined {
  const edges = bounds && /^\[(-?\d+),(-?\d+)\]\[(-?\d+),(-?\d+)\]$/.exec(bounds);
  if (!edges) return undefined;
  const x = Number(edges[1]);
  const y = Number(edges[2]);
  return { x, y, width: Number(edges[3]) - x, height: Number(edges[4]) - y };
}
