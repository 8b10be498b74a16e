import { tempFolder } from "../support/folder.ts";
import { runCli } from "../support/mcp.ts";
import { startMock, webDriverError } from "../support/mock.ts";
import { snapshotTest } from "../support/snapshot.ts";
import { SETTINGS, SHOP } from "./apps.ts";

const FILES = {
  "shop.xml": SHOP,
  "settings.xml": SETTINGS,
  "cut.xml": SHOP.slice(0, 900),
  "old.xml": SHOP.replace("btn_checkout", "b1"),
  "empty.txt": "# nothing\n",
};

async function noteRuns(note, commands, env = {}) {
  using folder = tempFolder(FILES);
  const runs = await Promise.all(commands.map((args) => runCli(args.split(" "), { cwd: folder.path, env })));
  runs.forEach(({ code, stdout, stderr }, i) => {
    // The first line of doctor's report names this machine.
    const output = stdout.replace(/^mcp-appium \d.*\n/, "");
    note(`${commands[i]} exits ${code}`, output + (stderr && `[standard error]\n${stderr}`));
  });
}

snapshotTest("commands", (note) =>
  noteRuns(note, [
    "--help",
    "tree settings.xml",
    "tree cut.xml --json",
    "locators shop.xml --syntax ruby",
    "locators settings.xml --json --syntax csharp",
    "check shop.xml id=b1 id=add Tent --baseline old.xml",
    "check cut.xml ~open_cart //*[ --json",
  ]));

snapshotTest("bad usage", (note) =>
  noteRuns(note, [
    "tree",
    "tree a b",
    "locators nope.xml",
    "check shop.xml",
    "check shop.xml --from empty.txt",
    "trees",
    "--url ftp://x",
    "watch",
    "config",
  ]));

snapshotTest("doctor", async (note) => {
  await using mock = startMock();
  await noteRuns(note, ["doctor --screens ."], { MCP_APPIUM_URL: mock.url });
  mock.on("GET /appium/sessions", webDriverError(500, "unknown error", "session_discovery"));
  await noteRuns(note, ["doctor --screens none --caps-file empty.txt"], { MCP_APPIUM_URL: mock.url });
});
