import { createHash } from "node:crypto";
import { join } from "node:path";
import { mcpb } from "../../.scripts/mcp_bundle.ts";
import { pack } from "../../.scripts/pack.ts";
import { serverJson } from "../../.scripts/server_json.ts";
import project from "../../deno.json" with { type: "json" };
import { resolveConfig } from "../../lib/cli/options.ts";
import { assertEquals, assertRejects, assertStringIncludes, assertThrows } from "../support/assert.ts";
import { tempFolder } from "../support/folder.ts";
import { installed } from "../support/installed.ts";
import { launchOf, unpack } from "./host.ts";
import { assertFitsSchema } from "./registry_schema.ts";

const SCHEMA = installed("registry-schema", join(import.meta.dirname, "requirements.txt"));

const PLATFORMS = {
  "mcp-appium-linux-x64": "linux",
  "mcp-appium-linux-arm64": "linux",
  "mcp-appium-macos-x64": "darwin",
  "mcp-appium-macos-arm64": "darwin",
  "mcp-appium-windows-x64.exe": "win32",
};

/** The content of each file is its own name. */
const distOf = (...names) =>
  tempFolder(Object.fromEntries(["mcp-appium.js", "NOTICES.txt", ...names].map((name) => [name, name])));

Deno.test("each executable gets a valid bundle, which server.json and SHA256SUMS name", async () => {
  using dist = distOf(...Object.keys(PLATFORMS));
  const sums = await pack(dist.path, "acme/appium-tools");
  const entry = JSON.parse(Deno.readTextFileSync(join(dist.path, "server.json")));
  assertEquals([entry.name, entry.version, entry.packages.length], ["io.github.acme/mcp-appium", project.version, 5]);
  for (const [i, [executable, platform]] of Object.entries(PLATFORMS).entries()) {
    using folder = tempFolder();
    const name = `${executable.replace(".exe", "")}.mcpb`;
    const { version, server, compatibility } = await unpack(join(dist.path, name), folder.path);
    await mcpb("validate", join(folder.path, "manifest.json"));
    assertEquals([version, compatibility.platforms], [project.version, [platform]]);
    assertEquals(Deno.readTextFileSync(join(folder.path, server.entry_point)), executable);
    assertEquals(Deno.readTextFileSync(join(folder.path, "NOTICES.txt")), "NOTICES.txt");

    const sum = createHash("sha256").update(Deno.readFileSync(join(dist.path, name))).digest("hex");
    const { identifier, fileSha256 } = entry.packages[i];
    assertEquals(identifier, `https://github.com/acme/appium-tools/releases/download/v${project.version}/${name}`);
    assertEquals(fileSha256, sum);
    assertStringIncludes(sums, `${sum}  ${name}\n`);
    assertStringIncludes(sums, `  ${executable}\n`);
  }
});

Deno.test("a bundle's settings reach the program, and one left empty counts as unset", async () => {
  using dist = distOf("mcp-appium-linux-x64");
  await pack(dist.path);
  const folder = join(dist.path, "unpacked");
  const manifest = await unpack(join(dist.path, "mcp-appium-linux-x64.mcpb"), folder);
  async function configOf(settings) {
    const { env } = await launchOf(manifest, folder, settings);
    return resolveConfig({}, (name) => env[name]);
  }
  const defaults = resolveConfig({}, () => undefined);
  assertEquals((await launchOf(manifest, folder, {})).env.MCP_APPIUM_RECORD, "${user_config.record}");
  assertEquals(await configOf({}), defaults);
  assertEquals(await configOf({ url: "", caps_file: "", tests: "", record: "" }), defaults);
  assertEquals(await configOf({ allow_execute: true }), { ...defaults, allowExecute: true });
  const [capsFile, tests, record] = ["caps.json", "tests", "record"].map((name) => join(folder, name));
  const url = "http://grid.invalid:4444";
  assertEquals(await configOf({ url, caps_file: capsFile, tests, record }), {
    ...defaults,
    url,
    capsFile,
    tests,
    record,
    records: [record],
  });
});

Deno.test("server.json fits the registry's schema", SCHEMA.needed, async () => {
  using dist = distOf("mcp-appium-linux-x64.mcpb");
  const entry = await serverJson("acme/appium-tools", [join(dist.path, "mcp-appium-linux-x64.mcpb")]);
  assertFitsSchema(SCHEMA.folder, entry);
  entry.packages[0].fileSha256 = "unknown";
  assertThrows(() => assertFitsSchema(SCHEMA.folder, entry), Error, "fileSha256");
});

Deno.test("packing names what it lacks", async () => {
  using dist = distOf();
  await assertRejects(() => pack(dist.path), Error, "run deno task compile first");
  await assertRejects(() => pack(dist.path, "https://github.com/acme/x"), Error, "OWNER/NAME");
});
