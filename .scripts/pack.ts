// Packs each executable in dist/ as an MCP bundle. Given GitHub's OWNER/NAME, it also writes server.json.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { executableIn, formatChecksums, TARGETS } from "./compile.ts";
import { packBundle } from "./mcp_bundle.ts";
import { bundleFiles, DIST } from "./release.ts";
import { serverJson } from "./server_json.ts";

/** Packs the executables in `folder`, and resolves to the text of the folder's new SHA256SUMS. */
export async function pack(folder: string, repository?: string): Promise<string> {
  if (repository !== undefined && !/^[a-z\d-]+\/[\w.-]+$/i.test(repository)) {
    throw new Error(`Give the GitHub repository as OWNER/NAME, not "${repository}"`);
  }
  const targets = Object.keys(TARGETS).filter((target) => existsSync(executableIn(folder, target)));
  if (targets.length === 0) throw new Error(`${folder} has no executable: run deno task compile first`);
  const bundles = [];
  for (const target of targets) bundles.push(await packBundle(target, executableIn(folder, target)));
  const files = [bundleFiles(folder).single, ...targets.map((target) => executableIn(folder, target)), ...bundles];
  if (repository) {
    const path = join(folder, "server.json");
    await Deno.writeTextFile(path, `${JSON.stringify(await serverJson(repository, bundles), null, 2)}\n`);
    files.push(path);
  }
  const sums = await formatChecksums(files);
  await Deno.writeTextFile(join(folder, "SHA256SUMS"), sums);
  return sums;
}

if (import.meta.main) console.log((await pack(DIST, Deno.args[0])).trimEnd());
