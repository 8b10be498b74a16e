// Installs the npm packages of the real servers and clients in tests/servers.
import { join } from "node:path";
import { withFileLock } from "./lock.ts";
import { ROOT } from "./paths.ts";

const installs = new Map();

/** Installs the packages pinned in tests/servers/NAME, and resolves to that folder. */
export function installServer(name) {
  if (!installs.has(name)) installs.set(name, install(join(ROOT, "tests", "servers", name)));
  return installs.get(name);
}

async function install(folder) {
  await Deno.mkdir(join(folder, "node_modules"), { recursive: true });
  const command = new Deno.Command(Deno.execPath(), { args: ["install", "--frozen", "--quiet"], cwd: folder });
  // Another test file may be installing into the same folder.
  const { success, stderr } = await withFileLock(join(folder, "node_modules", ".install.lock"), () => command.output());
  if (!success) throw new Error(`Cannot install ${folder}:\n${new TextDecoder().decode(stderr)}`);
  return folder;
}
