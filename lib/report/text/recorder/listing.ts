// A build's failures as an assistant sees them: the same groups as in the report, and then a numbered list of records.
import { indent, plural } from "../../../core/text.ts";
import type { Reviewed } from "../../../recorder/analyze/review.ts";
import { isFromLog } from "../../../recorder/diagnose/explain.ts";
import type { Listing } from "../../../recorder/listing.ts";
import type { BuildReport, FailureGroup } from "../../build/model.ts";
import { flakySection } from "./flaky.ts";
import { causesText, groupHeading, groupLines, healSection, shortId } from "./groups.ts";
import { ageText } from "./record.ts";
import { buildName, failureTitle, tallyText } from "./run.ts";
import { timeSummaryLines } from "./time.ts";

const MAX = { records: 40, fullGroups: 5, groups: 20 };

/** Likely failures first, then newest first. The first failure of each large group is listed however old it is. */
export function chooseListed(failures: Reviewed[], groups: FailureGroup[] = []): Reviewed[] {
  const sorted = failures.toReversed().sort((a, b) =>
    Number(b.grade === "likely") - Number(a.grade === "likely") || b.recorded.record.at - a.recorded.record.at
  );
  const chosen = new Set(groups.slice(0, MAX.groups).map(({ failures: [first] }) => first));
  for (const failure of sorted) if (chosen.size < MAX.records) chosen.add(failure);
  return sorted.filter((failure) => chosen.has(failure));
}

function groupEntries(groups: FailureGroup[], listed: Reviewed[]): string[] {
  if (groups.length === 0) return [];
  const entries = groups.slice(0, MAX.groups).map((group, i) => {
    // The evidence names elements by refs, which hold only once an index has opened its screen.
    const lines = i < MAX.fullGroups ? groupLines({ ...group, evidence: [] }) : [`Cause: ${group.cause}`];
    const heading = `${groupHeading(group)} (index ${listed.indexOf(group.failures[0]) + 1})`;
    return [heading, ...lines.map(indent)].join("\n");
  });
  const cut = groups.length > MAX.groups ? `; the report command has ${groups.length - MAX.groups} more` : "";
  return [`What broke (${causesText(groups)}${cut}):`, ...entries];
}

function recordEntries({ review, isFromMemory, dropped }: Listing, listed: Reviewed[], now: number): string[] {
  if (listed.length === 0) return [];
  const rest = review.failures.length - listed.length + dropped;
  const more = isFromMemory
    ? ` (${rest} more were dropped for lack of space)`
    : ` (the report command has ${rest} more)`;
  return [
    `${plural(listed.length, "record")}${rest > 0 ? more : ""}, likely failures first, then newest first:`,
    ...listed.map((failure, i) => {
      const { id, record } = failure.recorded;
      // A log may have no timestamps, or be in another time zone.
      const age = isFromLog(id) ? "" : `${ageText(now - record.at)} ago, `;
      return `${i + 1}. ${failureTitle(failure)}\n   ${age}id ${shortId(failure)}`;
    }),
  ];
}

/** An entry may hold several lines, which belong on one page. */
export async function listingLines(
  report: BuildReport,
  listed: Reviewed[],
  listing: Listing,
  now: number,
): Promise<string[]> {
  const { review, groups, time } = report;
  return [
    ...listing.isFromMemory ? [] : [`${buildName(review)}: ${tallyText(review)}`],
    ...groupEntries(groups, listed),
    ...healSection(report),
    ...await flakySection(report),
    ...time ? timeSummaryLines(time) : [],
    ...recordEntries(listing, listed, now),
  ];
}
