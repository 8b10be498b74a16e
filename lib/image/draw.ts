// Draws rectangles and refs such as "e12". Everything is drawn in whole pixels, so that it stays sharp.
import { intersection, type Point, type Rect, type Size } from "../core/geometry.ts";
import { wholeOf } from "./frame.ts";
import type { Raster } from "./raster.ts";

/** A font for the characters that a ref can have. Each glyph is seven rows of five dots. */
const GLYPHS: Record<string, string> = {
  "e": "..... ..... .###. #...# ##### #.... .####",
  "0": ".###. #...# #...# #...# #...# #...# .###.",
  "1": "..#.. .##.. ..#.. ..#.. ..#.. ..#.. .###.",
  "2": ".###. #...# ....# ...#. ..#.. .#... #####",
  "3": "####. ....# ....# .###. ....# ....# ####.",
  "4": "...#. ..##. .#.#. #..#. ##### ...#. ...#.",
  "5": "##### #.... ####. ....# ....# #...# .###.",
  "6": "..##. .#... #.... ####. #...# #...# .###.",
  "7": "##### ....# ...#. ..#.. .#... .#... .#...",
  "8": ".###. #...# #...# .###. #...# #...# .###.",
  "9": ".###. #...# #...# .#### ....# ...#. .##..",
};

/** The side of one dot, in pixels. Thinner strokes become unreadable in a JPEG. */
const DOT = 2;
const ADVANCE = 6 * DOT;
const PADDING = 2;
export const WHITE = 0xffffffff;

export function fill(raster: Raster, rect: Rect, colour: number): void {
  const { x, y, width, height } = intersection(rect, wholeOf(raster));
  if (width <= 0) return;
  for (let row = y; row < y + height; row++) {
    raster.pixels.fill(colour, row * raster.width + x, row * raster.width + x + width);
  }
}

/** Draws a rectangle's border, on the inside of `rect`. */
export function outline(raster: Raster, rect: Rect, thickness: number, colour: number): void {
  fill(raster, { ...rect, height: thickness }, colour);
  fill(raster, { ...rect, y: rect.y + rect.height - thickness, height: thickness }, colour);
  fill(raster, { ...rect, width: thickness }, colour);
  fill(raster, { ...rect, x: rect.x + rect.width - thickness, width: thickness }, colour);
}

export function labelSize(text: string): Size {
  return { width: text.length * ADVANCE - DOT + 2 * PADDING, height: 7 * DOT + 2 * PADDING };
}

export function drawLabel(raster: Raster, text: string, { x, y }: Point, background: number): void {
  fill(raster, { x, y, ...labelSize(text) }, background);
  text.split("").forEach((character, place) => {
    GLYPHS[character]?.split(" ").forEach((dots, row) => {
      for (let column = dots.indexOf("#"); column >= 0; column = dots.indexOf("#", column + 1)) {
        const left = x + PADDING + place * ADVANCE + column * DOT;
        fill(raster, { x: left, y: y + PADDING + row * DOT, width: DOT, height: DOT }, WHITE);
      }
    });
  });
}
