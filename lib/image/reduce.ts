// Crops and shrinks by area average: each new pixel is the mean of the pixels it covers, so thin text stays legible.
import type { Rect, Size } from "../core/geometry.ts";
import { blankRaster, OPAQUE, type Raster } from "./raster.ts";

// Weights add up to 256, so red and blue can be summed in one word without meeting.
const WHOLE = 256;
const RED_BLUE = 0xff00ff;
const GREEN = 0xff00;

/** Along one axis: new pixel `i` takes `count` pixels from `first[i]` on, with the weights from `i * count` on. */
interface Taps {
  count: number;
  first: Int32Array;
  weights: Int32Array;
}

function tapsFor(from: number, to: number): Taps {
  const ratio = from / to;
  const count = Math.ceil(ratio) + 1;
  const first = new Int32Array(to);
  const weights = new Int32Array(to * count);
  for (let i = 0; i < to; i++) {
    const start = i * ratio;
    first[i] = Math.floor(start);
    for (let tap = 0, given = 0; tap < count; tap++) {
      const due = Math.min(WHOLE, Math.round((first[i] + tap + 1 - start) / ratio * WHOLE));
      weights[i * count + tap] = due - given;
      given = due;
    }
  }
  return { count, first, weights };
}

function pack(redBlue: number, green: number): number {
  return OPAQUE | (redBlue + 0x800080) >>> 8 & RED_BLUE | (green + 0x8000) >>> 8 & GREEN;
}

/** Blends the rows that start at `start`, `stride` apart, into `line`. */
function blendRows(pixels: Int32Array, start: number, stride: number, weights: Int32Array, line: Int32Array): void {
  const taps = weights.findLastIndex((weight) => weight > 0) + 1;
  const width = line.length;
  for (let x = 0; x < width; x++) {
    let redBlue = 0;
    let green = 0;
    for (let tap = 0, at = start + x; tap < taps; tap++, at += stride) {
      redBlue = redBlue + Math.imul(pixels[at] & RED_BLUE, weights[tap]) | 0;
      green = green + Math.imul(pixels[at] & GREEN, weights[tap]) | 0;
    }
    line[x] = pack(redBlue, green);
  }
}

function blendColumns(line: Int32Array, { count, first, weights }: Taps, row: Uint32Array): void {
  for (let x = 0, weight = 0; x < row.length; x++) {
    let redBlue = 0;
    let green = 0;
    for (let at = first[x], end = at + count; at < end; at++, weight++) {
      redBlue = redBlue + Math.imul(line[at] & RED_BLUE, weights[weight]) | 0;
      green = green + Math.imul(line[at] & GREEN, weights[weight]) | 0;
    }
    row[x] = pack(redBlue, green);
  }
}

/** A copy of `part` (whole pixels, inside `source`) at `size`, which is no larger. */
export function reduce(source: Raster, part: Rect, size: Size): Raster {
  const reduced = blankRaster(size);
  const rows = tapsFor(part.height, size.height);
  const columns = tapsFor(part.width, size.width);
  const pixels = new Int32Array(source.pixels.buffer, source.pixels.byteOffset, source.pixels.length);
  // Padded, since the last column's weightless taps reach past the end.
  const padded = new Int32Array(part.width + columns.count);
  const line = padded.subarray(0, part.width);
  for (let y = 0; y < size.height; y++) {
    const start = (part.y + rows.first[y]) * source.width + part.x;
    blendRows(pixels, start, source.width, rows.weights.subarray(y * rows.count, (y + 1) * rows.count), line);
    blendColumns(padded, columns, reduced.pixels.subarray(y * size.width, (y + 1) * size.width));
  }
  return reduced;
}
