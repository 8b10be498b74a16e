import { type Call, mapPaced } from "../../../core/call.ts";
import type { Syntax } from "../../../core/locator.ts";
import { firstOf, indent, plural, quote } from "../../../core/text.ts";
import { buildPageObject, type Entry, listPageElements, ROW } from "../../../locator/suggest/page_object.ts";
import { bestLocator } from "../../../locator/suggest/suggest.ts";
import { controlOf } from "../../../screen/control.ts";
import type { View } from "../../../screen/refs.ts";
import { controlWithLocator, suggestionLines, testIdLines } from "./suggestion.ts";
import { lineOf } from "../screen/tree.ts";
import type { Reply } from "../wording.ts";

const MAX_ROWS = 30;

/** `told` is the list of rows that the template before this one gave. */
function templateLines(
  view: View,
  { element, locator, rows = [] }: Entry,
  told: { rows?: string },
  syntax?: Syntax,
): string[] {
  const [first, ...code] = suggestionLines(locator!, syntax);
  const texts = JSON.stringify(rows.map(({ text }) => text));
  const listed = firstOf(rows.map(({ text, element }) => `${quote(text)} (${view.refOf(element)})`), MAX_ROWS);
  const lines = [
    first.replace("]", " template]"),
    ...code,
    `${ROW}: ${texts === told.rows ? "as above" : listed.join(", ")}`,
  ];
  told.rows = texts;
  return [lineOf(view, element, 80), ...lines.map(indent)];
}

export async function pageObjectReply(view: View, call: Call, syntax?: Syntax): Promise<Reply> {
  const { screen } = view;
  const all = listPageElements(screen);
  // This is the slow part, and its results are kept.
  const tiers = await mapPaced(all, (element) => bestLocator(element, screen)?.tier, call);
  // A text that only its place can find is no sound thing to assert on.
  const elements = all.filter((element, i) => controlOf(screen, element) || (tiers[i] ?? "position") !== "position");
  const controls = elements.filter((element) => controlOf(screen, element)).length;
  const entries = buildPageObject(screen, elements);
  const told = {};
  const lines = await mapPaced(entries, (entry) => {
    const [line, ...rest] = entry.rows
      ? templateLines(view, entry, told, syntax)
      : controlWithLocator(view, entry.element, syntax);
    return [`${line} as ${entry.name}`, ...rest].join("\n");
  }, call);
  const labels = elements.length > controls ? ` and ${plural(elements.length - controls, "label")}` : "";
  return {
    head: [
      `The best locator for each of ${plural(controls, "control")}${labels}, proven on the page source:`,
      ...entries.some(({ rows }) => rows)
        ? [`A template serves several rows: put a row's text in place of ${ROW}.`]
        : [],
    ],
    lines: [...lines, ...testIdLines(view)],
    next: "pass a ref as target for its alternatives and the reasons",
  };
}
