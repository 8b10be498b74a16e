// Paints over parts of a screenshot, so that a secret that the screen shows is not stored.
import { hasArea, intersection, type Rect } from "../core/geometry.ts";
import { fill } from "./draw.ts";
import { computeFrame, grown, toPixels, wholeOf } from "./frame.ts";
import { inspect } from "./inspect.ts";
import { decode, type PictureRequest } from "./picture.ts";
import { encodePng } from "./png.ts";
import { makeOpaque, upright } from "./raster.ts";

const GREY = 0xff606060;
/** Letters may reach a little beyond their element. */
const MARGIN_PIXELS = 4;

/**
 * `rects` are in tree coordinates. Returns a PNG of the same size, or undefined when the screenshot does not line up with
 * the tree, so that the rectangles cannot be placed on it. Throws a UserError for bytes that are not an image.
 */
export async function paintOver(
  screenshot: Uint8Array,
  rects: Rect[],
  { viewport, pixelsPerUnit }: PictureRequest,
): Promise<Uint8Array | undefined> {
  const original = await inspect(screenshot);
  using decoded = await decode(original);
  const raster = upright(decoded, original.orientation);
  makeOpaque(raster);
  const frame = computeFrame(raster, viewport, pixelsPerUnit);
  const isScaleKnown = pixelsPerUnit !== undefined || (viewport !== undefined && hasArea(viewport));
  if (!isScaleKnown || frame.notices.some(({ code }) => code !== "reduced_copy")) return undefined;
  for (const rect of rects) {
    const pixels = grown(toPixels(rect, frame.origin, frame.pixelsPerUnit), MARGIN_PIXELS);
    fill(raster, intersection(pixels, wholeOf(raster)), GREY);
  }
  return await encodePng(raster);
}
