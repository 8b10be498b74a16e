// The causes that only a recorded run can show. The causes that a screen alone shows are in locator/cause.ts.
import type { UiElement } from "../../core/element.ts";
import type { Cover } from "../../screen/cover.ts";
import type { ShortField } from "../trace/events.ts";
import type { TestStep } from "../analyze/record.ts";

/** Why a touch on an element may do nothing. */
export type Obstruction = { why: "off_screen" | "disabled" } | { why: "covered"; cover: Cover };

/** `element` is the element that the reader should look at. */
export type RunCause =
  & { element?: UiElement }
  & (
    | { kind: "came_late" | "outside_scope" | "leaves_scope" | "element_gone" | "stale_handle" | "not_a_field" }
    | { kind: "driver_error" | "app_crashed" | "no_screen" | "last_screen" | "unrecorded" }
    | { kind: "session_refused" | "session_lost" | "idle_timeout" | "recorder_delay" | "in_source" | "stuck_wait" }
    | { kind: "text_lost"; field: ShortField }
    /** `labels` are the texts that the list showed when the driver stopped scrolling. */
    | { kind: "scroll_failed"; labels: string[] }
    | { kind: "several_matches"; matches: UiElement[] }
    | { kind: "system_alert"; text: string }
    | { kind: "dead_step"; step: TestStep; obstruction?: Obstruction; isUnchanged?: boolean }
    | { kind: "out_of_reach"; obstruction: Obstruction }
    | { kind: "assertion"; readings: TestStep[] }
  );
