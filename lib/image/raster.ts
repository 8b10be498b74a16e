import type { Size } from "../core/geometry.ts";

/** Row after row of pixels, each one word of 0xAABBGGRR (RGBA bytes; every Deno target is little-endian). */
export interface Raster extends Size {
  pixels: Uint32Array;
}

export const OPAQUE = 0xff000000;

export function blankRaster({ width, height }: Size): Raster {
  return { width, height, pixels: new Uint32Array(width * height) };
}

export function bytesOf({ pixels }: Raster): Uint8Array {
  return new Uint8Array(pixels.buffer, pixels.byteOffset, pixels.byteLength);
}

/** Lays the picture on white, in place. */
export function makeOpaque({ pixels }: Raster): void {
  let inAll = -1;
  for (let i = 0; i < pixels.length; i++) inAll &= pixels[i];
  if (inAll >>> 24 === 255) return;
  // Alpha that is zero throughout was never filled in, and the colours are the picture.
  const isAlphaUnused = pixels.every((pixel) => pixel >>> 24 === 0);
  for (let i = 0; i < pixels.length; i++) {
    const pixel = pixels[i];
    const alpha = isAlphaUnused ? 255 : pixel >>> 24;
    let blended = OPAQUE;
    for (let shift = 0; shift < 24; shift += 8) {
      blended |= (255 - Math.round((255 - (pixel >>> shift & 255)) * alpha / 255)) << shift;
    }
    pixels[i] = blended;
  }
}

/** Applies an EXIF orientation (1 to 8). */
export function upright(stored: Raster, orientation: number): Raster {
  if (orientation === 1) return stored;
  const { width, height, pixels } = stored;
  const isTransposed = orientation >= 5;
  const startsRight = [2, 3, 7, 8].includes(orientation);
  const startsLow = [3, 4, 6, 7].includes(orientation);
  const start = (startsRight ? width - 1 : 0) + (startsLow ? (height - 1) * width : 0);
  const across = startsRight ? -1 : 1;
  const down = startsLow ? -width : width;
  const [xStep, yStep] = isTransposed ? [down, across] : [across, down];
  const shown = blankRaster(isTransposed ? { width: height, height: width } : stored);
  for (let y = 0, to = 0; y < shown.height; y++) {
    for (let x = 0; x < shown.width; x++) shown.pixels[to++] = pixels[start + y * yStep + x * xStep];
  }
  return shown;
}

/** The most that system bars take of each side, as shares of the screen. They still show on a secure window. */
const BARS = {
  portrait: { top: 0.065, bottom: 0.08, side: 0 },
  landscape: { top: 0.08, bottom: 0.1, side: 0.08 },
};

/** Every channel under 8, which allows for JPEG noise and is darker than a dark theme's grey. */
const BRIGHT_BITS = 0xf8f8f8;

export function isBlack({ width, height, pixels }: Raster): boolean {
  const bars = width > height ? BARS.landscape : BARS.portrait;
  const side = Math.round(width * bars.side);
  const bottom = Math.round(height * (1 - bars.bottom));
  for (let y = Math.round(height * bars.top); y < bottom; y++) {
    for (let i = y * width + side, end = (y + 1) * width - side; i < end; i++) {
      if (pixels[i] & BRIGHT_BITS) return false;
    }
  }
  return true;
}
