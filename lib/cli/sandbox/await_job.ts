// The worker's side of the sandbox. It runs one job, under the permissions that the main thread gave it.
import type { UserProxies } from "../../recorder/proxy/environment.ts";
import type { Job } from "../command.ts";
import type { Ending, Supervisor } from "../supervisor/interface.ts";
import type { ToGuest, ToHost } from "./messages.ts";

const host = self as unknown as {
  onmessage(event: MessageEvent<ToGuest>): void;
  postMessage(message: ToHost): void;
};

export function awaitJob(execute: (job: Job, stop: AbortSignal, supervisor?: Supervisor) => Promise<number>): void {
  const stop = new AbortController();
  const ending = Promise.withResolvers<Ending>();
  const connectSupervisor = (userProxies: UserProxies): Supervisor => ({
    userProxies,
    runTests(recorder) {
      host.postMessage({ recorder });
      return ending.promise;
    },
    noteHeal: () => host.postMessage("healed"),
  });
  host.onmessage = async ({ data }) => {
    if (data === "stop") stop.abort();
    else if ("ending" in data) ending.resolve(data.ending);
    else {
      const supervisor = data.userProxies && connectSupervisor(data.userProxies);
      host.postMessage(await execute(data.job, stop.signal, supervisor));
    }
  };
  host.postMessage("ready");
}
