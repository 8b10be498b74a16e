// The bundle's main thread. Deno cannot narrow a thread's permissions to a list, but it can start a worker with one.
import { fileURLToPath } from "node:url";
import type { Job } from "../command.ts";
import { scopeOfJob } from "../commands/mod.ts";
import { demand, type Executor, launch } from "../launch.ts";
import { type Scope, stateOf } from "../permissions.ts";
import { stopSignal } from "../signals.ts";

export type ToGuest = Job | "stop";
/** A number is the exit status. */
export type ToHost = "ready" | number;

const KINDS = ["read", "write", "net", "env"] as const;

/** A worker may not ask for more than its parent has. What is left out fails when it is used, naming its flag. */
function granted(scope: Scope): Deno.PermissionOptionsObject {
  return Object.fromEntries(KINDS.map((kind) => {
    const items = scope[kind].filter((item) => stateOf(kind, item) === "granted");
    return [kind, items.length > 0 && items];
  }));
}

const NOTHING_ELSE = { run: false, ffi: false, sys: false, import: false };

function inWorker(workerFiles: string[]): Executor {
  return async (job, stop) => {
    if (!Deno.build.standalone && stateOf("read") !== "granted") {
      const paths = workerFiles.filter((url) => url.startsWith("file:")).map((url) => fileURLToPath(url));
      await demand("read", paths, job);
    }
    const permissions = { ...granted(scopeOfJob(job)), ...NOTHING_ELSE };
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

/** Takes the URL of the file that the worker starts from, then of those that it imports. */
export async function main(...workerFiles: string[]): Promise<never> {
  Deno.exit(await launch(Deno.args, stopSignal(), inWorker(workerFiles)));
}
