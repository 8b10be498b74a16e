// The steps that were performed on a session. A step holds no page source, so hundreds of them can be kept.
import type { Locator, Suggestion } from "../../core/locator.ts";
import type { View } from "../../screen/refs.ts";
import type { Command } from "./command.ts";

/** A condition that a test can wait for, to know that a step has worked. */
export interface Check {
  locator: Locator;
  /** A `hidden` element is still in the page source, and a `gone` element is not. */
  state: "shown" | "gone" | "hidden";
  /** The locator finds the element, but does not test the state or text that was waited for. */
  isLoose?: boolean;
}

export interface Step {
  /** What was done, such as `tap`, `swipe left` or `restart_app`. */
  verb: string;
  /** The element's label or id, a button's label, or a device action's value. */
  subject?: string;
  locator?: Suggestion;
  commands: Command[];
  check?: Check;
  /** The commands are repeated until the check passes. */
  repeats?: boolean;
  /** How long the step took, if it is a wait. */
  ms?: number;
}

const MAX_STEPS = 500;

export class History {
  readonly steps: Step[] = [];
  /** How many of the oldest steps were dropped to stay within `MAX_STEPS`. */
  dropped = 0;
  /** How many actions changed nothing, and so are not among the steps. */
  withoutEffect = 0;
  /** The last action that changed nothing, and the screen after it. A slow app may still react to that action. */
  pending?: { step: Step; view: View };

  add(step: Step): void {
    this.steps.push(step);
    if (this.steps.length <= MAX_STEPS) return;
    this.steps.shift();
    this.dropped++;
  }
}
