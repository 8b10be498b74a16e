import { assert, assertEquals, assertMatch } from "../support/assert.ts";
import { preparePicture } from "../../lib/image/picture.ts";
import { noticeLines } from "../../lib/report/text/screen/notices.ts";
import { BLACK, canvas, colourAt, extentOf, isYellow, pixelsOf, png, rect, WHITE, YELLOW } from "./images.ts";

const isFirstColour = (r, g, b) => r === 208 && g === 16 && b === 28;
const isWhite = (r, g, b) => r === 255 && g === 255 && b === 255;

async function drawn(image, request) {
  return await pixelsOf(await preparePicture(png(image), request));
}

for (
  const [name, size, request, box, expected] of [
    ["Android pixels", [1080, 2400], { pixelsPerUnit: 1 }, rect(150, 300, 600, 300), rect(80, 160, 320, 160)],
    ["iOS points", [1200, 2560], { viewport: rect(0, 0, 300, 640) }, rect(50, 100, 100, 60), rect(100, 200, 200, 120)],
    ["landscape", [2560, 1200], { viewport: rect(0, 0, 640, 300) }, rect(500, 100, 100, 60), rect(1000, 200, 200, 120)],
    ["a window", [900, 600], { viewport: rect(300, 200, 600, 400) }, rect(400, 300, 100, 60), rect(150, 150, 150, 90)],
    ["a crop", [1000, 2000], { crop: rect(100, 900, 400, 300) }, rect(200, 950, 150, 90), rect(130, 80, 150, 90)],
    ["a row that leaves the screen", [400, 800], {}, rect(-50, 700, 300, 5000), rect(0, 700, 250, 100)],
  ]
) {
  Deno.test(`a box lands on its element: ${name}`, async () => {
    const image = await drawn(canvas(...size), { ...request, boxes: [{ label: "e7", rect: box }] });
    assertEquals(extentOf(image, isFirstColour).rect, expected);
  });
}

Deno.test("a label is drawn in whole pixels after reducing", async () => {
  const image = await drawn(canvas(1080, 2560), { boxes: [{ label: "e12", rect: rect(200, 200, 400, 400) }] });
  const rows = Array.from(
    { length: 7 },
    (_, y) =>
      Array.from({ length: 17 }, (_, x) => isWhite(...colourAt(image, 102 + 2 * x, 102 + 2 * y)) ? "#" : " ").join(""),
  );
  assertEquals(rows, [
    "        #    ### ",
    "       ##   #   #",
    " ###    #       #",
    "#   #   #      # ",
    "#####   #     #  ",
    "#       #    #   ",
    " ####  ###  #####",
  ]);
});

Deno.test("labels hide none of a row of small icons, even in the corners", async () => {
  const icons = [0, 30, 60, 90, 376].flatMap((x) => [0, 400, 776].map((y) => rect(x, y, 24, 24)));
  const art = icons.map(({ x, y }) => [rect(x + 3, y + 3, 18, 18), YELLOW]);
  const boxes = icons.map((icon, i) => ({ label: `e${i % 10}`, rect: icon }));
  const picture = await preparePicture(png(canvas(400, 800, WHITE, art)), { boxes });
  assertEquals(picture.notices, []);
  assertEquals(extentOf(await pixelsOf(picture), isYellow).count, icons.length * 18 * 18);
});

Deno.test("a label avoids the text in its box", async () => {
  const strokes = Array.from({ length: 20 }, (_, i) => [rect(104 + 4 * i, 104, 2, 12), BLACK]);
  const image = await drawn(canvas(400, 400, WHITE, strokes), {
    boxes: [{ label: "e1", rect: rect(100, 100, 250, 90) }],
  });
  assertEquals(extentOf(image, (r, g, b) => r + g + b === 0).count, 20 * 2 * 12);
});

Deno.test("elements with the same rectangle each get a whole label", async () => {
  const same = (count) => Array.from({ length: count }, () => ({ label: "e8", rect: rect(100, 100, 200, 100) }));
  const grey = canvas(400, 400, [128, 128, 128]);
  const [one, two, five] = await Promise.all(
    [1, 2, 5].map(async (count) => extentOf(await drawn(grey, { boxes: same(count) }), isWhite).count),
  );
  assert(two > one);
  assertEquals(five - one, 4 * (two - one));
});

Deno.test("labels that do not fit are listed in a notice, and not drawn over others", async () => {
  const boxes = Array.from({ length: 40 }, (_, i) => ({ label: `e${i + 1}`, rect: rect(100, 100, 20, 20) }));
  const { notices } = await preparePicture(png(canvas(400, 400)), { boxes });
  assertMatch(
    noticeLines({ notices })[0],
    /^Note: No room to mark (e\d+, ){9}e\d+ and \d+ more\. Take a screenshot of a smaller target/,
  );
});

Deno.test("empty and off-screen boxes draw nothing", async () => {
  const boxes = [rect(50, 50, 0, 0), rect(-1, -1, 0, 0), rect(0, 400, 50, 50)].map((rect) => ({ label: "e1", rect }));
  assertEquals(await drawn(canvas(400, 400), { boxes }), canvas(400, 400));
});
