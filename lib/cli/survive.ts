import { log } from "./command.ts";

/**
 * Keeps this thread alive through its own faults, because the tests' requests pass through it. An error that nobody
 * catches is logged, and a line that the console cannot write is dropped. Once the result is disposed of, an
 * uncaught error ends the thread again.
 */
export function surviveOwnFaults(): Disposable {
  for (const method of ["log", "warn", "error"] as const) {
    const write = console[method];
    console[method] = (...values: unknown[]) => {
      try {
        write(...values);
      } catch {
        // The output is closed, or on a full disk.
      }
    };
  }
  const logFault = (event: Event, error: unknown) => {
    event.preventDefault();
    log(`mcp-appium had an internal error, and the tests go on: ${Deno.inspect(error)}`);
  };
  const disposed = new AbortController();
  addEventListener("error", (event) => logFault(event, event.error), { signal: disposed.signal });
  addEventListener("unhandledrejection", (event) => logFault(event, event.reason), { signal: disposed.signal });
  return { [Symbol.dispose]: () => disposed.abort() };
}
