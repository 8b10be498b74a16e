// The screens that a suite is judged on, and what a recorded run says about its locators.
import type { Screen } from "../../screen/screen.ts";
import type { SuiteNotice } from "../problems.ts";

export interface NamedScreen {
  name: string;
  screen: Screen;
  /**
   * - `current`: the app as it is now, from `--screens` or the live session.
   * - `failure`: the app as it is now, when a find failed. It shows that test's own data, such as its cart.
   * - `passing`: the app as it is now, at any other moment of a test. An element that is absent proves nothing.
   * - `baseline`: the app as it was, from `--baseline`.
   * - `stored`: a baseline in the record folder. If its screen has not been captured again, it also counts as current.
   */
  kind: "current" | "failure" | "passing" | "baseline" | "stored";
  /** For a failure's screen: the names of the baselines on which the failed locators once worked. */
  workedOn?: Set<string>;
  /** For a stored baseline: the recorded run is not known to have reached this screen. */
  isUnreached?: boolean;
}

/** A find that made a recorded test fail. */
export interface RecordedFailure {
  /** Absent when the screen could not be captured. */
  screen?: NamedScreen;
  /**
   * - `wrong_screen`: the screen that the test expected was not showing, so the failure says nothing about the locator.
   * - `several_matches`: this failed the test only if its client throws on several matches.
   */
  kind: "not_found" | "wrong_screen" | "several_matches";
}

export interface Observed {
  screens: NamedScreen[];
  /** The failures of the recorded run, by `keyOf` their locator. */
  failures: Map<string, RecordedFailure[]>;
  /** The `keyOf` each locator that found an element in the recorded run. */
  found: Set<string>;
  /** The `keyOf` each locator whose repair was tried by `--heal`, and after which the test went astray. */
  astray: Set<string>;
  notices: SuiteNotice[];
}

export function keyOf({ using, value }: { using: string; value: string }): string {
  return `${using}=${value}`;
}

export function isBaseline({ kind }: NamedScreen): boolean {
  return kind === "baseline" || kind === "stored";
}
