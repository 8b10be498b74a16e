// The words for a build as a whole, and for a failed attempt. Every form of the report shares them.
import type { Coded } from "../../../core/errors.ts";
import { redactSecrets } from "../../../core/redact.ts";
import { firstOf, oneLine, plural } from "../../../core/text.ts";
import { isFromLog } from "../../../recorder/diagnose/explain.ts";
import type { Attempt, Test } from "../../../recorder/analyze/attempt.ts";
import type { Grade } from "../../../recorder/analyze/record.ts";
import type { Review, Reviewed } from "../../../recorder/analyze/review.ts";
import { lacksTimestamps } from "../../../recorder/log/problems.ts";
import { stepKey } from "../../../recorder/trace/subject.ts";
import { wordCommandProblem } from "../problems/command_line.ts";
import { dateText, eventText, headline } from "./record.ts";
import { deviceText } from "../session/session.ts";

const MAX_PROBLEMS = 8;

/** The test's own message. Clients append their version, capabilities and stack trace, which may hold access keys. */
export function failureText({ failure }: Attempt): string {
  const [own] = (failure?.message ?? "").split(/\s(?:For documentation on|Build info:|Stacktrace:|Capabilities \{)/);
  return oneLine(redactSecrets(own).replace(/(;|: Message:)\s*$/, ""), 300);
}

export function withGrade({ failures }: Review, grade: Grade): Reviewed[] {
  return failures.filter((each) => each.grade === grade);
}

/** The failed requests that may be what their tests wanted. The failed attempts of flaky tests are not among them. */
export function listDoubtfulFailures(review: Review): Reviewed[] {
  return withGrade(review, "possible").filter(({ test }) => test?.outcome !== "flaky");
}

/** The names of the tests whose reporter gave a start and no result, as when their process was killed. */
export function listUnfinishedTests({ attempts }: Review): string[] {
  const started = attempts.filter(({ key, outcome, isHook }) => key !== undefined && outcome === undefined && !isHook);
  return started.map(({ name }) => name ?? "(unnamed)");
}

export function tallyText(review: Review): string {
  const { tests, build } = review;
  const likely = withGrade(review, "likely");
  const noSession = build.runs.every(({ sessions }) => sessions.length === 0) && "no session came through the recorder";
  if (noSession && likely.length === 0) return noSession;
  const failing = likely.filter(({ recorded }) => !recorded.record.healedBy);
  const healed = new Set(likely.flatMap(({ recorded: { record } }) => record.healedBy ? stepKey(record.subject) : []));
  const count = (outcome: Test["outcome"]) => tests?.filter((test) => test.outcome === outcome).length ?? 0;
  const untied = failing.filter(({ test }) => !test).length;
  const unfinished = listUnfinishedTests(review).length;
  return [
    tests
      ? `${count("failed")} of ${plural(tests.length - count("skipped"), "test")} failed`
      : plural(failing.length, "likely failure"),
    count("flaky") > 0 && `${count("flaky")} flaky`,
    unfinished > 0 && `${unfinished} did not end`,
    healed.size > 0 && `${plural(healed.size, "locator")} healed`,
    tests && untied > 0 && `${plural(untied, "likely failure")} not tied to a test`,
    noSession,
  ].filter(Boolean).join(", ");
}

/** Such as "Run 20261225T103640509Z-4e92d1", "Build 42 (3 runs)" or "Server log". */
export function buildName({ build: { id, runs } }: Review): string {
  if (isFromLog(runs[0].id)) return runs.length === 1 ? "Server log" : `${runs.length} server logs`;
  if (runs.length === 1) return `Run ${runs[0].id}`;
  return `Build ${id === undefined ? `of run ${runs.at(-1)!.id}` : oneLine(id, 80)} (${runs.length} runs)`;
}

export function runText({ build: { runs } }: Review): string {
  const sessions = runs.flatMap((run) => run.sessions);
  const dated = runs.find((run) => !lacksTimestamps(run));
  const devices = firstOf([...new Set(sessions.map(({ summary }) => deviceText(summary)).filter(Boolean))], 3).join(
    "; ",
  );
  const parts = [
    dated && dateText(dated.sessions[0]?.commands[0].at ?? dated.startedAt),
    plural(sessions.length, "session"),
    devices,
  ];
  return oneLine(parts.filter(Boolean).join(", "), 600);
}

/** True for a problem that says what a report lacks because it was made from a server log. */
export function isLogGap({ code }: Coded): boolean {
  return code.startsWith("log_");
}

export function problemLines(problems: Iterable<Coded>): string[] {
  const lines = [...problems].map(wordCommandProblem).map(([text, next]) => `Warning: ${text}; ${next}.`);
  return firstOf(lines, MAX_PROBLEMS);
}

export function failureTitle({ recorded: { record }, attempt: { name, outcome }, test }: Reviewed): string {
  if (record.healedBy) return `Healed${name === undefined ? "" : ` in ${oneLine(name, 200)}`}, ${eventText(record)}`;
  if (outcome !== "failed") return headline(record);
  return `${test?.outcome === "flaky" ? "Flaky" : "Failed"}: ${oneLine(name ?? "(unnamed)", 200)}, ${
    eventText(record)
  }`;
}
