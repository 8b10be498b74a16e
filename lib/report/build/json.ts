// A build's report as JSON. Its fields are documented, so they may be added to, but never renamed.
import type { Reviewed } from "../../recorder/analyze/review.ts";
import { type Find, findOf } from "../../recorder/trace/subject.ts";
import { wordCommandProblem } from "../text/problems/command_line.ts";
import { failureText } from "../text/recorder/run.ts";
import type { BuildReport, FailureGroup } from "./model.ts";

const locatorJson = ({ using, value }: Find) => ({ using, value });

async function failureJson(failure: Reviewed, report: BuildReport): Promise<object> {
  const { recorded: { id, record }, grade, attempt, test } = failure;
  const { kind, blame, cause, screenWords, proposals, screen, baseline } = await report.summarize(failure);
  const find = findOf(record.subject);
  return {
    id,
    grade,
    test: attempt.name ?? record.test,
    suite: attempt.suite,
    flaky: test?.outcome === "flaky" || undefined,
    message: attempt.failure && failureText(attempt),
    ...report.placeOf(failure),
    locator: find && locatorJson(find),
    kind,
    blame,
    cause,
    screenWords: screenWords.length > 0 ? screenWords : undefined,
    ...proposals,
    screen,
    baseline,
    steps: record.steps,
  };
}

function groupJson({ blame, kind, cause, failures }: FailureGroup): object {
  return { blame, kind, cause, failures: failures.map(({ recorded }) => recorded.id) };
}

function listTests({ review: { tests }, history }: BuildReport): object[] | undefined {
  return tests?.map(({ key, name, suite, outcome, attempts, ms, place }) => {
    const past = history?.ofTest.get(key);
    return {
      name,
      suite,
      outcome,
      attempts: attempts.length,
      ms: Math.round(ms),
      ...place,
      history: past && { builds: past.builds, failed: past.failed, flaky: past.flaky },
    };
  });
}

export async function reportJson(report: BuildReport): Promise<string> {
  const { review, groups, heals } = report;
  const failures: object[] = [];
  for (const failure of review.failures) failures.push(await failureJson(failure, report));
  const { runs, id: build } = review.build;
  const newest = runs.at(-1)!;
  const warnings = report.problems().map((problem) => wordCommandProblem(problem)[0]);
  return JSON.stringify({
    format: newest.format,
    run: newest.id,
    runs: runs.map(({ id }) => id),
    build,
    tests: listTests(report),
    groups: groups.map(groupJson),
    failures,
    heals: heals.map(({ locator, repair, attempts, verified }) => ({
      locator: locatorJson(locator),
      repair: locatorJson(repair),
      tests: [...new Set(attempts.flatMap(({ name }) => name ?? []))],
      verified,
    })),
    harmless: review.tests &&
      review.harmless.map(({ id, attempt: { name, outcome } }) => ({ id, test: outcome && name, outcome })),
    warnings: warnings.length > 0 ? warnings : undefined,
  });
}
