// A build's report as Markdown, for a job summary or a comment on a pull request.
//
// The largest causes are given in full for as long as they fit, and the rest get a line each. The flaky tests and the
// time profile have a fixed number of entries, so they always fit.
import { Buffer } from "node:buffer";
import { excerpt, firstOf } from "../../core/text.ts";
import type { BuildReport, FailureGroup } from "../build/model.ts";
import { countFlaky, listFlakyEntries } from "../text/recorder/flaky.ts";
import {
  causesText,
  groupHeading,
  healText,
  listGroupFacts,
  listTests,
  unfinishedLines,
} from "../text/recorder/groups.ts";
import { buildName, listDoubtfulFailures, problemLines, runText, tallyText } from "../text/recorder/run.ts";
import { timeSummaryLines } from "../text/recorder/time.ts";
import { codeBlock, escapeMarkdown } from "./escape.ts";

/** GitHub refuses a comment of more than 65,536 characters. The parts of the report share that room. */
const MAX_BYTES = { fullGroups: 32_000, otherGroups: 8000, list: 3500 };
const MAX = { tests: 30, patchLines: 40, evidenceLines: 20, listed: 10, textChars: 600, lineChars: 200 };

const text = (plain: string) => escapeMarkdown(excerpt(plain, MAX.textChars));
const bullet = (plain: string) => `- ${text(plain)}`;
const block = (lines: string[], max: number, language?: string) =>
  codeBlock(
    firstOf(lines, max).map((line) => line.split("\t").map((part) => excerpt(part, MAX.lineChars)).join("\t")),
    language,
  );

/** The first blocks, as many as fit. */
function fit(blocks: string[], maxBytes: number): string[] {
  let bytes = 0;
  return blocks.filter((each) => (bytes += Buffer.byteLength(each) + 2) <= maxBytes);
}

/** A bulleted list that ends with a count of the entries that did not fit. */
function list(bullets: string[], maxBytes = MAX_BYTES.list, total = bullets.length): string {
  const fitting = fit(bullets, maxBytes);
  return [...fitting, ...fitting.length < total ? [`- … and ${total - fitting.length} more`] : []].join("\n");
}

function groupBlock(group: FailureGroup, index: number): string {
  const { evidence, patch, nextStep } = group;
  const tests = listTests(group);
  const names = [...tests.names.map((name) => `"${name}"`), ...tests.untied.map((id) => `Not tied to a test: ${id}`)];
  const facts = [...listGroupFacts(group), ["Next", nextStep]];
  return [
    `#### ${index + 1}. ${text(groupHeading(group))}`,
    facts.map(([label, fact]) => `- **${label}:** ${text(fact)}`).join("\n"),
    ...evidence.length > 0 ? [block(evidence, MAX.evidenceLines)] : [],
    ...patch ? [block(patch.trimEnd().split(/\r?\n/), MAX.patchLines, "diff")] : [],
    `<details><summary>Tests (${names.length})</summary>`,
    list(names.slice(0, MAX.tests).map(bullet), MAX_BYTES.list, names.length),
    "</details>",
  ].join("\n\n");
}

function groupBlocks({ groups }: BuildReport): string[] {
  if (groups.length === 0) return [];
  const full = fit(groups.map(groupBlock), MAX_BYTES.fullGroups);
  const others = groups.slice(full.length).map((group) => bullet(groupHeading(group)));
  return [
    `### What broke (${causesText(groups)})`,
    ...others.length > 0
      ? [`The ${full.length} largest are shown in full. The HTML and JSON reports have them all.`]
      : [],
    ...full,
    ...others.length > 0 ? ["#### Other causes", list(others, MAX_BYTES.otherGroups)] : [],
  ];
}

async function flakyBlocks(report: BuildReport): Promise<string[]> {
  const count = countFlaky(report);
  const bullets = (await listFlakyEntries(report, MAX.listed)).map(({ heading, details }) =>
    [`- **Flaky:** ${text(heading)}`, ...details.map((detail) => `  ${bullet(detail)}`)].join("\n")
  );
  return count > 0 ? [`### What is flaky (${count})`, list(bullets, 2 * MAX_BYTES.list, count)] : [];
}

function timeBlocks({ time }: BuildReport): string[] {
  const [total, ...advice] = time ? timeSummaryLines(time) : [];
  if (total === undefined) return [];
  return ["### Where the time went", text(total), list(advice.map((line) => bullet(line.trim())))];
}

export async function reportMarkdown(report: BuildReport): Promise<string> {
  const { review, heals } = report;
  const doubtful = listDoubtfulFailures(review).length;
  const body = [
    ...groupBlocks(report),
    heals.length > 0 ? `### Healed (${heals.length})\n\n${list(heals.map(healText).map(bullet))}` : "",
    ...await flakyBlocks(report),
    ...timeBlocks(report),
    doubtful > 0
      ? `Failed requests that were possibly expected: ${doubtful}. The HTML and JSON reports list them.`
      : "",
  ];
  return [
    `## Appium tests: ${tallyText(review)}`,
    text(`${buildName(review)}, ${runText(review)}`),
    list([...unfinishedLines(report), ...problemLines(report.problems())].map(bullet)),
    ...body,
  ].filter(Boolean).join("\n\n");
}
