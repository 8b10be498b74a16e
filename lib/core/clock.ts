/** The only source of time. A test passes in a fake clock, and so never has to wait. */
export interface Clock {
  /** Monotonic milliseconds, for measuring durations. */
  now(): number;
  /** Milliseconds since the epoch, for timestamps. */
  date(): number;
  /** Runs `work` once `ms` have passed, unless the returned function is called first. */
  after(ms: number, work: () => void): () => void;
  /** Waits for `ms`. Rejects when `signal` aborts first. */
  sleep(ms: number, signal?: AbortSignal): Promise<void>;
}

export const systemClock: Clock = {
  now: () => performance.now(),
  date: () => Date.now(),
  after(ms, work) {
    const timer = setTimeout(work, ms);
    return () => clearTimeout(timer);
  },
  sleep: (ms, signal) => waitAtMost<void>(ms, undefined, { signal }),
};

/** Resolves to the promise's value, or to undefined after `ms`. Rejects when `signal` aborts first. */
export function waitAtMost<T>(
  ms: number,
  promise: Promise<T> | undefined,
  { clock = systemClock, signal }: { clock?: Clock; signal?: AbortSignal } = {},
): Promise<T | undefined> {
  signal?.throwIfAborted();
  const { promise: outcome, resolve, reject } = Promise.withResolvers<T | undefined>();
  const stopTimer = clock.after(ms, () => resolve(undefined));
  const abort = () => reject(signal!.reason);
  signal?.addEventListener("abort", abort);
  promise?.then(resolve, reject);
  return outcome.finally(() => {
    stopTimer();
    signal?.removeEventListener("abort", abort);
  });
}
