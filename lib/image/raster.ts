import type { Size } from "../core/geometry.ts";

/**
 * An image's pixels, row by row. Each is one word, 0xAABBGGRR: RGBA bytes, since every Deno target is little-endian.
 */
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

/** Blends the image onto a white background, in place. */
export function makeOpaque({ pixels }: Raster): void {
  let commonBits = -1;
  for (let i = 0; i < pixels.length; i++) commonBits &= pixels[i];
  if (commonBits >>> 24 === 255) return;
  // If alpha is zero everywhere, the driver never filled it in, so the image is treated as opaque.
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
  const xStep = isTransposed ? down : across;
  const yStep = isTransposed ? across : down;
  const shown = blankRaster(isTransposed ? { width: height, height: width } : stored);
  for (let y = 0, to = 0; y < shown.height; y++) {
    for (let x = 0; x < shown.width; x++) shown.pixels[to++] = pixels[start + y * yStep + x * xStep];
  }
  return shown;
}

/** The largest fraction of each side that system bars cover. The bars are still drawn when a secure window is black. */
const BARS = {
  portrait: { top: 0.065, bottom: 0.08, side: 0 },
  landscape: { top: 0.08, bottom: 0.1, side: 0.08 },
};

/**
 * A pixel with none of these bits has every channel under 8. That allows for JPEG noise, but not a dark theme's grey.
 */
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
