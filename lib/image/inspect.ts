// Checks the structure of a PNG or JPEG before a codec decodes it, so that a bad file cannot use unbounded memory or
// time.
//
// The input is the file's bytes. The output is the bytes that the codec needs, and the EXIF orientation. The check
// walks the PNG's chunks or the JPEG's segments, and throws an ImageError at the first one that breaks a limit. For
// example, a PNG that declares 10 x 10 pixels but inflates to 100 MB is refused.
import type { Size } from "../core/geometry.ts";
import { LIMITS } from "../core/limits.ts";
import { concat } from "../core/streams.ts";
import { ImageError } from "./problems.ts";

export interface Encoded {
  bytes: Uint8Array;
  mimeType: "image/png" | "image/jpeg";
}

export interface Inspected extends Encoded {
  /** The EXIF orientation, from 1 (upright) to 8. */
  orientation: number;
}

const PNG_SIGNATURE = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a];
const JPEG_SIGNATURE = [0xff, 0xd8, 0xff];

export async function inspect(capture: Uint8Array): Promise<Inspected> {
  if (capture.length === 0) throw new ImageError({ code: "image_empty" });
  if (capture.length > LIMITS.imageBytes) throw new ImageError({ code: "image_too_heavy" });
  const startsWith = (signature: number[]): boolean => signature.every((byte, i) => capture[i] === byte);
  if (startsWith(PNG_SIGNATURE)) return await inspectPng(capture);
  if (startsWith(JPEG_SIGNATURE)) return inspectJpeg(capture);
  throw new ImageError({ code: "image_format" });
}

function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

function textAt(bytes: Uint8Array, at: number, length: number): string {
  return String.fromCharCode(...bytes.subarray(at, at + length));
}

/**
 * JPEG's own limit, applied to PNG too. A PNG one pixel wide and millions high costs far more than its area suggests.
 */
const MAX_SIDE = 65_535;

function checkSize({ width, height }: Size): void {
  if (width === 0 || height === 0) throw new ImageError({ code: "image_has_no_area", size: { width, height } });
  if (width * height > LIMITS.imagePixels) {
    throw new ImageError({ code: "too_many_pixels", size: { width, height } });
  }
  if (Math.max(width, height) > MAX_SIDE) {
    throw new ImageError({ code: "side_too_long", limit: MAX_SIDE, size: { width, height } });
  }
}

/** The chunks that are kept. Others are dropped unread, since text and profile chunks can inflate to gigabytes. */
const PIXEL_CHUNKS = ["IHDR", "PLTE", "tRNS", "IDAT", "IEND"];
/** The bytes of a chunk's length, type and checksum. */
const CHUNK_FRAME = 12;
const MAX_CHUNKS = 100_000;

async function inspectPng(capture: Uint8Array): Promise<Inspected> {
  const view = viewOf(capture);
  const kept = [capture.subarray(0, PNG_SIGNATURE.length)];
  const compressed: Uint8Array[] = [];
  let orientation = 1;
  for (let at = PNG_SIGNATURE.length, type = "", chunks = 0; type !== "IEND"; chunks++) {
    const end = at + CHUNK_FRAME + (at + 4 <= capture.length ? view.getUint32(at) : 0);
    if (end > capture.length) throw new ImageError({ code: "image_cut_short", format: "PNG" });
    if (chunks === MAX_CHUNKS) throw new ImageError({ code: "too_many_chunks", limit: MAX_CHUNKS });
    type = textAt(capture, at + 4, 4);
    const body = capture.subarray(at + 8, end - 4);
    if (chunks === 0 ? type !== "IHDR" || body.length !== 13 : type === "IHDR") {
      throw new ImageError({ code: "image_damaged", format: "PNG" });
    }
    if (type === "IHDR") checkSize({ width: view.getUint32(at + 8), height: view.getUint32(at + 12) });
    if (type === "IDAT") compressed.push(body);
    if (type === "eXIf") orientation = exifOrientation(body);
    if (PIXEL_CHUNKS.includes(type)) kept.push(capture.subarray(at, end));
    at = end;
  }
  await checkInflatedSize(concat(compressed), maxInflatedBytes(viewOf(kept[1].subarray(8))));
  return { bytes: concat(kept), mimeType: "image/png", orientation };
}

/** The number of channels for each PNG colour type: grey, RGB, palette, grey with alpha, and RGBA. */
const CHANNELS: Record<number, number> = { 0: 1, 2: 3, 3: 1, 4: 2, 6: 4 };

