import { assert, assertEquals, assertStringIncludes } from "../support/assert.ts";
import { preparePicture } from "../../lib/image/picture.ts";
import { noticeLines } from "../../lib/report/text/screen/notices.ts";
import {
  BLACK,
  canvas,
  chunk,
  colourAt,
  exif,
  extentOf,
  isYellow,
  jpeg,
  noise,
  pixelsOf,
  png,
  rawPng,
  rect,
  WHITE,
  withExif,
  YELLOW,
} from "./images.ts";

const marked = (width, height, mark) => png(canvas(width, height, WHITE, [[mark, YELLOW]]));
const markIn = async (picture) => extentOf(await pixelsOf(picture), isYellow).rect;

for (
  const [from, to] of [
    [[1080, 2400], [576, 1280]],
    [[1290, 2796], [591, 1280]],
    [[2560, 1440], [1280, 720]],
    [[540, 960], [540, 960]],
    [[3, 20000], [1, 1280]],
    [[1, 1], [1, 1]],
  ]
) {
  Deno.test(`a ${from.join("x")} capture becomes ${to.join("x")}, in its own colour up to the last pixel`, async () => {
    const picture = await preparePicture(png(canvas(...from, [200, 100, 7])), {});
    const image = await pixelsOf(picture);
    assertEquals(picture.mimeType, "image/png");
    assertEquals(picture.size, { width: to[0], height: to[1] });
    assertEquals(picture.area, rect(0, 0, ...from));
    assertEquals(image, canvas(...to, [200, 100, 7]));
  });
}

Deno.test("reducing averages, so a hairline fades but is never lost", async () => {
  const halved = await pixelsOf(await preparePicture(png(canvas(2560, 8, WHITE, [[rect(101, 0, 1, 8), BLACK]])), {}));
  assertEquals([49, 50, 51].map((x) => colourAt(halved, x, 1)), [WHITE, [128, 128, 128], WHITE]);
  assertEquals(
    await markIn(await preparePicture(marked(600, 7680, rect(60, 6000, 120, 600)), {})),
    rect(10, 1000, 20, 100),
  );
});

Deno.test("a photograph becomes a JPEG under the cap", async () => {
  const picture = await preparePicture(png(noise(1080, 2400)), {});
  assertEquals([picture.mimeType, picture.size], ["image/jpeg", { width: 576, height: 1280 }]);
  assertEquals((await pixelsOf(picture)).height, 1280);
  assert(picture.bytes.length <= 700_000);
});

Deno.test("the least compressible image still fits, with a scale that matches its size", async () => {
  const picture = await preparePicture(png(noise(1280, 1280, (byte) => byte < 128 ? 0 : 255)), {});
  assert(picture.bytes.length <= 700_000, `${picture.bytes.length} bytes`);
  assertEquals((await pixelsOf(picture)).width, picture.size.width);
  assertEquals(picture.scale, picture.size.width / 1280);
});

Deno.test("a JPEG is known by its bytes and reduced like a PNG", async () => {
  const capture = await jpeg(canvas(640, 2560, WHITE, [[rect(160, 320, 320, 160), YELLOW]]));
  assertEquals(await markIn(await preparePicture(capture, {})), rect(80, 160, 160, 80));
});

