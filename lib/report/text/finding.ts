// Findings as text, for the tools, the command line and the CI log alike.
import type { UiElement } from "../../core/element.ts";
import type { Syntax } from "../../core/locator.ts";
import { escapeUnseen, headOf, indent, plural } from "../../core/text.ts";
import type { Finding, Verdict } from "../../locator/finding.ts";
import type { View } from "../../screen/refs.ts";
import { wordCauses, wordNotes } from "./cause.ts";
import { elementWithLocator, suggestionsJson } from "./suggestion.ts";
import { lineInRow } from "./tree.ts";

/** The caller's own input, shown back on one line. */
export function echo(input: string): string {
  return escapeUnseen(headOf(input, 600)) + (input.length > 600 ? "…" : "");
}

export function noteLines({ notes }: Finding): string[] {
  return wordNotes(notes).map((note) => `Note: ${escapeUnseen(note)}`);
}

const MOST_CANDIDATES = 8;

/** The cause, then the elements that matched or were probably meant. */
export function evidenceLines(finding: Finding, view: View, syntax?: Syntax, most = MOST_CANDIDATES): string[] {
  const { verdict, matches, causes, closest, target } = finding;
  const list = (elements: UiElement[], isAmbiguous = false) =>
    elements.flatMap((element) => elementWithLocator(view, element, syntax, isAmbiguous));
  const isProven = verdict === "unique" && target?.kind === "locator";
  const shown = isProven
    ? matches.map((match) => lineInRow(view, match))
    : list(matches.slice(0, most), matches.length > 1);
  return [
    ...causes.length > 0 ? [`Cause: ${escapeUnseen(wordCauses(causes))}`] : [],
    ...noteLines(finding),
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

/** A row of `check --json`. */
export function findingJson(finding: Finding, view: View, syntax?: Syntax): object {
  return {
    locator: finding.input,
    verdict: finding.verdict,
    nodes: finding.matches.map(({ node }) => node),
    cause: wordCauses(finding.causes) || undefined,
    notes: wordNotes(finding.notes),
    closest: finding.closest.map((element) => ({
      node: element.node,
      locators: suggestionsJson(view, element, syntax),
    })),
  };
}
