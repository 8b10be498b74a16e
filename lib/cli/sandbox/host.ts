// The sandbox's main thread. Deno cannot narrow a running thread's permissions to a list, but it can start a worker
// with such a list. So the main thread:
// 1. parses the command line into a job;
// 2. starts a worker (guest.ts) that has only the job's scope;
// 3. gives up its own permissions, sends the job to the worker, and exits with the worker's status.
// For example, the worker for `tree cart.xml` can read cart.xml, and cannot write or connect anywhere.
// Only for `run` does the main thread keep its permissions, since it starts the tests (supervisor/supervise.ts).
import { fileURLToPath } from "node:url";
import type { Job } from "../command.ts";
import { launch, requirePermission } from "../launch.ts";
import { LISTED_KINDS, queryPermission } from "../permissions.ts";
import { stopSignal } from "../signals.ts";
import type { ToGuest, ToHost } from "./messages.ts";
import { startWorker } from "./worker.ts";

function executeInWorker(url: string, job: Job): Promise<number> {
  Deno.permissions.revokeSync({ name: "run" });
  const stop = stopSignal();
  const worker = startWorker(url, job);
  const send = (message: ToGuest) => worker.postMessage(message);
  return new Promise((resolve) => {
    worker.onmessage = ({ data }: MessageEvent<ToHost>) => {
      if (typeof data === "number") return resolve(data);
      // From here on, no thread holds the wide permissions.
      for (const name of LISTED_KINDS) Deno.permissions.revokeSync({ name });
      if (stop.aborted) return resolve(130);
      stop.addEventListener("abort", () => send("stop"));
      send({ job });
    };
  });
}

/** Takes the URLs of the files that a command's worker and the MCP server's start from, and of those that they import. */
export async function main(commandFile: string, serverFile = commandFile, ...imported: string[]): Promise<never> {
  const status = await launch(Deno.args, async (job) => {
    const workerFiles = [job.name === undefined ? serverFile : commandFile, ...imported];
    if (!Deno.build.standalone && queryPermission("read") !== "granted") {
      const paths = workerFiles.filter((url) => url.startsWith("file:")).map((url) => fileURLToPath(url));
      await requirePermission("read", paths, job);
    }
    if (job.name !== "run") return await executeInWorker(workerFiles[0], job);
    const { supervise } = await import("../supervisor/supervise.ts");
    return await supervise(job, () => startWorker(workerFiles[0], job));
  });
  Deno.exit(status);
}
