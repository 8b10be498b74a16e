// Explains one record.
//
// Input: a record with its screen, and the baselines. Output: an `Explanation`, which holds either a cause from the run
// or a finding about the locator. For a failed find, the first of these that applies is the answer:
//
// 1. The locator is invalid, the driver gave an error, or there were several matches.
// 2. The element is on the screen: it came late, or lies outside the element that was searched.
// 3. The element is there under another locator (a repair), or with another text (a text change).
// 4. An alert, a dialog or another app is in front; the last tap did nothing; or the element has scrolled out of view.
// 5. Otherwise the finding stands, with its look-alikes.
//
// Example: a test taps Pay and fails to find `id=done`. Pay is still on the screen, though in the baseline that tap led
// to the receipt. So the cause is the tap, and `id=done` gets no repair.
import { isSameScreen } from "../../compare/screens.ts";
import type { Coded } from "../../core/errors.ts";
import type { Cause } from "../../locator/cause.ts";
import { checkLocator } from "../../locator/check.ts";
import type { Finding } from "../../locator/finding.ts";
import { printLocator } from "../../locator/syntax/target.ts";
import { RefRegistry, type View } from "../../screen/refs.ts";
import { isInList } from "../../screen/rows.ts";
import type { Screen } from "../../screen/screen.ts";
import { systemAlertOver } from "../../screen/system_alert.ts";
import type { Baseline, Baselines } from "../baselines/choose.ts";
import { findOf, locatorOf } from "../trace/subject.ts";
import { type ExpectedReason, lastReadings, type TestRecord } from "../analyze/record.ts";
import type { Recorded } from "../analyze/record.ts";
import { diagnoseAction, findRequestElement } from "./action.ts";
import { hasLostSession } from "../trace/commands.ts";
import type { RunCause } from "./cause.ts";
import { findFailedScroll, findIneffectiveTap, findNewObstacle, hasScrolledAway, soughtTypedText } from "./miss.ts";
import { diagnoseScopedFind, findScope, limitToScope } from "./scope.ts";

/** The cause comes either from the run, or from checking the locator on the screen. */
type Diagnosis = { cause: RunCause; finding?: undefined } | { cause?: undefined; finding: Finding };

export type Explanation = Diagnosis & {
  /** The record, graded again by what its screen shows. */
  record: TestRecord;
  view?: View;
  /** Why the screen or the screenshot is missing. */
  problem?: Coded;
  baseline?: Baseline;
};

export interface ExplainOptions {
  baselines?: Baselines;
  /** Gives the screen the refs that a reply will use. */
  viewOf?(screen: Screen): View | Promise<View>;
}

const LONG_WAIT_MS = 750;
const CHANGES_TO_ELEMENT: Cause["kind"][] = ["text_changed", "now_disabled", "now_hidden"];

/** Returns the cause when the commands alone show it. */
function diagnoseWithoutScreen(record: TestRecord): RunCause | undefined {
  switch (record.kind) {
    case "unrecorded":
      return { kind: "unrecorded" };
    case "session":
      return { kind: "session_refused" };
    case "stuck wait":
      return { kind: "stuck_wait" };
    case "last screen": {
      const readings = lastReadings(record);
      return readings.length > 0 ? { kind: "assertion", readings } : { kind: "last_screen" };
    }
  }
  if (hasLostSession(record)) return { kind: record.idle ? "idle_timeout" : "session_lost" };
  return record.heldMs === undefined ? undefined : { kind: "recorder_delay" };
}

/** The element is not on this screen, so look-alikes would only mislead, and are dropped. */
function blameScreen(finding: Finding, cause: Cause): Diagnosis {
  return { finding: { ...finding, causes: [cause], closest: [], corrected: undefined, notes: [] } };
}

/** True when the locator's element is certainly on the screen, though the locator does not find it. */
function isElementStillThere({ repair, causes: [main] }: Finding): boolean {
  return repair !== undefined || CHANGES_TO_ELEMENT.includes(main?.kind);
}

