/** Returns a signal that aborts on SIGINT, SIGTERM or SIGHUP, so that our sessions can be deleted before the exit. */
export function stopSignal(): AbortSignal {
  const controller = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    try {
      Deno.addSignalListener(signal, () => controller.abort());
    } catch {
      // On Windows, some Deno versions do not support all of these signals.
    }
  }
  return controller.signal;
}
