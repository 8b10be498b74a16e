/**
 * The path to pass to `--allow-read`. Deno splits that flag's value at every comma, so a path that contains a comma is
 * cut back to the folder above the comma: `/a/b,c/d` gives `/a/`.
 */
export function grantablePath(path: string): string {
  return path.replace(/[^/\\]*,.*/s, "") || ".";
}
