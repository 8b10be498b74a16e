// Prints a plan as a unified diff for `git apply`. The diff holds the files' own bytes, whatever their encoding.
import { Buffer } from "node:buffer";
import { structuredPatch } from "diff";
import { choosePatchPaths } from "../audit/patch/paths.ts";
import type { Plan } from "../audit/patch/plan.ts";

const CONTEXT_LINES = 3;

/** Makes a string with one character for each byte, so that the diff library never decodes a file. */
const toByteString = (bytes: Uint8Array | string) => Buffer.from(bytes).toString("latin1");

/** Writes a file's name as git does: quoted if it has special characters, or followed by a tab if it has spaces. */
function header(mark: string, name: string): string {
  const escaped = name.replace(/[\p{Cc}"\\]/gu, (each) => `\\${each.charCodeAt(0).toString(8).padStart(3, "0")}`);
  return toByteString(`${mark} ${escaped !== name ? `"${escaped}"` : name.includes(" ") ? `${name}\t` : name}`);
}

/** The diff has no `diff --git` line, so git reads its paths from the folder where it runs, and not the repository's top. */
export function patchBytes({ files }: Plan, context = CONTEXT_LINES): Uint8Array {
  const { paths } = choosePatchPaths(files.map(({ before }) => before.path));
  const lines = files.flatMap(({ before, after }, i) => {
    const { hunks } = structuredPatch("", "", toByteString(before.bytes), toByteString(after.bytes), "", "", {
      context,
    });
    return [
      header("---", `a/${paths[i]}`),
      header("+++", `b/${paths[i]}`),
      ...hunks.flatMap((
        hunk,
      ) => [`@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@`, ...hunk.lines]),
    ];
  });
  return Buffer.from(lines.map((line) => `${line}\n`).join(""), "latin1");
}
