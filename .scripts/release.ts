// The paths of a release's files, and the command that starts its bundle.
import { join } from "node:path";
import { RELEASE_FLAGS } from "../lib/cli/permissions.ts";

export const ROOT: string = join(import.meta.dirname!, "..");
export const DIST: string = join(ROOT, "dist");

/** The bundle's files in a folder such as `DIST`. `single` can replace the other four, but uses more memory. */
export function bundleFiles(folder: string = DIST): Record<"main" | "worker" | "server" | "wasm" | "single", string> {
  const stem = join(folder, "bundle", "mcp-appium");
  return {
    main: `${stem}.js`,
    worker: `${stem}.worker.js`,
    server: `${stem}.server.js`,
    wasm: `${stem}.wasm.js`,
    single: join(folder, "mcp-appium.js"),
  };
}

/** The program and arguments that run a bundle with exactly the flags that the executables are compiled with. */
export function releaseCommand(bundle: string = bundleFiles().main): string[] {
  return [Deno.execPath(), "run", ...RELEASE_FLAGS, bundle];
}

/** Runs this Deno in the project's root, and resolves to its standard output. */
export async function deno(...args: string[]): Promise<string> {
  const { success, stdout, stderr } = await new Deno.Command(Deno.execPath(), { args, cwd: ROOT }).output();
  if (!success) throw new Error(`deno ${args.join(" ")} failed:\n${new TextDecoder().decode(stderr)}`);
  return new TextDecoder().decode(stdout);
}
