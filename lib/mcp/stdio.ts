import { writeAll } from "../core/streams.ts";

/** This limit is far above the largest valid call, which has 500 locators of 10,000 characters. */
const MAX_LINE_CHARS = 32 * 1024 * 1024;

/**
 * Yields the lines of standard input. A line over the limit is yielded as undefined, and is never held whole in memory.
 */
export async function* inputLines(): AsyncGenerator<string | undefined> {
  const decoder = new TextDecoder();
  const buffer = new Uint8Array(64 * 1024);
  let line: string | undefined = "";
  for (let size: number | null; (size = await Deno.stdin.read(buffer)) !== null;) {
    const parts = decoder.decode(buffer.subarray(0, size), { stream: true }).split("\n");
    for (const [i, part] of parts.entries()) {
      if (line !== undefined) line = line.length + part.length > MAX_LINE_CHARS ? undefined : line + part;
      if (i === parts.length - 1) break;
      if (line === undefined || line.trim() !== "") yield line;
      line = "";
    }
  }
  if (line?.trim()) yield line;
}

/** Writes lines to standard output in order. Two lines are never mixed, however slowly the client reads. */
export class OutputLines {
  #written: Promise<void> = Promise.resolve();

  constructor(readonly onBroken: () => void) {}

  write(line: string): Promise<void> {
    return this.#written = this.#written.then(() => writeAll(Deno.stdout, `${line}\n`)).catch(this.onBroken);
  }

  flushed(): Promise<void> {
    return this.#written;
  }
}
