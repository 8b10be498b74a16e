// Checks a capture's structure before any codec sees it, and keeps only what is needed to show it.
import type { Size } from "../core/geometry.ts";
import { LIMITS } from "../core/limits.ts";
import { concat } from "../core/streams.ts";
import { ImageError } from "./problems.ts";

export interface Encoded {
  bytes: Uint8Array;
  mimeType: "image/png" | "image/jpeg";
}

export interface Inspected extends Encoded {
  /** EXIF's, from 1 to 8. */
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

/** JPEG's own limit. A PNG one pixel wide and millions high would cost far more than its pixel count says. */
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

/** The rest is dropped unread: text and profile chunks are compressed, and can inflate to gigabytes. */
const PIXEL_CHUNKS = ["IHDR", "PLTE", "tRNS", "IDAT", "IEND"];
/** Length, type and checksum. */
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
  await checkInflatedSize(concat(compressed), mostScanlineBytes(viewOf(kept[1].subarray(8))));
  return { bytes: concat(kept), mimeType: "image/png", orientation };
}

/** By colour type: grey, RGB, palette, grey with alpha, RGBA. */
const CHANNELS: Record<number, number> = { 0: 1, 2: 3, 3: 1, 4: 2, 6: 4 };

/** With room for each row's filter byte and for interlacing. */
function mostScanlineBytes(header: DataView): number {
  const bitsPerPixel = Math.min(16, header.getUint8(8)) * (CHANNELS[header.getUint8(9)] ?? 0);
  return header.getUint32(4) * (Math.ceil(header.getUint32(0) * bitsPerPixel / 8) + 8) + 64;
}

/** Deflate grows a thousandfold at most, so one slice cannot overshoot by more than 32 MB. */
const MAX_SLICE_BYTES = 32 * 1024;
/** Each slice inflates into one block, and the system's allocator holds on to large ones. */
const MIN_SLICES = 64;

/** The codec inflates all that it is given into memory, however few pixels the header declares. */
async function checkInflatedSize(compressed: Uint8Array, most: number): Promise<void> {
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
      if ((inflated += length) > most) break;
    }
  } catch (error) {
    throw new ImageError({ code: "image_damaged", format: "PNG" }, { cause: error });
  }
  if (inflated > most) throw new ImageError({ code: "image_bomb" });
}

const MARKER = { exif: 0xe1, scan: 0xda, end: 0xd9 };
/** Each scan costs a pass over the whole image, however short it is. Encoders write about ten. */
const MAX_SCANS = 64;

/** A stuffed 0xff, padding, or a restart marker: none is followed by a length. */
function isBare(marker: number): boolean {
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
    if (isBare(marker)) continue;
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
  // The codec would paint the missing part grey and call it a success.
  throw new ImageError({ code: "image_cut_short", format: "JPEG" });
}

const ORIENTATION_TAG = 0x0112;
const TIFF_ENTRY_BYTES = 12;

/** Damaged metadata counts as upright: the pixels may still be good. */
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
