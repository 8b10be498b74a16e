import type { UiElement } from "../../core/element.ts";
import { usageError } from "../../core/errors.ts";
import { indent } from "../../core/text.ts";
import { suggest } from "../../locator/suggest/suggest.ts";
import { sharedPageObjectReply } from "../../report/text/locators/shared_page_object.ts";
import { suggestionLines, suggestionsJson, testIdLines } from "../../report/text/locators/suggestion.ts";
import { noticeLines } from "../../report/text/screen/notices.ts";
import { lineInRow } from "../../report/text/screen/tree.ts";
import { listedElements, visibleOutline } from "../../screen/outline.ts";
import { readScreenFile } from "../../session/saved.ts";
import { log, print, type Run } from "../command.ts";
import { printNotices, refuseExtraOperands, withSource } from "../source.ts";

export const run: Run = (invocation) => {
  refuseExtraOperands(invocation);
  const { flags, config: { syntax } } = invocation;
  if (flags.with && flags.json) throw usageError("--with prints a page object, which has no JSON form");
  return withSource(invocation, async (view, _surface, call) => {
    if (typeof flags.with === "string") {
      const other = await readScreenFile(flags.with);
      const { head = [], lines } = await sharedPageObjectReply([view.screen, other], flags.with, call, syntax);
      // Only the class goes to standard output, so that it can be redirected into a file.
      for (const line of [...noticeLines(view.screen), ...noticeLines(other), ...head]) log(line);
      await print(lines.join("\n"));
      return 0;
    }
    const elements = visibleOutline(view.screen).entries.map(({ element }) => element);
    const toJson = (element: UiElement) => ({
      ref: view.refOf(element),
      node: element.node,
      locators: suggestionsJson(view, element, syntax),
    });
    const toLines = (element: UiElement) => [
      lineInRow(view, element),
      ...suggest(element, view.screen).flatMap((suggestion) => suggestionLines(suggestion, syntax, true)).map(indent),
    ];
    printNotices(view);
    await print(
      flags.json
        ? JSON.stringify([...listedElements(view.screen)].map(toJson))
        : [...elements.flatMap(toLines), ...testIdLines(view)].join("\n"),
    );
    return 0;
  });
};
