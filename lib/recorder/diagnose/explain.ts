// Explains one record.
//
// Input: a record with its screen, and the baselines. Output: an `Explanation`, which holds either a cause from the run
// or a finding about the locator. A lost session or a crash explains any record. An error message on the screen explains
// any record whose element is not there to be found. Otherwise, for a failed find, the first of these is the answer:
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
import type { Failure } from "../analyze/attempt.ts";
import { isSessionError } from "../analyze/quotes.ts";
import { type ExpectedReason, lastReadings, type Recorded, type TestRecord } from "../analyze/record.ts";
import type { Baseline, Baselines } from "../baselines/choose.ts";
import { hasLostSession } from "../trace/commands.ts";
import { findOf, locatorOf } from "../trace/subject.ts";
import { diagnoseAction, findRequestElement } from "./action.ts";
import { findCrash, findErrorScreen } from "./app_failure.ts";
import { findChangedValue } from "./assertion.ts";
import type { RunCause } from "./cause.ts";
import { findCrashReason } from "./crash_log.ts";
import {
  findFailedScroll,
  findIneffectiveTap,
  findNewObstacle,
  findRenamedId,
  hasScrolledAway,
  isGoneFromItsPlace,
  soughtTypedText,
} from "./miss.ts";
import { isLocatorMistaken } from "./finding_facts.ts";
import { diagnoseScopedFind, findScope, limitToScope } from "./scope.ts";
import { listNewMessages, readScreenWords } from "./screen_words.ts";

/** The cause comes either from the run, or from checking the locator on the screen. */
type Diagnosis = { cause: RunCause; finding?: undefined } | { cause?: undefined; finding: Finding };

export type Explanation = Diagnosis & {
  /** The record, graded again by what its screen shows. */
  record: TestRecord;
  view?: View;
  /** Why the screen or the screenshot is missing. */
  problem?: Coded;
  baseline?: Baseline;
  /** What the screen says that its baseline does not: a crash dialog's title, error messages, toasts. */
  screenWords?: string[];
  /** For a repair: the element's id on the baseline and its id now, if they differ. */
  renamed?: { from: string; to?: string };
};

export interface ExplainOptions {
  baselines?: Baselines;
  /** What the test said, if it is known to have failed. */
  failure?: Failure;
  /** Gives the screen the refs that a reply will use. */
  viewOf?(screen: Screen): View | Promise<View>;
}

const LONG_WAIT_MS = 750;
/** The causes of a failed find whose element is still there, but differs in a way that the app's user would notice. */
export const CHANGES_TO_ELEMENT: Cause["kind"][] = ["text_changed", "now_disabled", "now_hidden"];

/** Returns the cause when nothing on a screen could change it. */
function diagnoseSession(record: TestRecord, failure?: Failure): RunCause | undefined {
  if (record.kind === "unrecorded") return { kind: "unrecorded", isSessionError: failure && isSessionError(failure) };
  if (record.kind === "session") return { kind: "session_refused" };
  if (hasLostSession(record)) return { kind: record.idle ? "idle_timeout" : "session_lost" };
  return undefined;
}

/** Returns what the commands alone show about a test that stopped with no failed find or action to diagnose. */
function diagnoseCommands(record: TestRecord): RunCause | undefined {
  if (record.heldMs !== undefined) return { kind: "recorder_delay" };
  if (record.kind === "stuck wait") return { kind: "stuck_wait" };
  if (record.kind !== "last screen") return undefined;
  const readings = lastReadings(record);
  return readings.length > 0 ? { kind: "assertion", readings } : { kind: "last_screen" };
}

/** True for the id of a run, a session or a record that was read from a server log. */
export function isFromLog(id: string): boolean {
  return id.startsWith("log-");
}

