import { UserError } from "../core/errors.ts";

export type PlatformProblem =
  | { code: "unknown_key"; key: string; keys: string[] }
  | { code: "unknown_orientation"; value: string }
  | { code: "bad_location" | "bad_permission"; value: string }
  | { code: "bad_seconds"; value: string; most: number }
  | { code: "app_unknown" | "bad_setting" }
  | { code: "text_ends_in_enter" }
  | { code: "text_has_braces" }
  | { code: "uiautomation_source" | "inspector_source" };

export class PlatformError extends UserError<PlatformProblem> {}

/** A behaviour of a driver that may explain an unexpected result. */
export type Hint =
  | "lists_only_visible"
  | "frames_unsearched"
  | "system_alerts_unlisted"
  | "back_closes_keyboard"
  | "back_taps_button"
  | "done_submits"
  | "secure_screen"
  | "zoom_unseen"
  | "new_tab"
  | "host_intercepts"
  | "display_scale"
  | "keyboard_layout";

/** What to advise the user to do when a driver has no request for an action. */
export type Alternative =
  | "use_the_test"
  | "tap_own_back"
  | "tap_dialog"
  | "tap_close"
  | "type_address"
  | "no_keyboard"
  | "resize_window"
  | "new_session"
  | "zoom_control"
  | "scroll_or_drag"
  | "tap_track"
  | "system_settings"
  | "system_log"
  | "other_app"
  | "native_context";
