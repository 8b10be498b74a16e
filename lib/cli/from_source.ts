// Starts the program from a checkout or from the package, with the permissions that the user gave Deno.
import { fileURLToPath } from "node:url";
import type { Job } from "./command.ts";
import { execute } from "./execute.ts";
import { launch, requirePermission } from "./launch.ts";
import { WORKER_URL } from "./sandbox/source_guest.ts";
import { stopSignal } from "./signals.ts";

async function superviseFromSource(job: Job): Promise<number> {
  const { startWorker } = await import("./sandbox/worker.ts");
  const { supervise } = await import("./supervisor/supervise.ts");
  if (WORKER_URL.startsWith("file:")) {
    await requirePermission("read", [fileURLToPath(new URL("../..", import.meta.url))], job);
  }
  return await supervise(job, () => startWorker(WORKER_URL, job));
}

/** Resolves to the exit status. */
export function main(args: string[]): Promise<number> {
  return launch(args, (job) => {
    if (job.name === "run") return superviseFromSource(job);
    Deno.permissions.revokeSync({ name: "run" });
    return execute(job, stopSignal());
  });
}
