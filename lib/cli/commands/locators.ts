import type { UiElement } from "../../core/element.ts";
import { indent } from "../../core/text.ts";
import { suggest } from "../../locator/suggest/suggest.ts";
import { suggestionLines, suggestionsJson, testIdLines } from "../../report/text/locators/suggestion.ts";
import { lineInRow } from "../../report/text/screen/tree.ts";
import { listedElements, visibleOutline } from "../../screen/outline.ts";
import { print, type Run } from "../command.ts";
import { printNotices, refuseExtraOperands, withSource } from "../source.ts";

export const run: Run = (invocation) => {
  refuseExtraOperands(invocation);
  return withSource(invocation, async (view) => {
    const { flags, config: { syntax } } = invocation;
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
