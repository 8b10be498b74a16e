import { noticeLines } from "../../report/text/screen/notices.ts";
import { renderTree, writeLegend } from "../../report/text/screen/tree.ts";
import { listedElements } from "../../screen/outline.ts";
import { print, type Run } from "../command.ts";
import { refuseExtraOperands, withSource } from "../source.ts";

export const run: Run = (invocation) => {
  refuseExtraOperands(invocation);
  return withSource(invocation, async (view) => {
    const { head, lines } = renderTree(view);
    const text = [...noticeLines(view.screen), ...head, ...lines].join("\n");
    const legend = writeLegend(view.screen);
    const elements = [...listedElements(view.screen)].map((element) => ({
      ref: view.refOf(element),
      node: element.node,
    }));
    await print(invocation.flags.json ? JSON.stringify({ text, legend, elements }) : `${legend}\n${text}`);
    return 0;
  });
};
