import { z } from "zod";
import { ancestorsOf } from "../../core/element.ts";
import { formatRect } from "../../core/geometry.ts";
import { escapeUnseen, indent, quoteShort } from "../../core/text.ts";
import { bestLocator } from "../../locator/suggest/suggest.ts";
import { suggestionLines } from "../../report/text/suggestion.ts";
import { legendOf, lineInRow, lineOf, noticeLines, renderTree, shownAttributes } from "../../report/text/tree.ts";
import { coverOf } from "../../screen/cover.ts";
import { listedElements } from "../../screen/outline.ts";
import { rawSource } from "../../screen/raw.ts";
import { resolveOne } from "../../session/resolve.ts";
import { defineTool, flag, page, target, type Tool } from "../tool.ts";

export const getPageSource: Tool = defineTool({
  name: "get_page_source",
  description: "The current screen as a compact tree with refs. Start here.",
  effect: "reads",
  input: {
    format: z.enum(["simplified", "raw"]).optional(),
    target: z.string().optional().describe("only this subtree"),
    page,
    include_hidden: flag,
  },
  run: ({ format, target, include_hidden }, { workspace, call }) =>
    workspace.reading(call, async (surface) => {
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
      const legend = legendOf(view.screen);
      if (legend !== workspace.explained) head.push(workspace.explained = legend);
      return { head, lines, next: `suggest_locators gives locators for a test${hidden}` };
    }),
});

export const getElementInfo: Tool = defineTool({
  name: "get_element_info",
  description: "One element's attributes, position, state, ancestors and what covers it.",
  effect: "reads",
  input: { target },
  run: ({ target }, { workspace, call }) =>
    workspace.reading(call, async (surface) => {
      const view = await surface.read();
      const element = await resolveOne(surface, view, target, "describe");
      const { screen } = view;
      const attributes = shownAttributes(element).filter(([, value]) => value !== "")
        .map(([name, value]) => `${escapeUnseen(name)}=${quoteShort(value, 4000)}`);
      const ancestors = ancestorsOf(element).filter((ancestor) => listedElements(screen).has(ancestor)).slice(0, 6);
      const cover = coverOf(screen, element);
      const best = bestLocator(element, screen);
      const lines = [
        lineInRow(view, element),
        `Position: ${element.rect ? `${formatRect(element.rect)} (x,y width x height)` : "not reported"}`,
        `State: ${element.visible ? "visible" : "hidden or off-screen"}, ${element.enabled ? "enabled" : "disabled"}`,
        cover
          ? `${cover.certain ? "Covered" : "May be covered"} by ${lineOf(view, cover.by, 60)}`
          : "Nothing covers it.",
        `Attributes of <${escapeUnseen(element.tag)}>: ${attributes.join(" ")}`,
        ...ancestors.length > 0
          ? ["Ancestors, nearest first:", ...ancestors.map((up) => indent(lineOf(view, up, 60)))]
          : [],
        ...best ? ["Locator:", ...suggestionLines(best, workspace.config.syntax).map(indent)] : [],
      ];
      return { lines, next: "suggest_locators ranks its locators" };
    }),
});
