// Makes and reads test images. PNG is written and read with zlib alone, so that the codec under test does not check
// itself.
import { Buffer } from "node:buffer";
import { crc32, deflateSync, inflateSync } from "node:zlib";
import { decodeJpeg, encodeJpeg } from "../../lib/image/jpeg.ts";

export const WHITE = [255, 255, 255];
export const BLACK = [0, 0, 0];
export const YELLOW = [255, 240, 0];

export const rect = (x, y, width, height) => ({ x, y, width, height });

/** RGBA bytes of one colour, with `patches` of `[rect, colour]` painted over it. */
export function canvas(width, height, background = WHITE, patches = []) {
  const data = new Uint8Array(width * height * 4);
  const words = new Uint32Array(data.buffer);
  for (const [area, [r, g, b, a = 255]] of [[rect(0, 0, width, height), background], ...patches]) {
    for (let y = area.y; y < area.y + area.height; y++) {
      words.fill(r | g << 8 | b << 16 | a << 24, y * width + area.x, y * width + area.x + area.width);
    }
  }
  return { width, height, data };
}

/** Seeded noise, which no format compresses well. `levels` maps each random byte to a channel's value. */
export function noise(width, height, levels = (byte) => byte) {
  const image = canvas(width, height);
  for (let i = 0, seed = 1; i < image.data.length; i++) {
    seed = Math.imul(seed, 1664525) + 1013904223 | 0;
    if (i % 4 !== 3) image.data[i] = levels(seed >>> 24);
  }
  return image;
}

export function chunk(type, body = []) {
  const bytes = Buffer.concat([Buffer.alloc(4), Buffer.from(type), Buffer.from(body), Buffer.alloc(4)]);
  bytes.writeUInt32BE(body.length);
  bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), bytes.length - 4);
  return bytes;
}

/** `rows` are the scanlines, each with its filter byte; `idat` replaces their compressed form. */
export function rawPng({ width, height, depth = 8, colourType = 6, interlace = 0, rows = [], idat, extra = [] }) {
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, depth, colourType, 0, 0, interlace]);
  header.writeUInt32BE(width);
  header.writeUInt32BE(height, 4);
  return new Uint8Array(Buffer.concat([
    Buffer.from("89504e470d0a1a0a", "hex"),
    chunk("IHDR", header),
    ...extra,
    chunk("IDAT", idat ?? deflateSync(Buffer.from(rows), { level: 1 })),
    chunk("IEND"),
  ]));
}

export function png({ width, height, data }, extra = []) {
  const stride = width * 4;
  const rows = new Uint8Array((stride + 1) * height);
  for (let y = 0; y < height; y++) rows.set(data.subarray(y * stride, (y + 1) * stride), y * (stride + 1) + 1);
  return rawPng({ width, height, rows, extra });
}

export function jpeg({ width, height, data }) {
  return encodeJpeg({ width, height, pixels: new Uint32Array(data.buffer) }, 90);
}

export function exif(orientation) {
  return Buffer.from(`4d4d002a0000000800010112000300000001000${orientation}000000000000`, "hex");
}

export function withExif(jpegBytes, orientation) {
  const body = Buffer.concat([Buffer.from("Exif\0\0"), exif(orientation)]);
  return Buffer.concat([Buffer.from([0xff, 0xd8, 0xff, 0xe1, 0, body.length + 2]), body, jpegBytes.subarray(2)]);
}

function paeth(left, up, corner) {
  const [a, b, c] = [left, up, corner].map((value) => Math.abs(left + up - corner - value));
  return a <= b && a <= c ? left : b <= c ? up : corner;
}

/** Reads 8-bit RGB and RGBA, and checks every chunk's checksum. */
function readPng(bytes) {
  const file = Buffer.from(bytes);
  const [width, height, channels] = [file.readUInt32BE(16), file.readUInt32BE(20), file[25] === 6 ? 4 : 3];
  const compressed = [];
  for (let at = 8; at < file.length; at += 12 + file.readUInt32BE(at)) {
    const end = at + 8 + file.readUInt32BE(at);
    if (crc32(file.subarray(at + 4, end)) !== file.readUInt32BE(end)) throw new Error("Bad PNG checksum");
    if (file.toString("latin1", at + 4, at + 8) === "IDAT") compressed.push(file.subarray(at + 8, end));
  }
  const rows = inflateSync(Buffer.concat(compressed));
  const image = canvas(width, height);
  const { data } = image;
  for (let y = 0, from = 0; y < height; y++) {
    const filter = rows[from++];
    for (let x = 0; x < width; x++) {
      for (let at = (y * width + x) * 4, end = at + channels; at < end; at++) {
        const left = x ? data[at - 4] : 0;
        const up = y ? data[at - width * 4] : 0;
        const corner = x && y ? data[at - width * 4 - 4] : 0;
        data[at] = rows[from++] + (filter === 4 ? paeth(left, up, corner) : [0, left, up, (left + up) >> 1][filter]);
      }
    }
  }
  return image;
}

/** Fails when the bytes are not of the type that the picture declares. */
export async function pixelsOf({ bytes, mimeType }) {
  if (mimeType === "image/png") return readPng(bytes);
  const { width, height, pixels } = await decodeJpeg(bytes);
  return { width, height, data: new Uint8Array(pixels.buffer) };
}

export function colourAt({ width, data }, x, y) {
  return [...data.subarray((y * width + x) * 4, (y * width + x) * 4 + 3)];
}

/** The smallest rectangle around the pixels that pass `test(r, g, b)`, with their count. */
export function extentOf({ width, height, data }, test) {
  let [left, top, right, bottom, count] = [width, height, -1, -1, 0];
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at += 4) {
      if (!test(data[at], data[at + 1], data[at + 2])) continue;
      [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
      count++;
    }
  }
  return { rect: rect(left, top, right - left + 1, bottom - top + 1), count };
}

export const isYellow = (r, g, b) => r > 200 && g > 200 && b < 128;