/** Explains a record as far as that is possible without its screen. `reason` says why there is no screen. */
export function explainWithoutScreen(
  { id, record }: Recorded,
  reason?: Coded,
  failure?: Failure,
): Explanation {
  const problem = reason && isFromLog(id) && reason.code !== "test_had_no_session"
    ? { code: "log_has_no_screens" }
    : reason;
  const crash: RunCause | undefined = problem?.code === "app_crashed"
    ? { kind: "app_crashed", reason: findCrashReason(record.crashLog) }
    : undefined;
  const kind = record.error === "invalid selector" ? "driver_error" : "no_screen";
  return { record, problem, cause: diagnoseSession(record, failure) ?? crash ?? diagnoseCommands(record) ?? { kind } };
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
  if (baseline && await isGoneFromItsPlace(find, screen, baseline)) {
    const causes = finding.causes.filter(({ kind }) => kind !== "needs_scroll");
    return { finding: { ...finding, causes: causes.length > 0 ? causes : [{ kind: "absent" }] } };
  }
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
  const isAtEnd = expectedReason !== "carried_on" && expectedReason !== "probe";
  if (cause?.kind === "app_crashed") return isAtEnd;
  if (cause?.kind === "error_screen") return isAtEnd && baseline?.isAfterSameStep === true;
  // Tests count the rows of a list. Several matches anywhere else were most likely not asked for.
  if (cause?.kind === "several_matches") return expectedReason === "counting" && !cause.matches.every(isInList);
  // A test that checks for absence would not look for an element that is still there under another id or text.
  const isStillThere = finding !== undefined && isElementStillThere(finding);
  if (expectedReason === "never_there") return !finding || isStillThere;
  return isStillThere && baseline?.isAfterSameStep === true;
}

/** These causes show the test's element on the screen, so an error message beside it is not why the test failed. */
const CAUSES_WITH_ELEMENT: RunCause["kind"][] = [
  "came_late",
  "in_source",
  "several_matches",
  "outside_scope",
  "leaves_scope",
  "not_a_field",
];

function mayBeDueToErrorScreen({ cause, finding }: Diagnosis): boolean {
  return cause ? !CAUSES_WITH_ELEMENT.includes(cause.kind) : !finding.repair && !isLocatorMistaken(finding);
}

async function diagnoseOnScreen(
  recorded: Recorded,
  view: View,
  { baselines, failure }: ExplainOptions,
): Promise<Diagnosis & { baseline?: Baseline }> {
  const { record } = recorded;
  const { screen } = view;
  const ownCause = diagnoseCommands(record);
  const isFind = !ownCause && record.kind !== "action" && findOf(record.subject) !== undefined;
  // A last screen has no request of its own, so the last element that the test used leads to its baseline.
  const request = record.kind === "last screen"
    ? { ...record, subject: record.steps.at(-1) ?? record.subject }
    : record;
  const needsBaseline = isFind || readScreenWords(screen).errors.length > 0;
  const baseline = needsBaseline ? await baselines?.of(request, screen) : undefined;
  const crash = record.error === "invalid selector" ? undefined : findCrash(record, screen);
  if (crash) return { cause: crash, baseline };

  const diagnosis = isFind
    ? await diagnoseFind(recorded, view, baseline)
    : { cause: ownCause ?? await diagnoseAction(record, screen) };
  const errorScreen = mayBeDueToErrorScreen(diagnosis) && findErrorScreen(request, screen, baseline);
  if (errorScreen) return { cause: errorScreen, baseline };
  const changed = failure && (ownCause?.kind === "assertion" || ownCause?.kind === "stuck_wait") &&
    await findChangedValue(record, screen, failure, baselines);
  return changed || { ...diagnosis, baseline };
}

export async function explainRecord(recorded: Recorded, options: ExplainOptions = {}): Promise<Explanation> {
  const { record, problem } = recorded;
  const screen = await recorded.screen();
  if ("code" in screen) return explainWithoutScreen(recorded, screen, options.failure);
  const view = await (options.viewOf?.(screen) ?? new RefRegistry().view(screen));
  const sessionCause = diagnoseSession(record);
  if (sessionCause) return { record, view, problem, cause: sessionCause };
  const diagnosis = await diagnoseOnScreen(recorded, view, options);
  const isFailure = mayBeRegraded(record) && isFailureAfterAll(record, diagnosis, diagnosis.baseline);
  return {
    ...diagnosis,
    record: isFailure ? { ...record, expectedReason: undefined, wasRegraded: true } : record,
    view,
    problem,
    screenWords: listNewMessages(screen, diagnosis.baseline?.screen),
    renamed: await findRenamedId(record, diagnosis.finding, diagnosis.baseline),
  };
}

/** The causes which mean that the screen the test expected was not there to be searched. */
const WRONG_SCREEN_CAUSES: RunCause["kind"][] = [
  "dead_step",
  "system_alert",
  "app_crashed",
  "error_screen",
  "device_dialog",
  "text_lost",
  "in_source",
];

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
