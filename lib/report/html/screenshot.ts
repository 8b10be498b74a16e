import { Buffer } from "node:buffer";
import type { UiElement } from "../../core/element.ts";
import { UserError } from "../../core/errors.ts";
import { hasArea, intersection, type Rect } from "../../core/geometry.ts";
import { preparePicture } from "../../image/picture.ts";
import type { Screen } from "../../screen/screen.ts";
import { type Html, markup } from "./markup.ts";

/** The element to box, and what it is to the reader. */
export interface Mark {
  element: UiElement;
  caption: string;
  isSure: boolean;
}

export interface Figure {
  html: Html;
  shape: "tall" | "wide";
}

/** In shares of the image, so that the box follows it at any width. */
function boxStyle(rect: Rect, area: Rect): string {
  const percent = (length: number, whole: number) => `${(100 * length / whole).toFixed(2)}%`;
  return `left:${percent(rect.x - area.x, area.width)};top:${percent(rect.y - area.y, area.height)};` +
    `width:${percent(rect.width, area.width)};height:${percent(rect.height, area.height)}`;
}

/** Undefined for bytes that are no image. */
export async function figureOf(bytes: Uint8Array, screen?: Screen, mark?: Mark): Promise<Figure | undefined> {
  const request = { viewport: screen?.viewport, pixelsPerUnit: screen?.platform.pixelsPerUnit };
  const picture = await preparePicture(bytes, request).catch((error) => {
    if (!(error instanceof UserError)) throw error;
  });
  if (!picture) return undefined;
  const { size: { width, height }, area, mimeType, notices } = picture;
  const isPlaced = mark?.element.rect && !notices.some(({ code }) => code === "sideways");
  const rect = isPlaced ? intersection(mark.element.rect!, area) : undefined;
  const box = rect && hasArea(rect) &&
    markup`<span class="box${mark!.isSure && " good"}" style="${boxStyle(rect, area)}"></span>`;
  const source = `data:${mimeType};base64,${Buffer.from(picture.bytes).toString("base64")}`;
  const image = markup`<img alt="The recorded screen" width="${width}" height="${height}" src="${source}">`;
  const caption = box ? `Boxed: ${mark!.caption}` : "The recorded screen";
  return {
    html: markup`<figure><div class="shot">${image}${box}</div><figcaption>${caption}</figcaption></figure>`,
    shape: width > height ? "wide" : "tall",
  };
}
