// Finds the tools that `install_pinned` in .ci/run has installed into its cache folder.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { needs } from "./needs.ts";
import { CACHE } from "./paths.ts";

const TOOLS = join(CACHE, "mcp-appium-ci");

/**
 * Returns the folder of the tool called `name`, and options for `Deno.test`. The options skip the test unless the tool
 * was installed from the current version of the file `list`, such as a requirements.txt or a pom.xml.
 */
export function installed(name, list) {
  const folder = join(TOOLS, name);
  const copy = join(folder, "installed");
  return { folder, needed: needs(existsSync(copy) && readFileSync(copy, "utf8") === readFileSync(list, "utf8")) };
}
