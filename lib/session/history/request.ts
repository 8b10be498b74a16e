// What a caller asks one step to do: the arguments of one acting tool, or one line of a list of steps.
import type { DeviceAction, Direction, Touch } from "../../platform/requests.ts";
import type { GestureKind } from "./attempt.ts";

export type ControlAction = DeviceAction | "switch_context" | "switch_window";

/** `T` is the type of a text that may be a secret. */
export type StepRequest<T = string> =
  & (
    | { action: "tap"; target: string; gesture?: Touch; at?: string; force?: boolean }
    /** `shows` is what the field should hold afterwards, if the app formats or limits the text. */
    | { action: "type"; target?: string; text: T; append?: boolean; submit?: boolean; shows?: string }
    | { action: "gesture"; kind: GestureKind; target?: string; direction?: Direction; to?: string }
    | { action: "scroll"; target?: string; direction?: Direction; until?: string }
    | {
      action: "wait";
      target: string;
      state?: "present" | "absent" | "enabled" | "checked" | "unchecked";
      text?: string;
      timeout_seconds?: number;
    }
    | { action: "back" }
    | { action: "control"; name: ControlAction; value?: T }
  )
  & {
    /** A list of steps goes on after this one even if the screen did not change. */
    unchangedOk?: boolean;
  };
