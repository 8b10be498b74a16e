// One suite for each real client runs green through the recorder, and then red on the shop's next release.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import {
  needsJavaClient,
  needsPythonClient,
  runJUnit,
  runPytest,
  runRobot,
  runWebdriverio,
} from "../clients/suites.ts";
import { startAppium } from "../support/appium.ts";
import { ANDROID, APP_ID, withOptions } from "../support/apps.ts";
import { assertEquals, assertMatch, assertNotMatch } from "../support/assert.ts";
import { tempFolder } from "../support/folder.ts";
import { runCli } from "../support/mcp.ts";
import { ROOT } from "../support/paths.ts";
import { startWatch, textFilesIn } from "./on_disk.ts";

const inFolder = (run, name) => (session) => run(join(ROOT, "tests", "clients", "shop", name), session);
const CLIENTS = {
  pytest: { run: inFolder(runPytest, "python"), needed: needsPythonClient },
  JUnit: {
    run: inFolder(runJUnit, "java"),
    needed: needsJavaClient,
    // One test ends by expecting a NoSuchElementException. Only the JUnit report can tell that from a failure.
    lookLikeFailures: [{ sought: `${APP_ID}:id/error`, kind: "absent", repair: undefined }],
  },
  Robot: { run: inFolder(runRobot, "robot"), needed: needsPythonClient },
  WebdriverIO: { run: (session) => runWebdriverio("shop.ts", session) },
};

const id = (name) => `${APP_ID}:id/${name}`;
const MISSES = [
  { test: "opens compass", sought: '//*[@text="Compass"]', kind: "needs_scroll", repair: undefined },
  { test: "opens more", sought: id("empty_cart"), kind: "came_late", repair: undefined },
  { test: "signs in", sought: id("sign_in"), kind: "changed", repair: id("login_button") },
];
const ASSERTION = { test: "counts cart", sought: undefined, kind: "value_changed", repair: undefined };

const plainName = (name) => name.replace(/^test_|\(\)$/g, "").replace(/_|(?<=[a-z])(?=[A-Z])/g, " ").toLowerCase();
const byLocator = (a, b) => `${a.sought}`.localeCompare(`${b.sought}`);
const factsOf = ({ test, locator, kind, repair }) => ({
  test: test && plainName(test),
  sought: locator?.value,
  kind,
  repair: repair?.value,
});

async function greenThenRed(appium, { run, lookLikeFailures = [] }) {
  using folder = tempFolder();
  const record = join(folder.path, "record");
  async function recorded(nextRelease) {
    await using watch = await startWatch(appium.url, record);
    const capabilities = withOptions(ANDROID, { navigationDelay: 0, nextRelease });
    const { tests, junit, output } = await run({ url: watch.url, capabilities });
    const failed = tests.filter(({ failure }) => failure !== undefined).map(({ name }) => plainName(name)).sort();
    const expected = nextRelease ? [ASSERTION, ...MISSES].map(({ test }) => test) : [];
    assertEquals([tests.length, failed], [10, expected], output);
    return { junit: folder.write("junit.xml", junit), log: (await watch.end("SIGTERM")).stdout };
  }
  await recorded(false);
  const { junit, log } = await recorded(true);
  const report = async (...args) => JSON.parse((await runCli(["report", record, "--json", ...args])).stdout).failures;

  const named = (await report("--junit", junit)).filter(({ grade }) => grade === "likely");
  assertEquals(named.map(factsOf).sort(byLocator), [...MISSES, ASSERTION].sort(byLocator));
  assertMatch(named.find(({ kind }) => kind === "value_changed").cause, /"Cart: 2"/);

  const likely = (await report()).filter(({ grade }) => grade === "likely");
  assertEquals(
    likely.map(factsOf).sort(byLocator),
    [...MISSES, ...lookLikeFailures].map((each) => ({ ...each, test: undefined })).sort(byLocator),
  );
  assertMatch(log, /Likely failure.*sign_in\n[^]*Repair \(sure.*\n.*\n.*login_button\n/);
  assertEquals(readdirSync(join(record, "runs")).length, 2);
  assertNotMatch(textFilesIn(record).join() + log, /hunter2/);
}

Deno.test("a red run is explained from its folder alone", { ignore: Deno.build.os === "windows" }, async (t) => {
  await using appium = await startAppium();
  for (const [name, client] of Object.entries(CLIENTS)) {
    await t.step({ name, ...client.needed, fn: () => greenThenRed(appium, client) });
  }
});
