import { sleep } from "./time.ts";

const POLL_MS = 25;

/** Collects a child process's standard output and standard error into one text. */
export function followOutput(child) {
  let text = "";
  let running = true;
  const collect = async (stream) => {
    for await (const part of stream.pipeThrough(new TextDecoderStream())) text += part;
  };
  return {
    text: () => text,
    isRunning: () => running,
    exited: Promise.all([child.status, collect(child.stdout), collect(child.stderr)]).then(() => running = false),
    /** Waits for the process to print `words`. Resolves to false if it exits or the timeout passes first. */
    async says(words, timeoutMs) {
      const deadline = Date.now() + timeoutMs;
      while (!text.includes(words)) {
        if (!running || Date.now() > deadline) return false;
        await sleep(POLL_MS);
      }
      return true;
    },
  };
}
