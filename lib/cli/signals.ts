/** Aborts on the first SIGINT, SIGTERM or SIGHUP, so that our sessions can be deleted before the exit. */
export function stopSignal(): AbortSignal {
  const controller = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    try {
      Deno.addSignalListener(signal, () => controller.abort());
    } catch {
      // Windows has not had all of these in every Deno version.
    }
  }
  return controller.signal;
}
