// Words the reply of `suggest_locators` for a whole screen: a name and the best locator for each control and label.
import { type Call, mapPaced } from "../../../core/call.ts";
import type { Syntax } from "../../../core/locator.ts";
import { firstOf, indent, plural, quote } from "../../../core/text.ts";
import { buildPageObject, type Entry, ROW, selectPageElements } from "../../../locator/suggest/page_object.ts";
import { controlOf, targetOf } from "../../../screen/control.ts";
import type { View } from "../../../screen/refs.ts";
import { controlWithLocator, suggestionLines, testIdLines } from "./suggestion.ts";
import { elementLine } from "../screen/tree.ts";
import type { Reply } from "../wording.ts";

const MAX_ROWS = 30;
const MAX_VALUE_CHARS = 80;

/** `previous` is the template before this one. If it has the same rows, they are not listed again. */
function templateLines(
  view: View,
  { element, locator, rows = [] }: Entry,
  previous: Entry | undefined,
  syntax?: Syntax,
): string[] {
  const [first, ...code] = suggestionLines(locator!, syntax);
  const hasSameRows = previous?.rows?.length === rows.length &&
    previous.rows.every(({ text }, i) => text === rows[i].text);
  const listed = firstOf(rows.map(({ text, element }) => `${quote(text)} (${view.refOf(element)})`), MAX_ROWS);
  const lines = [
    first.replace("]", " template]"),
    ...code,
    `${ROW}: ${hasSameRows ? "as above" : listed.join(", ")}`,
  ];
  return [elementLine(view, element, MAX_VALUE_CHARS), ...lines.map(indent)];
}

/** A part of a control shares the control's line in the tree, but its entry has a locator of its own. */
function singleLines(view: View, { element, locator }: Entry, syntax?: Syntax): string[] {
  if (!locator || targetOf(view.screen, element) === element) return controlWithLocator(view, element, syntax);
  return [`A part of ${view.refOf(element)}`, ...suggestionLines(locator, syntax).map(indent)];
}

export async function pageObjectReply(view: View, call: Call, syntax?: Syntax): Promise<Reply> {
  const { screen } = view;
  const elements = await selectPageElements(screen, call);
  const controls = elements.filter((element) => controlOf(screen, element)?.target === element).length;
  const entries = buildPageObject(screen, elements);
  const templates = entries.filter(({ rows }) => rows);
  const previousTemplates = new Map(templates.map((template, i) => [template, templates[i - 1]]));
  const lines = await mapPaced(entries, (entry) => {
    const [line, ...rest] = entry.rows
      ? templateLines(view, entry, previousTemplates.get(entry), syntax)
      : singleLines(view, entry, syntax);
    return [`${line} as ${entry.name}`, ...rest].join("\n");
  }, call);
  const labels = elements.length > controls ? ` and ${plural(elements.length - controls, "label")}` : "";
  return {
    head: [
      `The best locator for each of ${plural(controls, "control")}${labels}, proven on the page source:`,
      ...templates.length > 0 ? [`A template serves several rows: put a row's text in place of ${ROW}.`] : [],
    ],
    lines: [...lines, ...testIdLines(view)],
    next: "pass a ref as target for its alternatives and the reasons",
  };
}
