import { bundle } from "../../.scripts/bundle.ts";
import { bundleFiles } from "../../.scripts/release.ts";
import { tempFolder } from "../support/folder.ts";
import { runCommand } from "../support/mcp.ts";

let built;

/** Resolves to the paths of a bundle, which is built once for each test file, outside the checkout. */
export function freshBundle() {
  if (!built) {
    const folder = tempFolder();
    addEventListener("unload", folder[Symbol.dispose]);
    built = bundle(folder.path).then(() => bundleFiles(folder.path));
  }
  return built;
}

/** Runs a command of a test's set-up, and resolves to its standard output. Throws if the command fails. */
export async function mustRun(command, options = {}) {
  const { code, stdout, stderr } = await runCommand(command, options);
  if (code !== 0) throw new Error(`${command.join(" ")} exited with ${code}:\n${stderr}`);
  return stdout;
}
