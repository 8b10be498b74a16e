import { existsSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import manifest from "../../deno.json" with { type: "json" };
import { assertEquals, assertStringIncludes } from "../support/assert.ts";
import { tempFolder } from "../support/folder.ts";
import { runCommand } from "../support/mcp.ts";
import { needs } from "../support/needs.ts";
import { ROOT } from "../support/paths.ts";
import { mustRun } from "./setup.ts";
import { startRegistry } from "./registry.ts";
import { smoke } from "./smoke.ts";

const DENO = Deno.execPath();
const hasGit = existsSync(join(ROOT, ".git")) && await runCommand(["git", "--version"]).catch(() => false);

/** Runs the installation page's own line that ends in `source`, into a folder of the test's. */
async function installAsDocumented(source, folder, options) {
  const page = await Deno.readTextFile(join(ROOT, "docs", "installation.md"));
  const line = page.split("\n").find((each) => each.startsWith("deno install ") && each.endsWith(source));
  const [, install, ...rest] = line.replaceAll('"', "").split(" ");
  await mustRun([DENO, install, "--root", folder.path, ...rest], options);
  return join(folder.path, "bin", Deno.build.os === "windows" ? "mcp-appium.cmd" : "mcp-appium");
}

Deno.test("installed from a clone of a git URL, it passes the smoke test", needs(hasGit), async () => {
  using folder = tempFolder();
  const clone = join(folder.path, "clone");
  const env = { DENO_DIR: join(folder.path, "cache") };
  await mustRun(["git", "clone", "--quiet", "--depth=1", pathToFileURL(ROOT).href, clone]);
  await smoke([await installAsDocumented("main.ts", folder, { cwd: clone, env })], env);
});

Deno.test("the published package", async (t) => {
  using folder = tempFolder();
  await using registry = startRegistry();
  const local = { JSR_URL: registry.url, NO_PROXY: "127.0.0.1" };
  const env = { ...local, DENO_DIR: join(folder.path, "cache") };
  const options = { cwd: folder.path, env };
  const flags = ["--token", "for-the-stand-in", "--allow-dirty", "--no-check", "--no-provenance"];
  await mustRun([DENO, "publish", ...flags], { cwd: ROOT, env: local });

  await t.step("holds the modules that main.ts reaches, and little else", async () => {
    const { modules } = JSON.parse(await mustRun([DENO, "info", "--json", "main.ts"], { cwd: ROOT }));
    const root = pathToFileURL(ROOT).href;
    const reached = modules.map(({ specifier }) => specifier).filter((url) => url.startsWith(root));
    const extra = registry.paths().filter((path) => !reached.includes(root + path));
    assertEquals(extra.filter((path) => path !== "/README.md"), ["/LICENSE"]);
  });

  await t.step("passes the smoke test once installed", async () => {
    await smoke([await installAsDocumented(`jsr:${manifest.name}`, folder, options)], env);
  });

  await t.step("with no flags, prints the command that runs it", async () => {
    const { code, stderr } = await runCommand([DENO, "run", `jsr:${manifest.name}`], options);
    assertEquals(code, 2);
    assertStringIncludes(stderr, "deno run --no-config --no-prompt ");
    assertStringIncludes(stderr, ` jsr:${manifest.name}@${manifest.version}\n`);
  });

  await t.step("config names the package, not a file in the cache", async () => {
    const stdout = await mustRun([DENO, "run", "--allow-env", `jsr:${manifest.name}`, "config", "gemini"], options);
    assertEquals(JSON.parse(stdout).mcpServers.appium.args.at(-1), `jsr:${manifest.name}@${manifest.version}`);
  });
});
