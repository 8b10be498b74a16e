// The steps that were performed on a session. A step holds no page source, so hundreds of them can be kept.
import type { Locator, Suggestion } from "../../core/locator.ts";
import type { View } from "../../screen/refs.ts";
import type { Command, Text } from "./command.ts";
import type { StepRequest } from "./request.ts";

/** A condition that a test can wait for, to know that a step has worked. */
export interface Check {
  locator: Locator;
  /** A `hidden` element is still in the page source, and a `gone` element is not. */
  state: "shown" | "gone" | "hidden";
  /** The locator finds the element, but does not test the state or text that was waited for. */
  isLoose?: boolean;
}

/** A value that a test reads from an element, to know that typing or toggling has worked. */
export type ValueCheck =
  & {
    /** Absent if the only locator depends on the old value. The element that was acted on is then read. */
    locator?: Locator;
  }
  & (
    | { reads: "text"; expected: Text }
    | { reads: "property" | "attribute"; name: string; expected: Text }
    | { reads: "selected"; expected: boolean }
  );

export interface Step {
  /** What was done, such as `tap`, `swipe left` or `restart_app`. */
  verb: string;
  /** The element's label or id, a button's label, or a device action's value. */
  subject?: string;
  locator?: Suggestion;
  commands: Command[];
  /** The element was disabled, so a test must not wait for it to be enabled. */
  wasDisabled?: boolean;
  valueCheck?: ValueCheck;
  /** The commands that press Enter. They follow the value check, because Enter may leave the screen. */
  submit?: Command[];
  /** The requests that repeat the step and wait for its result, with durable locators. Empty if there are none. */
  replay: StepRequest<Text>[];
  check?: Check;
  /** The commands are repeated until the check passes. */
  repeats?: boolean;
  /** How long the step took, if it is a wait. */
  ms?: number;
}

/** An action that changed nothing on the screen. `before` is the number of the step that came after it. */
export interface LeftOut {
  before: number;
  step: Step;
}

/** Some consecutive steps of a history. */
export interface StepRange {
  steps: Step[];
  /** The number of the first of `steps`. */
  first: number;
  /** How many of the steps that were asked for had been dropped. */
  dropped: number;
  /** The actions in the range that changed nothing, and so are not among the steps. */
  leftOut: LeftOut[];
}

const MAX_STEPS = 500;

/** Steps are numbered from 1, and a step keeps its number for the whole session. */
export class History {
  readonly #steps: Step[] = [];
  /** How many of the oldest steps were dropped to stay within `MAX_STEPS`. */
  #dropped = 0;
  /** The number of the first step since the last reset. */
  #start = 1;
  #leftOut: LeftOut[] = [];
  /** The last action that changed nothing, and the screen after it. A slow app may still react to that action. */
  pending?: { step: Step; view: View };

  /** The number that the next step will get. */
  get next(): number {
    return this.#dropped + this.#steps.length + 1;
  }

  add(step: Step): void {
    this.#steps.push(step);
    if (this.#steps.length <= MAX_STEPS) return;
    this.#steps.shift();
    this.#dropped++;
  }

  /** Notes an action that changed nothing. `view` is the screen after it. */
  addWithoutEffect(step: Step, view?: View): void {
    this.#leftOut = [...this.#leftOut, { before: this.next, step }].slice(-MAX_STEPS);
    this.pending = view && { step, view };
  }

  /** Adds the last action that seemed to change nothing, now that the app has reacted to it. */
  addLate(step: Step): void {
    this.#leftOut.pop();
    this.add(step);
  }

  /** The steps from the number `from` on. The default is the first step since the last reset. */
  range(from: number = this.#start): StepRange {
    const first = Math.max(from, this.#dropped + 1);
    return {
      steps: this.#steps.slice(first - this.#dropped - 1),
      first,
      dropped: first - from,
      leftOut: this.#leftOut.filter(({ before }) => before >= first),
    };
  }

  /** Starts a new flow. The earlier steps are kept, so a range that starts among them still has them. */
  reset(): void {
    this.#start = this.next;
    this.#leftOut = this.#leftOut.filter(({ before }) => before < this.#start);
    this.pending = undefined;
  }
}
