import type { Outcome } from "../trace/events.ts";
import type { FindAtStep } from "../trace/subject.ts";
import type { Attempt, Test } from "./attempt.ts";
import type { TestStep } from "./record.ts";

/** How one test did in the builds of the record folders, including this build. */
export interface TestHistory {
  /** The builds in which the test has a result. */
  builds: number;
  /** How many of them it failed in. */
  failed: number;
  /** How many of them it passed in only on a retry. */
  flaky: number;
  /** Its outcome in each of those builds, oldest first. */
  outcomes: Test["outcome"][];
  /** It passed only on a retry in this build, or it goes back and forth between builds. */
  isFlaky: boolean;
}

/** The first step at which a failing and a passing attempt of one test differ. */
export interface Divergence {
  /** The last step that both had. */
  lastShared?: TestStep;
  /** Each is absent if its attempt ended there. Both are absent if the attempts sent the same commands. */
  failing?: TestStep;
  passing?: TestStep;
  /** Set when one of the attempts is from an earlier build. */
  earlier?: { attempt: "failing" | "passing"; startedAt: number };
}

export interface FlakyTest {
  test: Test;
  /** `retry`: it failed and then passed in this build. `history`: it goes back and forth between builds. */
  why: "retry" | "history";
  history?: TestHistory;
  /** Its failed attempt in this build, if it has one. */
  failing?: Attempt;
  /** Absent if the commands of the failing or the passing attempt are not known. */
  divergence?: Divergence;
}

/** A find that is a likely failure in some builds and works in others. It stands in for a test of unknown outcome. */
export interface FlakyFind {
  find: FindAtStep;
  /** The session's name, where its capabilities gave one. */
  name?: string;
  /** Whether it worked in each build that reached it, oldest first. */
  outcomes: Exclude<Outcome, "skipped">[];
}

export interface History {
  /** How many builds were read, including this one. */
  builds: number;
  /** By `Test.key`. */
  ofTest: Map<string, TestHistory>;
  flaky: FlakyTest[];
  /** Empty if the tests' outcomes are known, in this build and in an earlier one. */
  flakyFinds: FlakyFind[];
}
