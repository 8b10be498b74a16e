// Draws labelled boxes on a screenshot, and places each label so that it hides as little as possible.
//
// The input is an image and boxes in its pixels. The image is changed in place. The steps are:
// 1. Give each pixel a cost of being covered: none for flat colour, some for text, more for an icon.
// 2. For each box, smallest first, try places inside and around the box, and take the cheapest place.
// 3. Mark that place as taken. A box whose every place would cover another label is not drawn.
// For example, the label of a wide button goes in the button's top left corner, and that of an icon goes beside it.
import { areaOf, hasArea, intersection, type Point, type Rect, type Size } from "../core/geometry.ts";
import { drawLabel, fill, labelSize, outline, WHITE } from "./draw.ts";
import { grown, wholeOf } from "./frame.ts";
import { blankRaster, type Raster } from "./raster.ts";

export interface Box {
  label: string;
  rect: Rect;
}

/** Red, blue, green, purple, brown and teal, all dark enough for white text. A label has the colour of its box. */
const COLOURS = [0xff1c10d0, 0xffe05010, 0xff207800, 0xffb81890, 0xff0058a8, 0xff807000];
const LINE = 2;
/** A box with no side longer than this is an icon, which a label would hide. */
const ICON_SIDE = 64;

/** The cost of covering one pixel with a label. */
const COST = { outsideOwnBox: 1, detail: 12, icon: 40, label: 1e6 };
/**
 * The cost of each step down the order of preferred places. It keeps the labels of similar list rows in the same place,
 * even if a thin line crosses that place in one row.
 */
const COST_OF_RANK = 60;

/** The difference in one channel, out of 255, that counts as an edge. */
const EDGE = 32;

function contrasts(a: number, b: number): boolean {
  for (let shift = 0; a !== b && shift < 24; shift += 8) {
    if (Math.abs((a >>> shift & 255) - (b >>> shift & 255)) > EDGE) return true;
  }
  return false;
}

/**
 * Returns a cost for each pixel. A pixel on an edge of text or artwork costs `COST.detail`, and other pixels cost 0.
 */
function detailCosts({ width, height, pixels }: Raster): Raster {
  const costs = blankRaster({ width, height });
  for (let i = width; i < pixels.length; i++) {
    if (contrasts(pixels[i], pixels[i - 1]) || contrasts(pixels[i], pixels[i - width])) costs.pixels[i] = COST.detail;
  }
  return costs;
}

/**
 * Lists the places for a label, best first: inside the box, beside it, then above and below it, where a list has its
 * other rows. A place that sticks out of the image is moved inside.
 */
function listPlaces(box: Rect, label: Size, image: Size): Rect[] {
  const { width, height } = label;
  const { x: left, y: top } = box;
  const right = left + box.width - width;
  const bottom = top + box.height - height;
  const along = (y: number): Point[] => [left, right, (left + right) >> 1].map((x) => ({ x, y }));
  const beside = [left - width, right + width].flatMap((x) => [top, bottom].map((y) => ({ x, y })));
  const corners = [...along(top), ...along(bottom), ...beside, ...along(top - height), ...along(bottom + height)];
  return corners.map(({ x, y }) => ({
    x: Math.max(0, Math.min(x, image.width - width)),
    y: Math.max(0, Math.min(y, image.height - height)),
    width,
    height,
  }));
}

function computeCost(place: Rect, box: Rect, costs: Raster): number {
  let total = (areaOf(place) - areaOf(intersection(place, box))) * COST.outsideOwnBox;
  for (let y = place.y; y < place.y + place.height && total < COST.label; y++) {
    for (let i = y * costs.width + place.x, end = i + place.width; i < end; i++) total += costs.pixels[i];
  }
  return total;
}

/** Returns the cheapest place for a box's label, or undefined if every place would cover another label. */
function choosePlace({ label, rect }: Box, costs: Raster): Rect | undefined {
  const size = labelSize(label);
  if (size.width > costs.width || size.height > costs.height) return undefined;
  let best: Rect | undefined;
  let lowest = COST.label;
  for (const [rank, place] of listPlaces(rect, size, costs).entries()) {
    const cost = computeCost(place, rect, costs) + rank * COST_OF_RANK;
    if (cost < lowest) {
      best = place;
      lowest = cost;
    }
  }
  return best;
}

/** Draws the boxes, which are given in the pixels of `raster`. Returns the labels that did not fit anywhere. */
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
    const place = choosePlace(box, costs);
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
