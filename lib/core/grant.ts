/** The path to name in `--allow-read`. Deno splits the value at every comma, so such a path goes by a folder above. */
export function grantablePath(path: string): string {
  return path.replace(/[^/\\]*,.*/s, "") || ".";
}
