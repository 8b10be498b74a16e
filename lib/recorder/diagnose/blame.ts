// Decides who should look at a failure first.
import type { Cause } from "../../locator/cause.ts";
import type { RunCause } from "./cause.ts";
import { type Explanation, wasOnWrongScreen } from "./explain.ts";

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
  session_refused: "infrastructure",
  session_lost: "infrastructure",
  idle_timeout: "infrastructure",
  recorder_delay: "infrastructure",
};

const CHANGES_IN_APP: Cause["kind"][] = ["text_changed", "now_disabled", "now_hidden"];

export function decideBlame(explanation: Explanation): Blame {
  const { cause, finding, baseline } = explanation;
  if (cause) return BLAME_OF_RUN_CAUSE[cause.kind];
  const kind = finding.causes[0]?.kind;
  if (finding.repair || finding.verdict === "invalid" || (kind === "needs_scroll" && baseline)) return "test";
  if (CHANGES_IN_APP.includes(kind)) return "app";
  // The element is gone from the very screen that had it.
  return baseline && !wasOnWrongScreen(explanation) && finding.closest.length === 0 ? "app" : "unknown";
}
