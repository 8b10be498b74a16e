// One test's whole timeline: every step of every attempt, with its time. The tries of a wait are folded into one step.
import { usageError } from "../../../core/errors.ts";
import { firstOf, indent, oneLine, quoteShort } from "../../../core/text.ts";
import type { Attempt } from "../../../recorder/analyze/attempt.ts";
import type { Review, Reviewed } from "../../../recorder/analyze/review.ts";
import { foldSteps, type TimedStep } from "../../../recorder/analyze/steps.ts";
import { endOf } from "../../../recorder/trace/model.ts";
import type { BuildReport } from "../../build/model.ts";
import { sessionText } from "../session/session.ts";
import { BLAME_LABELS, shortId } from "./groups.ts";
import { failureText } from "./run.ts";
import { findText, secondsText, stepLine } from "./steps.ts";
import { durationText } from "./time.ts";

const MAX_CHOICES = 10;

const nameOf = ({ name, slices }: Attempt) => name ?? slices[0]?.session.testName;
const fullNameOf = (attempt: Attempt) => [attempt.suite, nameOf(attempt)].filter(Boolean).join(".");

function refuseAmbiguous(wanted: string, choices: string[]): Error {
  const next = `choose one of: ${firstOf(choices, MAX_CHOICES).join(", ")}`;
  return usageError(`${quoteShort(wanted)} matches ${choices.length} tests`, next);
}

/** `wanted` is a failure's id, a test's name with or without its suite, or a part of one test's name. */
function chooseAttempts({ attempts, failures }: Review, wanted: string): Attempt[] {
  const byId = failures.filter((each) => each.recorded.id === wanted || shortId(each) === wanted);
  // Each run of a build numbers its own sessions.
  if (byId.length > 1) throw refuseAmbiguous(wanted, byId.map(({ recorded }) => recorded.id));
  if (byId.length === 1) return byId[0].test?.attempts ?? [byId[0].attempt];
  const named = attempts.filter((attempt) => nameOf(attempt) !== undefined);
  const exact = named.filter((attempt) => nameOf(attempt) === wanted || fullNameOf(attempt) === wanted);
  const matching = exact.length > 0
    ? exact
    : named.filter((attempt) => fullNameOf(attempt).toLowerCase().includes(wanted.toLowerCase()));
  const listNames = (some: Attempt[]) => [...new Set(some.map(fullNameOf))].map((name) => quoteShort(name, 200));
  const names = listNames(matching);
  if (names.length === 1) return matching;
  if (names.length > 1) throw refuseAmbiguous(wanted, names);
  const choices = named.length > 0 ? listNames(named) : failures.map(shortId);
  throw usageError(
    `This build has no test or failure ${quoteShort(wanted)}`,
    choices.length > 0 ? `choose one of: ${firstOf(choices, MAX_CHOICES).join(", ")}` : "check the record folder",
  );
}

function timedLine({ step, first, last }: TimedStep, startedAt: number): string {
  const remarks = [first.healedBy && `healed as ${findText(first.healedBy)}`, first.inTeardown && "teardown"];
  const remark = remarks.filter(Boolean).join(", ");
  const times = [secondsText(first.at - startedAt).padStart(8), durationText(endOf(last) - first.at).padStart(8)];
  return `${times.join(" ")}  ${stepLine(step)}${remark && ` [${remark}]`}`;
}

function stepLines({ slices }: Attempt): string[] {
  if (slices.length === 0) return ["No command could be tied to this attempt."];
  const startedAt = Math.min(...slices.map(({ commands }) => commands[0].at));
  return slices.flatMap(({ session, commands }) => [
    session.summary.id ? `Session ${oneLine(sessionText(session.summary), 300)}` : "No session was created",
    ...session.graded ? ["This run has the first record format, which kept only the last steps before a failure."] : [],
    `${"start".padStart(8)} ${"took".padStart(8)}  step`,
    ...foldSteps(commands).map((step) => timedLine(step, startedAt)),
  ]);
}

async function outcomeLines(failure: Reviewed, { summarize }: BuildReport): Promise<string[]> {
  const { blame, title, cause, evidence, screen, nextStep } = await summarize(failure);
  const said = failure.recorded.record.healedBy ? "" : failureText(failure.attempt);
  return [
    `[${BLAME_LABELS[blame]}] ${title}`,
    ...[
      `Cause: ${cause}`,
      ...said ? [`The test said: ${said}`] : [],
      ...evidence,
      ...screen ? [`Screen: ${oneLine(screen, 1000)}`] : [],
      `Next: ${nextStep}`,
    ].map(indent),
  ];
}

export async function timelineLines(report: BuildReport, wanted: string): Promise<string[]> {
  const attempts = chooseAttempts(report.review, wanted);
  const lines: string[] = [];
  for (const [i, attempt] of attempts.entries()) {
    const number = attempts.length > 1 ? `, attempt ${i + 1} of ${attempts.length}` : "";
    const name = oneLine(fullNameOf(attempt), 300) || "A test with no name";
    lines.push(`${name}${number}: ${attempt.outcome ?? "outcome unknown"}, ${durationText(attempt.ms)}`);
    for (const line of stepLines(attempt)) lines.push(indent(line));
    for (const failure of report.review.failures.filter((each) => each.attempt === attempt)) {
      const isFailure = failure.grade === "likely" || attempt.outcome === "failed";
      if (isFailure) lines.push(...(await outcomeLines(failure, report)).map(indent));
    }
  }
  return lines;
}
