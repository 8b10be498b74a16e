// Finds the step at which a failing and a passing attempt of one test part.
//
// Input: the two attempts. Output: the last step that they share, and the next step of each.
//
// 1. Reduce each attempt to its results. A poll counts as its last answer, since the number of tries always varies.
// 2. Skip a set-up that only one of them has, such as the sign-in before a session's first test.
// 3. Take the first step that differs in its request, or in whether that worked.
// 4. If the failing attempt simply stops there, an assertion failed: take the last value that the two read differently.
//    Earlier values are not compared, since an order number or a time differs in every attempt.
//
// Example: both tap `cart`. One then does not find `pay` 20 times, and the other taps `pay`. They part after `cart`.
import { closesApp } from "../trace/commands.ts";
import { isSameTarget } from "../trace/subject.ts";
import type { Attempt } from "./attempt.ts";
import type { Divergence } from "./history_types.ts";
import type { TestStep } from "./record.ts";
import { foldSteps } from "./steps.ts";

/** How many steps later a poll may have its next answer. */
const MAX_POLL_STEPS = 6;

const isLook = ({ kind }: TestStep) => kind === "find" || kind === "read";
const hasFailed = ({ matches, error }: TestStep) => matches === 0 || error !== undefined;
const isSameRequest = (a: TestStep, b: TestStep) =>
  a.verb === b.verb && a.nth === b.nth && isSameTarget(a.target, b.target);

/** True when the test asked about the same element again, or used it, before it did anything else to the screen. */
function isSuperseded(steps: TestStep[], index: number): boolean {
  const step = steps[index];
  if (!isLook(step) && !hasFailed(step)) return false;
  for (const later of steps.slice(index + 1, index + 1 + MAX_POLL_STEPS)) {
    if (step.value === undefined ? isSameTarget(step.target, later.target) : isSameRequest(step, later)) return true;
    if (!isLook(later)) return false;
  }
  return false;
}

function listResults({ slices }: Attempt, withTeardown: boolean): TestStep[] {
  const commands = slices.flatMap((slice) => slice.commands).filter(({ inTeardown }) => withTeardown || !inTeardown);
  const steps = foldSteps(commands).map(({ step }) => step);
  while (steps.length > 0 && closesApp(steps.at(-1)!)) steps.pop();
  return steps.filter((_, i) => !isSuperseded(steps, i));
}

function isSameResult(a?: TestStep, b?: TestStep): boolean {
  return a !== undefined && b !== undefined && isSameRequest(a, b) && a.error === b.error &&
    hasFailed(a) === hasFailed(b);
}

/** Drops the steps of `steps` that come before the other attempt's first request. */
function skipSetUp(steps: TestStep[], [otherFirst]: TestStep[]): TestStep[] {
  const start = steps.findIndex(({ target, verb }) =>
    target ? isSameTarget(target, otherFirst?.target) : verb === otherFirst?.verb
  );
  return steps.slice(Math.max(0, start));
}

/** Returns undefined if either attempt has no steps to compare. */
export function findDivergence(failed: Attempt, passed: Attempt): Divergence | undefined {
  const withTeardown = failed.failedInTeardown ?? false;
  const wholePassing = listResults(passed, withTeardown);
  const failing = skipSetUp(listResults(failed, withTeardown), wholePassing);
  const passing = skipSetUp(wholePassing, failing);
  if (failing.length === 0 || passing.length === 0) return undefined;
  let parted = 0;
  while (isSameResult(failing[parted], passing[parted])) parted++;
  if (parted === failing.length || !hasFailed(failing[parted])) {
    for (let i = parted - 1; i >= 0 && isLook(failing[i]); i--) {
      if (failing[i].value === passing[i].value && failing[i].matches === passing[i].matches) continue;
      parted = i;
      break;
    }
  }
  return { lastShared: failing[parted - 1], failing: failing[parted], passing: passing[parted] };
}