const palette = chunk("PLTE", [9, 9, 9, 10, 20, 30]);
for (
  const [name, format, row, expected] of [
    ["1-bit grey", { colourType: 0, depth: 1 }, [0b01000000], WHITE],
    ["2-bit grey", { colourType: 0, depth: 2 }, [0b00010000], [85, 85, 85]],
    ["4-bit grey", { colourType: 0, depth: 4 }, [0x02], [34, 34, 34]],
    ["8-bit grey", { colourType: 0 }, [0, 90], [90, 90, 90]],
    ["16-bit grey", { colourType: 0, depth: 16 }, [0, 0, 90, 90], [90, 90, 90]],
    ["grey with a clear shade", { colourType: 0, extra: [chunk("tRNS", [0, 90])] }, [0, 90], WHITE],
    ["RGB", { colourType: 2 }, [0, 0, 0, 10, 20, 30], [10, 20, 30]],
    ["16-bit RGB", { colourType: 2, depth: 16 }, [0, 0, 0, 0, 0, 0, 10, 10, 20, 20, 30, 30], [10, 20, 30]],
    ["interlaced RGB", { colourType: 2, interlace: 1 }, [0, 0, 0, 0, 10, 20, 30], [10, 20, 30]],
    ["palette", { colourType: 3, extra: [palette] }, [0, 1], [10, 20, 30]],
    ["2-bit palette", { colourType: 3, depth: 2, extra: [palette] }, [0b00010000], [10, 20, 30]],
    ["palette with a clear entry", { colourType: 3, extra: [palette, chunk("tRNS", [255, 0])] }, [0, 1], WHITE],
    ["grey and alpha", { colourType: 4 }, [0, 255, 0, 51], [204, 204, 204]],
    ["16-bit grey and alpha", { colourType: 4, depth: 16 }, [0, 0, 255, 255, 90, 90, 255, 255], [90, 90, 90]],
    ["16-bit RGBA", { depth: 16 }, [0, 0, 0, 0, 0, 0, 255, 255, 10, 10, 20, 20, 30, 30, 255, 255], [10, 20, 30]],
    ["RGBA whose alpha was left at zero", {}, [0, 0, 0, 0, 10, 20, 30, 0], [10, 20, 30]],
  ]
) {
  Deno.test(`reads a PNG in ${name}`, async () => {
    const capture = rawPng({ width: 2, height: 1, rows: [0, ...row], ...format });
    const picture = await preparePicture(capture, { crop: rect(1, 0, 1, 1) });
    assertEquals(colourAt(await pixelsOf(picture), 0, 0), expected);
  });
}

Deno.test("every EXIF orientation is applied, in a JPEG and in a PNG", async () => {
  const stored = canvas(96, 64, WHITE, [[rect(0, 0, 32, 16), YELLOW]]);
  const expected = [
    rect(0, 0, 32, 16),
    rect(64, 0, 32, 16),
    rect(64, 48, 32, 16),
    rect(0, 48, 32, 16),
    rect(0, 0, 16, 32),
    rect(48, 0, 16, 32),
    rect(48, 64, 16, 32),
    rect(0, 64, 16, 32),
  ];
  for (const [i, mark] of expected.entries()) {
    for (const capture of [withExif(await jpeg(stored), i + 1), png(stored, [chunk("eXIf", exif(i + 1))])]) {
      assertEquals(await markIn(await preparePicture(capture, {})), mark, `orientation ${i + 1}`);
    }
  }
});

Deno.test("the scale is against the tree's points, before and after a rotation", async () => {
  for (const [width, height] of [[390, 844], [844, 390]]) {
    const viewport = rect(0, 0, width, height);
    const picture = await preparePicture(png(canvas(width * 3, height * 3)), { viewport });
    assertEquals([picture.scale.toFixed(4), picture.area, picture.notices], ["1.5166", viewport, []]);
  }
});

Deno.test("a fixed scale holds when the tree is only a dialog, or lacks the system bars", async () => {
  for (const viewport of [rect(90, 900, 900, 500), rect(0, 0, 1080, 2201)]) {
    const picture = await preparePicture(png(canvas(1080, 2400)), { viewport, pixelsPerUnit: 1 });
    assertEquals([picture.scale, picture.area, picture.notices], [1280 / 2400, rect(0, 0, 1080, 2400), []]);
  }
});

Deno.test("a fixed scale is ignored when the tree cannot fit in the capture", async () => {
  const picture = await preparePicture(png(canvas(540, 960)), { viewport: rect(0, 0, 1080, 1794), pixelsPerUnit: 1 });
  assertEquals([picture.scale, picture.area], [0.5, rect(0, 0, 1080, 1920)]);
  assertStringIncludes(noticeLines(picture)[0], "reduced copy");
});

Deno.test("a capture of another shape is matched by width, with a notice", async () => {
  const picture = await preparePicture(png(canvas(400, 900)), { viewport: rect(0, 0, 200, 350) });
  assertEquals([picture.scale, picture.area], [2, rect(0, 0, 200, 450)]);
  assertStringIncludes(noticeLines(picture)[0], "400x900 but the tree is 200x350: their shapes differ");
});

