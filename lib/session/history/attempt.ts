// Describes an action that is sent to the app, for its reply, its error and the session's history.
import type { UiElement } from "../../core/element.ts";
import type { Point } from "../../core/geometry.ts";
import type { Suggestion } from "../../core/locator.ts";
import type { DeviceAction, Direction, Touch } from "../../platform/requests.ts";
import type { Cover } from "../../screen/cover.ts";
import type { View } from "../../screen/refs.ts";

/** An element that was found both in the page source and by the driver, and is ready to be acted on. */
export interface LocatedElement {
  view: View;
  element: UiElement;
  ref: string;
  /** The driver's element id. */
  id: string;
  /** The element's most durable locator, for the test that is being written. */
  locator?: Suggestion;
  cover?: Cover;
  /** Where to touch the element, if not at its centre. */
  point?: Point;
}

export const GESTURE_KINDS = ["swipe", "drag", "pinch_open", "pinch_close"] as const;
export type GestureKind = (typeof GESTURE_KINDS)[number];

export interface GestureAttempt {
  action: "gesture";
  kind: GestureKind;
  direction?: Direction;
  /** Absent for a gesture across the whole screen. */
  located?: LocatedElement;
  to?: UiElement;
}

/** What one request that may change the app is meant to do. */
export type Attempt =
  | { action: "tap"; gesture: Touch; located: LocatedElement }
  | GestureAttempt
  | { action: "type" | "set" | "submit"; located: LocatedElement }
  | { action: "scroll"; direction: Direction }
  | { action: "back" | "switch_context" }
  /** Presses a button of an alert or a key of the keyboard. */
  | { action: "press"; label: string }
  /** `script` is already redacted. */
  | { action: "execute"; script: string }
  /** `value` is already redacted. */
  | { action: "device"; name: DeviceAction; value?: string };
