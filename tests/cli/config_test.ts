import { join, parse } from "node:path";
import { commandLine } from "../../lib/cli/program.ts";
import { startServer } from "../support/process.ts";
import { assertEquals, assertNotMatch, assertStringIncludes } from "../support/assert.ts";
import { tempFolder } from "../support/folder.ts";
import { runCli } from "../support/mcp.ts";
import { startMock } from "../support/mock.ts";
import { ROOT } from "../support/paths.ts";

const CAPS_FILE = join(ROOT, "appium-caps.json");
const ENTRY = {
  command: Deno.execPath(),
  args: [
    ...["run", "--config", join(ROOT, "deno.json"), "--no-prompt", `--allow-read=${CAPS_FILE}`],
    ...["--allow-net=127.0.0.0/8,localhost,[::1]", "--allow-env=MCP_APPIUM_*,NO_PROXY", join(ROOT, "main.ts")],
  ],
  env: { MCP_APPIUM_CAPS_FILE: CAPS_FILE },
};

for (
  const [client, file, expected] of [
    ["vscode", ".vscode/mcp.json", { servers: { appium: { type: "stdio", ...ENTRY } } }],
    ["claude-code", ".mcp.json", { mcpServers: { appium: { type: "stdio", ...ENTRY } } }],
    ["claude-desktop", "claude_desktop_config.json", { mcpServers: { appium: ENTRY } }],
    ["cursor", ".cursor/mcp.json", { mcpServers: { appium: { type: "stdio", ...ENTRY } } }],
    ["gemini", ".gemini/settings.json", { mcpServers: { appium: ENTRY } }],
  ]
) {
  Deno.test(`config ${client} prints its entry alone, and says where it goes`, async () => {
    const { code, stdout, stderr } = await runCli(["config", client]);
    assertEquals([code, JSON.parse(stdout)], [0, expected]);
    assertStringIncludes(stderr, file);
  });
}

Deno.test("config codex prints TOML", async () => {
  const { stdout } = await runCli(["config", "codex", "--platform", 'a"b\\c']);
  assertStringIncludes(stdout, `[mcp_servers.appium]\ncommand = ${JSON.stringify(ENTRY.command)}\n`);
  assertEquals(JSON.parse(/^args = (.*)$/m.exec(stdout)[1]), ENTRY.args);
  assertStringIncludes(stdout, "\n[mcp_servers.appium.env]\nMCP_APPIUM_CAPS_FILE = ");
  assertStringIncludes(stdout, 'MCP_APPIUM_PLATFORM = "a\\"b\\\\c"\n');
});

Deno.test("the entry starts a working server from the root folder, with the options given", async () => {
  using folder = tempFolder();
  await using mock = startMock();
  folder.write("appium-caps.json", '{"platformName": "Android", "udid": "free"}');
  folder.write("my, screens/page.html", "<html><body><button>Buy</button></body></html>");
  const options = ["--url", mock.url, "--screens", "my, screens", "--syntax", "java"];
  const { stdout } = await runCli(["config", "cursor", ...options], { cwd: folder.path });
  const { command, args, env } = JSON.parse(stdout).mcpServers.appium;
  await using server = await startServer([command, ...args], { env, cwd: parse(folder.path).root });
  await server.ok("connect_to_session", { create: true });
  assertStringIncludes((await server.ok("suggest_locators")).text, "driver.findElement(");
  await server.ok("connect_to_session", { saved: "page" });
  assertStringIncludes((await server.ok("get_page_source")).text, '"Buy"');
});

Deno.test("config prints no credentials, and grants the remote server", async () => {
  const env = {
    MCP_APPIUM_URL: "https://ann:hunter2@grid.invalid/wd/hub?token=t0ken",
    MCP_APPIUM_CAPS: '{"platformName": "iOS", "accessKey": "k3y"}',
  };
  const { stdout, stderr } = await runCli(["config", "gemini", "--read-only", "--allow-execute"], { env });
  assertNotMatch(stdout + stderr, /ann:|hunter2|t0ken|k3y/);
  const entry = JSON.parse(stdout).mcpServers.appium;
  assertEquals(entry.env, {
    ...ENTRY.env,
    MCP_APPIUM_URL: "https://USER:KEY@grid.invalid/wd/hub",
    MCP_APPIUM_READ_ONLY: "true",
    MCP_APPIUM_ALLOW_EXECUTE: "true",
  });
  assertEquals(entry.args[5], "--allow-net=127.0.0.0/8,localhost,[::1],grid.invalid:443");
  assertStringIncludes(stderr, "in place of USER:KEY");
  assertStringIncludes(stderr, "MCP_APPIUM_CAPS is left out");
});

Deno.test("an executable is started by its path alone", () => {
  const scope = { read: ["/caps.json"], net: [], env: [] };
  assertEquals(commandLine({ form: "executable", entry: "/bin/mcp-appium" }, scope, "deno"), ["/bin/mcp-appium"]);
});

Deno.test("config lists the clients when it is given none that it knows", async () => {
  for (const operands of [[], ["emacs"], ["cursor", "codex"]]) {
    const { code, stdout, stderr } = await runCli(["config", ...operands]);
    assertEquals([code, stdout], [2, ""]);
    assertStringIncludes(stderr, "vscode, claude-code, claude-desktop, cursor, codex, gemini");
  }
});

Deno.test("config grants writing to the record folder alone, or refuses", async () => {
  const record = join(ROOT, "record");
  const { args, env } = JSON.parse((await runCli(["config", "gemini", "--record", "record"])).stdout).mcpServers.appium;
  const flags = args.filter((arg) => /^--allow-(read|write)/.test(arg));
  assertEquals(flags, [`--allow-read=${CAPS_FILE},${record}`, `--allow-write=${record}`]);
  assertEquals(env.MCP_APPIUM_RECORD, record);
  const { code, stderr } = await runCli(["config", "gemini", "--record", "a,b"]);
  assertEquals([code, stderr.includes("has a comma")], [2, true]);
});
