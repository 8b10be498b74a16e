// Folds a test's commands into the steps that a reader wants to see.
//
// A find is dropped when the next step uses its element, and the repeats of a poll become one step with a count.
// For example, `find pay` (not found 5 times), `find pay`, `click pay` gives "find pay: not found (5 times)", "click pay".
import { hasFailed } from "../trace/commands.ts";
import { type Command, endOf } from "../trace/model.ts";
import { isSameTarget } from "../trace/subject.ts";
import type { TestStep } from "./record.ts";

/** A step with the commands that it stands for. */
export interface TimedStep {
  step: TestStep;
  first: Command;
  last: Command;
}

/** A wait may poll up to this many requests in turn. */
const MAX_POLLED_IN_TURN = 3;
const MAX_STEPS_BEFORE = 12;
/** How many commands are folded to get the steps before a record. The number is raised if they give too few steps. */
const LOOK_BACK = [48, 400, 4000];

/** True for a command that a reader would skip, such as a read of the window's size. */
function isNoise(command: Command): boolean {
  if (hasFailed(command)) return false;
  const { kind, target, error } = command;
  return error !== undefined || kind === "session" || kind === "quit" || (kind === "read" && target === undefined);
}

/** True when the step only found an element or checked it, with nothing to show for that. */
function isPlainLook({ kind, matches, error, value }: TestStep): boolean {
  return (kind === "find" || kind === "read") && matches === undefined && error === undefined && value === undefined;
}

function isRepeat(a: TestStep, b: TestStep): boolean {
  return a.verb === b.verb && a.nth === b.nth && a.matches === b.matches && a.error === b.error &&
    a.value === b.value && isSameTarget(a.target, b.target);
}

export function foldSteps(commands: Command[]): TimedStep[] {
  const steps: TimedStep[] = [];
  for (const command of commands) {
    if (isNoise(command)) continue;
    const { kind, verb, target, nth, foundBy, matches, error, value } = command;
    const step = {
      kind,
      verb,
      target,
      nth,
      foundBy,
      matches: matches === 1 ? undefined : matches,
      error,
      value,
      count: 1,
      at: endOf(command),
    };
    const isLook = (kind === "find" || kind === "read") && value === undefined;
    let first = command;
    // "click X", or the text of X, says all that finding and checking X did.
    while (!isLook && target && steps.length > 0) {
      const { step: previous } = steps.at(-1)!;
      if (!isPlainLook(previous) || !isSameTarget(previous.target, target)) break;
      first = steps.pop()!.first;
    }
    const mayBePolled = isLook || error !== undefined;
    const repeated = steps.slice(mayBePolled ? -MAX_POLLED_IN_TURN : -1).find((each) => isRepeat(each.step, step));
    if (repeated) {
      repeated.step.count++;
      repeated.step.at = step.at;
      repeated.last = command;
    } else steps.push({ step, first, last: command });
  }
  return steps;
}

/** The last few steps before `commands[end]`. */
export function listStepsBefore(commands: Command[], end: number): TestStep[] {
  let steps: TimedStep[] = [];
  for (const length of LOOK_BACK) {
    steps = foldSteps(commands.slice(Math.max(0, end - length), end));
    if (steps.length > MAX_STEPS_BEFORE || length >= end) break;
  }
  return steps.slice(-MAX_STEPS_BEFORE).map(({ step }) => step);
}
