// Draws widgets as coloured boxes into a PNG.
import { Buffer } from "node:buffer";
import { crc32, deflateSync } from "node:zlib";
import { intersect, scaled } from "./geometry.ts";

const COLOURS = {
  screen: "fafafa",
  toolbar: "d7e3f4",
  text: "b0b0b0",
  button: "1565c0",
  field: "fff3c4",
  checkbox: "c8e6c9",
  webview: "e1bee7",
  dialog: "ffffff",
  keyboard: "9aa0a8",
};

function chunk(type, data) {
  const bytes = Buffer.alloc(data.length + 12);
  bytes.writeUInt32BE(data.length);
  bytes.write(type, 4);
  data.copy(bytes, 8);
  bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), data.length + 8);
  return bytes;
}

/** Returns a base64 PNG of the part of the screen within `area` (in points). With no widgets, the image is black. */
export function drawPng(widgets, area, scale) {
  const frame = scaled(area, scale);
  // Each row starts with a filter byte, left at 0.
  const stride = 1 + frame.width * 3;
  const rows = Buffer.alloc(stride * frame.height);
  for (const { role, shown, disabled, checked } of widgets) {
    const rect = shown && COLOURS[role] && intersect(scaled(shown, scale), frame);
    if (!rect) continue;
    const colour = disabled ? "cfd8dc" : checked ? "2e7d32" : COLOURS[role];
    const run = Buffer.from(colour.repeat(rect.width), "hex");
    for (let y = 0; y < rect.height; y++) run.copy(rows, (rect.y - frame.y + y) * stride + 1 + (rect.x - frame.x) * 3);
  }
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, 2, 0, 0, 0]);
  header.writeUInt32BE(frame.width, 0);
  header.writeUInt32BE(frame.height, 4);
  return Buffer.concat([
    Buffer.from("89504e470d0a1a0a", "hex"),
    chunk("IHDR", header),
    chunk("IDAT", deflateSync(rows, { level: 1 })),
    chunk("IEND", Buffer.alloc(0)),
  ]).toString("base64");
}