/** The most bytes that the header's image can inflate to, allowing for each row's filter byte and for interlacing. */
function maxInflatedBytes(header: DataView): number {
  const bitsPerPixel = Math.min(16, header.getUint8(8)) * (CHANNELS[header.getUint8(9)] ?? 0);
  return header.getUint32(4) * (Math.ceil(header.getUint32(0) * bitsPerPixel / 8) + 8) + 64;
}

/** Deflate expands data a thousandfold at most, so one slice cannot pass the limit by more than 32 MB. */
const MAX_SLICE_BYTES = 32 * 1024;
/**
 * Small files are sliced too: each slice inflates into one block, and the system's allocator does not return large
 * blocks.
 */
const MIN_SLICES = 64;

/**
 * Throws if the data inflates to more than `maxBytes`. The codec would inflate all of it, whatever the header declares.
 */
async function checkInflatedSize(compressed: Uint8Array, maxBytes: number): Promise<void> {
  const sliceBytes = Math.min(MAX_SLICE_BYTES, Math.ceil(compressed.length / MIN_SLICES));
  let at = 0;
  const slices = new ReadableStream<BufferSource>({
    pull(controller): void {
      if (at < compressed.length) controller.enqueue(compressed.subarray(at, at += sliceBytes) as BufferSource);
      else controller.close();
    },
  });
  let inflated = 0;
  try {
    for await (const { length } of slices.pipeThrough(new DecompressionStream("deflate"))) {
      if ((inflated += length) > maxBytes) break;
    }
  } catch (error) {
    throw new ImageError({ code: "image_damaged", format: "PNG" }, { cause: error });
  }
  if (inflated > maxBytes) throw new ImageError({ code: "image_bomb" });
}

const MARKER = { exif: 0xe1, scan: 0xda, end: 0xd9 };
/** Each scan costs a pass over the whole image, however short it is. Encoders write about ten. */
const MAX_SCANS = 64;

/** True for a marker that no length follows: an escaped 0xff byte, padding, or a restart marker. */
function hasNoLength(marker: number): boolean {
  return marker <= 0x01 || marker === 0xff || (marker >= 0xd0 && marker <= 0xd8);
}

function isFrameHeader(marker: number): boolean {
  return marker >= 0xc0 && marker <= 0xcf && ![0xc4, 0xc8, 0xcc].includes(marker);
}

function inspectJpeg(capture: Uint8Array): Inspected {
  const view = viewOf(capture);
  let orientation = 1;
  let scans = 0;
  for (let at = 2; at >= 0 && at + 1 < capture.length; at = capture.indexOf(0xff, at + 1)) {
    const marker = capture[at + 1];
    if (marker === MARKER.end) return { bytes: capture.subarray(0, at + 2), mimeType: "image/jpeg", orientation };
    if (hasNoLength(marker)) continue;
    if (at + 4 > capture.length) break;
    const length = view.getUint16(at + 2);
    const body = capture.subarray(at + 4, at + 2 + length);
    if (isFrameHeader(marker) && body.length >= 5) {
      checkSize({ width: view.getUint16(at + 7), height: view.getUint16(at + 5) });
    }
    if (marker === MARKER.exif && textAt(body, 0, 6) === "Exif\0\0") orientation = exifOrientation(body.subarray(6));
    if (marker === MARKER.scan && ++scans > MAX_SCANS) {
      throw new ImageError({ code: "too_many_scans", limit: MAX_SCANS });
    }
    at += 1 + length;
  }
  // The end marker is missing. The codec would paint the missing part grey, and report no error.
  throw new ImageError({ code: "image_cut_short", format: "JPEG" });
}

const ORIENTATION_TAG = 0x0112;
const TIFF_ENTRY_BYTES = 12;

/** Reads the orientation from EXIF data. Damaged data counts as upright, since the pixels may still be good. */
function exifOrientation(tiff: Uint8Array): number {
  if (tiff.length < 8) return 1;
  const view = viewOf(tiff);
  const isLittleEndian = textAt(tiff, 0, 2) === "II";
  const directory = view.getUint32(4, isLittleEndian);
  if (directory + 2 > tiff.length) return 1;
  const end = Math.min(tiff.length, directory + 2 + view.getUint16(directory, isLittleEndian) * TIFF_ENTRY_BYTES);
  for (let at = directory + 2; at + TIFF_ENTRY_BYTES <= end; at += TIFF_ENTRY_BYTES) {
    if (view.getUint16(at, isLittleEndian) !== ORIENTATION_TAG) continue;
    const orientation = view.getUint16(at + 8, isLittleEndian);
    return orientation >= 1 && orientation <= 8 ? orientation : 1;
  }
  return 1;
}
