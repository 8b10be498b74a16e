// Runs a list of steps in one call.
//
// Input: lines, in the notation of lines.ts. Output: the steps that passed and, if the list did not finish, why not.
//
// 1. Read every line. If any cannot be read, nothing is sent.
// 2. Perform each step once, as its single tool would.
// 3. Stop after a step that fails or has no effect, or before a step for which the call has too little time left.
//
// For example, if line 3 of 5 taps a disabled button, lines 1 and 2 have passed, and lines 4 and 5 are not sent.
import { type Call, mapPaced, problemIn, timeLeft } from "../../core/call.ts";
import { type Coded, problemOf, UserError } from "../../core/errors.ts";
import type { View } from "../../screen/refs.ts";
import type { Focus } from "../../session/focus.ts";
import { Secret, type SecretNumbers, type Text } from "../../session/history/command.ts";
import type { StepRequest } from "../../session/history/request.ts";
import { ActionError } from "../results.ts";
import { checkLocators, checkRequest, type RequestFault } from "./check_request.ts";
import { LineError, type LineFault, parseLine } from "./lines.ts";
import { type Performed, performStep } from "./perform.ts";
import { findStopReason, type StopReason } from "./verdict.ts";

export const MAX_LINES = 200;
/** The time that a step needs to be sent and to settle. A step also gets as long as the slowest action before it. */
const MIN_STEP_MS = 8000;
/** A wait or a search that fails with less time left than this was cut short by the call's deadline. */
const CUT_SHORT_MS = 3000;

/** Lines are numbered from 1, and blank lines and comments count. */
export interface NumberedStep {
  line: number;
  request: StepRequest;
}

export interface BadLine {
  line: number;
  fault: LineFault | RequestFault | { code: "unknown_secret" };
}

export interface PassedStep extends NumberedStep {
  performed: Performed;
}

export type Stop =
  & NumberedStep
  & (
    /** The step was not sent or, if it is a wait or a search, can be repeated. */
    | { reason: "no_time" }
    | { reason: "failed"; problem: Coded }
    | { reason: StopReason; performed: Performed }
  );

export interface StepsRun {
  total: number;
  passed: PassedStep[];
  stop?: Stop;
}

/** The request with the text of its secret, or undefined if no listing has given out that secret's number. */
function revealSecret(request: StepRequest<Text>, secrets: SecretNumbers): StepRequest | undefined {
  const entries = Object.entries(request).map(([field, value]) => [
    field,
    value instanceof Secret ? secrets.textOf(value) : value,
  ]);
  return entries.some(([, value]) => value === undefined) ? undefined : Object.fromEntries(entries);
}

export function readSteps(lines: string[], secrets: SecretNumbers): { steps: NumberedStep[]; badLines: BadLine[] } {
  const steps: NumberedStep[] = [];
  const badLines: BadLine[] = [];
  for (const [index, text] of lines.entries()) {
    const line = index + 1;
    try {
      const parsed = parseLine(text);
      if (!parsed) continue;
      const request = revealSecret(parsed, secrets);
      const fault = request ? checkRequest(request) : { code: "unknown_secret" as const };
      if (fault) badLines.push({ line, fault });
      else steps.push({ line, request: request! });
    } catch (error) {
      if (!(error instanceof LineError)) throw error;
      badLines.push({ line, fault: error.fault });
    }
  }
  return { steps, badLines };
}

/**
 * Finds the steps whose locator the session's driver cannot read. Steps after a switch of context are left to be judged
 * when they run, since another context has other rules.
 */
export async function findBadLocators(focus: Focus, call: Call, steps: NumberedStep[]): Promise<BadLine[]> {
  const switchAt = steps.findIndex(({ request }) => request.action === "control" && request.name === "switch_context");
  const checked = (switchAt < 0 ? steps : steps.slice(0, switchAt)).filter(({ request }) =>
    "target" in request || "until" in request
  );
  if (checked.length === 0) return [];
  async function checkOn(view: View): Promise<BadLine[]> {
    const faults = await mapPaced(checked, ({ request }) => checkLocators(request, view), call);
    return faults.flatMap((fault, i) => fault ? [{ line: checked[i].line, fault }] : []);
  }
  // The last screen saves a read. It may be of another context, so a fault is confirmed on a new one.
  const last = focus.session?.lastView;
  if (last && (await checkOn(last)).length === 0) return [];
  try {
    return await checkOn(await focus.acting(call, (device) => device.read()));
  } catch (error) {
    // If the screen cannot be read, the first step either says why or is the one that recovers, such as a restart.
    if (error instanceof UserError && focus.session) return [];
    throw error;
  }
}

/** True if a wait or a search failed only because the call's time ran out. */
function wasCutShort(error: unknown, { request }: NumberedStep, call: Call, slowestMs: number): boolean {
  const search = problemOf(error, ActionError, "scroll_target_not_found");
  const gaveUp = (search && !search.isAtEnd) ||
    (request.action === "wait" && (problemOf(error, ActionError, "wait_timed_out") || !(error instanceof UserError)));
  return Boolean(gaveUp) && timeLeft(call) < CUT_SHORT_MS + 2 * slowestMs;
}

export async function runSteps(focus: Focus, call: Call, steps: NumberedStep[]): Promise<StepsRun> {
  const passed: PassedStep[] = [];
  const stopWith = (stop: Stop): StepsRun => ({ total: steps.length, passed, stop });
  let slowestMs = 0;
  for (const step of steps) {
    const { request } = step;
    // The first step always runs, so that every call makes progress.
    const isFirst = passed.length === 0;
    if (!isFirst && timeLeft(call) < Math.max(MIN_STEP_MS, slowestMs)) return stopWith({ ...step, reason: "no_time" });
    // A notice about a screen that the flow has left would mislead.
    const outdated = new Set<Coded>(isFirst ? [] : focus.session?.lastView?.screen.notices);
    call.notices = call.notices.filter((notice) => !outdated.has(notice));
    const start = call.clock.now();
    try {
      call.signal.throwIfAborted();
      const performed = await performStep(focus, call, request);
      const reason = findStopReason(request, performed);
      if (reason) return stopWith({ ...step, reason, performed });
      passed.push({ ...step, performed });
    } catch (error) {
      if (!isFirst && wasCutShort(error, step, call, slowestMs)) return stopWith({ ...step, reason: "no_time" });
      return stopWith({ ...step, reason: "failed", problem: problemIn(error, call) });
    }
    const polls = request.action === "wait" || (request.action === "scroll" && request.until !== undefined);
    if (!polls) slowestMs = Math.max(slowestMs, call.clock.now() - start);
  }
  return { total: steps.length, passed };
}
