// The words for a group of failures that have one cause. The text, the Markdown and the assistant's list share them.
import { escapeInvisible, firstOf, indent, oneLine, plural, quoteShort } from "../../../core/text.ts";
import type { Heal } from "../../../recorder/analyze/heals.ts";
import type { Reviewed } from "../../../recorder/analyze/review.ts";
import type { Blame } from "../../../recorder/diagnose/blame.ts";
import type { CodePlace } from "../../../recorder/trace/events.ts";
import type { BuildReport, FailureGroup } from "../../build/model.ts";
import { failureText, listUnfinishedTests } from "./run.ts";
import { findText, stepLine } from "./steps.ts";

export const BLAME_LABELS: Record<Blame, string> = {
  test: "Test",
  app: "App",
  infrastructure: "Infrastructure",
  unknown: "Unknown",
};

const BLAME_PHRASES: Record<Blame, string> = {
  app: "in the app",
  test: "in the tests",
  infrastructure: "in the infrastructure",
  unknown: "of unknown origin",
};

const MAX_PLACES = 3;
const MAX_REPLACEMENTS = 3;
const MAX_STEPS = 3;
const MAX_NAME_CHARS = 120;
const MAX_NAMES_CHARS = 500;

/** Such as "2 causes: 1 in the app, 1 in the tests". */
export function causesText(groups: FailureGroup[]): string {
  const byBlame = Map.groupBy(groups, ({ blame }) => blame);
  if (byBlame.size === 1) {
    return `${plural(groups.length, "cause")}, ${groups.length > 1 ? "all " : ""}${BLAME_PHRASES[groups[0].blame]}`;
  }
  const counts = Object.entries(BLAME_PHRASES).flatMap(([blame, phrase]) => {
    const count = byBlame.get(blame as Blame)?.length;
    return count ? [`${count} ${phrase}`] : [];
  });
  return `${groups.length} causes: ${counts.join(", ")}`;
}

/** Such as "12 tests". A test that failed on each of its retries counts once. */
export function sizeText({ failures }: FailureGroup): string {
  const tests = new Set(failures.flatMap(({ test }) => test ?? [])).size;
  const untied = failures.filter(({ test }) => !test).length;
  if (tests === 0) return plural(untied, "failure");
  return plural(tests, "test") + (untied > 0 ? ` and ${plural(untied, "untied failure")}` : "");
}

/** Such as "[App] 12 tests: id=pay not found". */
export function groupHeading(group: FailureGroup): string {
  return `[${BLAME_LABELS[group.blame]}] ${sizeText(group)}: ${group.title}`;
}

/** The part of a failure's id that follows its run's id, which `--timeline` accepts. */
export function shortId({ recorded: { id } }: Reviewed): string {
  return id.slice(id.indexOf("/") + 1);
}

const nameOf = ({ attempt, recorded }: Reviewed) => attempt.name ?? recorded.record.test;

/** The names of the group's tests, and the ids of its failures that are tied to no test. */
export function listTests({ failures }: FailureGroup): { names: string[]; untied: string[] } {
  const named = failures.filter((failure) => nameOf(failure) !== undefined);
  const names = new Map(named.map((failure) => [failure.test ?? failure, oneLine(nameOf(failure)!, MAX_NAME_CHARS)]));
  return { names: [...names.values()], untied: failures.filter((each) => nameOf(each) === undefined).map(shortId) };
}

/** As many names as fit a few lines of a terminal, and a count of the rest. */
export function namesText(names: string[]): string {
  let length = 0;
  const fitting = names.filter((name) => (length += name.length + 2) <= MAX_NAMES_CHARS).length;
  return firstOf(names, fitting).join(", ");
}

export function placeText({ file, line }: CodePlace): string {
  return escapeInvisible(file) + (line === undefined ? "" : `:${line}`);
}

/** The labelled facts about a group, in the order in which a reader needs them. */
export function listGroupFacts(group: FailureGroup): [label: string, text: string][] {
  const { cause, otherWords, evidence, replacements, places, failures: [{ attempt, recorded: { record } }] } = group;
  const facts: [string, string][] = [
    ["Cause", cause],
    ["Other screens say", otherWords.map((words) => quoteShort(words, 200)).join(", ")],
    [group.failures.length > 1 ? "The first test said" : "The test said", record.healedBy ? "" : failureText(attempt)],
    ["Steps before it", record.steps.slice(-MAX_STEPS).map(stepLine).join("; ")],
    // The evidence shows the first locator's replacement in full.
    [
      "Locators",
      replacements.length > 1 || evidence.length === 0 ? firstOf(replacements, MAX_REPLACEMENTS).join("; ") : "",
    ],
    ["Code", firstOf(places.map(placeText), MAX_PLACES).join(", ")],
  ];
  return facts.filter(([, text]) => text !== "");
}

/** The lines that a unified diff removes and adds. */
function listChangedLines(patch: string): string[] {
  const changed = patch.split("\n").filter((line) => /^[-+]/.test(line) && !/^(--- "?a|\+\+\+ "?b)\//.test(line));
  return changed.map((line) => `${line[0]} ${oneLine(line.slice(1), 200)}`);
}

/** Everything that the text report says about a group, below its heading. */
export function groupLines(group: FailureGroup, maxEvidence = Infinity, maxPatchLines = 8): string[] {
  const { evidence, patch, nextStep, failures: [{ recorded: { path } }] } = group;
  const { names, untied } = listTests(group);
  return [
    ...listGroupFacts(group).map(([label, text]) => `${label}: ${text}`),
    ...maxEvidence > 0 ? firstOf(evidence, maxEvidence) : [],
    ...patch && maxPatchLines > 0 ? ["Patch:", ...firstOf(listChangedLines(patch), maxPatchLines).map(indent)] : [],
    ...names.length > 0 ? [`Tests: ${namesText(names)}`] : [],
    ...untied.length > 0 ? [`Failures not tied to a test: ${namesText(untied)}`] : [],
    ...path ? [`Screen: ${escapeInvisible(path)}`] : [],
    `Next: ${nextStep}`,
  ];
}

export function healText({ locator, repair, attempts, verified }: Heal): string {
  const tests = plural(new Set(attempts.map((attempt) => attempt.key ?? attempt)).size, "test");
  const proof = verified
    ? `verified by ${tests}`
    : `used by ${tests}, and not verified, since not all are known to have passed`;
  return `${oneLine(findText(locator), 200)} was healed as ${oneLine(findText(repair), 200)} (${proof})`;
}

/** Empty if every test that started has also ended. */
export function unfinishedLines({ review }: BuildReport): string[] {
  const names = listUnfinishedTests(review).map((name) => oneLine(name, MAX_NAME_CHARS));
  return names.length > 0 ? [`Started but did not end (killed, or still running): ${namesText(names)}`] : [];
}

export function healSection({ heals }: BuildReport, max = 10): string[] {
  if (heals.length === 0) return [];
  if (max === 0) return [`Healed: ${heals.length}, which --json lists`];
  return [`Healed (${heals.length}):`, ...firstOf(heals.map(healText), max).map(indent)];
}
