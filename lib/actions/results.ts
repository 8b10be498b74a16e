// The results and errors that actions share.
import type { UiElement } from "../core/element.ts";
import { type Coded, UserError } from "../core/errors.ts";
import type { Finding } from "../locator/finding.ts";
import type { Alternative, Hint } from "../platform/problems.ts";
import type { DeviceAction, Direction, Gestures, PermissionNeed, Touch, ValueKind } from "../platform/requests.ts";
import type { Cover } from "../screen/cover.ts";
import type { Diff } from "../screen/diff.ts";
import type { View } from "../screen/refs.ts";
import type { Attempt, GestureKind, LocatedElement } from "../session/history/attempt.ts";

/** Something that happened after an action and that the diff of the two screens does not show. */
export type Observation =
  | { code: "dialog_opened" | "alert_closed"; text: string }
  /** Windows are numbered from 1, oldest first. */
  | { code: "window_opened"; number: number }
  /** `wasOurs` is true if the closed window was the one that we chose, so the session's own window is still open. */
  | { code: "window_closed"; wasOurs: boolean }
  | { code: "ticked"; ref: string; checked: boolean }
  | { code: "content_changed" | "restyled"; ref: string }
  | { code: "list_still_open" }
  | { code: "no_keyboard" | "revived" | "app_crashed" | "app_frozen" | "app_stopped" }
  /** The browser went back to another address. */
  | { code: "page_opened"; title: string; url: string; isOtherSite: boolean }
  | { code: "permission_granted"; names: string[]; missing: string[] }
  | { code: "permission_unread" | "setting_unlisted" }
  | { code: "setting_differs"; actual: string }
  | { code: "app_left"; front: string }
  | { code: "unreadable"; cause: Coded }
  | {
    code: "keyboard_hidden" | "moved_unseen" | "changed_briefly" | "loading" | "still_changing" | "keeps_incomplete";
  };

export interface Effect {
  kind: "changed" | "unchanged" | "unsettled" | "unknown";
  observations: Observation[];
  /** From the screen before the action to the last screen read after it. */
  diff?: Diff;
}

export interface WindowSummary {
  number: number;
  title: string;
  url: string;
}

export interface Alert {
  text: string;
  hint?: Hint;
}

export interface ActionResult {
  effect: Effect;
  /** If nothing changed, `alert` is an alert that may have taken the action. Otherwise `hint` is the usual reason. */
  alert?: Alert;
  hint?: Hint;
}

/** Facts outside the page source that may explain why a target was not found. */
export interface Surroundings {
  alert?: Alert;
  hint?: Hint;
  otherContexts: string[];
}

/** A target that matched no element, or several. */
export interface Miss {
  view: View;
  finding: Finding;
  surroundings?: Surroundings;
}

export interface ScrollResult {
  direction: Direction;
  /** The screen before the first scroll. `container` is the element on it that was scrolled. */
  view: View;
  container?: UiElement;
  /** How many scrolls were sent. Absent if the request had no `until`. */
  steps?: number;
  effect: Effect;
  /** The elements that `until` matches on the last screen. */
  found?: { view: View; elements: UiElement[] };
}

export const WAIT_STATES = ["present", "absent", "enabled", "checked", "unchecked"] as const;
export type WaitState = (typeof WAIT_STATES)[number];

/** Why a target is being resolved. An error reads "Cannot PURPOSE TARGET". */
export type Purpose =
  | Touch
  | "swipe"
  | "drag"
  | "drag to"
  | "pinch"
  | "type"
  | "scroll"
  | "scroll to"
  | "wait for"
  | "search for"
  | "suggest locators for"
  | "show"
  | "describe"
  | "capture";

/** True for the three kinds of tap, which are the only actions that take `force`. */
export function isTouch(purpose: Purpose): boolean {
  return purpose === "tap" || purpose === "double" || purpose === "long";
}

/** What an action of several requests has done so far. For example, typing first focuses and clears the field. */
export type Stage = "focused" | "cleared" | "typed" | "stopped";

export type Obstacle = "no_area" | "modal" | "page" | "keyboard" | "not_visible";

export type Unsupported = DeviceAction | keyof Gestures | "back" | "log" | "value";

export type ActionProblem =
  | { code: "bad_target"; purpose: Purpose; miss: Miss }
  | { code: "blocked"; purpose: Purpose; obstacle: Obstacle; view: View; element: UiElement; cover?: Cover }
  | { code: "not_a_field"; view: View; element: UiElement; fields: UiElement[] }
  /** `done` is what earlier requests of the same action had already changed. */
  | {
    code: "action_failed";
    attempt: Attempt;
    effect: Effect["kind"];
    done?: Stage;
    isCovered: boolean;
    cause: Coded;
  }
  | { code: "scroll_target_not_found"; scrolled: ScrollResult; isAtEnd: boolean; miss: Miss }
  | { code: "wait_timed_out"; state: WaitState; text?: string; ms: number; isLive: boolean; miss: Miss }
  | { code: "unsupported"; platform: string; action: Unsupported; instead: Alternative }
  | { code: "no_focus"; view: View; fields: UiElement[] }
  | { code: "bad_value"; kind: ValueKind; view: View; element: UiElement }
  | { code: "track_covered" | "slider_unsettable"; view: View; element: UiElement }
  | { code: "bad_point"; at: string }
  | { code: "gesture_incomplete"; kind: GestureKind }
  | { code: "point_off_screen" | "no_room_to_move" | "log_is_borrowed" }
  | { code: "value_is_whole"; argument: "append" | "submit" }
  | { code: "button_needed"; labels: string[]; wanted?: string }
  | { code: "buttons_unread" }
  | { code: "under_system_alert"; canForce: boolean }
  | { code: "no_hide_key" | "list_under_keyboard" }
  | { code: "never_idle"; setting: string; waitMs: number }
  | { code: "permission_not_requested"; names: string[]; requested: string[] }
  | { code: "permission_not_granted"; names: string[] }
  | { code: "permission_needs"; need: PermissionNeed }
  /** `said` is the driver's error, if it gave one. */
  | { code: "clipboard_unreachable"; said?: string }
  | { code: "args_not_json" }
  | { code: "session_not_ours"; action: "set_setting" | "execute" }
  | { code: "value_needed"; action: DeviceAction }
  /** `current` is the number of the current window, or 0 if that has closed. */
  | { code: "unknown_window"; wanted?: string; windows: WindowSummary[]; current: number }
  | { code: "no_windows"; platform: string }
  | { code: "one_window" | "points_in_frame" }
  | { code: "no_such_option"; located: LocatedElement; options: string[]; isListOpen?: boolean }
  | { code: "value_locked"; located: LocatedElement }
  /** These are the HTML input's attributes. A missing attribute is an empty string. */
  | { code: "value_unfit"; located: LocatedElement; type: string; min: string; max: string; step: string }
  | { code: "unknown_context"; wanted?: string; names: string[] }
  | { code: "screen_incomplete" | "appending_to_mask" | "no_alert" | "one_context" };

export class ActionError extends UserError<ActionProblem> {}
