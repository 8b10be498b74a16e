// Suggestions and findings as text, for the tools and the command line alike.
import type { UiElement } from "../../core/element.ts";
import type { Suggestion, Syntax } from "../../core/locator.ts";
import { escapeUnseen, firstOf, headOf, plural } from "../../core/text.ts";
import { visibleOutline } from "../../screen/outline.ts";
import type { View } from "../../screen/refs.ts";
import { lineInRow } from "./tree.ts";
import type { Finding, Verdict } from "../../locator/check.ts";
import { toClientCode } from "../../locator/syntax/client_code.ts";
import { bestLocator, needsTestId } from "../../locator/suggest/suggest.ts";
import { printLocator } from "../../locator/syntax/target.ts";

export const indent = (line: string): string => `  ${line}`;

/** A locator ends its line, so that it is plain where the value stops. */
export function suggestionLines(suggestion: Suggestion, syntax?: Syntax, withReason = false): string[] {
  const grade = withReason ? `${suggestion.tier}: ${suggestion.reason}` : suggestion.tier;
  return [`[${grade}] ${printLocator(suggestion)}`, ...syntax ? [indent(toClientCode(suggestion, syntax))] : []];
}

export function elementWithLocator(view: View, element: UiElement, syntax?: Syntax, isAmbiguous = false): string[] {
  const best = bestLocator(element, view.screen);
  return [lineInRow(view, element, isAmbiguous), ...best ? suggestionLines(best, syntax).map(indent) : []];
}

/** The caller's own input, shown back on one line. */
export function echo(input: string): string {
  return escapeUnseen(headOf(input, 600)) + (input.length > 600 ? "…" : "");
}

const MOST_CANDIDATES = 8;

/** The cause, then the elements that matched or were probably meant. */
export function evidenceLines(finding: Finding, view: View, syntax?: Syntax, most = MOST_CANDIDATES): string[] {
  const { verdict, matches, cause, closest, notes, target } = finding;
  const list = (elements: UiElement[], isAmbiguous = false) =>
    elements.flatMap((element) => elementWithLocator(view, element, syntax, isAmbiguous));
  const isProven = verdict === "unique" && target?.kind === "locator";
  const shown = isProven
    ? matches.map((match) => lineInRow(view, match))
    : list(matches.slice(0, most), matches.length > 1);
  return [
    ...cause ? [`Cause: ${escapeUnseen(cause)}`] : [],
    ...notes.map((note) => `Note: ${escapeUnseen(note)}`),
    ...shown,
    ...matches.length > most ? [`… and ${matches.length - most} more`] : [],
    ...closest.length > 0 ? ["Closest:", ...list(closest).map(indent)] : [],
  ];
}

export function findingLines(finding: Finding, view: View, syntax?: Syntax): string[] {
  const count = finding.verdict === "ambiguous" ? ` (${finding.count ?? finding.matches.length})` : "";
  return [`${finding.verdict}${count}: ${echo(finding.input)}`, ...evidenceLines(finding, view, syntax, 3).map(indent)];
}

export function tallyLine(findings: Finding[]): string {
  const groups = Map.groupBy(findings, ({ verdict }): Verdict => verdict);
  return `${plural(findings.length, "locator")}: ${
    [...groups].map(([verdict, { length }]) => `${length} ${verdict}`).join(", ")
  }`;
}

export function controlsOf({ screen }: View): UiElement[] {
  return visibleOutline(screen).entries.map(({ element }) => element).filter(({ actionable }) => actionable);
}

/** Which controls have no durable locator, and the line that would give them one. */
export function testIdLines(view: View): string[] {
  const lacking = controlsOf(view).filter((control) => needsTestId(control, view.screen));
  if (lacking.length === 0) return ["No control needs a test id."];
  return [
    `Need a test id (${lacking.length}): ${firstOf(lacking.map(view.refOf), 200).join(" ")}`,
    `The app's developer would add: ${view.screen.platform.locators.testIdAdvice}`,
  ];
}
