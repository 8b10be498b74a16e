import { UserError } from "../../core/errors.ts";
import type { Run } from "../trace/model.ts";

/** Why a server log cannot be read, or what a report from it lacks. */
export type LogProblem =
  | { code: "not_an_appium_log"; path: string; looksLike?: "nothing" | "archive" | "client_log" | "trace" }
  | { code: "log_has_no_requests" | "log_too_long"; path: string }
  | { code: "log_has_no_screens" }
  | { code: "log_has_no_times" | "log_has_no_errors" | "log_starts_late"; path: string }
  | { code: "log_ends_early"; path: string; count: number };

export class LogError extends UserError<LogProblem> {}

/** True for a run whose commands have real durations but made-up times, with no pauses between them. */
export function lacksTimestamps({ problems }: Pick<Run, "problems">): boolean {
  return problems.some(({ code }) => code === "log_has_no_times");
}
