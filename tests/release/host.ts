// Installs an MCP bundle and starts it as a host does: deno run -A tests/release/host.ts FILE.mcpb
import { existsSync } from "node:fs";
import { join, parse, resolve, sep } from "node:path";
import { mcpb, MCPB_CONFIG } from "../../.scripts/mcp_bundle.ts";
import { deno } from "../../.scripts/release.ts";
import { assertEquals, assertMatch, assertStringIncludes } from "../support/assert.ts";
import { tempFolder } from "../support/folder.ts";
import { startMock } from "../support/mock.ts";
import { startServer } from "../support/process.ts";

/** Unpacks an MCP bundle into `folder`, and resolves to its manifest. */
export async function unpack(bundle, folder) {
  await mcpb("unpack", bundle, folder);
  return JSON.parse(await Deno.readTextFile(join(folder, "manifest.json")));
}

/**
 * Returns the command and variables for a user's settings. It calls the function that @anthropic-ai/mcpb gives to
 * hosts.
 */
export async function launchOf(manifest, extensionPath, userConfig) {
  const code = `import { getMcpConfigForManifest } from "@anthropic-ai/mcpb";
    console.log(JSON.stringify(await getMcpConfigForManifest(JSON.parse(Deno.args[0]))));`;
  const options = { manifest, extensionPath, userConfig, systemDirs: {}, pathSeparator: sep };
  return JSON.parse(await deno("eval", ...MCPB_CONFIG, code, JSON.stringify(options)));
}

export async function tryAsHost(bundle) {
  using folder = tempFolder({ "my tests/test_cart.py": 'driver.find_element(AppiumBy.ID, "ok")' });
  await using mock = startMock();
  const installed = join(folder.path, "Application Support");
  const manifest = await unpack(bundle, installed);
  async function start(settings) {
    const { command, args, env } = await launchOf(manifest, installed, settings);
    return await startServer([command, ...args], { env, cwd: parse(installed).root });
  }
  const toolsOf = async (server) => (await server.request("tools/list")).tools.map(({ name }) => name);
  const listed = manifest.tools.map(({ name }) => name);

  for (const untouched of [{}, { url: "", caps_file: "", tests: "", record: "" }]) {
    // No tool is called, since it would go to the default server.
    await using server = await start(untouched);
    assertEquals(await toolsOf(server), listed);
    assertEquals(await server.end(), { code: 0, stdout: "", stderr: "" });
  }

  await using server = await start({
    url: mock.url,
    caps_file: folder.write("my caps.json", '{"platformName": "Android", "udid": "from-the-file"}'),
    tests: join(folder.path, "my tests"),
    record: join(folder.path, "my record"),
  });
  const added = (await toolsOf(server)).filter((name) => !listed.includes(name));
  assertEquals(added.sort(), ["audit_tests", "get_test_failures", "save_screen"]);
  await server.ok("connect_to_session", { create: true });
  assertEquals(mock.sessions.at(-1).capabilities.udid, "from-the-file");
  assertMatch((await server.ok("get_page_source")).text, /Button text="OK"/);
  assertStringIncludes((await server.ok("save_screen", { name: "cart" })).text, "cart");
  assertEquals(existsSync(join(folder.path, "my record")), true);
  assertStringIncludes((await server.ok("audit_tests")).text, "1 locator in 1 file");
}

if (import.meta.main) {
  await tryAsHost(resolve(Deno.args[0]));
  console.log(`Installed and started: ${Deno.args[0]}`);
}
