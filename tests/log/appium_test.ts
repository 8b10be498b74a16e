// Reads the logs that real Appium 2 and 3 write, and compares them with what the test sent.
import { join } from "node:path";
import { readLogs } from "../../lib/recorder/log/read.ts";
import { spawnAppium } from "../support/appium_process.ts";
import { ANDROID, withOptions } from "../support/apps.ts";
import { assertEquals, assertNotMatch, assertStringIncludes } from "../support/assert.ts";
import { tempFolder } from "../support/folder.ts";
import { runCli } from "../support/mcp.ts";
import { until } from "../support/time.ts";
import { webDriverClient } from "../support/webdriver.ts";

const ignore = () => {};

/** One session is refused. Two then run side by side: one fails on a wrong id, and the other passes. */
async function runTests(url) {
  const client = webDriverClient(url);
  await client.open({ ...ANDROID, "appium:automationName": "Missing" }).catch(ignore);
  const signIn = await client.open(withOptions(ANDROID, { printPageSourceOnFindFailure: true }));
  const shop = await client.open(withOptions(ANDROID, { startScreen: "products" }));
  await Promise.all([
    signIn.type("id", "password", "hunter2-secret").then(() => signIn.find("id", "signin")).catch(ignore),
    shop.findAll("id", "banner").then(() => shop.findAll("id", "toolbar")),
  ]);
  await signIn.quit();
  await shop.quit();
  await shop.find("id", "toolbar").catch(ignore);
  await client.send("GET", "/status");
}

const COMMANDS = [
  ["new session failed"],
  ["new session", "find password 1", "type", "find signin 0", "quit"],
  ["new session", "find banner 0", "find toolbar 1", "quit", "find toolbar invalid session id"],
];

function describe({ kind, verb, target, matches, error }) {
  if (kind === "find") return `find ${target.value} ${matches ?? error}`;
  return error ? `${verb} failed` : verb;
}

for (const [major, format] of [[2, "text"], [2, "json"], [3, "text"], [3, "json"]]) {
  Deno.test(`the ${format} logs of Appium ${major}: its console at the info level, and its file at debug`, async () => {
    using folder = tempFolder();
    const file = join(folder.path, "appium.log");
    const logFlags = ["--log", file, "--log-level", "info:debug", "--log-format", format];
    const server = await spawnAppium({ major, basePath: major === 2 ? "/wd/hub" : "", logFlags });
    try {
      await runTests(server.url);
      const isComplete = (log) => /<-- GET \S*\/status/.test(log);
      await until(() => isComplete(server.output()) && isComplete(Deno.readTextFileSync(file)));
    } finally {
      await server.dispose();
    }

    for (const path of [file, folder.write("console.log", server.output())]) {
      const { runs: [run] } = await readLogs([path]);
      assertEquals(run.sessions.map(({ commands }) => commands.map(describe)), COMMANDS);
      const gaps = path === file ? [] : ["log_has_no_screens", "log_has_no_times", "log_has_no_results"];
      assertEquals(run.problems.map(({ code }) => code), gaps);
    }
    if (major !== 3 || format !== "text") return;

    const { stdout } = await runCli(["report", "--log", file, "--json"]);
    assertEquals(JSON.parse(stdout).counts, { sessions: 3, commands: 8, finds: 5, notFound: 3 });
    // Only the page source in the log has the right id.
    assertStringIncludes(stdout, "sign_in");
    assertNotMatch(stdout, /hunter2/);
  });
}
