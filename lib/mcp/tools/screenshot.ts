import { z } from "zod";
import { resolveOne } from "../../actions/target.ts";
import { isInside, type UiElement } from "../../core/element.ts";
import { usageError } from "../../core/errors.ts";
import { formatRect, formatSize } from "../../core/geometry.ts";
import { firstOf } from "../../core/text.ts";
import type { Box } from "../../image/annotate.ts";
import { hintLines } from "../../report/text/session/hints.ts";
import { noticeLines } from "../../report/text/screen/notices.ts";
import { factsOf, partsOf } from "../../screen/control.ts";
import { overlayOver } from "../../screen/layers.ts";
import { listControls } from "../../screen/outline.ts";
import type { View } from "../../screen/refs.ts";
import { isRequestFailure } from "../../webdriver/errors.ts";
import { defineTool, flag, type Tool } from "../tool.ts";

const MAX_BOXES = 150;

/**
 * Chooses the boxes to draw. A control behind a drawer, sheet or dialog gets no box, since the box would appear to mark
 * the overlay.
 */
function planBoxes({ screen, refOf }: View, within?: UiElement): { boxes: Box[]; lines: string[] } {
  const controls = listControls(screen).filter((each) =>
    each.rect && (!within || each === within || isInside(each, within))
  );
  const byOverlay = Map.groupBy(controls, (control) => overlayOver(screen, control));
  const usable = byOverlay.get(undefined) ?? [];
  const boxes = usable.slice(0, MAX_BOXES).map((each) => ({
    label: refOf(each),
    rect: factsOf(screen, each).rect ?? each.rect!,
  }));
  const covered = [...byOverlay].flatMap(([front, behind]) =>
    front ? `Covered by ${refOf(front)}, so not boxed: ${firstOf(behind.map(refOf), MAX_BOXES).join(" ")}` : []
  );
  return { boxes, lines: [`Boxes carry the refs of ${boxes.length} of ${controls.length} controls.`, ...covered] };
}

export const screenshot: Tool = defineTool({
  name: "screenshot",
  description: "The screen or one element. Never read locators off it.",
  effect: "reads",
  input: { target: z.string().optional(), annotate: flag.describe("draw refs") },
  run: ({ target, annotate }, { focus, call }) =>
    focus.reading(call, async (surface) => {
      const codecs = import("../../image/picture.ts");
      // A plain screenshot does not need the page source, and is most useful when the driver cannot give the source.
      const view = await surface.read().catch((error) => {
        if (target || annotate || !isRequestFailure(error)) throw error;
        return undefined;
      });
      const [element] = view && target ? partsOf(view.screen, await resolveOne(surface, view, target, "capture")) : [];
      if (element && (!element.visible || !element.rect)) {
        throw usageError(
          `${view!.refOf(element)} has no place on the screen to capture`,
          "scroll to it, or capture the whole screen",
        );
      }
      const { viewport, platform } = view?.screen ?? {};
      const annotation = view && annotate ? planBoxes(view, element) : undefined;
      const capture = await surface.screenshot();
      const request = {
        viewport,
        pixelsPerUnit: platform?.pixelsPerUnit,
        crop: element?.rect,
        boxes: annotation?.boxes ?? [],
      };
      const picture = await (await codecs).preparePicture(capture, request);

      const { size, area, scale, black } = picture;
      const [whyBlack = "The display may be off or protected."] = hintLines(platform?.hints.capture);
      const lines = [
        ...black ? [`Warning: the capture is black. ${whyBlack}`] : [],
        ...noticeLines(picture),
        `Image ${formatSize(size)} px of ${element ? view!.refOf(element) : "the screen"}` +
        (view
          ? `, showing ${formatRect(area)} in tree coordinates; scale ${Number(scale.toFixed(3))} px per tree unit.`
          : "."),
        ...annotation?.lines ?? [],
      ];
      return {
        lines,
        image: picture,
        next: black ? "use get_page_source, which still works" : "take locators from suggest_locators",
      };
    }),
});
