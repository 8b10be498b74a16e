// Ties the tests of JUnit reports to the commands that they sent.
import type { Attempt, Slice } from "../analyze/attempt.ts";
import type { Run } from "../trace/model.ts";
import type { TestSuite } from "./read.ts";

export interface Ties {
  /** An attempt for each result that `known` does not already have. The attempts of a test are in their order. */
  attempts: Attempt[];
  /** The commands that could not be tied to a test. */
  rest: Slice[];
  /** True when every failure in the reports was tied, and the reports cover the whole build. */
  areFailuresKnown: boolean;
}

/** `slices` are the commands that no reporter or device cloud accounts for. `known` are the attempts that those gave. */
export function tieResults(suites: TestSuite[], slices: Slice[], known: Attempt[], _runs: Run[]): Ties {
  const results = suites.flatMap(({ tests }) => tests).filter(({ name }) => !known.some((each) => each.name === name));
  const isOneToOne = results.length === slices.length;
  const attempts = results.map(({ name, suite, ms, failure }, i): Attempt => ({
    key: JSON.stringify([suite, name]),
    name,
    suite,
    outcome: failure ? "failed" : "passed",
    failure,
    ms,
    slices: isOneToOne ? [slices[i]] : [],
  }));
  return { attempts, rest: isOneToOne ? [] : slices, areFailuresKnown: isOneToOne };
}
