import { z } from "zod";
import { resolveOne } from "../../actions/target.ts";
import { isInside, type UiElement } from "../../core/element.ts";
import { usageError } from "../../core/errors.ts";
import { formatRect, formatSize } from "../../core/geometry.ts";
import type { PictureRequest } from "../../image/picture.ts";
import { hintLines } from "../../report/text/hints.ts";
import { noticeLines } from "../../report/text/notices.ts";
import { controlsOf } from "../../screen/outline.ts";
import type { View } from "../../screen/refs.ts";
import { isRequestFailure } from "../../webdriver/errors.ts";
import { defineTool, flag, type Tool } from "../tool.ts";

const MOST_BOXES = 150;

function boxesOf(view: View, within?: UiElement): NonNullable<PictureRequest["boxes"]> {
  return controlsOf(view.screen).filter((control) =>
    control.rect && (!within || control === within || isInside(control, within))
  )
    .map((control) => ({ label: view.refOf(control), rect: control.rect! }));
}

export const screenshot: Tool = defineTool({
  name: "screenshot",
  description: "A reduced image of the screen or of one element. Never read locators off it.",
  effect: "reads",
  input: { target: z.string().optional(), annotate: flag.describe("draw each control's ref") },
  run: ({ target, annotate }, { focus, call }) =>
    focus.reading(call, async (surface) => {
      const codecs = import("../../image/picture.ts");
      // A plain capture is most needed just when the source cannot be had.
      const view = await surface.read().catch((error) => {
        if (target || annotate || !isRequestFailure(error)) throw error;
        return undefined;
      });
      const element = view && target ? await resolveOne(surface, view, target, "capture") : undefined;
      if (element && (!element.visible || !element.rect)) {
        throw usageError(
          `${view!.refOf(element)} has no place on the screen to capture`,
          "scroll to it, or capture the whole screen",
        );
      }
      const { viewport, platform } = view?.screen ?? {};
      const boxes = view && annotate ? boxesOf(view, element) : [];
      const capture = await surface.screenshot();
      const request = {
        viewport,
        pixelsPerUnit: platform?.pixelsPerUnit,
        crop: element?.rect,
        boxes: boxes.slice(0, MOST_BOXES),
      };
      const picture = await (await codecs).preparePicture(capture, request);

      const { size, area, scale, black } = picture;
      const rounded = {
        x: Math.round(area.x),
        y: Math.round(area.y),
        width: Math.round(area.width),
        height: Math.round(area.height),
      };
      const [whyBlack = "The display may be off or protected."] = hintLines(platform?.hints.capture);
      const lines = [
        ...black ? [`Warning: the capture is black. ${whyBlack}`] : [],
        ...noticeLines(picture),
        `Image ${formatSize(size)} px of ${element ? view!.refOf(element) : "the screen"}` +
        (view
          ? `, showing ${formatRect(rounded)} in tree coordinates; scale ${Number(scale.toFixed(3))} px per tree unit.`
          : "."),
        ...annotate
          ? [`Boxes carry the refs of ${Math.min(boxes.length, MOST_BOXES)} of ${boxes.length} controls.`]
          : [],
      ];
      return {
        lines,
        image: picture,
        next: black ? "use get_page_source, which still works" : "take locators from suggest_locators",
      };
    }),
});
