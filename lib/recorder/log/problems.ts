import { UserError } from "../../core/errors.ts";
import type { Run } from "../trace/model.ts";

/** What a file that is no server log seems to be. */
export type OtherFile = "empty" | "binary" | "client_log" | "trace" | "text";

/** Why a server log cannot be read, or what a report from it lacks. */
export type LogProblem =
  | { code: "not_an_appium_log"; path: string; what: OtherFile }
  | { code: "log_has_no_screens" }
  | { code: "log_has_no_sessions" | "log_has_no_times" | "log_has_no_results" | "log_starts_late"; path: string }
  | { code: "log_ends_early"; path: string; count: number }
  | { code: "log_too_long"; path: string; limit: number };

export class LogError extends UserError<LogProblem> {}

/** True for a run whose commands have real durations, but times that only give their order. */
export function lacksTimestamps({ problems }: Pick<Run, "problems">): boolean {
  return problems.some(({ code }) => code === "log_has_no_times");
}
