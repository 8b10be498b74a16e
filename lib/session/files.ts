import { messageOf } from "../core/errors.ts";
import { readAtMost } from "../core/streams.ts";
import { type FileKind, SessionError } from "./problems.ts";

export function fileError(error: unknown, what: FileKind, path: string): SessionError {
  const { NotFound, NotADirectory, NotCapable, IsADirectory } = Deno.errors;
  if (error instanceof NotADirectory && what.endsWith("folder")) {
    return new SessionError({ code: "no_folder", what, path });
  }
  if (error instanceof NotFound || error instanceof NotADirectory) {
    return new SessionError({ code: "file_missing", what, path });
  }
  if (error instanceof NotCapable) return new SessionError({ code: "read_not_permitted", what, path });
  if (error instanceof IsADirectory) return new SessionError({ code: "file_is_folder", what, path });
  return new SessionError({ code: "file_unreadable", what, path, detail: messageOf(error) });
}

/** Reads a file of at most `limit` bytes. The size is checked while reading, because a pipe has no size to ask for. */
export async function readFile(path: string, what: FileKind, limit: number): Promise<Uint8Array> {
  let bytes: Uint8Array | undefined;
  try {
    // Opening /dev/stdin needs all of Deno's permissions, while reading `Deno.stdin` needs none.
    bytes = await readAtMost((path === "/dev/stdin" ? Deno.stdin : await Deno.open(path)).readable, limit);
  } catch (error) {
    throw fileError(error, what, path);
  }
  if (bytes) return bytes;
  throw new SessionError({ code: "file_too_large", what, path, limit });
}

export function isFolder(path: string): Promise<boolean> {
  return Deno.stat(path).then(({ isDirectory }) => isDirectory, () => false);
}
