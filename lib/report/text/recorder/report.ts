// A build's report as text. It says what broke and whose fault that is, what is flaky, and where the time went.
// Its length depends on the number of causes, and not on the number of failures.
import { firstOf, indent, plural } from "../../../core/text.ts";
import type { Reviewed } from "../../../recorder/analyze/review.ts";
import type { BuildReport } from "../../build/model.ts";
import { flakySection } from "./flaky.ts";
import { causesText, groupHeading, groupLines, healSection, shortId, unfinishedLines } from "./groups.ts";
import { eventText, EXPECTED_REASONS } from "./record.ts";
import { buildName, isLogGap, listDoubtfulFailures, problemLines, runText, tallyText, withGrade } from "./run.ts";
import { timeSummaryLines } from "./time.ts";

/** A group past `fullGroups` gets its heading and its cause only. */
const MAX = { fullGroups: 20, groups: 100 };

/** How many lines or entries of each part are shown. */
interface Detail {
  evidence: number;
  patch: number;
  heals: number;
  flaky: number;
  time: number;
  doubtful: number;
}

/** The report has the most detail with which it fits its lines: 60, and 25 more for each cause after the second. */
const DETAILS: Detail[] = [
  { evidence: Infinity, patch: 8, heals: 10, flaky: 5, time: Infinity, doubtful: 10 },
  { evidence: Infinity, patch: 8, heals: 3, flaky: 3, time: 3, doubtful: 2 },
  { evidence: 7, patch: 4, heals: 1, flaky: 1, time: 2, doubtful: 0 },
  { evidence: 3, patch: 2, heals: 0, flaky: 1, time: 1, doubtful: 0 },
  { evidence: 0, patch: 0, heals: 0, flaky: 0, time: 1, doubtful: 0 },
];
const MAX_LINES = { twoCauses: 60, furtherCause: 25 };

function groupSections({ groups }: BuildReport, { evidence, patch }: Detail): string[][] {
  if (groups.length === 0) return [];
  const cut = groups.length > MAX.fullGroups ? `; the ${MAX.fullGroups} largest in full, and --json has them all` : "";
  const sections = groups.slice(0, MAX.groups).map((group, i) => [
    `${i + 1}. ${groupHeading(group)}`,
    ...(i < MAX.fullGroups ? groupLines(group, evidence, patch) : [`Cause: ${group.cause}`]).map(indent),
  ]);
  const rest = groups.length > MAX.groups ? [[`… and ${groups.length - MAX.groups} more`]] : [];
  return [[`What broke (${causesText(groups)}${cut}):`], ...sections, ...rest];
}

/** Records with the same words, such as one probe in every test, share a line. */
function doubtfulLines(title: string, rows: Reviewed[], max: number): string[] {
  if (rows.length === 0) return [];
  if (max === 0) return [`${title}: ${rows.length}, which --json lists`];
  const byText = Map.groupBy(
    rows,
    ({ recorded: { record } }) =>
      eventText(record) + (record.expectedReason ? ` (${EXPECTED_REASONS[record.expectedReason]})` : ""),
  );
  const lines = [...byText].map(([text, [first, ...others]]) =>
    `${shortId(first)}${others.length > 0 ? ` and ${others.length} more:` : ""} ${text}`
  );
  return [`${title} (${rows.length}):`, ...firstOf(lines, max).map(indent)];
}

function hintLines({ review, groups, patch, applyCommand, time }: BuildReport): string[] {
  const lacksOutcomes = !review.tests && withGrade(review, "last screen").length > 0;
  const flags = [
    review.attempts.length > 0 && "--timeline TEST shows every step of a test (give its name or a failure's id)",
    time?.totalMs && "--time the whole time profile",
  ].filter(Boolean);
  const repairs = groups.filter((group) => group.patch).length;
  return [
    ...lacksOutcomes
      ? ["A failed assertion looks like a passing test from here: add --junit FILE to tell them apart."]
      : [],
    ...patch
      ? [
        `The patch repairs ${
          plural(repairs, "cause")
        }: run report with --format patch, and pipe it to ${applyCommand}.`,
      ]
      : [],
    ...flags.length > 0 ? [`More: ${flags.join(", and ")}.`] : [],
  ];
}

async function writeReport(report: BuildReport, detail: Detail): Promise<string> {
  const { review, time } = report;
  const sections = [
    [
      `${buildName(review)}: ${tallyText(review)}`,
      runText(review),
      ...unfinishedLines(report),
      ...problemLines(review.problems.filter(isLogGap)),
    ],
    ...groupSections(report, detail),
    healSection(report, detail.heals),
    await flakySection(report, detail.flaky),
    time ? timeSummaryLines(time).slice(0, detail.time) : [],
    [
      ...doubtfulLines("Possibly expected", listDoubtfulFailures(review), detail.doubtful),
      ...doubtfulLines("Last screens", withGrade(review, "last screen"), detail.doubtful),
    ],
    hintLines(report),
  ];
  return sections.filter((lines) => lines.length > 0).map((lines) => lines.join("\n")).join("\n\n");
}

export async function reportText(report: BuildReport): Promise<string> {
  const maxLines = MAX_LINES.twoCauses + MAX_LINES.furtherCause * Math.max(0, report.groups.length - 2);
  let text = "";
  for (const detail of DETAILS) {
    text = await writeReport(report, detail);
    if (text.split("\n").length <= maxLines) break;
  }
  return text;
}
