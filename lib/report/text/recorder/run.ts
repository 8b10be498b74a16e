// A reviewed run, as text and as JSON.
import type { Coded } from "../../../core/errors.ts";
import type { Syntax } from "../../../core/locator.ts";
import { redactLabelled, redactUrls } from "../../../core/redact.ts";
import { escapeInvisible, firstOf, indent, oneLine, plural } from "../../../core/text.ts";
import { type Explanation, kindOf } from "../../../recorder/diagnose/explain.ts";
import type { Attempt, Test } from "../../../recorder/analyze/attempt.ts";
import { decideBlame } from "../../../recorder/diagnose/blame.ts";
import { findOf } from "../../../recorder/trace/subject.ts";
import type { Grade } from "../../../recorder/analyze/record.ts";
import type { Recorded } from "../../../recorder/analyze/record.ts";
import type { Review, Reviewed } from "../../../recorder/analyze/review.ts";
import { findingJson } from "../locators/finding.ts";
import { wordProblem } from "../problems/mod.ts";
import { dateText, detailLines, eventText, EXPECTED_REASONS, headline } from "./record.ts";
import { causeText } from "./run_cause.ts";
import { deviceText } from "../session/session.ts";

/** Explaining a record parses its screen. Reports explain one record at a time, so that a long run fits in memory. */
export type Explain = (recorded: Recorded) => Promise<Explanation>;

const MAX_LISTED = 50;
const MAX_PROBLEMS = 5;

