// A plan as a unified diff for `git apply`. It is made of the files' own bytes, whatever their encoding.
import { Buffer } from "node:buffer";
import { structuredPatch } from "diff";
import type { Plan } from "../audit/patch/plan.ts";

const CONTEXT_LINES = 3;

const asBytes = (bytes: Uint8Array | string) => Buffer.from(bytes).toString("latin1");

/** As git writes a name. A tab after it says that its spaces belong to it. */
function header(mark: string, name: string): string {
  const escaped = name.replace(/[\p{Cc}"\\]/gu, (each) => `\\${each.charCodeAt(0).toString(8).padStart(3, "0")}`);
  return asBytes(`${mark} ${escaped !== name ? `"${escaped}"` : name.includes(" ") ? `${name}\t` : name}`);
}

/** With no `diff --git` line, git takes the paths to start at the working directory, as ours do. */
export function patchBytes({ files }: Plan): Uint8Array {
  const lines = files.flatMap(({ before, after }) => {
    const { hunks } = structuredPatch("", "", asBytes(before.bytes), asBytes(after.bytes), "", "", {
      context: CONTEXT_LINES,
    });
    return [
      header("---", `a/${before.path}`),
      header("+++", `b/${before.path}`),
      ...hunks.flatMap((
        hunk,
      ) => [`@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@`, ...hunk.lines]),
    ];
  });
  return Buffer.from(lines.map((line) => `${line}\n`).join(""), "latin1");
}
