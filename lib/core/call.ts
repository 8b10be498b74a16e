/** The time and the cancellation that one tool call or command runs under. */
export interface Call {
  /** Aborts with a `TimeoutError` at the deadline, and with any other reason on cancellation. */
  signal: AbortSignal;
  /** On the `performance.now()` clock. */
  deadline: number;
  /** Lines that the reply must start with, whatever its outcome. */
  notes: Set<string>;
}

export function startCall(ms: number, ...cancels: AbortSignal[]): Call & Disposable {
  const controller = new AbortController();
  const cancel = () => controller.abort(new DOMException("The call was cancelled", "AbortError"));
  const timer = setTimeout(() => controller.abort(new DOMException("The call ran out of time", "TimeoutError")), ms);
  for (const signal of cancels) signal.addEventListener("abort", cancel);
  if (cancels.some(({ aborted }) => aborted)) cancel();
  return {
    signal: controller.signal,
    deadline: performance.now() + ms,
    notes: new Set(),
    [Symbol.dispose]() {
      clearTimeout(timer);
      for (const signal of cancels) signal.removeEventListener("abort", cancel);
    },
  };
}

export function timeLeft({ deadline }: Call): number {
  return deadline - performance.now();
}

export function isTimeout(reason: unknown): boolean {
  return reason instanceof DOMException && reason.name === "TimeoutError";
}

/** Resolves to the promise's value, or to undefined after `ms`. Rejects when `signal` aborts first. */
export function waitAtMost<T>(
  ms: number,
  promise: Promise<T> | undefined,
  signal?: AbortSignal,
): Promise<T | undefined> {
  signal?.throwIfAborted();
  const { promise: outcome, resolve, reject } = Promise.withResolvers<T | undefined>();
  const timer = setTimeout(() => resolve(undefined), ms);
  const abort = () => reject(signal!.reason);
  signal?.addEventListener("abort", abort);
  promise?.then(resolve, reject);
  return outcome.finally(() => {
    clearTimeout(timer);
    signal?.removeEventListener("abort", abort);
  });
}

export async function pause(ms: number, { signal }: Call): Promise<void> {
  await waitAtMost(ms, undefined, signal);
}

/** `map` for work that may add up to seconds: it yields now and then, since a deadline can only fire between tasks. */
export async function mapPaced<T, R>(
  items: T[],
  work: (item: T) => R | Promise<R>,
  signal?: AbortSignal,
): Promise<R[]> {
  const results: R[] = [];
  let lastYield = performance.now();
  for (const item of items) {
    if (performance.now() - lastYield > 200) {
      await waitAtMost(0, undefined, signal);
      lastYield = performance.now();
    }
    results.push(await work(item));
  }
  return results;
}
