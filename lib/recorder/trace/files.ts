// Lists, writes and removes the files of a record folder.
import { dirname, join } from "node:path";
import { messageOf } from "../../core/errors.ts";
import { RecorderError } from "../problems.ts";
import { unfinishedName } from "./layout.ts";

/** Lists the files or the folders whose names match. A link is neither, so no name leads out of the folder. */
export async function namesIn(folder: string, pattern: RegExp, kind: "isFile" | "isDirectory"): Promise<string[]> {
  try {
    const entries = await Array.fromAsync(Deno.readDir(folder));
    return entries.filter((entry) => entry[kind] && pattern.test(entry.name)).map(({ name }) => name).sort();
  } catch (error) {
    if (error instanceof Deno.errors.NotFound || error instanceof Deno.errors.NotADirectory) return [];
    throw error;
  }
}

export function writeError(error: unknown, folder: string): RecorderError {
  const detail = messageOf(error);
  if (error instanceof Deno.errors.NotCapable) return new RecorderError({ code: "write_not_permitted", folder });
  const isFull = /no space left|not enough space|quota/i.test(detail);
  return new RecorderError(isFull ? { code: "disk_full", folder } : { code: "cannot_write", folder, detail });
}

/** Writes a file atomically. A reader finds the old file or the new one, even if this process is killed meanwhile. */
export async function writeWhole(path: string, content: string | Uint8Array): Promise<void> {
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  const unfinished = join(dirname(path), unfinishedName());
  await Deno.mkdir(dirname(path), { recursive: true });
  try {
    await Deno.writeFile(unfinished, bytes, { createNew: true });
    await Deno.rename(unfinished, path);
  } catch (error) {
    await remove(unfinished);
    throw error;
  }
}

/** Throws a UserError that says why nothing can be written. It leaves no file behind. */
export async function checkWritable(folder: string): Promise<void> {
  const path = join(folder, unfinishedName());
  await writeWhole(path, "\n").catch((error) => {
    throw writeError(error, folder);
  });
  await remove(path);
}

/** Removes a file or an empty folder. It is no error if another process has removed it first. */
export async function remove(path: string): Promise<void> {
  await Deno.remove(path).catch(() => {});
}