/** The test's own message. Clients append their version, capabilities and stack trace, which may hold access keys. */
export function failureText({ failure }: Attempt): string {
  const [own] = (failure?.message ?? "").split(/\s(?:For documentation on|Build info:|Stacktrace:|Capabilities \{)/);
  return oneLine(redactLabelled(redactUrls(own)).replace(/(;|: Message:)\s*$/, ""), 300);
}

export function withGrade({ failures }: Review, grade: Grade): Reviewed[] {
  return failures.filter((each) => each.grade === grade);
}

export function tallyText(review: Review): string {
  const { tests, build } = review;
  const likely = withGrade(review, "likely");
  if (likely.length === 0 && build.runs.every(({ sessions }) => sessions.length === 0)) {
    return "no session came through the recorder";
  }
  if (!tests) return plural(likely.length, "likely failure");
  const count = (outcome: Test["outcome"]) => tests.filter((test) => test.outcome === outcome).length;
  const untied = likely.filter(({ test }) => !test).length;
  return [
    `${count("failed")} of ${plural(tests.length - count("skipped"), "test")} failed`,
    count("flaky") > 0 && `${count("flaky")} flaky`,
    untied > 0 && `${plural(untied, "likely failure")} not tied to a test`,
  ].filter(Boolean).join(", ");
}

/** Such as "Run 20261225T103640509Z-4e92d1", or "Build 42 (3 runs)". */
export function buildName({ build: { id, runs } }: Review): string {
  if (runs.length === 1) return `Run ${runs[0].id}`;
  return `Build ${id === undefined ? `of run ${runs.at(-1)!.id}` : oneLine(id, 80)} (${runs.length} runs)`;
}

export function runText({ build: { runs } }: Review): string {
  const sessions = runs.flatMap((run) => run.sessions);
  const devices = firstOf([...new Set(sessions.map(({ summary }) => deviceText(summary)))], 3).join("; ");
  const parts = [
    dateText(sessions[0]?.commands[0].at ?? runs[0].startedAt),
    plural(sessions.length, "session"),
    devices,
  ];
  return oneLine(parts.filter(Boolean).join(", "), 600);
}

export function problemLines(problems: Iterable<Coded>): string[] {
  const lines = [...problems].map(wordProblem).map(([text, next]) => `Warning: ${text}; ${next}.`);
  return firstOf(lines, MAX_PROBLEMS);
}

export function failureTitle({ recorded: { record }, attempt: { name, outcome }, test }: Reviewed): string {
  if (outcome !== "failed") return headline(record);
  return `${test?.outcome === "flaky" ? "Flaky" : "Failed"}: ${oneLine(name ?? "(unnamed)", 200)}, ${
    eventText(record)
  }`;
}

async function failureLines(reviewed: Reviewed, explain: Explain, syntax?: Syntax): Promise<string[]> {
  const { recorded, attempt } = reviewed;
  const { path } = recorded;
  const title = failureTitle(reviewed);
  const lines = [
    ...failureText(attempt) ? [`The test said: ${failureText(attempt)}`] : [],
    ...detailLines(await explain(recorded), syntax),
    ...path ? [`Screen: ${escapeInvisible(path)}`] : [],
  ];
  return ["", title, ...lines.map(indent)];
}

function listLines(title: string, rows: Reviewed[]): string[] {
  const lines = rows.map(({ recorded: { id, record } }) =>
    `${id.split("/")[1]} ${eventText(record)}${
      record.expectedReason ? ` (${EXPECTED_REASONS[record.expectedReason]})` : ""
    }`
  );
  return rows.length > 0 ? ["", `${title} (${rows.length}):`, ...firstOf(lines, MAX_LISTED).map(indent)] : [];
}

export async function reportText(review: Review, explain: Explain, syntax?: Syntax): Promise<string> {
  const lines = [`${buildName(review)}: ${tallyText(review)}`, runText(review)];
  const isFlaky = ({ test }: Reviewed) => test?.outcome === "flaky";
  for (const failure of [...withGrade(review, "likely"), ...review.failures.filter(isFlaky)]) {
    lines.push(...await failureLines(failure, explain, syntax));
  }
  const lastScreens = withGrade(review, "last screen");
  lines.push(
    ...listLines("Possibly expected", withGrade(review, "possible").filter((each) => !isFlaky(each))),
    ...listLines("Last screens", lastScreens),
  );
  if (!review.tests && lastScreens.length > 0) {
    lines.push("", "A failed assertion looks like a passing test from here: add --junit FILE to tell them apart.");
  }
  return lines.join("\n");
}

async function failureJson(
  { recorded, grade, attempt, test }: Reviewed,
  explain: Explain,
  syntax?: Syntax,
): Promise<object> {
  const { id, record, path } = recorded;
  const explanation = await explain(recorded);
  const { finding, view, baseline } = explanation;
  const checked: { repair?: object; textChange?: object; closest?: object[] } = finding
    ? findingJson(finding, view!, syntax)
    : {};
  const kind = kindOf(explanation);
  const find = findOf(record.subject);
  return {
    id,
    grade,
    test: attempt.name ?? record.test,
    suite: attempt.suite,
    flaky: test?.outcome === "flaky" || undefined,
    message: attempt.failure && failureText(attempt),
    file: record.place?.file ?? attempt.place?.file,
    line: (record.place ?? attempt.place)?.line,
    locator: find && { using: find.using, value: find.value },
    kind,
    blame: decideBlame(explanation),
    cause: causeText(explanation),
    repair: checked.repair,
    textChange: checked.textChange,
    closest: checked.closest,
    screen: view && path,
    baseline: baseline?.path,
    steps: record.steps,
  };
}

export async function reportJson(review: Review, explain: Explain, syntax?: Syntax): Promise<string> {
  const failures: object[] = [];
  for (const failure of review.failures) failures.push(await failureJson(failure, explain, syntax));
  const { runs, id: build } = review.build;
  const newest = runs.at(-1)!;
  return JSON.stringify({
    format: newest.format,
    run: newest.id,
    runs: runs.map(({ id }) => id),
    build,
    tests: review.tests?.map(({ name, suite, outcome, attempts, ms, place }) => (
      { name, suite, outcome, attempts: attempts.length, ms: Math.round(ms), ...place }
    )),
    failures,
    harmless: review.tests &&
      review.harmless.map(({ id, attempt: { name, outcome } }) => ({ id, test: outcome && name, outcome })),
    warnings: review.problems.length > 0 ? review.problems.map((problem) => wordProblem(problem)[0]) : undefined,
  });
}