Deno.test("a capture that is rotated against the tree gets no crop and no boxes", async () => {
  const capture = png(canvas(400, 800));
  const target = rect(10, 10, 50, 50);
  for (const pixelsPerUnit of [undefined, 1]) {
    const request = {
      viewport: rect(0, 0, 800, 400),
      pixelsPerUnit,
      crop: target,
      boxes: [{ label: "e1", rect: target }],
    };
    const picture = await preparePicture(capture, request);
    assertEquals(await pixelsOf(picture), canvas(400, 800));
    assertStringIncludes(noticeLines(picture)[0], "orientations differ");
  }
});

Deno.test("a crop keeps the capture's full detail, with a margin", async () => {
  const request = { viewport: rect(0, 0, 400, 800), crop: rect(100, 200, 40, 20) };
  const picture = await preparePicture(marked(1200, 2400, rect(300, 600, 120, 60)), request);
  assertEquals([picture.scale, picture.area], [3, rect(88, 188, 64, 44)]);
  assertEquals(await markIn(picture), rect(36, 36, 120, 60));
});

Deno.test("a crop counts from the window's corner and stops at its edge", async () => {
  const request = { viewport: rect(-1000, 50, 400, 300), crop: rect(-1020, 50, 60, 20) };
  const picture = await preparePicture(marked(400, 300, rect(0, 0, 40, 20)), request);
  assertEquals(picture.area, rect(-1000, 50, 49, 29));
  assertEquals(await markIn(picture), rect(0, 0, 40, 20));
});

Deno.test("a crop that is off the screen or empty gives the whole screen, with a notice", async () => {
  for (const [crop, place] of [[rect(0, 900, 50, 50), "0,900 50x50"], [rect(5, 5, 0, 0), "5,5 0x0"]]) {
    const { area, notices } = await preparePicture(png(canvas(400, 800)), { crop });
    assertEquals(area, rect(0, 0, 400, 800));
    assertEquals(noticeLines({ notices }), [`Note: Nothing at ${place} is in the capture, so it is shown whole.`]);
  }
});

const bars = [[rect(0, 0, 540, 60), WHITE], [rect(0, 1130, 540, 70), WHITE]];
for (
  const [name, image, black] of [
    ["all black", canvas(540, 1200, BLACK), true],
    ["all clear", canvas(540, 1200, [0, 0, 0, 0]), true],
    ["black between system bars", canvas(540, 1200, BLACK, bars), true],
    ["black beside a navigation bar", canvas(1200, 540, BLACK, [[rect(1130, 0, 70, 540), WHITE]]), true],
    ["black with one dim word", canvas(540, 1200, BLACK, [[rect(250, 600, 30, 2), [60, 60, 60]]]), false],
    ["black with a title", canvas(540, 1200, BLACK, [[rect(30, 90, 90, 14), WHITE]]), false],
    ["a dark theme's grey", canvas(540, 1200, [18, 18, 18]), false],
  ]
) {
  Deno.test(`${name} is ${black ? "" : "not "}a black capture`, async () => {
    assertEquals((await preparePicture(png(image), {})).black, black);
    assertEquals((await preparePicture(await jpeg(image), {})).black, black);
  });
}

Deno.test("a crop of a black part does not make the capture black", async () => {
  const capture = png(canvas(540, 1200, WHITE, [[rect(0, 0, 540, 600), BLACK]]));
  assertEquals((await preparePicture(capture, { crop: rect(200, 200, 50, 50) })).black, false);
});

Deno.test("calls in parallel keep their own pixels", async () => {
  const shades = [10, 90, 170];
  const pictures = await Promise.all(shades.map((red) => preparePicture(png(canvas(20, 2000, [red, 0, 0])), {})));
  assertEquals(await Promise.all(pictures.map(async (picture) => colourAt(await pixelsOf(picture), 5, 5)[0])), shades);
});

Deno.test("captures that are prepared at once, or one after another, keep their own pixels", async () => {
  // Each capture is larger than the one before, so that the codecs' memory grows.
  const marks = [1, 2, 3].map((n) => rect(20 * n, 30 * n, 50, 60));
  const captures = marks.map((mark, i) => marked(300 * (i + 1), 400 * (i + 1), mark));
  for (let round = 0; round < 2; round++) {
    const pictures = await Promise.all(captures.map((capture) => preparePicture(capture, {})));
    assertEquals(await Promise.all(pictures.map(markIn)), marks);
    assertEquals(pictures.map(({ black }) => black), [false, false, false]);
  }
});
