import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import manifest from "../../deno.json" with { type: "json" };
import { formatScopeFlags, RELEASE_FLAGS, type Scope } from "./permissions.ts";

export interface Program {
  form: "executable" | "bundle" | "checkout" | "package";
  /** The file or package that is passed to `deno run`. For an executable, this is the executable's path. */
  entry: string;
}

export function thisProgram(): Program {
  if (Deno.build.standalone) return { form: "executable", entry: Deno.execPath() };
  // The sandbox's worker has no main module, so its own URL is used. The worker of `mcp-appium.js` is either that same
  // file or `mcp-appium.worker.js`.
  const url = Deno.mainModule ?? location.href.replace(/\.worker\.js$/, ".js");
  if (!url.startsWith("file:")) return { form: "package", entry: `jsr:${manifest.name}@${manifest.version}` };
  return { form: url.endsWith(".ts") ? "checkout" : "bundle", entry: fileURLToPath(url) };
}

/** Returns a command line that starts the program with `scope`, from any working directory. */
export function commandLine({ form, entry }: Program, scope: Scope, deno: string): string[] {
  if (form === "executable") return [entry];
  if (form === "bundle") return [deno, "run", ...RELEASE_FLAGS, entry];
  // Without one of these flags, Deno would use the deno.json of the user's project, and write to its lock file.
  const settings = form === "checkout" ? ["--config", join(dirname(entry), "deno.json")] : ["--no-config"];
  if (!scope.startsTests) return [deno, "run", ...settings, ...formatScopeFlags(scope), entry];
  // The recorder of `run` is a worker with permissions of its own. Deno loads a worker's files only if they may be read.
  const read = form === "checkout" ? [...scope.read, dirname(entry)] : scope.read;
  return [deno, "run", ...settings, "--unstable-worker-options", ...formatScopeFlags({ ...scope, read }), entry];
}

/**
 * Joins words into a line for a shell. Double quotes are preferred, since POSIX shells, PowerShell and cmd all take
 * them.
 */
export function shellWords(words: string[]): string {
  const quote = (word: string) => {
    if (/^[\w@%+=:,./-]+$/.test(word)) return word;
    if (Deno.build.os === "windows") return `"${word.replaceAll('"', '\\"')}"`;
    return /["$`\\!]/.test(word) ? `'${word.replaceAll("'", "'\\''")}'` : `"${word}"`;
  };
  return words.map(quote).join(" ");
}
