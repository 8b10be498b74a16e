// Installs the sandboxed `mcp-appium` command from this checkout: deno task install [--root FOLDER]
//
// The script builds the bundle into ROOT/lib/mcp-appium, and has `deno install` write the command into ROOT/bin. The
// command does not use the checkout, which can be deleted afterwards. Installing again replaces the command.
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { RELEASE_FLAGS } from "../lib/cli/permissions.ts";
import { messageOf } from "../lib/core/errors.ts";
import { bundle } from "./bundle.ts";
import { bundleFiles } from "./release.ts";

/** Chooses the installation root as `deno install` does. A path that ends in `bin` stands for the folder above it. */
function chooseRoot(args: string[]): string {
  const { values } = parseArgs({ args, options: { root: { type: "string" } } });
  const given = values.root || Deno.env.get("DENO_INSTALL_ROOT") || join(homedir(), ".deno");
  // `deno task` runs in the checkout, and sets INIT_CWD to the folder in which the user typed the command.
  const root = resolve(Deno.env.get("INIT_CWD") ?? ".", given);
  return basename(root) === "bin" ? dirname(root) : root;
}

/** Resolves to the exit status of `deno install`, whose output says which folder has to be on the PATH. */
async function install(root: string): Promise<number> {
  const folder = join(root, "lib", "mcp-appium");
  // A root that cannot be written is reported before the build, which takes several seconds.
  await Deno.mkdir(folder, { recursive: true });
  await bundle(folder);
  const { main, single } = bundleFiles(folder);
  await Deno.remove(single);

  const args = ["install", "--global", "--force", "--root", root, "--name", "mcp-appium", ...RELEASE_FLAGS, main];
  const { code } = await new Deno.Command(Deno.execPath(), { args, cwd: folder }).spawn().status;
  return code;
}

try {
  Deno.exit(await install(chooseRoot(Deno.args)));
} catch (error) {
  console.error(`mcp-appium was not installed: ${messageOf(error)}\nUsage: deno task install [--root FOLDER]`);
  Deno.exit(2);
}
