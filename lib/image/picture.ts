// Turns a driver's screenshot into an image that fits in a reply. The screenshot is checked, decoded, turned upright,
// cropped, reduced, annotated with boxes and encoded. If the result is over the size cap, the last three steps are
// repeated at a smaller size. For example, a screenshot of 1080 x 2400 pixels becomes a PNG of 576 x 1280.
import { hasArea, type Rect, type Size } from "../core/geometry.ts";
import { CAPS } from "../core/limits.ts";
import { annotate } from "./annotate.ts";
import { encodeWithinCap } from "./encode.ts";
import { computeCrop, computeFrame, toPixels, toTree, wholeOf } from "./frame.ts";
import { type Encoded, inspect } from "./inspect.ts";
import { decodePng } from "./png.ts";
import { ImageError, type ImageNotice } from "./problems.ts";
import { isBlack, makeOpaque, type Raster, upright } from "./raster.ts";
import { reduce } from "./reduce.ts";

export interface PictureRequest {
  /** The screen in tree coordinates, when known (iOS points, Android pixels, a window, a browser viewport). */
  viewport?: Rect;
  /** Capture pixels per tree unit, counted from 0,0, where the viewport may be smaller than the screen (Android). */
  pixelsPerUnit?: number;
  /** Show only this part, in tree coordinates, with a little margin. */
  crop?: Rect;
  /** Boxes to draw, in tree coordinates, each labelled with a ref such as "e12". */
  boxes?: { label: string; rect: Rect }[];
  /** The limits on the result's longer edge and on its bytes. The default is the limits of a reply. */
  caps?: { imageEdge: number; imageBytes: number };
}

export interface Picture {
  bytes: Uint8Array;
  mimeType: "image/png" | "image/jpeg";
  /** The size of the image in the reply, in pixels. */
  size: Size;
  /** The part of the screen that the image shows, in tree coordinates. */
  area: Rect;
  /** Image pixels per tree unit. */
  scale: number;
  /** True if everything but the system bars is black, as with FLAG_SECURE. False for a dark theme with content. */
  black: boolean;
  notices: ImageNotice[];
}

/** The factor by which the image shrinks when even the lowest JPEG quality is over the cap. */
const SHRINK = 0.75;

export async function preparePicture(capture: Uint8Array, request: PictureRequest): Promise<Picture> {
  const original = await inspect(capture);
  using decoded = await decode(original);
  const source = upright(decoded, original.orientation);
  makeOpaque(source);
  const frame = computeFrame(source, request.viewport, request.pixelsPerUnit);
  const notices = [...frame.notices];

  const { crop, boxes = [] }: PictureRequest = frame.sideways ? {} : request;
  const cropped = crop && computeCrop(crop, source, frame);
  if (crop && !cropped) notices.push({ code: "crop_outside", crop });
  const part = cropped ?? wholeOf(source);
  const longEdge = Math.max(part.width, part.height);

  // The crop's exact corner in tree coordinates. The result's `area` is rounded, which would shift the boxes.
  const corner = { x: frame.origin.x + part.x / frame.pixelsPerUnit, y: frame.origin.y + part.y / frame.pixelsPerUnit };
  const { imageEdge, imageBytes } = request.caps ?? CAPS;
  for (let ratio = Math.min(1, imageEdge / longEdge);; ratio *= SHRINK) {
    const size = scaled(part, ratio);
    const scale = frame.pixelsPerUnit * ratio;
    const image = reduce(source, part, size);
    const boxesInPixels = boxes.filter(({ rect }) => hasArea(rect))
      .map(({ label, rect }) => ({ label, rect: toPixels(rect, corner, scale) }));
    const leftOut = boxesInPixels.length > 0 ? annotate(image, boxesInPixels) : [];
    // Even a screenshot that already fits is encoded again. Our codecs tolerate some damage that a model's API does
    // not, and one refused image makes every later turn of the conversation fail.
    const encoded = await encodeWithinCap(image, imageBytes);
    if (!encoded) continue;
    if (leftOut.length > 0) notices.push({ code: "crowded", labels: leftOut });
    return { ...encoded, size, scale, area: toTree(part, frame), black: isBlack(source), notices };
  }
}

export async function decode({ bytes, mimeType }: Encoded): Promise<Raster & Disposable> {
  const isPng = mimeType === "image/png";
  const jpeg = isPng ? undefined : await import("./jpeg.ts");
  try {
    return jpeg ? { ...await jpeg.decodeJpeg(bytes), [Symbol.dispose](): void {} } : await decodePng(bytes);
  } catch (error) {
    throw new ImageError({ code: "image_damaged", format: isPng ? "PNG" : "JPEG" }, { cause: error });
  }
}

function scaled({ width, height }: Size, ratio: number): Size {
  return { width: Math.max(1, Math.round(width * ratio)), height: Math.max(1, Math.round(height * ratio)) };
}
