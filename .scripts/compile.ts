// Compiles the bundle into executables in dist/, and writes their checksums. The default target is this machine;
// `--target NAME` or `--all` chooses others.
import { createHash } from "node:crypto";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { RELEASE_FLAGS } from "../lib/cli/permissions.ts";
import { bundle } from "./bundle.ts";
import { bundleFiles, deno, DIST } from "./release.ts";

/** Maps the name in each release file to Deno's name for that target. */
export const TARGETS: Record<string, string> = {
  "linux-x64": "x86_64-unknown-linux-gnu",
  "linux-arm64": "aarch64-unknown-linux-gnu",
  "macos-x64": "x86_64-apple-darwin",
  "macos-arm64": "aarch64-apple-darwin",
  "windows-x64": "x86_64-pc-windows-msvc",
};

export function chooseTargets(args: string[]): string[] {
  const { values } = parseArgs({ args, options: { all: { type: "boolean" }, target: { type: "string" } } });
  const names = Object.keys(TARGETS);
  if (values.all) return names;
  const name = values.target ?? names.find((each) => TARGETS[each] === Deno.build.target);
  if (name && names.includes(name)) return [name];
  throw new Error(`There is no target ${name ?? Deno.build.target}; choose one of ${names.join(", ")}`);
}

export function executableIn(folder: string, target: string): string {
  return join(folder, `mcp-appium-${target}${target.startsWith("windows") ? ".exe" : ""}`);
}

/** `deno compile` does not find a worker's file by itself, so `--include` names each. */
export function compileArgs(
  { main, worker, server }: Record<"main" | "worker" | "server", string>,
  output: string,
): string[] {
  return ["--no-check", "--include", worker, "--include", server, "--output", output, main];
}

async function compile(target: string): Promise<string> {
  const output = executableIn(DIST, target);
  await deno("compile", ...RELEASE_FLAGS, "--target", TARGETS[target], ...compileArgs(bundleFiles(), output));
  return output;
}

export async function hashFile(path: string): Promise<string> {
  return createHash("sha256").update(await Deno.readFile(path)).digest("hex");
}

/** Lists the files' checksums in the format that `sha256sum --check` reads. */
export async function formatChecksums(paths: string[]): Promise<string> {
  let lines = "";
  for (const path of paths) lines += `${await hashFile(path)}  ${basename(path)}\n`;
  return lines;
}

if (import.meta.main) {
  const targets = chooseTargets(Deno.args);
  await bundle();
  const files = [bundleFiles().single];
  for (const target of targets) files.push(await compile(target));
  const sums = await formatChecksums(files);
  await Deno.writeTextFile(join(DIST, "SHA256SUMS"), sums);
  console.log(sums.trimEnd());
}
