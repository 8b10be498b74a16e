import type { Attempt, Test } from "./attempt.ts";
import type { TestStep } from "./record.ts";

/** How one test did in the builds of the record folders, including this build. */
export interface TestHistory {
  builds: number;
  failed: number;
  flaky: number;
  /** Its outcome in each of those builds, oldest first. */
  outcomes: Test["outcome"][];
}

/** The first step at which a failing and a passing attempt of one test differ. */
export interface Divergence {
  /** The last step that both had. */
  lastShared?: TestStep;
  failing?: TestStep;
  passing?: TestStep;
}

export interface FlakyTest {
  test: Test;
  /** `retry`: it failed and then passed in this build. `history`: it goes back and forth between builds. */
  why: "retry" | "history";
  history?: TestHistory;
  failing?: Attempt;
  divergence?: Divergence;
}

export interface History {
  /** By `Test.key`. */
  ofTest: Map<string, TestHistory>;
  flaky: FlakyTest[];
}
