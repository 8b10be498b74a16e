import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import manifest from "../../deno.json" with { type: "json" };
import { flagsFor, RELEASE_FLAGS, type Scope } from "./permissions.ts";

export interface Program {
  form: "executable" | "bundle" | "checkout" | "package";
  /** What `deno run` is given; for an executable, its own path. */
  entry: string;
}

export function thisProgram(): Program {
  if (Deno.build.standalone) return { form: "executable", entry: Deno.execPath() };
  // The sandbox's worker has no main module. It is loaded from that same file, or from one named after it.
  const url = Deno.mainModule ?? location.href.replace(/\.worker\.js$/, ".js");
  if (!url.startsWith("file:")) return { form: "package", entry: `jsr:${manifest.name}@${manifest.version}` };
  return { form: url.endsWith(".ts") ? "checkout" : "bundle", entry: fileURLToPath(url) };
}

/** A command line that starts the program with `scope` from any working directory. */
export function commandLine({ form, entry }: Program, scope: Scope, deno: string): string[] {
  if (form === "executable") return [entry];
  if (form === "bundle") return [deno, "run", ...RELEASE_FLAGS, entry];
  // Otherwise Deno would adopt the settings of the project that it is started in, and write to its lock file.
  const settings = form === "checkout" ? ["--config", join(dirname(entry), "deno.json")] : ["--no-config"];
  return [deno, "run", ...settings, ...flagsFor(scope), entry];
}

/** Double quotes where they are safe, since POSIX shells, PowerShell and cmd all take them. */
export function shellWords(words: string[]): string {
  const quote = (word: string) => {
    if (/^[\w@%+=:,./-]+$/.test(word)) return word;
    if (Deno.build.os === "windows") return `"${word.replaceAll('"', '\\"')}"`;
    return /["$`\\!]/.test(word) ? `'${word.replaceAll("'", "'\\''")}'` : `"${word}"`;
  };
  return words.map(quote).join(" ");
}
