import { UserError } from "../core/errors.ts";

export type RecorderProblem =
  | { code: "port_taken"; port: number }
  | { code: "cannot_listen"; port: number; detail: string; isPermitted: boolean }
  | { code: "forwards_to_itself"; port: number; address: string }
  // Why a record lacks its screen or its screenshot.
  | { code: "source_not_kept" | "screenshot_not_kept" | "recorder_stopped" | "id_reused" | "session_gone" | "no_room" }
  | { code: "too_many_sessions"; limit: number };

export class RecorderError extends UserError<RecorderProblem> {}
