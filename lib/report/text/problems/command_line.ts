// Errors as the commands print them. The usual next step for some errors is a call to an MCP tool, which a person at a
// terminal cannot make, so those errors get another next step here.
import type { CallProblem } from "../../../core/call.ts";
import type { Coded } from "../../../core/errors.ts";
import type { SessionProblem } from "../../../session/problems.ts";
import type { ServerProblem } from "../../../webdriver/errors.ts";
import { DISCOVERY_FLAG } from "../session/session.ts";
import type { Message } from "../wording.ts";
import { wordProblem } from "./mod.ts";

const PAUSE_A_TEST = "run a test and pause it, then run this command again";

const NEXT_STEPS: ReadonlyMap<string, string> = new Map<(SessionProblem | ServerProblem | CallProblem)["code"], string>(
  [
    ["no_session", PAUSE_A_TEST],
    ["unknown_session", PAUSE_A_TEST],
    ["session_ended", `${PAUSE_A_TEST}; a larger newCommandTimeout keeps a paused session alive for longer`],
    ["several_sessions", "leave only one of them running, or use a page source that the test has saved to a file"],
    [
      "listing_refused",
      `restart Appium 3 with ${DISCOVERY_FLAG}, or use a page source that the test has saved to a file`,
    ],
    ["driver_error", "run this command again; if the error repeats, read the Appium server's log"],
    ["app_crashed", "read the device's log for the reason, and start the app again"],
    ["dialog_open", "answer the dialog, or let the test answer it, then run this command again"],
    ["window_closed", "have the test switch to an open window, then run this command again"],
    ["cancelled", "run this command again"],
  ],
);

export function wordCommandProblem(problem: Coded): Message {
  const [text, next] = wordProblem(problem);
  return [text, NEXT_STEPS.get(problem.code) ?? next];
}
