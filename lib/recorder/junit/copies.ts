// Removes the results that several files repeat, so that each attempt counts once.
//
// Input: the suites of all reports. Output: those suites without the copies. There are three kinds of copy:
// 1. TestNG writes two reports into folders beside each other, and Surefire writes a third above them.
// 2. A file was copied, or a tool joined several files into one.
// 3. `rebot --merge` repeats the results of the runs that it merged.
//
// Example: `target/surefire-reports` has the class `PayTest` in `TEST-PayTest.xml`, in `junitreports/TEST-PayTest.xml`
// and in `Surefire suite/Surefire test.xml`. Only the last is kept.
import { dirname } from "node:path";
import { hasFailed, type Runner, type TestResult, type TestSuite } from "./model.ts";

/** Best first. TestNG's report of a test run has the true times, and Surefire's lacks those of retried attempts. */
const TESTNG_REPORTS: Runner[] = ["testng", "surefire", "testng by class"];

const withoutResults = (suites: TestSuite[], copies: Set<TestResult>) =>
  suites.map((suite) => ({ ...suite, tests: suite.tests.filter((result) => !copies.has(result)) }))
    .filter(({ tests }) => tests.length > 0);

/** The number of tests whose last attempt failed. */
function countFailedTests(results: TestResult[]): number {
  return [...new Map(results.map((result) => [result.series, result])).values()].filter(hasFailed).length;
}

/** Surefire adds a row's data and number to its name, as in `pays[12](1)`. */
const methodOf = ({ name }: TestResult) => name.replace(/[[(].*/s, "");

function removeTestNgCopies(suites: TestSuite[]): TestSuite[] {
  const all = suites.filter(({ runner }) => TESTNG_REPORTS.includes(runner))
    .flatMap(({ path, runner, tests }) => {
      const folder = runner === "surefire" ? dirname(path) : dirname(dirname(path));
      return tests.map((result) => ({ result, runner, key: JSON.stringify([folder, result.suite, methodOf(result)]) }));
    });
  const copies = new Set<TestResult>();
  for (const ofMethod of Map.groupBy(all, ({ key }) => key).values()) {
    const [best, ...others] = TESTNG_REPORTS
      .map((runner) => ofMethod.filter((each) => each.runner === runner).map(({ result }) => result))
      .filter(({ length }) => length > 0);
    // A report with a failure that the best one lacks is of another run, and no copy.
    const repeated = others.filter((results) => countFailedTests(results) <= countFailedTests(best));
    for (const result of repeated.flat()) copies.add(result);
  }
  return withoutResults(suites, copies);
}

function describeResult({ suite, name, outcome, ms, failure }: TestResult): string {
  return JSON.stringify([suite, name, outcome, ms, failure?.message]);
}

function removeRepeatedSuites(suites: TestSuite[]): TestSuite[] {
  const firstPaths = new Map<string, string>();
  return suites.filter(({ path, timestamp, ms, tests }) => {
    return firstPaths.getOrInsert(JSON.stringify([timestamp, ms, tests.map(describeResult)]), path) === path;
  });
}

/** A merged report has no stamp. What is left of it are retries of the tests in the reports that it repeats. */
function removeMergedCopies(suites: TestSuite[]): TestSuite[] {
  const isMerged = ({ runner, timestamp }: TestSuite) => runner === "robot" && timestamp === undefined;
  const testKey = ({ suite, name }: TestResult) => JSON.stringify([suite, name]);
  const originals = Map.groupBy(
    suites.filter((suite) => suite.runner === "robot" && !isMerged(suite)).flatMap(({ tests }) => tests),
    testKey,
  );
  const copies = new Set<TestResult>();
  const linked = suites.map((suite) => {
    if (!isMerged(suite)) return suite;
    const tests = suite.tests.map((result) => {
      const own = originals.get(testKey(result)) ?? [];
      // An earlier attempt has no time in a merged report.
      if (own.some((each) => describeResult({ ...result, ms: result.ms ?? each.ms }) === describeResult(each))) {
        copies.add(result);
        return result;
      }
      return { ...result, series: own.find(hasFailed)?.series ?? result.series };
    });
    return { ...suite, tests };
  });
  // The attempts of a test must stay in the order in which they ran.
  return withoutResults(linked, copies).sort((a, b) => Number(isMerged(a)) - Number(isMerged(b)));
}

export function removeCopies(suites: TestSuite[]): TestSuite[] {
  return removeMergedCopies(removeRepeatedSuites(removeTestNgCopies(suites)));
}
