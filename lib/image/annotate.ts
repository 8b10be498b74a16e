// Draws boxes, and puts each label where it touches its box and hides the least.
import { hasArea, intersection, type Rect, type Size } from "../core/geometry.ts";
import { drawLabel, fill, labelSize, outline, WHITE } from "./draw.ts";
import { grown, wholeOf } from "./frame.ts";
import { blankRaster, type Raster } from "./raster.ts";

export interface Box {
  label: string;
  rect: Rect;
}

/** Red, blue, green, purple, brown and teal, all dark enough for white text. Colour ties a label to its box. */
const COLOURS = [0xff1c10d0, 0xffe05010, 0xff207800, 0xffb81890, 0xff0058a8, 0xff807000];
const LINE = 2;
/** A box with no side longer than this is an icon, which a label would hide. */
const ICON_SIDE = 56;

/** What it costs to cover one pixel. */
const COST = { outsideOwnBox: 1, detail: 12, icon: 40, label: 1e6 };

function areaOf(rect: Size): number {
  return hasArea(rect) ? rect.width * rect.height : 0;
}

/** Marks the pixels at which text or artwork has an edge. */
function detailCosts({ width, height, pixels }: Raster): Raster {
  const costs = blankRaster({ width, height });
  for (let i = width; i < pixels.length; i++) {
    const green = pixels[i] >>> 8 & 255;
    const step = Math.abs(green - (pixels[i - 1] >>> 8 & 255)) + Math.abs(green - (pixels[i - width] >>> 8 & 255));
    if (step > 32) costs.pixels[i] = COST.detail;
  }
  return costs;
}

/** Inside the corners first, then above, below and beside; all moved into the image. */
function placesFor(box: Rect, label: Size, image: Size): Rect[] {
  const { width, height } = label;
  const [left, right] = [box.x, box.x + box.width - width];
  const [top, bottom] = [box.y, box.y + box.height - height];
  const alongEdges = [top, bottom, top - height, bottom + height].flatMap((y) =>
    [left, right, (left + right) >> 1].map((x) => ({ x, y }))
  );
  const beside = [left - width, right + width].flatMap((x) => [top, bottom].map((y) => ({ x, y })));
  return [...alongEdges, ...beside].map(({ x, y }) => ({
    x: Math.max(0, Math.min(x, image.width - width)),
    y: Math.max(0, Math.min(y, image.height - height)),
    width,
    height,
  }));
}

function costOf(place: Rect, box: Rect, costs: Raster): number {
  let total = (areaOf(place) - areaOf(intersection(place, box))) * COST.outsideOwnBox;
  for (let y = place.y; y < place.y + place.height && total < COST.label; y++) {
    for (let i = y * costs.width + place.x, end = i + place.width; i < end; i++) total += costs.pixels[i];
  }
  return total;
}

/** Undefined when every place would cover another label. */
function bestPlace({ label, rect }: Box, costs: Raster): Rect | undefined {
  const size = labelSize(label);
  if (size.width > costs.width || size.height > costs.height) return undefined;
  let best: Rect | undefined;
  let lowest = COST.label;
  for (const place of placesFor(rect, size, costs)) {
    const cost = costOf(place, rect, costs);
    if (cost < lowest) [best, lowest] = [place, cost];
  }
  return best;
}

/** Draws on `raster` the boxes, given in its pixels. Returns the labels for which there was no room. */
export function annotate(raster: Raster, boxes: Box[]): string[] {
  const shown = boxes
    .map(({ label, rect }) => ({ label, rect: intersection(rect, wholeOf(raster)) }))
    .filter(({ rect }) => hasArea(rect))
    .map((box, index) => ({ ...box, colour: COLOURS[index % COLOURS.length] }))
    // Small boxes have the fewest good places, so they choose first.
    .sort((a, b) => areaOf(a.rect) - areaOf(b.rect));
  const costs = detailCosts(raster);
  for (const { rect } of shown) {
    if (Math.max(rect.width, rect.height) <= ICON_SIDE) fill(costs, rect, COST.icon);
  }

  const leftOut: string[] = [];
  const placed = shown.flatMap((box) => {
    const place = bestPlace(box, costs);
    if (place) fill(costs, grown(place, 1), COST.label);
    else leftOut.push(box.label);
    return place ? [{ ...box, place }] : [];
  }).reverse();

  // A white rim keeps a line visible on a background of its own colour.
  for (const { rect } of placed) outline(raster, grown(rect, 1), 1, WHITE);
  for (const { rect, colour } of placed) outline(raster, rect, LINE, colour);
  for (const { label, place, colour } of placed) drawLabel(raster, label, place, colour);
  return leftOut;
}
