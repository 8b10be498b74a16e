import { cpSync } from "node:fs";
import { join, resolve } from "node:path";
import manifest from "../../deno.json" with { type: "json" };
import { startServer } from "../support/process.ts";
import { COMMAND_FLAGS } from "../../lib/cli/commands/mod.ts";
import { absolutePath, parseArguments } from "../../lib/cli/options.ts";
import { filesIn, FORMAT_1 } from "../recorder/on_disk.ts";
import { assertEquals, assertMatch, assertNotMatch, assertStringIncludes, assertThrows } from "../support/assert.ts";
import { tempFolder } from "../support/folder.ts";
import { runCommand } from "../support/mcp.ts";
import { androidSource, startMock } from "../support/mock.ts";
import { ROOT } from "../support/paths.ts";
import { freePort } from "../support/ports.ts";

const ENV = "--allow-env=MCP_APPIUM_*";
const SCREEN = androidSource('<android.widget.Button text="Pay" clickable="true" bounds="[0,0][90,90]"/>');

const source = (flags, ...args) => [Deno.execPath(), "run", ...flags, join(ROOT, "main.ts"), ...args];

Deno.test("--help and --version need no permission", async () => {
  assertEquals(await runCommand(source([], "--version")), { code: 0, stdout: `${manifest.version}\n`, stderr: "" });
  assertMatch((await runCommand(source([], "-h"))).stdout, /^mcp-appium: /);
});

Deno.test("with no flags, the server prints its full command, without credentials", async () => {
  const { code, stdout, stderr } = await runCommand(source([], "--url", "http://ann:hunter2@grid.invalid:4444"));
  assertEquals([code, stdout], [2, ""]);
  assertStringIncludes(stderr, `Deno has not been given ${ENV}\nNext: run\n  deno run --config `);
  assertMatch(stderr, /--no-prompt "?--allow-read=.*appium-caps\.json/);
  assertStringIncludes(stderr, `"--allow-net=127.0.0.0/8,localhost,[::1],grid.invalid:4444" "${ENV},NO_PROXY"`);
  assertNotMatch(stderr, /hunter2/);
});

Deno.test("the printed command works when pasted into a shell", { ignore: Deno.build.os === "windows" }, async () => {
  using folder = tempFolder();
  folder.write("it's, $mine/a.xml", SCREEN);
  const options = { cwd: folder.path };
  const { stderr } = await runCommand(source([], "check", "it's, $mine/a.xml", '//*[@text="Pay"]'), options);
  assertNotMatch(stderr, /--allow-net/);
  const line = stderr.trim().split("\n").at(-1).replace("deno", '"$0"');
  const pasted = await runCommand(["sh", "-c", line, Deno.execPath()], options);
  assertEquals([pasted.code, pasted.stderr], [0, ""]);
  assertStringIncludes(pasted.stdout, "1 unique");
});

Deno.test("a command names the flag that it lacks", async () => {
  using folder = tempFolder();
  await using mock = startMock();
  const file = folder.write("a.xml", SCREEN);
  const port = freePort();
  for (
    const [args, flag] of [
      [["tree", file], `--allow-read=${file}`],
      [["tree", "live"], `--allow-net=127.0.0.1:${mock.port}`],
      [["watch", `${port}`], `--allow-net=127.0.0.1:${port}`],
    ]
  ) {
    const { code, stderr } = await runCommand(source([ENV], ...args, "--url", mock.url));
    assertEquals(code, 2);
    assertStringIncludes(stderr, flag);
  }
  assertEquals(mock.requests, []);
});

Deno.test("a server with only the network attaches, and names the flag for the capabilities file", async () => {
  await using mock = startMock();
  await using server = await startServer(source([ENV, `--allow-net=127.0.0.1:${mock.port}`], "--url", mock.url));
  assertStringIncludes((await server.ok("get_page_source")).text, 'Button text="OK"');
  const { text } = await server.call("connect_to_session", { create: true });
  assertStringIncludes(text, `--allow-read=${resolve("appium-caps.json")}`);
});

Deno.test("variables that the user denies count as unset", async () => {
  using folder = tempFolder();
  const command = source(["--deny-env", "--allow-read"], "tree", folder.write("a.xml", SCREEN));
  assertEquals((await runCommand(command, { env: { MCP_APPIUM_SYNTAX: "cobol" } })).code, 0);
});

Deno.test("doctor names the missing flags", async () => {
  const port = freePort();
  const { code, stdout } = await runCommand(source([ENV], "doctor", "--url", `127.0.0.1:${port}`));
  assertEquals(code, 1);
  assertMatch(stdout, new RegExp(`Permissions: .*\n +Fix: .*--allow-read=.* --allow-net=127.0.0.1:${port}\n`));
});

Deno.test("absolutePath gives the same paths as node:path's resolve", () => {
  for (const path of ["a", "a/b,c", "./a", "../a", "a/", "a//b", ".", "/", "/a", "/a/../b", "C:a", "C:\\a", "\\a"]) {
    assertEquals(absolutePath(path), resolve(path));
  }
});

Deno.test("flags are read in each usual form, and bad ones are named", () => {
  const args = ["check", "--url=http://h/?a=b", "--from", "-", "-v", "-ios class chain=**/A", "--", "--json"];
  assertEquals(parseArguments(args, COMMAND_FLAGS), {
    flags: { url: "http://h/?a=b", from: "-", version: "true" },
    words: ["check", "-ios class chain=**/A", "--json"],
  });
  assertThrows(() => parseArguments(["--uri=http://ann:hunter2@h"], COMMAND_FLAGS), Error, "Unknown option '--uri'");
  assertThrows(() => parseArguments(["--url"], COMMAND_FLAGS), Error, "'--url' needs a value");
  assertThrows(() => parseArguments(["--url", "--demo"], COMMAND_FLAGS), Error, "'--url' needs a value");
  assertThrows(() => parseArguments(["--demo=no"], COMMAND_FLAGS), Error, "'--demo' does not take a value");
});

Deno.test("doctor says what a record folder holds, or why it cannot be written", async () => {
  using folder = tempFolder();
  cpSync(FORMAT_1, folder.path, { recursive: true });
  await using mock = startMock();
  const doctor = async (...flags) =>
    (await runCommand(source(["-RNE", ...flags], "doctor", "--url", mock.url, "--record", folder.path))).stdout;
  assertMatch(await doctor(), /Fix: .*--allow-write=[^]*PROBLEM +Record folder: Nothing can be written/);
  assertMatch(await doctor(`--allow-write=${folder.path}`), /ok +Record folder: 2 runs and 2 baseline screens in /);
  assertEquals(filesIn(folder.path), filesIn(FORMAT_1));
});
