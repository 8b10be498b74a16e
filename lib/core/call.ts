import type { Clock } from "./clock.ts";
import { type Coded, messageOf, UserError } from "./errors.ts";
import { redactUrls } from "./redact.ts";

/** The time and the cancellation that one tool call or command runs under. */
export interface Call {
  clock: Clock;
  /** Aborts with a `TimeoutError` at the deadline, and with any other reason on cancellation. */
  signal: AbortSignal;
  /** As `clock.now()` counts. */
  deadline: number;
  /** What the reply must start with, whatever its outcome. */
  notices: Coded[];
}

export type CallProblem = { code: "out_of_time" | "cancelled" } | { code: "internal"; detail: string };

/** How long work may keep the thread before timers get their turn. */
const PACE_MS = 200;

export function startCall(clock: Clock, ms: number, ...cancels: AbortSignal[]): Call & Disposable {
  const controller = new AbortController();
  const cancel = () => controller.abort(new DOMException("The call was cancelled", "AbortError"));
  const stopTimer = clock.after(
    ms,
    () => controller.abort(new DOMException("The call ran out of time", "TimeoutError")),
  );
  for (const signal of cancels) signal.addEventListener("abort", cancel);
  if (cancels.some(({ aborted }) => aborted)) cancel();
  return {
    clock,
    signal: controller.signal,
    deadline: clock.now() + ms,
    notices: [],
    [Symbol.dispose]() {
      stopTimer();
      for (const signal of cancels) signal.removeEventListener("abort", cancel);
    },
  };
}

export function timeLeft({ clock, deadline }: Call): number {
  return deadline - clock.now();
}

/** What to report for anything that a call threw. */
export function problemIn(error: unknown, { signal }: Call): Coded | CallProblem {
  if (error instanceof UserError) return error.problem;
  if (isTimeout(error)) return { code: "out_of_time" };
  if (signal.aborted) return { code: "cancelled" };
  console.error(error);
  return { code: "internal", detail: redactUrls(messageOf(error)) };
}

export function isTimeout(reason: unknown): boolean {
  return reason instanceof DOMException && reason.name === "TimeoutError";
}

export function pause(ms: number, { clock, signal }: Call): Promise<void> {
  return clock.sleep(ms, signal);
}

/** `map` for work that may add up to seconds: it yields now and then, since a deadline can only fire between tasks. */
export async function mapPaced<T, R>(items: T[], work: (item: T) => R | Promise<R>, call?: Call): Promise<R[]> {
  const results: R[] = [];
  let lastYield = call?.clock.now() ?? 0;
  for (const item of items) {
    if (call && call.clock.now() - lastYield > PACE_MS) {
      await pause(0, call);
      lastYield = call.clock.now();
    }
    results.push(await work(item));
  }
  return results;
}
