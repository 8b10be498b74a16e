// The smoke test for any form of the product: deno run -A tests/release/smoke.ts COMMAND [ARGUMENT…]
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import manifest from "../../deno.json" with { type: "json" };
import { TOOLS } from "../../lib/mcp/tools/mod.ts";
import { canvas, colourAt, jpeg, noise, pixelsOf, png, rect, WHITE, YELLOW } from "../image/images.ts";
import { project, UPDATE } from "../audit/support.ts";
import { startProject, SUITE } from "../run_command/support.ts";
import { assertEquals, assertMatch, assertNotMatch, assertStringIncludes } from "../support/assert.ts";
import { tempFolder } from "../support/folder.ts";
import { runCommand } from "../support/mcp.ts";
import { startMock } from "../support/mock.ts";
import { startServer } from "../support/process.ts";

async function screenshotOf(server, mock, capture) {
  mock.on("GET ~/screenshot", new Uint8Array(capture).toBase64());
  const { data, mimeType } = (await server.ok("screenshot")).image;
  return { mimeType, ...await pixelsOf({ bytes: Uint8Array.fromBase64(data), mimeType }) };
}

const ONE_FIND = {
  "a.cs": 'class A { By pay = By.Id("pay"); }',
  "a.java": 'class A { By pay = By.id("pay"); }',
  "a.js": '$("id=pay");',
  "a.kt": 'val pay = By.id("pay")\n',
  "a.py": 'PAY = (By.ID, "pay")',
  "a.rb": 'PAY = { id: "pay" }',
  "a.ts": '$("id=pay");',
  "a.yaml": "pay: id=pay",
};

async function auditInEachLanguage(command, env) {
  using folder = project({ ...UPDATE, ...ONE_FIND });
  const args = ["audit", "tests", "--screens", "new", "--baseline", "old", "--format", "patch"];
  const options = { cwd: folder.path, env: { DENO_DIR: join(folder.path, "cache"), ...env } };
  const { stdout, stderr } = await runCommand([...command, ...args], options);
  assertEquals(stdout.match(/^\+.*checkout/gm)?.length, Object.keys(ONE_FIND).length, stderr);
}

/** Runs a suite green and then red under `run`, which starts a program and loads the reporters and the whole report. */
export async function smokeRun(program, env = {}) {
  await using project = startProject();
  const options = { program, env: { DENO_DIR: join(project.path, ".cache"), ...env } };
  const args = ["--junit", "junit.xml", "--", ...SUITE, "junit.xml"];
  const green = await project.run(args, options);
  assertEquals([green.code, green.stderr.split("\n").length], [0, 3], green.stderr);
  project.app.payId = "submit";
  const red = await project.run(args, options);
  assertEquals([red.code, project.has("appium-record/repairs.patch")], [3, true], red.stderr);
  assertNotMatch(red.stderr, /internal error/i);
  assertMatch(project.read("appium-record/report.html"), /<style>[^]*addEventListener[^]*id\/submit[^]*data:image/);
  assertMatch(project.read("appium-record/.reporters/python/mcp_appium_pytest.py"), /^def pytest_/m);
}

/**
 * Runs `command` from an empty folder, and uses each part of the program that loads on demand. The Deno cache is empty
 * too, unless `env` names a cache.
 */
export async function smoke(command, env = {}) {
  using cwd = tempFolder();
  using files = tempFolder();
  await using mock = startMock();
  mock.sessions.length = 0;
  files.write("screens/page.html", '<html><body><button class="buy">Buy</button></body></html>');
  files.write("tests/page.py", 'BUY = (By.XPATH, "//*[@text=")');
  files.write("tests/.gitignore", "ignored.py");
  await using server = await startServer(command, {
    cwd: cwd.path,
    env: {
      DENO_DIR: join(files.path, "cache"),
      MCP_APPIUM_URL: mock.url,
      MCP_APPIUM_CAPS_FILE: files.write("caps.json", '{"platformName": "Android", /* note */ "udid": "smoke"}'),
      MCP_APPIUM_SCREENS: join(files.path, "screens"),
      MCP_APPIUM_TESTS: join(files.path, "tests"),
      ...env,
    },
  });
  assertEquals(server.hello.serverInfo, { name: "mcp-appium", version: manifest.version });
  const { tools } = await server.request("tools/list");
  assertEquals(tools.map(({ name }) => name), [...TOOLS.map(({ name }) => name), "get_test_failures", "audit_tests"]);

  assertEquals((await server.request("server/discover")).supportedVersions, ["2026-07-28"]);

  await server.ok("connect_to_session", { saved: "page.html" });
  assertMatch((await server.ok("check_locators", { locators: ["css=button.buy"] })).text, /^unique: css=/m);

  await server.ok("connect_to_session", { create: true });
  assertMatch((await server.ok("get_page_source")).text, /^e\d+ Button text="OK" id=\S*ok$/m);
  mock.finds(rect(100, 200, 400, 120));
  const locators = ['//*[@text="OK"]', 'new UiSelector().textMatches("O.")'];
  assertStringIncludes((await server.ok("check_locators", { locators })).text, "2 unique");

  assertMatch((await server.ok("audit_tests")).text, /page\.py:1: invalid: /);

  const flat = await screenshotOf(server, mock, png(canvas(1080, 2400, WHITE, [[rect(0, 0, 1080, 1200), YELLOW]])));
  assertEquals([flat.mimeType, flat.width, flat.height], ["image/png", 576, 1280]);
  assertEquals([colourAt(flat, 288, 300), colourAt(flat, 288, 900)], [YELLOW, WHITE]);
  const photo = await screenshotOf(server, mock, await jpeg(noise(1080, 2400)));
  assertEquals([photo.mimeType, photo.width, photo.height], ["image/jpeg", 576, 1280]);

  const { code, stderr } = await server.end();
  assertEquals(code, 0, stderr);
  assertEquals(mock.seen("DELETE ~").map(({ path }) => path), ["/session/new1"]);
  assertEquals([...Deno.readDirSync(cwd.path)], []);
  await auditInEachLanguage(command, env);
}

if (import.meta.main) {
  if (Deno.args.length === 0) throw new Error("Give the command that starts the server");
  // Paths are made absolute, since the command runs in another folder.
  const command = Deno.args.map((word) => /[/\\]/.test(word) && existsSync(word) ? resolve(word) : word);
  await smoke(command);
  await smokeRun(command);
  console.log(`Smoke test passed: ${Deno.args.join(" ")}`);
}
