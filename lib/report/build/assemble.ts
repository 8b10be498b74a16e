// Works out a build's report from its review.
import { basename } from "node:path";
import type { Call } from "../../core/call.ts";
import { cached } from "../../core/collections.ts";
import { type Coded, messageOf, usageError, UserError } from "../../core/errors.ts";
import type { Syntax } from "../../core/locator.ts";
import { oneLine } from "../../core/text.ts";
import { listHeals } from "../../recorder/analyze/heals.ts";
import { readHistory } from "../../recorder/analyze/history.ts";
import type { Review, Reviewed } from "../../recorder/analyze/review.ts";
import { profileTime } from "../../recorder/analyze/time.ts";
import { explainRecord, explainWithoutScreen } from "../../recorder/diagnose/explain.ts";
import { findAstrayRepairs } from "../../recorder/heal/astray.ts";
import type { CodePlace } from "../../recorder/trace/events.ts";
import { type Find, findOf, isSameTarget } from "../../recorder/trace/subject.ts";
import { wordCommandProblem } from "../text/problems/command_line.ts";
import { STEP_AFTER_ASTRAY_HEAL, STEP_WITH_PATCH } from "../text/recorder/next_step.ts";
import { withGrade } from "../text/recorder/run.ts";
import { groupFailures, type SummarizedFailure } from "./groups.ts";
import type { BuildReport, FailureGroup, FailureSummary } from "./model.ts";
import { summarizeFailure } from "./summarize.ts";
import type { TestCode } from "./test_code.ts";

export interface ReportOptions {
  /** The folder or file of the test code, for each failure's line and for the patch. */
  tests?: string;
  syntax?: Syntax;
  /** Lets the caller stop the reading of the test code. */
  call?: Call;
}

/** The failures are worth reporting even if the test code cannot be read, so an error becomes a warning. */
async function tryReadTestCode(path: string, review: Review, call?: Call): Promise<TestCode | Coded> {
  try {
    return await (await import("./test_code.ts")).readTestCode(path, review, call);
  } catch (error) {
    const [text, next] = wordCommandProblem(
      error instanceof UserError ? error.problem : { code: "internal", detail: oneLine(messageOf(error)) } as Coded,
    );
    return usageError(`The report has no patch, because the test code could not be audited. ${text}`, next).problem;
  }
}

/** A locator may be written in several places. The best is the one nearest to where the reporter says the test failed. */
function listPlaces({ recorded: { record }, attempt }: Reviewed, code?: TestCode): CodePlace[] {
  const find = findOf(record.subject);
  const written = find && code?.listPlaces(find) || [];
  const reported = record.place ?? attempt.failure?.place ?? attempt.place;
  if (!reported) return written;
  const distance = ({ file, line = 0 }: CodePlace) =>
    basename(file) === basename(reported.file) ? Math.abs(line - (reported.line ?? 0)) : Number.MAX_SAFE_INTEGER;
  return written.length > 0 ? written.toSorted((a, b) => distance(a) - distance(b)) : [reported];
}

/** The patch keeps to the suite's style, so it may write `id=pay` where the repair has the full id. */
function respellAsInPatch({ failure, summary }: SummarizedFailure, code?: TestCode): SummarizedFailure {
  const { replacement } = summary;
  const to = replacement && code?.findReplacement(findOf(failure.recorded.record.subject)!);
  return { failure, summary: to ? { ...summary, replacement: { ...replacement, to } } : summary };
}

function addTestCode(group: FailureGroup, code?: TestCode): FailureGroup {
  const places = group.failures.flatMap((failure) => listPlaces(failure, code));
  const distinct = new Map(places.map((place) => [`${place.file}:${place.line}`, place]));
  const finds = group.failures.flatMap(({ recorded }) => findOf(recorded.record.subject) ?? []);
  // A locator that has a repair in one test may also have failed on a crash, which the patch does nothing for.
  const part = group.replacements.length > 0 ? code?.selectPatch(finds) : undefined;
  return {
    ...group,
    places: [...distinct.values()],
    patch: part?.patch,
    nextStep: part?.patch && part.notes.length === 0 ? STEP_WITH_PATCH : group.nextStep,
    evidence: [...group.evidence, ...part?.notes ?? []],
  };
}

/** `astray` holds the locators whose healed step was followed at once by its test's failure. */
function warnIfAstray(group: FailureGroup, astray: Find[]): FailureGroup {
  const isAstray = group.replacements.length > 0 &&
    group.failures.some(({ recorded }) => astray.some((find) => isSameTarget(find, recorded.record.subject.target)));
  return isAstray ? { ...group, nextStep: STEP_AFTER_ASTRAY_HEAL } : group;
}

/** Works out what broke and why. The result has no history and no time profile. */
export async function assembleCauses(review: Review, options: ReportOptions = {}): Promise<BuildReport> {
  const { tests, syntax, call } = options;
  const failureOf = new Map(review.failures.map(({ recorded, attempt }) => [recorded, attempt.failure]));
  const explain: BuildReport["explain"] = (recorded) =>
    explainRecord(recorded, { baselines: review.baselines, failure: failureOf.get(recorded) });
  const summaries = new Map<Reviewed, Promise<FailureSummary>>();
  const summarize: BuildReport["summarize"] = (failure) =>
    cached(summaries, failure, async ({ recorded, grade }) => {
      // Most last screens are those of passing tests, and parsing them would take most of the report's time.
      const explanation = grade === "last screen"
        ? explainWithoutScreen(recorded, recorded.hasSource ? undefined : recorded.problem)
        : await explain(recorded);
      return summarizeFailure(failure, explanation, syntax);
    });

  const likely: SummarizedFailure[] = [];
  for (const failure of withGrade(review, "likely")) likely.push({ failure, summary: await summarize(failure) });
  const heals = listHeals(review.attempts);
  const needsCode = tests !== undefined && (likely.length > 0 || heals.length > 0);
  const read = needsCode ? await tryReadTestCode(tests, review, call) : undefined;
  const code = read && !("code" in read) ? read : undefined;

  const astray = heals.length > 0 ? await findAstrayRepairs(review) : [];
  const groups = groupFailures(likely.map((each) => respellAsInPatch(each, code)))
    .map((group) => warnIfAstray(addTestCode(group, code), astray));
  return {
    review,
    groups,
    heals,
    patch: code?.patch,
    applyCommand: code?.applyCommand,
    syntax,
    placeOf: (failure) => listPlaces(failure, code)[0],
    summarize,
    explain,
    problems: () => [
      ...review.folders.flatMap(({ flaws }) => [...flaws.values()]),
      ...review.problems,
      ...read && "code" in read ? [read] : [],
    ],
  };
}

export async function assembleReport(review: Review, options: ReportOptions = {}): Promise<BuildReport> {
  const causes = await assembleCauses(review, options);
  return { ...causes, history: await readHistory(review), time: await profileTime(review) };
}
