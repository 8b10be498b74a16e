import { sleep } from "./time.ts";

const POLL_MS = 25;

/** Gathers what a server prints on both of its pipes. */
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
    /** False if it ends, or the time runs out, before it has printed these words. */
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
