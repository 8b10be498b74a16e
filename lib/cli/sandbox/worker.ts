// Starts a worker that has only one job's permissions.
import type { Job } from "../command.ts";
import { scopeOfJob } from "../commands/mod.ts";
import { LISTED_KINDS, queryPermission, type Scope } from "../permissions.ts";

const NEVER_GRANTED = { run: false, ffi: false, sys: false };

/**
 * Returns the part of `scope` that this thread holds, since a worker may not ask for more than its parent has. Using an
 * item that is left out causes an error that names the missing flag.
 */
function selectGranted(scope: Scope): Deno.PermissionOptionsObject {
  const listed = Object.fromEntries(LISTED_KINDS.map((kind) => {
    const items = scope[kind].filter((item) => queryPermission(kind, item) === "granted");
    return [kind, items.length > 0 && items];
  }));
  return scope.startsTests ? { ...listed, net: "inherit" } : listed;
}

export function startWorker(url: string, job: Job): Worker {
  // The package's worker loads its commands from the registry that the package came from.
  const imports = /^https?:/.test(url) && "inherit";
  const permissions = { ...selectGranted(scopeOfJob(job)), ...NEVER_GRANTED, import: imports } as const;
  return new Worker(url, { type: "module", name: "sandbox", deno: { permissions } });
}
