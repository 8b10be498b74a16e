// The few lines that end a run: the tally, and one entry for each of the largest causes.
// The causes that stopped a test come before the healed ones, however many tests those have, because they may be bugs.
import { excerpt, firstOf, indent } from "../../../core/text.ts";
import type { BuildReport } from "../../build/model.ts";
import { causesText, groupHeading, namesText, placeText, unfinishedLines } from "./groups.ts";
import { buildName, tallyText } from "./run.ts";

const MAX_GROUPS = 5;
const MAX_LINE_CHARS = 240;

/** It has no line end, and does not name the report's files. */
export function summaryText(report: BuildReport): string {
  const { review, groups } = report;
  const entries = groups.toSorted((a, b) => Number(a.isHealed) - Number(b.isHealed)).map((group, i) => {
    const place = group.places.length > 0 ? ` (${placeText(group.places[0])})` : "";
    const heading = `${i + 1}. ${excerpt(groupHeading(group), MAX_LINE_CHARS)}${place}`;
    return `${heading}\n   ${excerpt(group.cause, MAX_LINE_CHARS)}`;
  });
  const flaky = (review.tests ?? []).filter(({ outcome }) => outcome === "flaky");
  return [
    `${buildName(review)}: ${tallyText(review)}${groups.length > 0 ? `; ${causesText(groups)}` : ""}`,
    ...firstOf(entries, MAX_GROUPS).flatMap((entry) => entry.split("\n")).map(indent),
    ...unfinishedLines(report).map(indent),
    ...flaky.length > 0 ? [indent(`Flaky: ${namesText(flaky.map(({ name }) => excerpt(name, 120)))}`)] : [],
  ].join("\n");
}
