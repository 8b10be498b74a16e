import { z } from "zod";
import { resolveOne } from "../../actions/target.ts";
import { elementLines } from "../../report/text/screen/element.ts";
import { noticeLines } from "../../report/text/screen/notices.ts";
import { renderTree, writeLegend } from "../../report/text/screen/tree.ts";
import { rawSource } from "../../screen/raw.ts";
import { defineTool, flag, page, target, type Tool } from "../tool.ts";

export const getPageSource: Tool = defineTool({
  name: "get_page_source",
  description: "The screen as a tree with refs. Start here.",
  effect: "reads",
  input: {
    format: z.enum(["simplified", "raw"]).optional(),
    target: z.string().optional().describe("only this subtree"),
    page,
    include_hidden: flag,
  },
  run: ({ format, target, include_hidden }, { focus, call }) =>
    focus.reading(call, async (surface) => {
      const { device } = surface;
      if (format === "raw" && !target && device) {
        const screen = await device.screen(true);
        return { head: noticeLines(screen), lines: [rawSource(screen)], isVerbatim: true };
      }
      const view = await surface.read();
      const top = target ? await resolveOne(surface, view, target, "show") : undefined;
      if (format === "raw") return { lines: [rawSource(view.screen, top)], isVerbatim: true };
      const { head, lines, outline } = renderTree(view, top, include_hidden);
      const hidden = outline.hidden > 0 ? "; include_hidden lists the rest" : "";
      const legend = writeLegend(view.screen);
      if (legend !== focus.replyState.legend) head.push(legend);
      focus.replyState.legend = legend;
      return { head, lines, next: `suggest_locators gives locators for a test${hidden}` };
    }),
});

export const getElementInfo: Tool = defineTool({
  name: "get_element_info",
  description: "An element's attributes, state, ancestors and what covers it.",
  effect: "reads",
  input: { target },
  run: ({ target }, { config, focus, call }) =>
    focus.reading(call, async (surface) => {
      const view = await surface.read();
      const element = await resolveOne(surface, view, target, "describe");
      return { lines: elementLines(view, element, config.syntax), next: "suggest_locators ranks its locators" };
    }),
});
