import { writeAll } from "../core/streams.ts";

/** Far above the largest legal call: 500 locators of 10,000 characters. */
const LONGEST_LINE = 32 * 1024 * 1024;

/** Lines of standard input. One that passes the limit comes as undefined, and is never held in memory. */
export async function* inputLines(): AsyncGenerator<string | undefined> {
  const decoder = new TextDecoder();
  const buffer = new Uint8Array(64 * 1024);
  let line: string | undefined = "";
  for (let size: number | null; (size = await Deno.stdin.read(buffer)) !== null;) {
    const parts = decoder.decode(buffer.subarray(0, size), { stream: true }).split("\n");
    for (const [i, part] of parts.entries()) {
      if (line !== undefined) line = line.length + part.length > LONGEST_LINE ? undefined : line + part;
      if (i === parts.length - 1) break;
      if (line === undefined || line.trim() !== "") yield line;
      line = "";
    }
  }
  if (line?.trim()) yield line;
}

/** Standard output, one whole line after another however slowly the client reads. */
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
