// The screens and screenshots that the benchmark's mock server returns.
import { Buffer } from "node:buffer";
import { deflateSync } from "node:zlib";
import { canvas, noise, rawPng, rect } from "../image/images.ts";
import { startMock } from "../support/mock.ts";
import { android, strip, widget } from "../support/screens.ts";

const FLAGS = ["checkable", "checked", "focusable", "focused", "long-clickable", "password", "selected"];
/** The attributes that UiAutomator2 writes on every element. */
const DEFAULT_ATTRIBUTES = {
  index: 0,
  text: "",
  ...Object.fromEntries(FLAGS.map((flag) => [flag, false])),
  enabled: true,
  displayed: true,
};
const fullWidget = (type, attrs, ...children) => widget(type, { ...DEFAULT_ATTRIBUTES, ...attrs }, ...children);

export const productName = (i) =>
  `Product ${i.toString(26).replace(/./g, (digit) => String.fromCharCode(97 + parseInt(digit, 26)))} kit`;

const timeAfter = (seconds) => new Date(Date.UTC(2020, 0, 1, 9, 41, seconds)).toISOString().slice(11, 19);

/** A shop screen of about `size` elements, six to a row. Its clock changes on every read, which defeats caching. */
export function listScreen(size) {
  const rows = Array.from(
    { length: Math.round(size / 6) },
    (_, i) =>
      fullWidget("LinearLayout", { id: "row", y: i * 100, clickable: true }, [
        fullWidget("ImageView", { id: "photo", y: i * 100 }),
        fullWidget("LinearLayout", { y: i * 100 }, [
          fullWidget("TextView", { id: "name", text: productName(i), y: i * 100 }),
          fullWidget("TextView", { id: "price", text: `$${i}.99`, y: i * 100 }),
        ]),
        fullWidget("Button", { id: "add", text: "Add", y: i * 100 }),
      ]),
  );
  const list = fullWidget("androidx.recyclerview.widget.RecyclerView", {
    id: "list",
    scrollable: true,
    bounds: "[0,0][1080,2400]",
  }, rows);
  const source = android(
    list,
    fullWidget("TextView", { id: "clock", text: "CLOCK" }),
    fullWidget("Button", { id: "next", text: "TAPS" }),
  );
  return ({ reads, taps }) => source.replace("CLOCK", timeAfter(reads)).replace("TAPS", `Next ${productName(taps)}`);
}

export function startShop(size) {
  const mock = startMock();
  const screen = listScreen(size);
  const counts = { reads: 0, taps: 0 };
  mock.on("GET ~/source", () => screen({ ...counts, reads: counts.reads++ }));
  mock.on("POST ~/element/*/click", () => void counts.taps++);
  mock.finds(strip());
  return mock;
}

/** Encodes a PNG with the Up row filter, since a device's encoder also filters its rows. */
function encodeFilteredPng({ width, height, data }) {
  const stride = width * 4;
  const rows = new Uint8Array((stride + 1) * height);
  for (let y = 0; y < height; y++) {
    rows[y * (stride + 1)] = 2;
    for (let x = 0; x < stride; x++) {
      rows[y * (stride + 1) + 1 + x] = data[y * stride + x] - (y > 0 ? data[(y - 1) * stride + x] : 0);
    }
  }
  return rawPng({ width, height, idat: deflateSync(Buffer.from(rows)) });
}

/** Returns a PNG like a typical app screen: a toolbar, buttons, and rows of letter-sized boxes. */
export function drawAppScreenshot(width = 1080, height = 2400) {
  const patches = [[rect(0, 0, width, height >> 3), [30, 90, 200]]];
  for (let y = height >> 2; y < height - 100; y += 120) {
    patches.push([rect(width * 0.75, y, width * 0.2, 80), [240, 160, 20]]);
    for (let x = 40; x < width * 0.7; x += 22) {
      patches.push([rect(x, y + (x * y) % 13, 4 + (x + y) % 14, 20 + (x * 7 + y) % 17), [(x * y) % 90, 40, 40]]);
    }
  }
  return encodeFilteredPng(canvas(width, height, [250, 250, 250], patches));
}

/** Returns a PNG of noisy gradients. Like a photo, it is too large for a reply unless it is converted to JPEG. */
export function drawPhotoScreenshot() {
  const image = noise(1080, 2400, (byte) => byte >> 3);
  for (let i = 0; i < image.data.length; i++) {
    const [x, y, channel] = [(i >> 2) % 1080, (i >> 2) / 1080, i & 3];
    if (channel < 3) image.data[i] += 110 + 100 * Math.sin(x / (40 + channel * 30)) * Math.cos(y / (70 + channel * 20));
  }
  return encodeFilteredPng(image);
}
