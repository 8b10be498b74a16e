// Decides who should look at a failure first. Where the evidence fits both the app and the test, the answer is `unknown`.
import type { Finding } from "../../locator/finding.ts";
import type { Obstruction, RunCause } from "./cause.ts";
import { CHANGES_TO_ELEMENT, type Explanation, wasOnWrongScreen } from "./explain.ts";
import { isElementGone, isLocatorMistaken } from "./finding_facts.ts";

/**
 * - `test`: a locator or a wait is out of date.
 * - `app`: a crash, an error screen, a changed text or value, or an element that is gone.
 * - `infrastructure`: the server, the driver, the device or the recorder.
 */
export type Blame = "test" | "app" | "infrastructure" | "unknown";

const BLAME_OF_RUN_CAUSE: Record<RunCause["kind"], Blame> = {
  came_late: "test",
  outside_scope: "test",
  leaves_scope: "test",
  stale_handle: "test",
  not_a_field: "test",
  several_matches: "test",
  app_crashed: "app",
  error_screen: "app",
  value_changed: "app",
  session_refused: "infrastructure",
  session_lost: "infrastructure",
  idle_timeout: "infrastructure",
  recorder_delay: "infrastructure",
  device_dialog: "infrastructure",
  assertion: "unknown",
  dead_step: "unknown",
  element_gone: "unknown",
  out_of_reach: "unknown",
  system_alert: "unknown",
  in_source: "unknown",
  stuck_wait: "unknown",
  text_lost: "unknown",
  scroll_failed: "unknown",
  driver_error: "unknown",
  no_screen: "unknown",
  last_screen: "unknown",
  unrecorded: "unknown",
};

/** A user would scroll to the element or close the keyboard, and so should the test. */
function isLeftToTest(obstruction?: Obstruction): boolean {
  return obstruction?.why === "off_screen" ||
    (obstruction?.why === "covered" && obstruction.cover.by.region === "keyboard");
}

function blameRunCause(cause: RunCause, { record }: Explanation): Blame {
  if (cause.kind === "unrecorded" && cause.isSessionError) return "infrastructure";
  if ("obstruction" in cause && isLeftToTest(cause.obstruction)) return "test";
  return record.error === "invalid selector" && cause.kind !== "session_lost" ? "test" : BLAME_OF_RUN_CAUSE[cause.kind];
}

function blameFinding(finding: Finding, explanation: Explanation): Blame {
  const { view, baseline } = explanation;
  if (finding.repair || isLocatorMistaken(finding)) return "test";
  if (CHANGES_TO_ELEMENT.includes(finding.causes[0]?.kind)) return "app";
  if (!baseline) return "unknown";
  // The element is still there, and a user would see no difference in it.
  if (finding.notes.some(({ kind }) => kind === "no_replacement")) return "test";
  return !wasOnWrongScreen(explanation) && isElementGone(finding, view!.screen, baseline.screen) ? "app" : "unknown";
}

export function decideBlame(explanation: Explanation): Blame {
  const { cause, finding } = explanation;
  return cause ? blameRunCause(cause, explanation) : blameFinding(finding, explanation);
}
