// The sandbox's main thread. Deno cannot narrow a running thread's permissions to a list, but it can start a worker
// with such a list. So the main thread:
// 1. parses the command line into a job;
// 2. starts a worker (guest.ts) that has only the job's scope;
// 3. gives up its own permissions, sends the job to the worker, and exits with the worker's status.
// For example, the worker for `tree cart.xml` can read cart.xml, and cannot write or connect anywhere.
import { fileURLToPath } from "node:url";
import type { Job } from "../command.ts";
import { scopeOfJob } from "../commands/mod.ts";
import { type Executor, launch, requirePermission } from "../launch.ts";
import { queryPermission, type Scope } from "../permissions.ts";
import { stopSignal } from "../signals.ts";

export type ToGuest = Job | "stop";
/** A number is the exit status. */
export type ToHost = "ready" | number;

const KINDS = ["read", "write", "net", "env"] as const;

/**
 * Returns the part of `scope` that this thread holds, since a worker may not ask for more than its parent has. Using an
 * item that is left out causes an error that names the missing flag.
 */
function selectGranted(scope: Scope): Deno.PermissionOptionsObject {
  return Object.fromEntries(KINDS.map((kind) => {
    const items = scope[kind].filter((item) => queryPermission(kind, item) === "granted");
    return [kind, items.length > 0 && items];
  }));
}

const NEVER_GRANTED = { run: false, ffi: false, sys: false, import: false };

function createWorkerExecutor(workerFiles: string[]): Executor {
  return async (job, stop) => {
    if (!Deno.build.standalone && queryPermission("read") !== "granted") {
      const paths = workerFiles.filter((url) => url.startsWith("file:")).map((url) => fileURLToPath(url));
      await requirePermission("read", paths, job);
    }
    const permissions = { ...selectGranted(scopeOfJob(job)), ...NEVER_GRANTED };
    const worker = new Worker(workerFiles[0], { type: "module", name: "sandbox", deno: { permissions } });
    const send = (message: ToGuest) => worker.postMessage(message);
    return await new Promise((resolve) => {
      worker.onmessage = ({ data }: MessageEvent<ToHost>) => {
        if (data !== "ready") return resolve(data);
        // From here on, no thread holds the wide permissions.
        for (const name of KINDS) Deno.permissions.revokeSync({ name });
        if (stop.aborted) return resolve(130);
        stop.addEventListener("abort", () => send("stop"));
        send(job);
      };
    });
  };
}

/** `workerFiles` has the URL of the file that the worker starts from, then the URLs of the files that it imports. */
export async function main(...workerFiles: string[]): Promise<never> {
  Deno.exit(await launch(Deno.args, stopSignal(), createWorkerExecutor(workerFiles)));
}
