// Checks a capture's structure before any codec sees it, and keeps only what is needed to show it.
import { UserError } from "../core/errors.ts";
import type { Size } from "../core/geometry.ts";
import { LIMITS } from "../core/limits.ts";

export interface Encoded {
  bytes: Uint8Array;
  mimeType: "image/png" | "image/jpeg";
}

export interface Inspected extends Encoded {
  /** EXIF's, from 1 to 8. */
  orientation: number;
}

const RETRY = "take the screenshot again, or call get_page_source, which needs no image";
const USE_TREE = "call get_page_source, which needs no image";

export function unreadable(reason: string, cause?: unknown): UserError {
  return new UserError(`Cannot read the screenshot: ${reason}`, RETRY, { cause });
}

function refused(reason: string): UserError {
  return new UserError(`Cannot read the screenshot: ${reason}`, USE_TREE);
}

const PNG_SIGNATURE = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a];
const JPEG_SIGNATURE = [0xff, 0xd8, 0xff];

export function inspect(capture: Uint8Array): Inspected {
  if (capture.length === 0) throw unreadable("it is empty");
  if (capture.length > LIMITS.imageBytes) throw refused(`it is over the limit of ${LIMITS.imageBytes / 2 ** 20} MB`);
  const startsWith = (signature: number[]): boolean => signature.every((byte, i) => capture[i] === byte);
  if (startsWith(PNG_SIGNATURE)) return inspectPng(capture);
  if (startsWith(JPEG_SIGNATURE)) return inspectJpeg(capture);
  throw unreadable("it is neither a PNG nor a JPEG image");
}

function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

function textAt(bytes: Uint8Array, at: number, length: number): string {
  return String.fromCharCode(...bytes.subarray(at, at + length));
}

function checkSize({ width, height }: Size): void {
  if (width === 0 || height === 0) throw unreadable(`its size is ${width}x${height}`);
  if (width * height > LIMITS.imagePixels) {
    throw refused(`${width}x${height} is over the limit of ${LIMITS.imagePixels / 1e6} megapixels`);
  }
}

/** The rest is dropped unread: text and profile chunks are compressed, and can inflate to gigabytes. */
const PIXEL_CHUNKS = ["IHDR", "PLTE", "tRNS", "IDAT", "IEND"];
/** Length, type and checksum. */
const CHUNK_FRAME = 12;

function inspectPng(capture: Uint8Array): Inspected {
  const view = viewOf(capture);
  const dropped: [from: number, to: number][] = [];
  let orientation = 1;
  let at = PNG_SIGNATURE.length;
  for (let type = ""; type !== "IEND";) {
    const end = at + CHUNK_FRAME + (at + 4 <= capture.length ? view.getUint32(at) : 0);
    if (end > capture.length) throw unreadable("the PNG data is cut short");
    type = textAt(capture, at + 4, 4);
    const isHeader = type === "IHDR" && end - at === CHUNK_FRAME + 13;
    if (isHeader !== (at === PNG_SIGNATURE.length) || !/^[A-Za-z]{4}$/.test(type)) {
      throw unreadable("the PNG data is damaged");
    }
    if (isHeader) checkSize({ width: view.getUint32(at + 8), height: view.getUint32(at + 12) });
    if (type === "eXIf") orientation = exifOrientation(capture.subarray(at + 8, end - 4));
    if (!PIXEL_CHUNKS.includes(type)) {
      const last = dropped.at(-1);
      if (last?.[1] === at) last[1] = end;
      else dropped.push([at, end]);
    }
    at = end;
  }
  return { bytes: without(capture.subarray(0, at), dropped), mimeType: "image/png", orientation };
}

function without(bytes: Uint8Array, ranges: [from: number, to: number][]): Uint8Array {
  if (ranges.length === 0) return bytes;
  const kept = new Uint8Array(bytes.length);
  let length = 0;
  let next = 0;
  for (const [from, to] of [...ranges, [bytes.length, bytes.length]]) {
    kept.set(bytes.subarray(next, from), length);
    length += from - next;
    next = to;
  }
  return kept.subarray(0, length);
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
    if (marker === MARKER.scan && ++scans > MAX_SCANS) throw refused(`the JPEG has over ${MAX_SCANS} scans`);
    at += 1 + length;
  }
  // The codec would paint the missing part grey and call it a success.
  throw unreadable("the JPEG data is cut short");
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
