import { UserError } from "../core/errors.ts";
import type { Rect, Size } from "../core/geometry.ts";

export type ImageProblem =
  | { code: "image_empty" | "image_format" | "image_too_heavy" | "image_bomb" }
  | { code: "too_many_chunks" | "too_many_scans"; limit: number }
  | { code: "side_too_long"; size: Size; limit: number }
  | { code: "image_damaged" | "image_cut_short"; format: "PNG" | "JPEG" }
  | { code: "image_has_no_area" | "too_many_pixels"; size: Size };

export class ImageError extends UserError<ImageProblem> {}

/** A mismatch between a screenshot and the tree, crop or boxes that were requested with it. */
export type ImageNotice =
  | { code: "sideways" | "reduced_copy" | "other_shape"; capture: Size; tree: Size }
  | { code: "crop_outside"; crop: Rect }
  | { code: "crowded"; labels: string[] };
