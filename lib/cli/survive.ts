import { log } from "./command.ts";

/**
 * Keeps this thread alive through its own faults, because the tests' requests pass through it. An error that nobody
 * catches is logged, and a line that the console cannot write is dropped.
 */
export function surviveOwnFaults(): void {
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
  addEventListener("error", (event) => logFault(event, event.error));
  addEventListener("unhandledrejection", (event) => logFault(event, event.reason));
}
