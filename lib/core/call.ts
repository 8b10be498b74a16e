import type { Clock } from "./clock.ts";
import { type Coded, messageOf, UserError } from "./errors.ts";
import { redactUrls } from "./redact.ts";

/** The deadline and the cancellation signal of one tool call or command. */
export interface Call {
  clock: Clock;
  /** Aborts with a `TimeoutError` at the deadline, and with any other reason on cancellation. */
  signal: AbortSignal;
  /** The deadline, as a value of `clock.now()`. */
  deadline: number;
  /** Warnings that the reply starts with, whether the call succeeds or fails. */
  notices: Coded[];
}

export type CallProblem = { code: "out_of_time" | "cancelled" } | { code: "internal"; detail: string };

/** How long `mapPaced` may block the thread before it lets timers run. */
const MAX_BLOCKING_MS = 200;

/** Starts a call that aborts after `ms`, or when any of the `cancels` signals aborts. */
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

/** Turns anything that a call threw into a problem to report. An unexpected error is also logged. */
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

/**
 * Like `map`, for work that may take seconds. It yields regularly, since the deadline's timer cannot fire otherwise.
 */
export async function mapPaced<T, R>(items: T[], work: (item: T) => R | Promise<R>, call?: Call): Promise<R[]> {
  const results: R[] = [];
  let lastYield = call?.clock.now() ?? 0;
  for (const item of items) {
    if (call && call.clock.now() - lastYield > MAX_BLOCKING_MS) {
      await pause(0, call);
      lastYield = call.clock.now();
    }
    results.push(await work(item));
  }
  return results;
}
