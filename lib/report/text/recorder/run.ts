// A reviewed run, as text and as JSON.
import type { Coded } from "../../../core/errors.ts";
import type { Syntax } from "../../../core/locator.ts";
import { redactUrls } from "../../../core/redact.ts";
import { escapeInvisible, firstOf, indent, oneLine, plural } from "../../../core/text.ts";
import { type Explanation, kindOf } from "../../../recorder/diagnose/explain.ts";
import type { TestResult } from "../../../recorder/junit/read.ts";
import { findOf, type Grade, RECORD_FORMAT } from "../../../recorder/record.ts";
import type { Recorded } from "../../../recorder/recorded.ts";
import type { Review, Reviewed } from "../../../recorder/review.ts";
import { findingJson } from "../locators/finding.ts";
import { wordProblem } from "../problems/mod.ts";
import { dateText, detailLines, eventText, EXPECTED_REASONS, headline } from "./record.ts";
import { causeText } from "./run_cause.ts";
import { deviceText } from "../session/session.ts";

/** Explaining a record parses its screen. Reports explain one record at a time, so that a long run fits in memory. */
export type Explain = (recorded: Recorded) => Promise<Explanation>;

export const UNRECORDED = "no record matches this test: it failed without a request to the server, or in another run";
const MAX_LISTED = 50;
const MAX_PROBLEMS = 5;

/** The test's own message. Clients append their version, capabilities and stack trace, which may hold access keys. */
export function failureText({ failure }: TestResult): string {
  const [own] = (failure?.message ?? "").split(/\s(?:For documentation on|Build info:|Stacktrace:|Capabilities \{)/);
  return oneLine(redactUrls(own).replace(/(;|: Message:)\s*$/, ""), 300);
}

export function withGrade({ failures }: Review, grade: Grade): Reviewed[] {
  return failures.filter((each) => each.grade === grade);
}

export function tallyText(review: Review): string {
  const { tests } = review;
  if (tests) return `${tests.filter(({ failure }) => failure).length} of ${plural(tests.length, "test")} failed`;
  return plural(withGrade(review, "likely").length, "likely failure");
}

export function runText({ run: { sessions, records } }: Review): string {
  const summaries = [...sessions, ...records.map(({ record }) => record)].map(({ session }) => session);
  const start = sessions[0]?.startedAt ?? records[0]?.record.at;
  const devices = firstOf([...new Set(summaries.map(deviceText))], 3).join("; ");
  const count = plural(new Set(summaries.map(({ id }) => id)).size, "session");
  return oneLine(`${dateText(start)}, ${count}, ${devices}`, 600);
}

export function problemLines(problems: Iterable<Coded>): string[] {
  const lines = [...problems].map(wordProblem).map(([text, next]) => `Warning: ${text}; ${next}.`);
  return firstOf(lines, MAX_PROBLEMS);
}

async function failureLines({ recorded, test }: Reviewed, explain: Explain, syntax?: Syntax): Promise<string[]> {
  const { record, path } = recorded;
  const title = test ? `Failed: ${oneLine(test.name, 200)}, ${eventText(record)}` : headline(record);
  const lines = [
    ...test && failureText(test) ? [`The test said: ${failureText(test)}`] : [],
    ...detailLines(await explain(recorded), syntax),
    ...path ? [`Screen: ${escapeInvisible(path)}`] : [],
  ];
  return ["", title, ...lines.map(indent)];
}

function listLines(title: string, rows: Reviewed[]): string[] {
  const lines = rows.map(({ recorded: { id, record } }) =>
    `${id.split("/")[1]} ${eventText(record)}${record.excuse ? ` (${EXPECTED_REASONS[record.excuse]})` : ""}`
  );
  return rows.length > 0 ? ["", `${title} (${rows.length}):`, ...firstOf(lines, MAX_LISTED).map(indent)] : [];
}

export async function reportText(review: Review, explain: Explain, syntax?: Syntax): Promise<string> {
  const lines = [`Run ${review.run.id}: ${tallyText(review)}`, runText(review)];
  for (const failure of withGrade(review, "likely")) lines.push(...await failureLines(failure, explain, syntax));
  for (const test of review.unrecorded) {
    lines.push(
      "",
      `Failed: ${oneLine(test.name, 200)}`,
      `  The test said: ${failureText(test)}`,
      `  Cause: ${UNRECORDED}`,
    );
  }
  const lastScreens = withGrade(review, "last screen");
  lines.push(
    ...listLines("Possibly expected", withGrade(review, "possible")),
    ...listLines("Last screens", lastScreens),
  );
  if (!review.tests && lastScreens.length > 0) {
    lines.push("", "A failed assertion looks like a passing test from here: add --junit FILE to tell them apart.");
  }
  return lines.join("\n");
}

async function failureJson({ recorded, grade, test }: Reviewed, explain: Explain, syntax?: Syntax): Promise<object> {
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
    test: test?.name ?? record.test,
    suite: test?.suite,
    message: test?.failure && failureText(test),
    locator: find && { using: find.using, value: find.value },
    kind,
    blame: kind === "text_changed" ? "app" : undefined,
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
  const unrecorded = review.unrecorded.map((test, i) => ({
    id: `${review.run.id}/test-${i + 1}`,
    grade: "likely",
    test: test.name,
    suite: test.suite,
    message: failureText(test),
    kind: "unrecorded",
    cause: UNRECORDED,
  }));
  failures.splice(withGrade(review, "likely").length, 0, ...unrecorded);
  const harmless = review.harmless.map(({ recorded: { id }, test }) => ({
    id,
    test: test?.name,
    outcome: test && (test.failure ? "failed" : "passed"),
  }));
  return JSON.stringify({ format: RECORD_FORMAT, run: review.run.id, failures, harmless: review.tests && harmless });
}
