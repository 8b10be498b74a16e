// A screenshot for the HTML report, with a box around one element.
import { Buffer } from "node:buffer";
import type { UiElement } from "../../core/element.ts";
import { UserError } from "../../core/errors.ts";
import { hasArea, intersection, type Rect } from "../../core/geometry.ts";
import { preparePicture } from "../../image/picture.ts";
import type { Screen } from "../../screen/screen.ts";
import { type Html, markup } from "./markup.ts";

/** The element to draw a box around, and the words for it in the caption. */
export interface Highlight {
  element: UiElement;
  caption: string;
  isSure: boolean;
}

export interface Figure {
  html: Html;
  shape: "tall" | "wide";
}

/** The box is placed in percentages, so that it follows the image at any width. */
function boxStyle(rect: Rect, area: Rect): string {
  const percent = (length: number, whole: number) => `${(100 * length / whole).toFixed(2)}%`;
  return `left:${percent(rect.x - area.x, area.width)};top:${percent(rect.y - area.y, area.height)};` +
    `width:${percent(rect.width, area.width)};height:${percent(rect.height, area.height)}`;
}

/** Returns undefined for bytes that are not an image. */
export async function renderFigure(
  bytes: Uint8Array,
  screen?: Screen,
  highlight?: Highlight,
): Promise<Figure | undefined> {
  const request = { viewport: screen?.viewport, pixelsPerUnit: screen?.platform.pixelsPerUnit };
  const picture = await preparePicture(bytes, request).catch((error) => {
    if (!(error instanceof UserError)) throw error;
  });
  if (!picture) return undefined;
  const { size: { width, height }, area, mimeType, notices } = picture;
  const isPlaced = highlight?.element.rect && !notices.some(({ code }) => code === "sideways");
  const rect = isPlaced ? intersection(highlight.element.rect!, area) : undefined;
  const box = rect && hasArea(rect) &&
    markup`<span class="box${highlight!.isSure && " good"}" style="${boxStyle(rect, area)}"></span>`;
  const source = `data:${mimeType};base64,${Buffer.from(picture.bytes).toString("base64")}`;
  const image = markup`<img alt="The recorded screen" width="${width}" height="${height}" src="${source}">`;
  const caption = box ? `Boxed: ${highlight!.caption}` : "The recorded screen";
  return {
    html: markup`<figure><div class="shot">${image}${box}</div><figcaption>${caption}</figcaption></figure>`,
    shape: width > height ? "wide" : "tall",
  };
}
