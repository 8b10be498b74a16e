import { UserError } from "../core/errors.ts";

/** Why a file of a record folder was skipped. */
export type FileFlaw =
  | { code: "damaged_file"; path: string }
  | { code: "damaged_lines"; path: string; first: number; count: number }
  | { code: "newer_format"; path: string; format: number };

/** Why a file was not read as a JUnit report. */
export type NotJUnit =
  | "no_tests"
  | "cut_short"
  | "encoding"
  | "unknown_encoding"
  | "robot_output"
  | "testng_results"
  | "trx"
  | "nunit";

export type RecorderProblem =
  | { code: "port_taken"; port: number }
  | { code: "cannot_listen"; port: number; detail: string; isPermitted: boolean }
  | { code: "forwards_to_itself"; port: number; address: string }
  | { code: "bidi_session" }
  | { code: "folders_not_in_build"; folders: string[] }
  | { code: "server_unreachable"; address: string; detail: string }
  // Why a record lacks its screen or its screenshot.
  | {
    code:
      | "source_not_kept"
      | "screenshot_not_kept"
      | "screenshot_withheld"
      | "recorder_stopped"
      | "session_gone"
      | "no_room";
  }
  | {
    code: "not_written" | "session_went_on" | "not_in_time" | "test_had_no_session" | "absent_before" | "not_captured";
  }
  // Only format 1 stores these two.
  | { code: "id_reused" }
  | { code: "too_many_sessions"; limit: number }
  | { code: "source_slow"; ms: number }
  // The record folder.
  | FileFlaw
  | { code: "not_a_record_folder" | "no_runs" | "write_not_permitted" | "disk_full"; folder: string }
  | { code: "cannot_write"; folder: string; detail: string }
  | { code: "folder_full"; folder: string; limit: number }
  | { code: "runs_removed"; folder: string; count: number; limit: number }
  | { code: "no_sessions" }
  | { code: "unknown_run" | "unknown_build"; id: string; ids: string[] }
  | { code: "bad_screen_name"; name: string }
  // JUnit reports.
  | { code: "not_junit"; path: string; why: NotJUnit }
  | { code: "results_of_other_run"; path: string; count: number };

export class RecorderError extends UserError<RecorderProblem> {}
