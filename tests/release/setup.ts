import { bundle } from "../../.scripts/bundle.ts";
import { bundleFiles } from "../../.scripts/release.ts";
import { tempFolder } from "../support/folder.ts";
import { runCommand } from "../support/mcp.ts";

let built;

/** Its files, built once for a test file, outside the checkout. */
export function freshBundle() {
  if (!built) {
    const folder = tempFolder();
    addEventListener("unload", folder[Symbol.dispose]);
    built = bundle(folder.path).then(() => bundleFiles(folder.path));
  }
  return built;
}

/** For a step of a test's set-up. Resolves to standard output. */
export async function mustRun(command, options = {}) {
  const { code, stdout, stderr } = await runCommand(command, options);
  if (code !== 0) throw new Error(`${command.join(" ")} exited with ${code}:\n${stderr}`);
  return stdout;
}
