// What `install_pinned` of .ci/run has put into its cache folder.
import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { needs } from "./needs.ts";

const TOOLS = join(Deno.env.get("XDG_CACHE_HOME") || join(homedir(), ".cache"), "mcp-appium-ci");

/** The folder called `name`, and `Deno.test` options that skip unless it holds what the file `list` pins. */
export function installed(name, list) {
  const folder = join(TOOLS, name);
  const copy = join(folder, "installed");
  return { folder, needed: needs(existsSync(copy) && readFileSync(copy, "utf8") === readFileSync(list, "utf8")) };
}
