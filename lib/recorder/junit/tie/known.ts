// Pairs the results of JUnit reports with the attempts that a reporter or a device cloud has already given.
//
// A result is paired only with an attempt that has the same outcome, or none. So each attempt counts once, and a failure
// that only one of the two knows of is kept.
import type { Attempt } from "../../analyze/attempt.ts";
import { hasFailed, type TestResult } from "../model.ts";
import { listNames, plainGivenName, plainName } from "./names.ts";

/** A reporter and a report shorten a long message differently, so only its start is compared. */
const COMPARED_CHARS = 40;

/** WebdriverIO's report puts the platform before the suite's name. */
function isSameSuite(attempt: Attempt, result: TestResult): boolean {
  const names = [attempt.suite, result.suite].map(plainName);
  return names[0].endsWith(names[1]) || names[1].endsWith(names[0]);
}

function hasSameMessage(attempt: Attempt, result: TestResult): boolean {
  const messages = [attempt, result].map(({ failure }) => plainName(failure?.message));
  const isIn = (a: string, b: string) => a !== "" && b.includes(a.slice(0, COMPARED_CHARS));
  return isIn(messages[0], messages[1]) || isIn(messages[1], messages[0]);
}

/** Surefire adds a row's data to its name, as in `pays[12](1)`. */
const listKnownNames = (result: TestResult) => [...listNames(result), plainName(result.name.replace(/[[(].*/s, ""))];

/** Returns a function that gives the key of the known test that a result is a further attempt of. */
export function indexKnownKeys(attempts: Attempt[]): (result: TestResult) => string | undefined {
  const byName = Map.groupBy(attempts, ({ name }) => plainGivenName(name));
  return (result) => {
    if (byName.size === 0 || result.row !== undefined) return undefined;
    return listNames(result).flatMap((name) => byName.get(name) ?? []).find((each) => isSameSuite(each, result))?.key;
  };
}

/** Pairs the results and attempts that have the same name, in their order. */
export function pairByName(results: TestResult[], attempts: Attempt[]): Map<TestResult, Attempt> {
  const pairs = new Map<TestResult, Attempt>();
  if (attempts.length === 0) return pairs;
  const byName = Map.groupBy(attempts, ({ name }) => plainGivenName(name));
  function pair(result: TestResult, fits: (attempt: Attempt) => boolean): void {
    for (const name of listKnownNames(result)) {
      const unpaired = byName.get(name) ?? [];
      const index = unpaired.findIndex((attempt) => fits(attempt) && isSameSuite(attempt, result));
      if (index >= 0) return void pairs.set(result, unpaired.splice(index, 1)[0]);
    }
  }
  for (const result of results) pair(result, ({ outcome }) => outcome === result.outcome);
  for (const result of results) if (!pairs.has(result)) pair(result, ({ outcome }) => outcome === undefined);
  return pairs;
}

/**
 * Pairs what is left when the two name a test differently, such as by its method and by its display name. A failure
 * needs the same suite and message.
 */
export function pairByOutcome(results: TestResult[], attempts: Attempt[]): Map<TestResult, Attempt> {
  const byOutcome = Map.groupBy(
    attempts.filter(({ isHook, outcome }) => !isHook || outcome === "failed"),
    (each) => each.outcome,
  );
  const pairs = new Map<TestResult, Attempt>();
  for (const result of results) {
    const unpaired = byOutcome.get(result.outcome) ?? [];
    const index = unpaired.findIndex((attempt) =>
      !hasFailed(result) || (isSameSuite(attempt, result) && hasSameMessage(attempt, result))
    );
    if (index >= 0) pairs.set(result, unpaired.splice(index, 1)[0]);
  }
  return pairs;
}

/** Adds to the known attempts what only their results say. */
export function completeAttempts(attempts: Attempt[], pairs: Map<TestResult, Attempt>): Attempt[] {
  const resultOf = new Map([...pairs].map(([result, attempt]) => [attempt, result]));
  // A test that ran on two devices has two series, and a result may have been paired with the other device's attempt.
  const seriesOf = new Map<string | undefined, Set<string>>();
  for (const [{ series }, { key }] of pairs) seriesOf.getOrInsert(key, new Set()).add(series);
  return attempts.map((attempt) => {
    if (!resultOf.has(attempt)) return attempt;
    const { outcome, series, failure, place } = resultOf.get(attempt)!;
    return {
      ...attempt,
      outcome,
      series: seriesOf.get(attempt.key)!.size === 1 ? series : undefined,
      failure: failure && {
        message: attempt.failure?.message || failure.message,
        detail: failure.detail,
        place: attempt.failure?.place ?? place,
      },
    };
  });
}
