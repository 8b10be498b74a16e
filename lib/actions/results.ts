// What an action did, to which element, by which locator, and with what effect.
import type { UiElement } from "../core/element.ts";
import { type Coded, UserError } from "../core/errors.ts";
import type { Point } from "../core/geometry.ts";
import type { Suggestion } from "../core/locator.ts";
import type { Finding } from "../locator/finding.ts";
import type { Alternative, Hint } from "../platform/problems.ts";
import type { DeviceAction, Direction, Gestures, Touch, ValueKind } from "../platform/requests.ts";
import type { Cover } from "../screen/cover.ts";
import type { Diff } from "../screen/diff.ts";
import type { View } from "../screen/refs.ts";

/** An element that is ready to be acted on. */
export interface Aim {
  view: View;
  element: UiElement;
  ref: string;
  /** The driver's id for it. */
  id: string;
  /** The most durable one, for the test that is being written. */
  locator?: Suggestion;
  cover?: Cover;
  /** Where to touch it, if not in the middle. */
  point?: Point;
}

export const GESTURE_KINDS = ["swipe", "drag", "pinch_open", "pinch_close"] as const;
export type GestureKind = (typeof GESTURE_KINDS)[number];

export interface GestureAttempt {
  action: "gesture";
  kind: GestureKind;
  direction?: Direction;
  /** Absent for one across the screen. */
  aim?: Aim;
  to?: UiElement;
}

/** One request that may change the app. */
export type Attempt =
  | { action: "tap"; gesture: Touch; aim: Aim }
  | GestureAttempt
  | { action: "type" | "set" | "submit"; aim: Aim }
  | { action: "scroll"; direction: Direction }
  | { action: "back" | "switch_context" }
  /** A button of an alert, or a key of the keyboard. */
  | { action: "press"; label: string }
  /** `value` is already redacted. */
  | { action: "device"; name: DeviceAction; value?: string };

/** What was seen beside the difference between two screens. */
export type Observation =
  | { code: "dialog_opened" | "alert_closed"; text: string }
  /** Windows are numbered from 1, the oldest first. */
  | { code: "window_opened"; number: number }
  /** `wasOurs`: we had borrowed it, so the session still has its own. */
  | { code: "window_closed"; wasOurs: boolean }
  | { code: "ticked"; ref: string; checked: boolean }
  | { code: "content_changed"; ref: string }
  | { code: "no_keyboard" | "revived" | "app_crashed" | "app_frozen" | "app_stopped" }
  | { code: "app_left"; front: string }
  | { code: "unreadable"; cause: Coded }
  | {
    code: "keyboard_hidden" | "moved_unseen" | "changed_briefly" | "loading" | "still_changing" | "keeps_incomplete";
  };

export interface Effect {
  kind: "changed" | "unchanged" | "unsettled" | "unknown";
  observations: Observation[];
  /** Up to the last screen read after the action. */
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
  /** When nothing changed: the alert that may have swallowed the action, or else the driver's usual reason. */
  alert?: Alert;
  hint?: Hint;
}

/** What may explain a miss, beyond the screen itself. */
export interface Surroundings {
  alert?: Alert;
  hint?: Hint;
  otherContexts: string[];
}

/** A target that was not exactly one element. */
export interface Miss {
  view: View;
  finding: Finding;
  surroundings?: Surroundings;
}

export interface Scrolled {
  direction: Direction;
  /** The first screen, and what was scrolled on it. */
  view: View;
  container?: UiElement;
  /** Absent when one step was asked for. */
  steps?: number;
  effect: Effect;
  /** What `until` names, on the last screen. */
  found?: { view: View; elements: UiElement[] };
}

export const WAIT_STATES = ["present", "absent", "enabled", "checked", "unchecked"] as const;
export type WaitState = (typeof WAIT_STATES)[number];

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

/** Only a touch can be forced. */
export function isTouch(purpose: Purpose): boolean {
  return purpose === "tap" || purpose === "double" || purpose === "long";
}

/** A part of an action that changes the app. */
export type Stage = "focused" | "cleared" | "typed" | "stopped";

export type Obstacle = "no_area" | "modal" | "keyboard" | "not_visible";

export type Unsupported = DeviceAction | keyof Gestures | "back" | "log" | "value";

export type ActionProblem =
  | { code: "bad_target"; purpose: Purpose; miss: Miss }
  | { code: "blocked"; purpose: Purpose; obstacle: Obstacle; view: View; element: UiElement; cover?: Cover }
  | { code: "not_a_field"; view: View; element: UiElement; fields: UiElement[] }
  /** `done` is what an earlier request of the same action changed. */
  | {
    code: "action_failed";
    attempt: Attempt;
    effect: Effect["kind"];
    done?: Stage;
    isCovered: boolean;
    cause: Coded;
  }
  | { code: "scrolled_in_vain"; scrolled: Scrolled; isAtEnd: boolean; miss: Miss }
  | { code: "waited_in_vain"; state: WaitState; text?: string; ms: number; isLive: boolean; miss: Miss }
  | { code: "unsupported"; platform: string; action: Unsupported; instead: Alternative }
  | { code: "no_focus"; view: View; fields: UiElement[] }
  | { code: "bad_value"; kind: ValueKind; view: View; element: UiElement }
  | { code: "bad_point"; at: string }
  | { code: "gesture_incomplete"; kind: GestureKind }
  | { code: "point_off_screen" | "no_room_to_move" | "log_is_borrowed" | "value_is_whole" }
  | { code: "button_needed"; labels: string[]; wanted?: string }
  | { code: "under_system_alert"; canForce: boolean }
  | { code: "no_hide_key" | "list_under_keyboard" }
  | { code: "never_idle"; setting: string; waitMs: number }
  | { code: "value_needed"; action: DeviceAction }
  /** `current` is a window's number, or 0. */
  | { code: "unknown_window"; wanted?: string; windows: WindowSummary[]; current: number }
  | { code: "no_windows"; platform: string }
  | { code: "one_window" | "points_in_frame" }
  | { code: "no_such_option"; aim: Aim; options: string[] }
  | { code: "value_locked"; aim: Aim }
  /** The input's own attributes, empty where it has none. */
  | { code: "value_unfit"; aim: Aim; type: string; min: string; max: string; step: string }
  | { code: "unknown_context"; wanted?: string; names: string[] }
  | { code: "screen_incomplete" | "appending_to_mask" | "no_alert" | "one_context" };

export class ActionError extends UserError<ActionProblem> {}
