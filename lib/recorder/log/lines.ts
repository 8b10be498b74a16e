// Reads a text file line by line, in memory that does not grow with the file.
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { fileError } from "../../session/files.ts";

/** The rest of a longer line is dropped. Only a page source is anywhere near this long. */
export const MAX_LINE_CHARS = 4 * 1024 * 1024;

async function* readChunks(path: string): AsyncGenerator<Uint8Array> {
  try {
    // Opening /dev/stdin needs all of Deno's permissions, while reading `Deno.stdin` needs none.
    yield* (path === "/dev/stdin" ? Deno.stdin : await Deno.open(path)).readable;
  } catch (error) {
    throw fileError(error, "server log", path);
  }
}

/** Yields the lines in batches, without empty ones. PowerShell's `>` writes UTF-16, which its byte order mark shows. */
export async function* readLines(path: string): AsyncGenerator<{ lines: string[]; bytes: number }> {
  let decoder: TextDecoder | undefined;
  let unfinished = "";
  for await (const chunk of readChunks(path)) {
    decoder ??= new TextDecoder(getBOMEncoding(chunk) ?? "utf-8");
    const lines = decoder.decode(chunk, { stream: true }).split(/[\r\n]+/);
    lines[0] = unfinished.length < MAX_LINE_CHARS ? unfinished + lines[0] : unfinished;
    unfinished = lines.pop()!;
    yield { lines: lines.filter(Boolean), bytes: chunk.length };
  }
  if (unfinished) yield { lines: [unfinished], bytes: 0 };
}
