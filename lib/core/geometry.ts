export interface Size {
  width: number;
  height: number;
}

export interface Point {
  x: number;
  y: number;
}

export interface Rect extends Point, Size {}

export function centreOf(rect: Rect): Point {
  return { x: Math.round(rect.x + rect.width / 2), y: Math.round(rect.y + rect.height / 2) };
}

export function hasArea(rect: Size): boolean {
  return rect.width > 0 && rect.height > 0;
}

/** True when the point is inside the rectangle. */
export function holds(rect: Rect, { x, y }: Point): boolean {
  return x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
}

/** The overlap of two rectangles. It has no area when they do not overlap. */
export function intersection(a: Rect, b: Rect): Rect {
  const x = Math.max(a.x, b.x);
  const y = Math.max(a.y, b.y);
  return {
    x,
    y,
    width: Math.min(a.x + a.width, b.x + b.width) - x,
    height: Math.min(a.y + a.height, b.y + b.height) - y,
  };
}

export function formatSize({ width, height }: Size): string {
  return `${width}x${height}`;
}

export function formatRect(rect: Rect): string {
  return `${rect.x},${rect.y} ${formatSize(rect)}`;
}

export function areaOf(rect: Size): number {
  return hasArea(rect) ? rect.width * rect.height : 0;
}

/** True when the rectangles overlap vertically, as two elements on one line of the screen do. */
export function isLevel(a?: Rect, b?: Rect): boolean {
  return a !== undefined && b !== undefined && a.y < b.y + b.height && b.y < a.y + a.height;
}
