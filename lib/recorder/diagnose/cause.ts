// The causes that only a recorded run can show. The causes that a screen alone shows are in locator/cause.ts.
import type { UiElement } from "../../core/element.ts";
import type { Cover } from "../../screen/cover.ts";
import type { TestStep } from "../analyze/record.ts";
import type { ShortField } from "../trace/events.ts";
import type { CrashDialog } from "./screen_words.ts";

/** Why a touch on an element may do nothing. */
export type Obstruction = { why: "off_screen" | "disabled" } | { why: "covered"; cover: Cover };

/** The app itself has failed. */
type AppCause =
  /** `reason` is a line of the device's log. */
  | { kind: "app_crashed"; dialog?: CrashDialog; reason?: string }
  | { kind: "error_screen"; errors: string[] }
  /** `from` is what the same read gives on the baseline. */
  | { kind: "value_changed"; reading: TestStep; from: string };

/** The server, the driver, the device or the recorder has failed. */
type InfrastructureCause =
  | { kind: "session_refused" | "session_lost" | "idle_timeout" | "recorder_delay" }
  /** The dialog for a process of the device that has crashed or is not responding. */
  | { kind: "device_dialog"; title: string };

/** A find has failed, although its locator may be right. */
type FindCause =
  | { kind: "came_late" | "in_source" | "outside_scope" | "leaves_scope" }
  | { kind: "text_lost"; field: ShortField }
  /** `labels` are the texts that the list showed when the driver stopped scrolling. */
  | { kind: "scroll_failed"; labels: string[] }
  | { kind: "several_matches"; matches: UiElement[] }
  | { kind: "system_alert"; text: string }
  /** `isUnchanged` means that the page source after the step is the same as before it. */
  | { kind: "dead_step"; step: TestStep; obstruction?: Obstruction; isUnchanged?: boolean };

/** A request on an element has failed. */
type ActionCause =
  | { kind: "element_gone" | "stale_handle" | "not_a_field" | "driver_error" }
  | { kind: "out_of_reach"; obstruction: Obstruction };

/** The trace shows where the test stopped, but not why. */
type OpenCause =
  | { kind: "stuck_wait" | "no_screen" | "last_screen" }
  /** `isSessionError` means that the test's own message tells of a refused or lost session. */
  | { kind: "unrecorded"; isSessionError?: boolean }
  | { kind: "assertion"; readings: TestStep[] };

/** `element` is the element that the reader should look at. */
export type RunCause =
  & { element?: UiElement }
  & (AppCause | InfrastructureCause | FindCause | ActionCause | OpenCause);
