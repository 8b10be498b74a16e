import type { Call } from "../core/call.ts";
import { type Coded, UserError } from "../core/errors.ts";
import type { Locator } from "../core/locator.ts";
import type { Hint } from "../platform/problems.ts";
import type { ScreenNotice } from "../screen/problems.ts";

/** The facts about a session that are safe to show. Its other capabilities may hold credentials. */
export interface SessionSummary {
  id: string;
  platform: string;
  device: string;
  app: string;
  /** Epoch milliseconds. */
  created?: number;
}

/** Where a screen that is not live came from. */
export type Origin =
  | { kind: "file"; name: string }
  | { kind: "record"; at: number; sessionId: string }
  | { kind: "sample" };

export type FileKind =
  | "test code"
  | "--baseline folder"
  | "--tests folder"
  | "page source"
  | "screenshot"
  | "saved screen"
  | "--screens folder"
  | "capabilities file"
  | "record folder"
  | "JUnit report"
  | "server log"
  | "locator list";

/** `file` is absent if the capabilities came from an environment variable. */
type CapabilitiesProblem =
  & { file?: string }
  & (
    | { code: "caps_empty" | "caps_lack_platform" | "caps_encoding" }
    | { code: "caps_too_deep"; limit: number }
    | { code: "caps_not_json"; line: number; column: number; error: string; mistake?: "quotes" | "backslash" }
    | { code: "caps_lack_entry"; wanted: string; names: string[] }
    | { code: "caps_backslashes" | "caps_twice"; key: string }
  );

export type FileProblem =
  | CapabilitiesProblem
  | { code: "file_missing" | "read_not_permitted" | "file_is_folder" | "no_folder"; what: FileKind; path: string }
  | { code: "file_unreadable"; what: FileKind; path: string; detail: string }
  | { code: "file_too_large"; what: FileKind; path: string; limit: number }
  | { code: "bad_screen_file"; path: string; cause: Coded }
  | { code: "outside_screens"; name: string; folder: string }
  | { code: "no_saved_screen"; name: string; folder: string; names: string[] };

export type SessionProblem =
  | { code: "foreign_url"; origin: string }
  | { code: "not_a_server"; address: string; otherAddress: string }
  | { code: "unknown_session"; id: string; address: string }
  | { code: "several_sessions"; address: string; sessions: SessionSummary[] }
  | { code: "no_session"; address: string; mayCreate: boolean }
  | { code: "listing_refused" | "device_unknown"; address: string }
  | { code: "device_busy"; address: string; sessions: SessionSummary[]; isOurs: boolean }
  | { code: "creation_failed" | "creation_unknown"; cause: Coded }
  | { code: "attached_for_reading"; session: SessionSummary }
  | { code: "not_live"; origin: Origin }
  | { code: "dialog_open"; text: string }
  | { code: "capture_refused"; cause: Coded; hint?: Hint }
  | { code: "not_found_again"; locator: Locator }
  | { code: "no_way_back" | "window_closed" | "our_window_closed" }
  | { code: "no_screens_folder" | "no_screenshot" | "screenshot_too_large" }
  | { code: "read_only" | "still_starting" | "not_attached" | "unaddressable" | "app_crashed" | "screen_moved" };

export class SessionError extends UserError<SessionProblem | FileProblem> {}

export type SessionNotice =
  | ScreenNotice
  | { code: "saved_screen"; origin: Origin }
  | { code: "session_lost"; cause: Coded }
  | { code: "attached"; session: SessionSummary; couldAct: boolean }
  | { code: "context_borrowed"; ours: string; theirs: string }
  | { code: "context_not_restored"; theirs: string }
  /** If `isBlocked`, a dialog is in the way, and the first call after it closes restores the window and frame. */
  | { code: "place_not_restored"; isBlocked: boolean }
  | { code: "script_refused" | "window_borrowed" | "frames_not_entered" };

export function notify(call: Call, ...notices: SessionNotice[]): void {
  call.notices.push(...notices);
}
