// A person at a terminal cannot call an MCP tool, so no command's output may name one.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { FORMAT_1, inSession, startWatch } from "../recorder/on_disk.ts";
import { checkout, simulateApp, tap } from "../recorder/screens.ts";
import { assert, assertEquals, assertMatch } from "../support/assert.ts";
import { tempFolder } from "../support/folder.ts";
import { runCli, startMcp } from "../support/mcp.ts";
import { startMock, webDriverError } from "../support/mock.ts";
import { android, ios, widget, xcui } from "../support/screens.ts";
import { webDriverClient } from "../support/webdriver.ts";

/** Asks a server that has every option for its tools, so that a new tool is covered too. */
async function listToolNames() {
  using folder = tempFolder();
  await using mock = startMock();
  await using mcp = await startMcp({ args: ["--url", mock.url, "--record", folder.path, "--tests", folder.path] });
  return (await mcp.client.listTools()).tools.map(({ name }) => name);
}

// Some names, such as `scroll`, are also plain words. Those count only in a phrase such as "the scroll tool".
const patterns = (await listToolNames()).map((name) => name.includes("_") ? name : `call ${name}|${name} tool`);
const TOOL_NAME = new RegExp(`^.*\\b(${patterns.join("|")})\\b.*$`, "gm");

/** `expected` proves that the command reached the reply that the case is about. */
function assertNamesNoTool({ stdout, stderr }, expected) {
  assertMatch(stdout + stderr, expected);
  assertEquals((stdout + stderr).match(TOOL_NAME), null);
}

const FILES = {
  "old/cart.xml": checkout("pay"),
  "new/cart.xml": checkout("submit", widget("ScrollView", { scrollable: true, y: 600 })),
  "cut.xml": checkout().slice(0, 700),
  "hybrid.xml": android(widget("android.webkit.WebView")),
  "tests/test_cart.py": 'PAY = (By.ID, "pay")\nGONE = (By.ID, "gone")\nBAD = (By.XPATH, "//*[")\n',
};

const SCROLLING_LOCATOR = "new UiScrollable(new UiSelector().scrollable(true)).scrollForward()";

const ON_FILES = [
  [["--help"], /Usage:/],
  [["tree", "cut.xml"], /incomplete/],
  [["tree", "hybrid.xml"], /holds a web view/],
  [["locators", "new/cart.xml"], /submit/],
  [["lint", "new/cart.xml"], /cart\.xml/],
  [["check", "new/cart.xml", "id=pay", "id=gone", "//*[", "//*", "--baseline", "old/cart.xml"], /submit/],
  [["check", "new/cart.xml", SCROLLING_LOCATOR], /would scroll/],
  [["audit", "tests", "--screens", "new", "--baseline", "old"], /submit/],
  [["audit", "tests", "--screens", "new", "--baseline", "old", "--format", "sarif"], /submit/],
  [["audit", "tests", "--record", "record"], /test_cart\.py/],
  [["report", "record"], /Cause: /],
  [["report", "record", "--format", "json"], /"failures"/],
  [["report", "record", "--format", "html"], /<html/],
];

Deno.test("the commands that read files name no MCP tool", async (t) => {
  using folder = tempFolder(FILES);
  cpSync(FORMAT_1, join(folder.path, "record"), { recursive: true });
  for (const [args, expected] of ON_FILES) {
    await t.step(args.join(" "), async () => assertNamesNoTool(await runCli(args, { cwd: folder.path }), expected));
  }
});

const BROWSER = { browserName: "chrome", platformName: "linux", automationName: "Chromium" };
const IOS = { platformName: "iOS", automationName: "XCUITest" };
const sourceFails = (status, error, message) => ({ "GET ~/source": webDriverError(status, error, message) });
const listing = (...ids) => ({ "GET /appium/sessions": ids.map((id) => ({ id, capabilities: {} })) });

/** The mock server's options, and the error that they cause. */
const SERVER_FAULTS = [
  [{ routes: listing() }, /No session is running/],
  [{ routes: listing("s1", "s2") }, /2 sessions are running/],
  [{ routes: listing("gone") }, /There is no session gone/],
  [{ routes: { "GET /appium/sessions": webDriverError(500, "unknown error") } }, /listing of sessions is refused/],
  [{ routes: sourceFails(500, "unknown error", "Boom") }, /Boom/],
  [{ routes: sourceFails(404, "invalid session id") }, /has ended/],
  [
    { routes: sourceFails(500, "unknown error", "'com.demo' is not running, possibly crashed"), capabilities: IOS },
    /app is not running/,
  ],
  [{ routes: { "GET ~/context": "CHROMIUM", "GET ~/alert/text": "Leave?" }, capabilities: BROWSER }, /dialog is open/],
  [
    { routes: { "GET ~/context": "CHROMIUM", ...sourceFails(404, "no such window") }, capabilities: BROWSER },
    /window has closed/,
  ],
];

Deno.test("an error from a live session names no MCP tool", async (t) => {
  for (const [options, expected] of SERVER_FAULTS) {
    await t.step(expected.source, async () => {
      await using mock = startMock(options);
      assertNamesNoTool(await runCli(["tree", "live", "--url", mock.url]), expected);
    });
  }
});

Deno.test("the note about a system alert names no MCP tool", async () => {
  const routes = { "GET ~/alert/text": "Allow location?" };
  await using mock = startMock({ capabilities: IOS, source: ios(xcui("Button", { name: "Pay" })), routes });
  assertNamesNoTool(await runCli(["tree", "live", "--url", mock.url]), /system alert/);
});

Deno.test("save and doctor name no MCP tool", async () => {
  using folder = tempFolder();
  await using mock = startMock({ routes: { "GET ~/screenshot": webDriverError(500, "unknown error") } });
  const run = (...args) => runCli([...args, "--url", mock.url, "--record", folder.path]);
  assertNamesNoTool(await run("save", "cart"), /no screenshot/);
  assertNamesNoTool(await run("doctor"), /Sessions: 1 running/);
  mock.on("GET /appium/sessions", webDriverError(500, "unknown error"));
  assertNamesNoTool(await run("doctor"), /PROBLEM/);
});

Deno.test("watch names no MCP tool, with or without a screen", { ignore: Deno.build.os === "windows" }, async () => {
  using folder = tempFolder();
  await using mock = startMock();
  simulateApp({ mock }, checkout("submit"));
  await using watch = await startWatch(mock.url, folder.path);
  await inSession(webDriverClient(watch.url), (session) => tap(session, "pay"));
  mock.on("GET ~/source", webDriverError(500, "unknown error", "No source today"));
  await inSession(webDriverClient(watch.url), (session) => tap(session, "pay"));
  assertNamesNoTool(await watch.end("SIGTERM"), /Cause: [^]*No source today/);
  assertNamesNoTool(await runCli(["report", folder.path]), /No source today/);
});

Deno.test("the scan finds a tool's name, and passes a plain word", () => {
  for (const line of ["call get_page_source", "see get_test_failures", "Use the scroll tool"]) {
    assert(line.match(TOOL_NAME), line);
  }
  assertEquals("scroll to it, and take a screenshot".match(TOOL_NAME), null);
});
