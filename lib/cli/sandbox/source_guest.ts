// The file that the worker of `run` starts from, in a checkout or in the package. The worker may have inherited the main
// thread's permissions, so it gives up the wide ones before it loads any other code.

export const WORKER_URL: string = import.meta.url;

if (import.meta.main) {
  for (const name of ["run", "env", "ffi", "sys"] as const) {
    if (name === "run" || Deno.permissions.querySync({ name }).state === "granted") {
      Deno.permissions.revokeSync({ name });
    }
  }
  (await import("./guest.ts")).main();
}
