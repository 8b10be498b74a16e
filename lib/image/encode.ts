import type { Encoded } from "./inspect.ts";
import { encodePng } from "./png.ts";
import { blankRaster, type Raster } from "./raster.ts";

const JPEG_QUALITIES = [80, 50];

/**
 * Encodes as PNG if that fits the size cap, since text stays sharp, and otherwise as JPEG. Returns undefined if only a
 * smaller image would fit.
 */
export async function encodeWithinCap(image: Raster, maxBytes: number): Promise<Encoded | undefined> {
  if (await mayFitAsPng(image, maxBytes)) {
    const bytes = await encodePng(image);
    if (bytes.length <= maxBytes) return { bytes, mimeType: "image/png" };
  }
  const { encodeJpeg } = await import("./jpeg.ts");
  for (const quality of JPEG_QUALITIES) {
    const bytes = await encodeJpeg(image, quality);
    if (bytes.length <= maxBytes) return { bytes, mimeType: "image/jpeg" };
  }
  return undefined;
}

/** One band of rows in this many is sampled. It is a prime, so that the samples do not line up with a list's rows. */
const SAMPLE_STEP = 17;

/** Estimates the PNG's size from a sample, to avoid encoding a whole photograph whose PNG would be too large. */
async function mayFitAsPng({ width, height, pixels }: Raster, maxBytes: number): Promise<boolean> {
  if (pixels.byteLength <= maxBytes) return true;
  // The sample is made of bands of adjacent rows, since PNG compresses each row against the row above it.
  const band = 4;
  const bands = Math.floor(height / (band * SAMPLE_STEP));
  if (bands === 0) return true;
  const sample = blankRaster({ width, height: bands * band });
  for (let i = 0; i < bands; i++) {
    const start = i * band * SAMPLE_STEP * width;
    sample.pixels.set(pixels.subarray(start, start + band * width), i * band * width);
  }
  // The seams between bands make the estimate somewhat high.
  return (await encodePng(sample)).length * height / sample.height <= maxBytes * 1.2;
}
