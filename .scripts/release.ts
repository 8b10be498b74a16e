// Where a release's files are, and how its bundle is started.
import { join } from "node:path";
import { RELEASE_FLAGS } from "../lib/cli/permissions.ts";

export const ROOT: string = join(import.meta.dirname!, "..");
export const DIST: string = join(ROOT, "dist");
export const BUNDLE: string = join(DIST, "mcp-appium.js");

/** The program and arguments that run a bundle with exactly the flags that the executables are compiled with. */
export function releaseCommand(bundle: string = BUNDLE): string[] {
  return [Deno.execPath(), "run", ...RELEASE_FLAGS, bundle];
}

/** Runs this Deno in the project's root, and resolves to its standard output. */
export async function deno(...args: string[]): Promise<string> {
  const { success, stdout, stderr } = await new Deno.Command(Deno.execPath(), { args, cwd: ROOT }).output();
  if (!success) throw new Error(`deno ${args.join(" ")} failed:\n${new TextDecoder().decode(stderr)}`);
  return new TextDecoder().decode(stdout);
}
