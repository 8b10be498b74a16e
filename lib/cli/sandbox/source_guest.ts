// The file that the worker of `run` starts from, in a checkout or in the package. The main thread imports it for its URL.

export const WORKER_URL: string = import.meta.url;

if (import.meta.main) (await import("./guest.ts")).main();
