import { join } from "node:path";
import { ROOT } from "./paths.ts";

const installs = new Map();

/** Installs the packages pinned in tests/servers/NAME, and resolves to that folder. */
export function installServer(name) {
  if (!installs.has(name)) installs.set(name, install(join(ROOT, "tests", "servers", name)));
  return installs.get(name);
}

async function install(folder) {
  await Deno.mkdir(join(folder, "node_modules"), { recursive: true });
  // Another test process may be installing too.
  using lock = await Deno.open(join(folder, "node_modules", ".install.lock"), { create: true, write: true });
  await lock.lock(true);
  const args = ["install", "--frozen", "--quiet"];
  const { success, stderr } = await new Deno.Command(Deno.execPath(), { args, cwd: folder }).output();
  if (!success) throw new Error(`Cannot install ${folder}:\n${new TextDecoder().decode(stderr)}`);
  return folder;
}
