// The whole workflow with each real client. A green run is recorded, and then an update breaks five locators on one
// screen. One red run is recorded, the patch is applied, and the suite is green again.
import { cpSync } from "node:fs";
import { basename, join } from "node:path";
import {
  needsJavaClient,
  needsPythonClient,
  runJUnit,
  runPytest,
  runRobot,
  runWebdriverio,
} from "../clients/suites.ts";
import { startWatch } from "../recorder/on_disk.ts";
import { startAppium } from "../support/appium.ts";
import { ANDROID, withOptions } from "../support/apps.ts";
import { assertEquals, assertStringIncludes } from "../support/assert.ts";
import { tempFolder } from "../support/folder.ts";
import { runCli, runCommand } from "../support/mcp.ts";
import { ROOT } from "../support/paths.ts";
import { fromSource } from "../support/process.ts";

const CLIENTS = {
  pytest: { from: "clients/form/python", run: runPytest, needed: needsPythonClient },
  JUnit: { from: "clients/form/java", run: runJUnit, needed: needsJavaClient },
  Robot: { from: "clients/form/robot", run: runRobot, needed: needsPythonClient },
  WebdriverIO: { from: "servers/webdriverio/form.js", run: runWebdriverio },
};

async function breakAndPatch(appium, { from, run }) {
  using folder = tempFolder();
  const [cwd, suite] = [folder.path, join(folder.path, basename(from))];
  cpSync(join(ROOT, "tests", from), suite, { recursive: true });
  async function runSuite(url, { renamedForm, fails }) {
    const { tests, output } = await run(suite, { url, capabilities: withOptions(ANDROID, { renamedForm }) });
    assertEquals(tests.map(({ failure }) => failure !== undefined), [fails], output);
  }
  const audit = ["audit", basename(from), "--record", "runs"];
  for (const isUpdated of [false, true]) {
    await using watch = await startWatch(appium.url, join(cwd, "runs"));
    await runSuite(watch.url, { renamedForm: isUpdated, fails: isUpdated });
    await watch.end("SIGTERM");
    assertStringIncludes((await runCli(audit, { cwd })).stdout, isUpdated ? ": 5 broken, 1 ok\n" : ": 6 ok\n");
  }
  const pipeline = ["sh", "-c", '"$@" | git apply', "sh", ...fromSource(...audit, "--format", "patch")];
  const { code, stderr } = await runCommand(pipeline, { cwd });
  assertEquals([code, /changes 5 locators/.test(stderr)], [0, true], stderr);
  await runSuite(appium.url, { renamedForm: true, fails: false });
  assertEquals((await runCli(audit, { cwd })).code, 0);
}

Deno.test("one red run is enough to patch a whole page object", { ignore: Deno.build.os === "windows" }, async (t) => {
  await using appium = await startAppium();
  for (const [name, client] of Object.entries(CLIENTS)) {
    await t.step({ name, ...client.needed, fn: () => breakAndPatch(appium, client) });
  }
});
