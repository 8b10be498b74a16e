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
import type { Baseline, Baselines } from "../memory/baseline.ts";
import { findOf, lastReadings, locatorOf, type TestRecord } from "../record.ts";
import type { Recorded } from "../recorded.ts";
import { diagnoseAction } from "./action.ts";
import type { RunCause } from "./cause.ts";
import { findIneffectiveTap, findNewObstacle, hasScrolledAway } from "./miss.ts";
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

const CHANGES_TO_ELEMENT: Cause["kind"][] = ["text_changed", "now_disabled", "now_hidden"];

function diagnoseLastScreen(record: TestRecord): RunCause {
  const readings = lastReadings(record);
  return readings.length > 0 ? { kind: "assertion", readings } : { kind: "last_screen" };
}

/** The element is not on this screen, so look-alikes would only mislead, and are dropped. */
function blameScreen(finding: Finding, cause: Cause): Diagnosis {
  return { finding: { ...finding, causes: [cause], closest: [], corrected: undefined, notes: [] } };
}

/** True when the locator's element is certainly on the screen, though the locator does not find it. */
function isElementStillThere({ repair, causes: [main] }: Finding): boolean {
  return repair !== undefined || CHANGES_TO_ELEMENT.includes(main?.kind);
}

async function diagnoseFind(record: TestRecord, view: View, baseline?: Baseline): Promise<Diagnosis> {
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
  if (matches.length > 0) return { cause: { kind: "came_late", element: matches[0] } };
  if (isElementStillThere(finding)) return { finding };

  const alert = systemAlertOver(screen);
  if (alert !== undefined) return { cause: { kind: "system_alert", text: alert } };
  const inFront = findNewObstacle(find, screen, baseline);
  if (inFront) return blameScreen(finding, inFront);
  const cause = await findIneffectiveTap(record, screen, baseline);
  if (cause) return { cause };
  const isOutOfView = baseline && await hasScrolledAway(find, finding, screen, baseline);
  return isOutOfView ? blameScreen(finding, { kind: "needs_scroll" }) : { finding };
}

/** True when explaining the record may turn it from possibly expected into a likely failure. */
export function mayBeRegraded({ kind, excuse }: TestRecord): boolean {
  return kind === "miss" && excuse !== undefined && excuse !== "just_there";
}

/** True when the screen shows that a record which was graded as possibly expected is a failure after all. */
function isFailureAfterAll({ excuse }: TestRecord, { cause, finding }: Diagnosis, baseline?: Baseline): boolean {
  // Tests count the rows of a list. Several matches anywhere else were most likely not asked for.
  if (cause?.kind === "several_matches") return excuse === "counting" && !cause.matches.every(isInList);
  // A test that checks for absence would not look for an element that is still there under another id or text.
  const isStillThere = finding !== undefined && isElementStillThere(finding);
  if (excuse === "never_there") return !finding || isStillThere;
  return isStillThere && baseline?.isAfterSameStep === true;
}

export async function explainRecord(recorded: Recorded, options: ExplainOptions = {}): Promise<Explanation> {
  const { record, problem } = recorded;
  const screen = await recorded.screen();
  if ("code" in screen) {
    const kind = screen.code === "app_crashed" ? "app_crashed" : "no_screen";
    return { record, problem: screen, cause: record.kind === "last screen" ? diagnoseLastScreen(record) : { kind } };
  }
  const view = await (options.viewOf?.(screen) ?? new RefRegistry().view(screen));
  if (record.kind === "last screen") return { record, view, problem, cause: diagnoseLastScreen(record) };
  if (record.kind === "action" || !findOf(record.subject)) {
    return { record, view, problem, cause: await diagnoseAction(record, screen) };
  }
  const baseline = await options.baselines?.of(record, screen);
  const diagnosis = await diagnoseFind(record, view, baseline);
  const isFailure = mayBeRegraded(record) && isFailureAfterAll(record, diagnosis, baseline);
  return { ...diagnosis, record: isFailure ? { ...record, excuse: undefined } : record, view, problem, baseline };
}

/** The causes which mean that the screen the test expected was not there to be searched. */
const WRONG_SCREEN_CAUSES: RunCause["kind"][] = ["dead_step", "system_alert", "app_crashed"];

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
