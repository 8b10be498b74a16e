// A test's requests as text.
import { escapeInvisible, excerpt, quoteShort } from "../../../core/text.ts";
import { printLocator } from "../../../locator/syntax/target.ts";
import { type Find, locatorOf, type Subject } from "../../../recorder/trace/subject.ts";
import type { TestStep } from "../../../recorder/analyze/record.ts";

export function findText(find: Find | "unknown"): string {
  if (find === "unknown") return "an element";
  const locator = locatorOf(find);
  return (locator ? printLocator(locator) : `by ${find.using} ${find.value}`) +
    (find.within ? ` under ${findText(find.within)}` : "");
}

export function subjectText({ kind, verb, target, nth }: Subject, length = 200): string {
  const joint = verb === "type" ? "into " : kind === "read" ? "of " : "";
  const text = target ? `${verb} ${joint}${findText(target)}${nth ? ` (match ${nth + 1})` : ""}` : verb;
  return excerpt(text, length);
}

/** The result of a step, such as its error or the value that it read. Empty for a step that simply worked. */
export function stepResult({ error, matches, value, count }: TestStep): string {
  const found = matches === 0 ? "not found" : matches && `${matches} matches`;
  const remark = error === undefined ? value === undefined ? found : quoteShort(value, 200) : escapeInvisible(error);
  return [remark, count > 1 && `(${count} times)`].filter(Boolean).join(" ");
}

export function stepLine(step: TestStep): string {
  const result = stepResult(step);
  return subjectText(step) + (result && (result.startsWith("(") ? " " : ": ")) + result;
}

export function readingText({ verb, target = "unknown", value = "" }: TestStep): string {
  const attribute = /^get (?!text$)(?:\w+\/)?(.*)/.exec(verb)?.[1];
  const source = subjectText({ kind: "find", verb: attribute ? `as ${attribute} of` : "from", target });
  return `${quoteShort(value, 200)} ${source}`;
}

export function secondsText(ms: number): string {
  return `${Number((ms / 1000).toFixed(1))} s`;
}
