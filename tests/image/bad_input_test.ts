import { Buffer } from "node:buffer";
import { deflateSync } from "node:zlib";
import { assert, assertEquals, assertRejects, assertStringIncludes } from "../support/assert.ts";
import { UserError } from "../../lib/core/errors.ts";
import { preparePicture } from "../../lib/image/picture.ts";
import { wordProblem } from "../../lib/report/text/problems/mod.ts";
import { canvas, chunk, jpeg, noise, pixelsOf, png, rawPng } from "./images.ts";

const goodPng = png(noise(64, 48));
const goodJpeg = await jpeg(noise(64, 48));
const zeros = deflateSync(new Uint8Array(40_000_000));
const markerAt = (marker) => Buffer.from(goodJpeg).indexOf(Buffer.from([0xff, marker]));

function patched(bytes, at, values) {
  const copy = bytes.slice();
  copy.set(values, at);
  return copy;
}

async function assertStillWorks() {
  for (const good of [goodPng, goodJpeg]) {
    assertEquals((await preparePicture(good, {})).size, { width: 64, height: 48 });
  }
}

const emptyScans = Buffer.from("ffda0002".repeat(100), "hex");
for (
  const [name, capture, cause] of [
    ["no data", new Uint8Array(), "it is empty"],
    ["an HTML page", new TextEncoder().encode("<html>502</html>"), "neither a PNG nor a JPEG"],
    ["too many bytes", new Uint8Array(64 * 2 ** 20 + 1), "over the limit of 64 MB"],
    ["a PNG signature alone", goodPng.subarray(0, 8), "PNG data is cut short"],
    ["half a PNG", goodPng.subarray(0, goodPng.length >> 1), "PNG data is cut short"],
    ["half a JPEG", goodJpeg.subarray(0, goodJpeg.length >> 1), "JPEG data is cut short"],
    ["a PNG with flipped bytes", patched(goodPng, 200, [1, 2, 3, 4]), "PNG data is damaged"],
    ["a PNG with too few rows", rawPng({ width: 1, height: 9, rows: [0, 1, 2, 3, 4] }), "PNG data is damaged"],
    ["a PNG with an unknown filter", rawPng({ width: 1, height: 1, rows: [9, 1, 2, 3, 4] }), "PNG data is damaged"],
    ["a PNG with no palette", rawPng({ width: 1, height: 1, colourType: 3, rows: [0, 0] }), "PNG data is damaged"],
    ["a JPEG with no components", patched(goodJpeg, markerAt(0xc0) + 9, [0]), "JPEG data is damaged"],
    ["a JPEG with no image", new Uint8Array([0xff, 0xd8, 0xff, 0xd9]), "JPEG data is damaged"],
    ["a PNG of no size", rawPng({ width: 0, height: 5 }), "its size is 0x5"],
    ["a huge PNG", rawPng({ width: 8001, height: 8000 }), "8001x8000 is over the limit of 64 megapixels"],
    ["a huge JPEG", patched(goodJpeg, markerAt(0xc0) + 5, [0xea, 0x60, 0xea, 0x60]), "60000x60000 is over the limit"],
    ["a thread of a PNG", rawPng({ width: 1, height: 60_000_000 }), "over the limit of 65535 a side"],
    ["a small PNG with endless pixel data", rawPng({ width: 9, height: 9, idat: zeros }), "compression bomb"],
    ["a PNG of endless chunks", png(canvas(1, 1), Array(100_000).fill(chunk("tEXt"))), "over 100000 chunks"],
    [
      "a JPEG of endless scans",
      Buffer.concat([goodJpeg.subarray(0, -2), emptyScans, goodJpeg.subarray(-2)]),
      "64 scans",
    ],
  ]
) {
  Deno.test(`${name} is refused with its cause, and the next call works`, async () => {
    const error = await assertRejects(() => preparePicture(capture, {}), UserError, cause);
    assertStringIncludes(wordProblem(error.problem)[1], "get_page_source");
    await assertStillWorks();
  });
}

Deno.test("compressed text and profile chunks are dropped unread", async () => {
  const bombs = ["zTXt", "iCCP"].map((type) => chunk(type, Buffer.concat([Buffer.from("name\0\0"), zeros])));
  assertEquals(await pixelsOf(await preparePicture(png(canvas(9, 9), bombs), {})), canvas(9, 9));
});

Deno.test("damaged EXIF and bytes after the end are ignored", async () => {
  const image = png(canvas(9, 5), [chunk("eXIf", Buffer.from("4d4d002affffffff", "hex"))]);
  assertEquals(await pixelsOf(await preparePicture(Buffer.concat([image, Buffer.from("\n")]), {})), canvas(9, 5));
});

Deno.test("a wrong checksum that the codec tolerates does not reach the reply", async () => {
  const capture = patched(goodPng, goodPng.length - 16, [0, 0, 0, 0]);
  assertEquals(await pixelsOf(await preparePicture(capture, {})), noise(64, 48));
});

Deno.test("any one damaged byte gives a picture or a UserError", async () => {
  for (const good of [png(noise(8, 8)), await jpeg(noise(8, 8))]) {
    for (let at = 0; at < good.length; at++) {
      const outcome = await preparePicture(patched(good, at, [good[at] ^ 0x05]), {}).catch((error) => error);
      assert(outcome instanceof UserError || outcome.bytes.length > 0, `byte ${at}: ${outcome}`);
    }
  }
  await assertStillWorks();
});
