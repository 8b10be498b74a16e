// What a person should do about a failure. The command line prints these, so they name no MCP tool.
import type { Finding } from "../../../locator/finding.ts";
import { decideBlame } from "../../../recorder/diagnose/blame.ts";
import type { Obstruction, RunCause } from "../../../recorder/diagnose/cause.ts";
import { classifySessionLoss, type SessionLoss } from "../../../recorder/diagnose/cause_key.ts";
import type { Explanation } from "../../../recorder/diagnose/explain.ts";
import { isLocatorMistaken } from "../../../recorder/diagnose/finding_facts.ts";

export const STEP_WITH_PATCH = "apply the patch";
export const STEP_AFTER_ASTRAY_HEAL =
  "check the repair by hand before you use it: a test went wrong right after the healed step, so it may be another element";

const AFTER_RUN_CAUSE: Record<RunCause["kind"], string> = {
  app_crashed: "report the crash to the app's developers, with the steps before it and the device's log",
  error_screen: "report the error to the app's developers, and check the app's back end; leave the tests as they are",
  value_changed: "ask the app's developers whether the new value is right; change the test only if it is",
  session_refused: "fix the device or the capabilities as the server's message says, and run the tests again",
  session_lost: "read the Appium server's log, and run the tests again",
  idle_timeout: "raise the capability appium:newCommandTimeout, or shorten the test's pause",
  recorder_delay: "run the test again with the same record folder; the recorder will not hold this step again",
  device_dialog: "restart the device, or give the emulator more memory and CPU, and run the tests again",
  came_late: "keep the locator, and make the test wait longer for the element",
  in_source: "find the element by another strategy, or make the test wait longer for it",
  outside_scope: "find the element from the driver, and not from another element",
  leaves_scope: "find the element from the driver, and not from another element",
  text_lost: "make the test check the field after typing; if typing by hand loses text too, report it as a bug",
  scroll_failed: "check whether the list should have this row, and how the app spells it",
  several_matches: "put the locator of the match that is meant in the test",
  system_alert: "make the test answer the alert, or set the capability appium:autoAcceptAlerts",
  dead_step:
    "try that step by hand: if it works, make the test wait until the app is ready for it; if not, report a bug",
  element_gone: "check on the recorded screen whether the app should have moved on; if so, act on the element sooner",
  stale_handle: "find the element again just before using it",
  not_a_field: "type into the text field itself",
  out_of_reach: "check on the recorded screen whether a user could use the element at this point",
  driver_error: "read the driver's message, and the Appium server's log at that time",
  stuck_wait: "check whether the app ever gets past this state: if it is only slow, wait longer; if not, report a bug",
  assertion: "compare what the test read with what it expected, to see which of the two is wrong",
  last_screen: "read the test's own message and stack trace, and look at its last screen",
  unrecorded: "read the test's own message; with mcp-appium run, a reporter ties each command to its test",
  no_screen: "run the test again under the recorder, so that its screen is captured",
};

const AFTER_SESSION_LOSS: Record<SessionLoss, string> = {
  unreachable: "check that the Appium server is running at the address that the tests use, and run them again",
  driver_died: "restart the device and the Appium server, and run the tests again; no locator is at fault",
  ended: "find in the Appium server's log why it ended the session, and check that no other test quits it",
};

function stepForObstruction(obstruction?: Obstruction): string | undefined {
  if (obstruction?.why === "off_screen") return "make the test scroll to the element first";
  const isUnderKeyboard = obstruction?.why === "covered" && obstruction.cover.by.region === "keyboard";
  return isUnderKeyboard ? "make the test close the keyboard first" : undefined;
}

function stepForRunCause(cause: RunCause, { record }: Explanation): string {
  const loss = classifySessionLoss(record);
  if (loss && cause.kind !== "idle_timeout") return AFTER_SESSION_LOSS[loss];
  if (cause.kind === "unrecorded" && cause.isSessionError) return AFTER_RUN_CAUSE.session_lost;
  if (record.error === "invalid selector") return "correct the locator, which the driver refuses";
  return ("obstruction" in cause && stepForObstruction(cause.obstruction)) || AFTER_RUN_CAUSE[cause.kind];
}

function stepForFinding(finding: Finding, explanation: Explanation): string {
  const { repair, verdict, causes: [main], closest, notes } = finding;
  if (repair) return "put the repair in the test";
  if (verdict === "invalid") return "correct the locator, which the driver refuses";
  switch (main?.kind) {
    case "text_changed":
      return "ask the app's developers whether the new text is right; change the test only if it is";
    case "now_disabled":
    case "now_hidden":
      return "ask the app's developers whether a user should still be able to use this element";
    case "other_app":
      return "if that is a prompt of the system, make the test answer it; if the app has closed, read the device's log";
    case "dialog":
      return "if the dialog should be there, make the test close it; if not, report it to the app's developers";
    case "other_screen":
      return "look at the recorded screen to see where the step before has led";
    case "needs_scroll":
      return "make the test scroll to the element; if it is nowhere in the list, report it to the app's developers";
  }
  if (notes.some(({ kind }) => kind === "no_replacement")) return "write a new locator for the element";
  if (isLocatorMistaken(finding)) return "correct the mistake in the locator";
  if (decideBlame(explanation) === "app") return "ask the app's developers whether the element was removed on purpose";
  if (closest.length > 0) return "a look-alike is not a repair: confirm it on the recorded screen before you use it";
  return explanation.baseline
    ? "compare the recorded screen with its baseline"
    : "look at the recorded screen; after one passing run with a record folder, the report can say what has changed";
}

export function nextStepText(explanation: Explanation): string {
  const { cause, finding } = explanation;
  return cause ? stepForRunCause(cause, explanation) : stepForFinding(finding, explanation);
}
