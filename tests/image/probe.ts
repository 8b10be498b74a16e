// A program that the tests run with no permissions. It gives all three codecs good and bad input, and prints one line
// of JSON. Given a number of rounds and --v8-flags=--expose-gc, it prints how much memory those rounds leaked instead.
import { preparePicture } from "../../lib/image/picture.ts";
import { decodeJpeg, encodeJpeg } from "../../lib/image/jpeg.ts";
import { encodePng } from "../../lib/image/png.ts";

const pixels = new Uint32Array(300 * 1400).map((_, i) => 0xff000000 | i * 7);
const image = { width: 300, height: 1400, pixels };
const [png, jpeg] = [await encodePng(image), await encodeJpeg(image, 80)];
// The header declares 2 rows more than there are, which only the codec notices.
const badPng = png.map((byte, i) => i === 23 ? byte + 2 : byte);
// libjpeg warns about the stray bytes, then exits.
const badJpeg = new Uint8Array([0xff, 0xd8, 0xff, 0xfe, 0, 2, 1, 2, 3, 0xff, 0xd9]);

async function round() {
  const results = [];
  for (const capture of [badPng, png, badJpeg, jpeg]) {
    results.push(await preparePicture(capture, {}).then(({ size }) => size.height, (error) => error.problem.format));
  }
  results.push((await decodeJpeg(await encodeJpeg(image, 50))).height);
  return results;
}

async function heldAfter(rounds) {
  for (let i = 0; i < rounds; i++) await round();
  for (let i = 0; i < 3; i++) {
    gc();
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
  const { heapUsed, external } = Deno.memoryUsage();
  return heapUsed + external;
}

if (Deno.args.length === 0) console.log(JSON.stringify(await round()));
else {
  const before = await heldAfter(3);
  console.log(await heldAfter(Number(Deno.args[0])) - before);
}
