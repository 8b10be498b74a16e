// The results in JUnit reports, with the differences between the test runners taken out.
import type { Failure } from "../analyze/attempt.ts";
import type { CodePlace, Outcome } from "../trace/events.ts";

/** The test runners whose reports need a rule of their own. TestNG writes one report by test run, and one by class. */
export const RUNNERS = [
  "pytest",
  "surefire",
  "testng",
  "testng by class",
  "junit console",
  "webdriverio",
  "robot",
  "other",
] as const;
export type Runner = (typeof RUNNERS)[number];

/** One attempt of one test. */
export interface TestResult {
  name: string;
  /** The test's class name, or else the name of its suite. */
  suite?: string;
  /** Equal for the attempts that the runner gives as retries of one test. */
  series: string;
  /** Tells apart the tests of a class that share a name, such as the rows of a data provider. Absent for the first. */
  row?: number;
  outcome: Outcome;
  /** Present if the outcome is `failed`. Some runners keep no message for an attempt that they retried. */
  failure?: Failure;
  /** The line of the test on which it failed. */
  place?: CodePlace;
  ms?: number;
  /** The attempt's position in the report says nothing about when it ran. */
  isOutOfOrder?: boolean;
  /** The WebDriver sessions that the failure or the test's output names. */
  sessionIds?: string[];
  /** For WebdriverIO, which logs each command: how many finds the attempt sent, and their first and last locators. */
  finds?: { count: number; first: string; last: string };
}

export interface TestSuite {
  /** The report's file. */
  path: string;
  runner: Runner;
  /** As written. It may lack a time zone, and it marks the suite's start for some runners and its end for others. */
  timestamp?: string;
  ms?: number;
  /** When the file was last changed. */
  writtenAt?: number;
  /** The run that stored these results. */
  runId?: string;
  /** In the order of the file. The attempts of a test are in the order in which they ran. */
  tests: TestResult[];
}

export const hasFailed = ({ outcome }: TestResult): boolean => outcome === "failed";
