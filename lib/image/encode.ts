import { CAPS } from "../core/limits.ts";
import type { Encoded } from "./inspect.ts";
import { encodePng } from "./png.ts";
import type { Raster } from "./raster.ts";

const JPEG_QUALITIES = [80, 50];

/** PNG when it fits, since text stays sharp, and JPEG otherwise. Undefined when only a smaller image would fit. */
export async function encodeWithinCap(image: Raster): Promise<Encoded | undefined> {
  const png = await encodePng(image);
  if (png.length <= CAPS.imageBytes) return { bytes: png, mimeType: "image/png" };
  const { encodeJpeg } = await import("./jpeg.ts");
  for (const quality of JPEG_QUALITIES) {
    const bytes = await encodeJpeg(image, quality);
    if (bytes.length <= CAPS.imageBytes) return { bytes, mimeType: "image/jpeg" };
  }
  return undefined;
}
