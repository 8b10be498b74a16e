// A build's report as JSON. Its fields are documented, so they may be added to, but never renamed.
import type { History } from "../../recorder/analyze/history_types.ts";
import type { Reviewed } from "../../recorder/analyze/review.ts";
import type { Advice, TimeProfile } from "../../recorder/analyze/time_types.ts";
import { type Find, findOf } from "../../recorder/trace/subject.ts";
import { wordCommandProblem } from "../text/problems/command_line.ts";
import { divergenceText, flakyFindText } from "../text/recorder/history.ts";
import { failureText, listUnfinishedTests } from "../text/recorder/run.ts";
import { adviceText } from "../text/recorder/time.ts";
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
    healed: record.healedBy && true,
    message: attempt.failure && !record.healedBy ? failureText(attempt) : undefined,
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

function timeJson({ totalMs, parts, locators }: TimeProfile): object {
  return {
    totalMs,
    parts,
    locators: locators.map(({ find, count, ms, advice }) => (
      { ...locatorJson(find), count, ms, advice: advice && adviceText(advice) }
    )),
  };
}

function adviceJson(advice: Advice): object {
  const { kind, savingMs, count, find, faster, place } = advice;
  const locators = { locator: find && locatorJson(find), faster: faster && locatorJson(faster) };
  return { kind, savingMs, count, ...locators, ...place, text: adviceText(advice) };
}

function listFlaky({ flaky, flakyFinds }: History): object[] {
  return [
    ...flaky.map(({ test, why, divergence }) => (
      { test: test.name, suite: test.suite, why, text: divergence && divergenceText(divergence) }
    )),
    ...flakyFinds.map((each) => (
      { test: each.name, locator: locatorJson(each.find), why: "history", text: flakyFindText(each) }
    )),
  ];
}

export async function reportJson(report: BuildReport): Promise<string> {
  const { review, groups, heals, history, time } = report;
  const failures: object[] = [];
  for (const failure of review.failures) failures.push(await failureJson(failure, report));
  const { runs, id: build } = review.build;
  const newest = runs.at(-1)!;
  const unfinished = listUnfinishedTests(review);
  const warnings = report.problems().map((problem) => wordCommandProblem(problem)[0]);
  return JSON.stringify({
    format: newest.format,
    run: newest.id,
    runs: runs.map(({ id }) => id),
    build,
    tests: listTests(report),
    unfinished: unfinished.length > 0 ? unfinished : undefined,
    groups: groups.map(groupJson),
    failures,
    heals: heals.map(({ locator, repair, attempts, verified }) => ({
      locator: locatorJson(locator),
      repair: locatorJson(repair),
      tests: [...new Set(attempts.flatMap(({ name }) => name ?? []))],
      verified,
    })),
    time: time && timeJson(time),
    counts: time?.counts,
    advice: time?.advice.map(adviceJson),
    flaky: history && listFlaky(history),
    harmless: review.tests &&
      review.harmless.map(({ id, attempt: { name, outcome } }) => ({ id, test: outcome && name, outcome })),
    warnings: warnings.length > 0 ? warnings : undefined,
  });
}
