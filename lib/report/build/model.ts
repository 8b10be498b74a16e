// Everything that a report says about one build. The text, JSON, Markdown and HTML forms are all made from this.
import type { Coded } from "../../core/errors.ts";
import type { Locator, Syntax } from "../../core/locator.ts";
import type { Heal } from "../../recorder/analyze/heals.ts";
import type { History } from "../../recorder/analyze/history_types.ts";
import type { Recorded } from "../../recorder/analyze/record.ts";
import type { Review, Reviewed } from "../../recorder/analyze/review.ts";
import type { TimeProfile } from "../../recorder/analyze/time_types.ts";
import type { Blame } from "../../recorder/diagnose/blame.ts";
import type { Explanation } from "../../recorder/diagnose/explain.ts";
import type { CodePlace } from "../../recorder/trace/events.ts";

/** What the report says about one failure. It holds no screen, so a report can keep one for every failure. */
export interface FailureSummary {
  blame: Blame;
  kind: string;
  /** Equal for the failures that have one cause. */
  causeKey: string;
  title: string;
  cause: string;
  screenWords: string[];
  nextStep: string;
  /** The lines below the cause: notes, and then the repair, the text change or the look-alikes. */
  evidence: string[];
  /** For a repair or a text change: the old locator and the new one. */
  replacement?: { from: string; to: Locator; isRepair: boolean };
  /** The same proposals as the JSON has them. */
  proposals: { repair?: object; textChange?: object; closest?: object[] };
  /** The paths of the page sources. */
  screen?: string;
  baseline?: string;
}

/** The likely failures that have one cause. Its texts are plain, and not yet escaped for Markdown or HTML. */
export interface FailureGroup {
  blame: Blame;
  kind: string;
  /** A few words that name the failure, such as "id=pay not found". */
  title: string;
  cause: string;
  /** The screen's own words: an error message, a toast, a crash dialog, the crash's log line. */
  screenWords: string[];
  /** Those of `screenWords` that only the group's other failures had, and so `cause` does not quote. */
  otherWords: string[];
  nextStep: string;
  /** The notes and the proposal for the first failure. */
  evidence: string[];
  /** One line for each locator that has a repair or a text change. */
  replacements: string[];
  /** The first stands for the group. */
  failures: Reviewed[];
  /** `--heal` let every test go on past this cause. */
  isHealed: boolean;
  /** Where the locator or the failing line stands. */
  places: CodePlace[];
  /** This group's part of the patch, to be read and not applied: a unified diff with no context, and with typed text hidden. */
  patch?: string;
}

export interface BuildReport {
  review: Review;
  /** Largest first. */
  groups: FailureGroup[];
  heals: Heal[];
  history?: History;
  time?: TimeProfile;
  /** The whole patch for `git apply`. Absent without --tests, or when there is no repair. */
  patch?: Uint8Array;
  /** The command that applies the patch from the working directory, such as `git apply`. */
  applyCommand?: string;
  syntax?: Syntax;
  /** Where the failure's locator is written, or else the line of the test that failed. */
  placeOf(failure: Reviewed): CodePlace | undefined;
  /** A failure is explained once, however often this is called. */
  summarize(failure: Reviewed): Promise<FailureSummary>;
  /** Explaining a record parses its screens. Nothing keeps the result, so that a long run fits in memory. */
  explain(recorded: Recorded): Promise<Explanation>;
  /** Call this last, since reading the screens may reveal more damaged files. */
  problems(): Coded[];
}
