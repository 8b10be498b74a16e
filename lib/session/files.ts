import { messageOf, UserError } from "../core/errors.ts";
import { grantablePath } from "../core/grant.ts";
import { readAtMost } from "../core/streams.ts";
import { escapeUnseen } from "../core/text.ts";

export class MissingFile extends UserError {}

export function fileError(error: unknown, what: string, path: string, whenMissing: string): UserError {
  const name = `${what} ${escapeUnseen(path)}`;
  if (error instanceof Deno.errors.NotFound || error instanceof Deno.errors.NotADirectory) {
    return new MissingFile(`The ${name} does not exist`, whenMissing);
  }
  if (error instanceof Deno.errors.NotCapable) {
    return new UserError(
      `Deno does not permit reading the ${name}`,
      `start with --allow-read=${escapeUnseen(grantablePath(path))}`,
    );
  }
  if (error instanceof Deno.errors.IsADirectory) {
    return new UserError(`The ${name} is a folder`, "name a file inside it");
  }
  return new UserError(
    `Cannot read the ${name}: ${escapeUnseen(messageOf(error))}`,
    "check the path and its access rights",
  );
}

/** Checks the size while reading, since a pipe or a device has none to ask for. */
export async function readFile(
  path: string,
  what: string,
  limit: number,
  whenMissing = "check the path",
): Promise<Uint8Array> {
  let bytes: Uint8Array | undefined;
  try {
    // Deno lets only an unrestricted program open this path, but any may read the stream.
    bytes = await readAtMost((path === "/dev/stdin" ? Deno.stdin : await Deno.open(path)).readable, limit);
  } catch (error) {
    throw fileError(error, what, path, whenMissing);
  }
  if (bytes) return bytes;
  throw new UserError(
    `The ${what} ${escapeUnseen(path)} is larger than the limit of ${limit >> 20} MB`,
    "use a smaller one",
  );
}
