// Crops and shrinks an image by area average, which keeps thin text legible. A general resizing library took as long as
// decoding the screenshot.
//
// The input is an image, the part to keep and the new size. Each new pixel is the weighted mean of the old pixels that
// it covers: rows are blended first, then columns. A large reduction takes several passes. For example, when 3 pixels
// shrink to 2, the first new pixel is two thirds of the first old pixel and one third of the second.
import type { Rect, Size } from "../core/geometry.ts";
import { wholeOf } from "./frame.ts";
import { blankRaster, OPAQUE, type Raster } from "./raster.ts";

/** One pass shrinks by at most this factor, so that a new pixel covers at most `TAPS` old pixels along each axis. */
const MAX_RATIO = 3;
const TAPS = 4;

// The weights add up to 256, so red and blue can be summed in one word without overflowing into each other.
const TOTAL_WEIGHT = 256;
const RED_BLUE = 0xff00ff;
const GREEN = 0xff00;

/**
 * The filter for one axis. New pixel `i` blends the four old pixels that start at `first[i]`, with the four weights
 * that start at `weights[i * TAPS]`.
 */
interface Taps {
  first: Int32Array;
  weights: Int32Array;
}

function computeTaps(from: number, to: number): Taps {
  const ratio = from / to;
  const first = new Int32Array(to);
  const weights = new Int32Array(to * TAPS);
  for (let i = 0; i < to; i++) {
    const start = i * ratio;
    first[i] = Math.floor(start);
    for (let tap = 0, previousWeight = 0; tap < TAPS; tap++) {
      const weightSoFar = Math.min(TOTAL_WEIGHT, Math.round((first[i] + tap + 1 - start) / ratio * TOTAL_WEIGHT));
      weights[i * TAPS + tap] = weightSoFar - previousWeight;
      previousWeight = weightSoFar;
    }
  }
  return { first, weights };
}

function blend(a: number, b: number, c: number, d: number, weights: Int32Array, at: number): number {
  const wa = weights[at], wb = weights[at + 1], wc = weights[at + 2], wd = weights[at + 3];
  const redBlue = Math.imul(a & RED_BLUE, wa) + Math.imul(b & RED_BLUE, wb) + Math.imul(c & RED_BLUE, wc) +
    Math.imul(d & RED_BLUE, wd) + 0x800080;
  const green = Math.imul(a & GREEN, wa) + Math.imul(b & GREEN, wb) + Math.imul(c & GREEN, wc) +
    Math.imul(d & GREEN, wd) + 0x8000;
  return OPAQUE | redBlue >>> 8 & RED_BLUE | green >>> 8 & GREEN;
}

// Most of a screen is flat colour, which both loops copy without arithmetic.

function blendRows([top, upper, lower, bottom]: Int32Array[], weights: Int32Array, line: Int32Array): void {
  for (let x = 0; x < top.length; x++) {
    const a = top[x], b = upper[x], c = lower[x], d = bottom[x];
    line[x] = a === b && a === c && a === d ? a : blend(a, b, c, d, weights, 0);
  }
}

function blendColumns(line: Int32Array, { first, weights }: Taps, row: Uint32Array): void {
  for (let x = 0; x < row.length; x++) {
    const at = first[x];
    const a = line[at], b = line[at + 1], c = line[at + 2], d = line[at + 3];
    row[x] = a === b && a === c && a === d ? a : blend(a, b, c, d, weights, x * TAPS);
  }
}

function reduceOnce({ pixels, width }: Raster, part: Rect, size: Size): Raster {
  const reduced = blankRaster(size);
  const rows = computeTaps(part.height, size.height);
  const columns = computeTaps(part.width, size.width);
  // A tap past the last row or column has weight 0, but must still point to readable memory.
  const sourceRow = (y: number): Int32Array => {
    const start = (part.y + Math.min(y, part.height - 1)) * width + part.x;
    return new Int32Array(pixels.buffer, pixels.byteOffset + start * 4, part.width);
  };
  const line = new Int32Array(part.width + TAPS);
  for (let y = 0; y < size.height; y++) {
    const covered = [0, 1, 2, 3].map((tap) => sourceRow(rows.first[y] + tap));
    blendRows(covered, rows.weights.subarray(y * TAPS), line);
    blendColumns(line, columns, reduced.pixels.subarray(y * size.width, (y + 1) * size.width));
  }
  return reduced;
}

/**
 * Returns `part` of the opaque `source`, shrunk to `size`. `part` must be in whole pixels, and no smaller than `size`.
 */
export function reduce(source: Raster, part: Rect, size: Size): Raster {
  const step = {
    width: Math.max(size.width, Math.ceil(part.width / MAX_RATIO)),
    height: Math.max(size.height, Math.ceil(part.height / MAX_RATIO)),
  };
  const reduced = reduceOnce(source, part, step);
  return step.width === size.width && step.height === size.height ? reduced : reduce(reduced, wholeOf(step), size);
}
