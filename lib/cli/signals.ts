export function listenFor(signals: Deno.Signal[], listener: (signal: Deno.Signal) => void): void {
  for (const signal of signals) {
    try {
      Deno.addSignalListener(signal, () => listener(signal));
    } catch {
      // On Windows, some Deno versions do not support all signals.
    }
  }
}

/** Returns a signal that aborts on SIGINT, SIGTERM or SIGHUP, so that our sessions can be deleted before the exit. */
export function stopSignal(): AbortSignal {
  const controller = new AbortController();
  listenFor(["SIGINT", "SIGTERM", "SIGHUP"], () => controller.abort());
  return controller.signal;
}
