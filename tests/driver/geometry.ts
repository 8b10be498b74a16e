export function box(x, y, width, height) {
  return { x, y, width, height };
}

export function scaled({ x, y, width, height }, factor) {
  return box(...[x, y, width, height].map((value) => Math.round(value * factor)));
}

/** Returns the overlap of two rectangles, or undefined if there is none. */
export function intersect(a, b) {
  if (!a || !b) return undefined;
  const x = Math.max(a.x, b.x);
  const y = Math.max(a.y, b.y);
  const width = Math.min(a.x + a.width, b.x + b.width) - x;
  const height = Math.min(a.y + a.height, b.y + b.height) - y;
  return width > 0 && height > 0 ? box(x, y, width, height) : undefined;
}

export function centre({ x, y, width, height }) {
  return { x: x + width / 2, y: y + height / 2 };
}

export function contains(rect, { x, y }) {
  return !!rect && x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
}
