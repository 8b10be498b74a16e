// The bundle's worker: runs one job under the permissions that the host chose for it.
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
