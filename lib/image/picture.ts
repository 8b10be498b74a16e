// Turns a driver's capture into an image that fits a reply: checked, upright, cropped, reduced and marked.
import { hasArea, type Rect, type Size } from "../core/geometry.ts";
import { CAPS } from "../core/limits.ts";
import { annotate } from "./annotate.ts";
import { encodeWithinCap } from "./encode.ts";
import { frameOf, partFor, toPixels, toTree, wholeOf } from "./frame.ts";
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
}

export interface Picture {
  bytes: Uint8Array;
  mimeType: "image/png" | "image/jpeg";
  /** Of the reply image. */
  size: Size;
  /** The part of the screen that it shows, in tree coordinates. */
  area: Rect;
  /** Image pixels per tree unit. */
  scale: number;
  /** All but the system bars is black, as with FLAG_SECURE. A dark theme with content is not. */
  black: boolean;
  notices: ImageNotice[];
}

/** How much smaller to try when even the lowest quality is over the cap. */
const SHRINK = 0.75;

export async function preparePicture(capture: Uint8Array, request: PictureRequest): Promise<Picture> {
  const original = await inspect(capture);
  using decoded = await decode(original);
  const source = upright(decoded, original.orientation);
  makeOpaque(source);
  const frame = frameOf(source, request.viewport, request.pixelsPerUnit);
  const notices = [...frame.notices];

  const { crop, boxes = [] }: PictureRequest = frame.sideways ? {} : request;
  const cropped = crop && partFor(crop, source, frame);
  if (crop && !cropped) notices.push({ code: "crop_outside", crop });
  const part = cropped ?? wholeOf(source);
  const longEdge = Math.max(part.width, part.height);

  // Not `area`, which is rounded to whole units.
  const corner = { x: frame.origin.x + part.x / frame.pixelsPerUnit, y: frame.origin.y + part.y / frame.pixelsPerUnit };
  for (let ratio = Math.min(1, CAPS.imageEdge / longEdge);; ratio *= SHRINK) {
    const size = scaled(part, ratio);
    const scale = frame.pixelsPerUnit * ratio;
    const image = reduce(source, part, size);
    const marks = boxes.filter(({ rect }) => hasArea(rect))
      .map(({ label, rect }) => ({ label, rect: toPixels(rect, corner, scale) }));
    const leftOut = marks.length > 0 ? annotate(image, marks) : [];
    // Even a capture that fits is encoded anew: our codecs forgive damage for which a model's API refuses every turn.
    const encoded = await encodeWithinCap(image);
    if (!encoded) continue;
    if (leftOut.length > 0) notices.push({ code: "crowded", labels: leftOut });
    return { ...encoded, size, scale, area: toTree(part, frame), black: isBlack(source), notices };
  }
}

async function decode({ bytes, mimeType }: Encoded): Promise<Raster & Disposable> {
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