async function diagnoseFind(recorded: Recorded, view: View, baseline?: Baseline): Promise<Diagnosis> {
  const { record } = recorded;
  const { screen } = view;
  const find = findOf(record.subject)!;
  const locator = locatorOf(find);
  if (!locator) return { cause: { kind: "driver_error" } };
  let finding = await checkLocator(printLocator(locator), view, baseline?.screen);
  const { verdict, matches } = finding;
  if (verdict === "invalid") return { finding };
  if (record.error) return { cause: { kind: "driver_error" } };
  if (record.matches) return { cause: { kind: "several_matches", matches: find.within ? [] : matches } };
  if (find.within) {
    const scope = await findScope(record.subject, screen);
    const cause = await diagnoseScopedFind(find, scope, matches, screen);
    if (cause) return { cause };
    finding = limitToScope(finding, scope);
  }
  if (matches.length > 0) {
    // After a long wait, it is unlikely that the element appeared in the instant between the last try and the capture.
    const isUnexplained = record.arrivedAt === undefined && record.at - record.firstAt >= LONG_WAIT_MS;
    return { cause: { kind: isUnexplained ? "in_source" : "came_late", element: matches[0] } };
  }
  const field = recorded.shortFields?.find((each) => soughtTypedText(find, each));
  if (field) return { cause: { kind: "text_lost", field, element: await findRequestElement(field, screen) } };
  if (isElementStillThere(finding)) return { finding };

  const alert = systemAlertOver(screen);
  if (alert !== undefined) return { cause: { kind: "system_alert", text: alert } };
  const inFront = findNewObstacle(find, screen, baseline);
  if (inFront) return blameScreen(finding, inFront);
  const cause = findFailedScroll(find, finding, screen) ??
    await findIneffectiveTap(recorded, finding, screen, baseline);
  if (cause) return { cause };
  const isOutOfView = baseline && await hasScrolledAway(find, finding, screen, baseline);
  return isOutOfView ? blameScreen(finding, { kind: "needs_scroll" }) : { finding };
}

const SETTLED_REASONS: ExpectedReason[] = ["just_there", "absent_before", "no_test", "passed_on_retry"];

/** True when explaining the record may turn it from possibly expected into a likely failure. */
export function mayBeRegraded({ kind, expectedReason }: TestRecord): boolean {
  return kind === "miss" && expectedReason !== undefined && !SETTLED_REASONS.includes(expectedReason);
}

/** True when the screen shows that a record which was graded as possibly expected is a failure after all. */
function isFailureAfterAll(
  { expectedReason }: TestRecord,
  { cause, finding }: Diagnosis,
  baseline?: Baseline,
): boolean {
  // Tests count the rows of a list. Several matches anywhere else were most likely not asked for.
  if (cause?.kind === "several_matches") return expectedReason === "counting" && !cause.matches.every(isInList);
  // A test that checks for absence would not look for an element that is still there under another id or text.
  const isStillThere = finding !== undefined && isElementStillThere(finding);
  if (expectedReason === "never_there") return !finding || isStillThere;
  return isStillThere && baseline?.isAfterSameStep === true;
}

export async function explainRecord(recorded: Recorded, options: ExplainOptions = {}): Promise<Explanation> {
  const { record, problem } = recorded;
  const screen = await recorded.screen();
  const ownCause = diagnoseWithoutScreen(record);
  if ("code" in screen) {
    const kind = screen.code === "app_crashed" ? "app_crashed" : "no_screen";
    return { record, problem: screen, cause: ownCause ?? { kind } };
  }
  const view = await (options.viewOf?.(screen) ?? new RefRegistry().view(screen));
  if (ownCause) return { record, view, problem, cause: ownCause };
  if (record.kind === "action" || !findOf(record.subject)) {
    return { record, view, problem, cause: await diagnoseAction(record, screen) };
  }
  const baseline = await options.baselines?.of(record, screen);
  const diagnosis = await diagnoseFind(recorded, view, baseline);
  const isFailure = mayBeRegraded(record) && isFailureAfterAll(record, diagnosis, baseline);
  return {
    ...diagnosis,
    record: isFailure ? { ...record, expectedReason: undefined, wasRegraded: true } : record,
    view,
    problem,
    baseline,
  };
}

/** The causes which mean that the screen the test expected was not there to be searched. */
const WRONG_SCREEN_CAUSES: RunCause["kind"][] = ["dead_step", "system_alert", "app_crashed", "text_lost", "in_source"];

/** True when a find failed because its part of the app was not in view. That says nothing about the locator. */
export function wasOnWrongScreen({ record, cause, finding, view, baseline }: Explanation): boolean {
  if (record.error) return record.error !== "invalid selector";
  if (cause) return WRONG_SCREEN_CAUSES.includes(cause.kind);
  if (isElementStillThere(finding)) return false;
  if (finding.causes[0]?.kind === "needs_scroll" && baseline) return true;
  if (findNewObstacle(findOf(record.subject)!, view!.screen, baseline)) return true;
  return baseline !== undefined && !isSameScreen(baseline.screen, view!.screen);
}

/** The code of the main cause. */
export function kindOf({ cause, finding }: Explanation): string {
  return cause?.kind ?? finding!.causes[0]?.kind ?? "absent";
}
