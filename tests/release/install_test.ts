// The tests that clone this repository install its last commit, so commit a change before you test it here.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import manifest from "../../deno.json" with { type: "json" };
import { assert, assertEquals, assertMatch, assertNotMatch, assertStringIncludes } from "../support/assert.ts";
import { freshBundle } from "../support/bundle.ts";
import { tempFolder } from "../support/folder.ts";
import { runCommand } from "../support/mcp.ts";
import { startMock } from "../support/mock.ts";
import { needs } from "../support/needs.ts";
import { ROOT } from "../support/paths.ts";
import { startGitServer } from "./git_server.ts";
import { startRegistry } from "./registry.ts";
import { mustRun } from "./setup.ts";
import { smoke, smokeRun } from "./smoke.ts";

const DENO = Deno.execPath();
const hasGit = existsSync(join(ROOT, ".git")) && await runCommand(["git", "--version"]).catch(() => false);

const commandIn = (root) => join(root, "bin", Deno.build.os === "windows" ? "mcp-appium.cmd" : "mcp-appium");

/** Finds the line of a page that matches `pattern`, and splits it into the words of a command. */
function documentedCommand(page, pattern) {
  const line = Deno.readTextFileSync(join(ROOT, page)).split("\n").find((each) => pattern.test(each));
  assert(line, `${page} has no line that matches ${pattern}`);
  return line.replace(/ +#.*/, "").replaceAll('"', "").split(" ").map((word) => word === "deno" ? DENO : word);
}

async function permissionsLine(command) {
  await using mock = startMock();
  return (await mustRun([command, "doctor", "--url", mock.url])).match(/^.* Permissions: .*$/m)[0];
}

async function assertSandboxed(command) {
  assertNotMatch(await Deno.readTextFile(command), / -A\b|--allow-(all|ffi|sys)/);
  // `doctor` asks Deno which permissions it holds, in the thread that runs every command.
  assertMatch(await permissionsLine(command), /^ok +Permissions: limited to listed files, hosts and variables/);
}

Deno.test("in a clone", needs(hasGit), async (t) => {
  using folder = tempFolder();
  const clone = join(folder.path, "my clone");
  const root = join(folder.path, "my tools");
  const options = { cwd: clone, env: { DENO_INSTALL_ROOT: root } };
  await mustRun(["git", "clone", "--quiet", "--depth=1", pathToFileURL(ROOT).href, clone]);

  await t.step("main.ts installed with -A works, and doctor points to the sandboxed command", async () => {
    await mustRun([DENO, "install", "-g", "-A", "-n", "mcp-appium", "--config", "deno.json", "main.ts"], options);
    await smoke([commandIn(root)], { DENO_DIR: join(folder.path, "cache") });
    assertMatch(await permissionsLine(commandIn(root)), /^note +Permissions: wider than needed .*deno task install/);
  });

  await t.step(
    "the README's command replaces it with the sandboxed one, and changes no file of the clone",
    async () => {
      // Deno downloads its bundler on first use, and two test files must not do that at once.
      await freshBundle();
      await mustRun(documentedCommand("README.md", /^deno task install/), options);
      await assertSandboxed(commandIn(root));
      assertEquals(await mustRun(["git", "status", "--porcelain"], options), "");
    },
  );

  await t.step("an unknown option, or a root that is a file, is named in the error", async () => {
    const cases = [[["--prefix", root], "--prefix"], [["--root", folder.write("a-file", "")], "a-file"]];
    for (const [args, cause] of cases) {
      const { code, stderr } = await runCommand([DENO, "task", "install", ...args], options);
      assertEquals(code, 2);
      assertMatch(stderr, new RegExp(`^mcp-appium was not installed: .*${cause}`, "m"));
    }
  });
});

Deno.test(
  "the README's commands install from a git URL, and the clone can then be deleted",
  needs(hasGit),
  async () => {
    using folder = tempFolder();
    await using host = startGitServer(ROOT);
    const env = { DENO_DIR: join(folder.path, "cache"), no_proxy: "127.0.0.1" };
    const options = { cwd: folder.path, env };
    const clone = documentedCommand("README.md", /^git clone /).map((word) => word === "GIT_URL" ? host.url : word);
    await mustRun(clone, options);
    await mustRun([...documentedCommand("README.md", /^deno task --cwd .* install/), "--root", "tools"], options);
    await Deno.remove(join(folder.path, "mcp-appium"), { recursive: true });

    const command = commandIn(join(folder.path, "tools"));
    await assertSandboxed(command);
    // The smoke test gives the command an empty Deno cache.
    await smoke([command]);
    await smokeRun([command]);
  },
);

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
    const install = documentedCommand("docs/installation.md", /^deno install .* jsr:/);
    await mustRun(install, { ...options, env: { ...env, DENO_INSTALL_ROOT: folder.path } });
    await smoke([commandIn(folder.path)], env);
  });

  await t.step("with no flags, prints the command that runs it", async () => {
    const { code, stderr } = await runCommand([DENO, "run", `jsr:${manifest.name}`], options);
    assertEquals(code, 2);
    assertStringIncludes(stderr, "deno run --no-config --no-prompt ");
    assertStringIncludes(stderr, ` jsr:${manifest.name}@${manifest.version}\n`);
  });

  await t.step("wraps a test command, with the kinds of flag that it asks for", async () => {
    const { stderr } = await runCommand([DENO, "run", `jsr:${manifest.name}`, "run", "--", "pytest"], options);
    const flags = stderr.match(/--(allow|unstable|no)-[a-z-]+/g);
    await smokeRun([DENO, "run", ...new Set(flags), `jsr:${manifest.name}`], env);
  });

  await t.step("config names the package, not a file in the cache", async () => {
    const stdout = await mustRun([DENO, "run", "--allow-env", `jsr:${manifest.name}`, "config", "gemini"], options);
    assertEquals(JSON.parse(stdout).mcpServers.appium.args.at(-1), `jsr:${manifest.name}@${manifest.version}`);
  });
});
