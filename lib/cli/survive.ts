import { log } from "./command.ts";

/**
 * Keeps this thread alive through its own faults until the result is disposed of, because the tests' requests pass
 * through the thread. An error that nobody catches is logged, and a line that cannot be logged is dropped.
 */
export function surviveOwnFaults(): Disposable {
  const writeError = console.error;
  console.error = (...values: unknown[]) => {
    try {
      writeError(...values);
    } catch {
      // Standard error is closed, or on a full disk.
    }
  };
  const logFault = (event: Event, error: unknown) => {
    event.preventDefault();
    log(`mcp-appium had an internal error, and the tests go on: ${Deno.inspect(error)}`);
  };
  const disposed = new AbortController();
  addEventListener("error", (event) => logFault(event, event.error), { signal: disposed.signal });
  addEventListener("unhandledrejection", (event) => logFault(event, event.reason), { signal: disposed.signal });
  return {
    [Symbol.dispose]() {
      disposed.abort();
      console.error = writeError;
    },
  };
}
