import { assert, assertEquals, assertMatch, assertNotMatch } from "../support/assert.ts";
import { tempFolder } from "../support/folder.ts";
import { runCli } from "../support/mcp.ts";
import { startMock } from "../support/mock.ts";
import { android, ios, widget, xcui } from "../support/screens.ts";
import { utf16 } from "../support/tools.ts";

const FILES = {
  "now.xml": android(widget("Button", { id: "finish", text: "Check out" }), widget("TextView", { text: "Café" })),
  "old.xml": android(widget("Button", { id: "b1", text: "Check out" })),
  "ios.xml": ios(xcui("Button", { name: "pay" })),
  "list.txt": utf16("# the checkout page\r\n\r\nid=finish  \r\n//*[@text='Café']\r\n"),
};

async function run(args, env = {}) {
  using folder = tempFolder(FILES);
  return await runCli(args, { cwd: folder.path, env });
}

Deno.test("tree and locators print the documented JSON", async () => {
  const { text, elements } = JSON.parse((await run(["tree", "now.xml", "--json"])).stdout);
  assertEquals(text, 'Android\ne1 Button text="Check out" id=finish\ne2 text="Café"');
  assertEquals(elements, [{ ref: "e1", node: 2 }, { ref: "e2", node: 3 }]);
  const [{ ref, node, locators: [{ using, value, tier, code }] }] = JSON.parse(
    (await run(["locators", "now.xml", "--json", "--syntax", "python"])).stdout,
  );
  assertEquals([ref, node, using, value, tier], ["e1", 2, "id", "com.demo:id/finish", "stable"]);
  assertEquals(code, 'driver.find_element(AppiumBy.ID, "com.demo:id/finish")');
});

Deno.test("check exits 0 only when every locator is unique, and repairs from a baseline", async () => {
  assertEquals((await run(["check", "now.xml", "--from", "list.txt"])).code, 0);
  assertEquals((await run(["check", "ios.xml", '-ios predicate string=name == "pay"'])).code, 0);
  const { code, stdout } = await run([
    "check",
    "now.xml",
    "id=b1",
    "--from",
    "list.txt",
    "--baseline",
    "old.xml",
    "--json",
  ]);
  const rows = JSON.parse(stdout).map((
    { locator, verdict, nodes, closest },
  ) => [locator, verdict, nodes, closest.map(({ node }) => node)]);
  assertEquals([code, rows], [1, [["id=b1", "missing", [], [2]], ["id=finish", "unique", [2], []], [
    "//*[@text='Café']",
    "unique",
    [3],
    [],
  ]]]);
});

Deno.test("check --json gives a tier, a better locator and a repair, and --strict fails on what is fragile", async () => {
  const path = "//android.widget.Button[1]";
  const [fragile, broken] = JSON.parse((await run(["check", "now.xml", path, "id=FINISH", "--json"])).stdout);
  const finish = { using: "id", value: "com.demo:id/finish" };
  assertEquals([fragile.tier, fragile.better], ["position", { ...finish, tier: "stable" }]);
  assertEquals([broken.kind, broken.repair, broken.corrected], [
    "wrong_case",
    { node: 2, ...finish, evidence: "it can mean no other element" },
    { using: "id", value: "finish" },
  ]);
  const codeOf = async (...args) => (await run(["check", "now.xml", ...args])).code;
  assertEquals([await codeOf(path, "Café"), await codeOf("id=finish", "--strict")], [0, 0]);
  assertEquals([await codeOf(path, "--strict"), await codeOf("Café", "--strict")], [1, 1]);
});

Deno.test("live reads the running session, and a flag overrides its variable", async () => {
  await using mock = startMock();
  await using other = startMock();
  const { stdout } = await run(["tree", "live", "--url", mock.url], {
    MCP_APPIUM_URL: other.url,
    MCP_APPIUM_SYNTAX: "",
  });
  assertMatch(stdout, /e1 Button text="OK"/);
  assert(other.requests.length === 0 && mock.requests.every(({ method }) => method === "GET"));
});

Deno.test("bad usage and unreadable input exit 2, with the cause on standard error", async () => {
  const cases = [
    [["tree"], /A SOURCE is needed/],
    [["tree", "nope.xml"], /nope\.xml does not exist/],
    [["tree", "."], /is a folder|Cannot read/],
    [["tree", "list.txt"], /list\.txt\. The source holds no XML/],
    [["check", "now.xml"], /at least one locator/],
    [["trees"], /no command trees/],
    [["--verbose"], /Unknown option '--verbose'/],
    [["--syntax", "go"], /must be one of python/],
    [["--max-chars", "8k"], /whole number/],
    [["--url", "ftp://me:CANARY@x"], /not a valid http or https/],
  ];
  await Promise.all(cases.map(async ([args, message]) => {
    const { code, stdout, stderr } = await run(args);
    assertEquals([code, stdout], [2, ""], stderr);
    assertMatch(stderr, message);
    assertMatch(stderr, /\nNext: /);
    assertNotMatch(stderr, /CANARY/);
  }));
});

Deno.test("--help prints the usage, and --version the version", async () => {
  assertMatch((await run(["--help"])).stdout, /mcp-appium check SOURCE/);
  assertMatch((await run(["--version"])).stdout, /^\d+\.\d+\.\d+\n$/);
});
