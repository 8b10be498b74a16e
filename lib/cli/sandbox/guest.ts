// The sandbox's worker. It runs one job, under the permissions that the main thread (host.ts) gave it.
import { execute } from "../run.ts";
import type { ToGuest, ToHost } from "./host.ts";

const host = self as unknown as {
  onmessage(event: MessageEvent<ToGuest>): void;
  postMessage(message: ToHost): void;
};

export function main(): void {
  const stop = new AbortController();
  host.onmessage = async ({ data }) => {
    if (data === "stop") stop.abort();
    else host.postMessage(await execute(data, stop.signal));
  };
  host.postMessage("ready");
}
