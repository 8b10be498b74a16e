// The report command and get_test_failures on a recorded folder, with test code and with a server log.
import { join } from "node:path";
import { assembleReport } from "../../lib/report/build/assemble.ts";
import { hideTypedText } from "../../lib/report/build/shown_patch.ts";
import { problemLines } from "../../lib/report/text/recorder/run.ts";
import { inSession, reviewFolder, startFolder } from "../recorder/on_disk.ts";
import { button, checkout, label, seek, simulateApp, tap } from "../recorder/screens.ts";
import { assertEquals, assertMatch, assertNotMatch } from "../support/assert.ts";
import { tempFolder } from "../support/folder.ts";
import { runCli, startMcp } from "../support/mcp.ts";
import { android } from "../support/screens.ts";
import { jsonOf, notFound, reportOf } from "./builds.ts";

const SUITE = `from appium.webdriver.common.appiumby import AppiumBy

def test_pay(driver):
    password = "hunter2"
    driver.find_element(AppiumBy.ID, "com.demo:id/pay").click()

def test_cancel(driver):
    driver.find_element(AppiumBy.ID, "com.demo:id/cancel").click()
`;

const LOG = `[Appium] Welcome to Appium v2.19.0
[HTTP] --> POST /session/7a1b/element {"using":"id","value":"pay"}
[HTTP] <-- POST /session/7a1b/element 404 5083 ms - 444
[HTTP] --> DELETE /session/7a1b {}
[HTTP] <-- DELETE /session/7a1b 200 20 ms - 14
`;

/** Records a passing run, and then a run in which both buttons have new ids. */
async function recordRenames() {
  const folder = startFolder();
  for (const source of [checkout(), checkout("submit").replace("id/cancel", "id/abort")]) {
    await folder.run(async (rig) => {
      simulateApp(rig, source);
      for (const name of ["cancel", "pay", "pay"]) await inSession(rig, (session) => tap(session, name));
    });
  }
  return folder;
}

Deno.test("with test code, each cause has its line and its own part of the patch", async () => {
  using record = await recordRenames();
  using project = tempFolder({ "tests/test_shop.py": SUITE });
  const report = (...args) => runCli(["report", record.path, "--tests", "tests", ...args], { cwd: project.path });

  const { stdout, stderr } = await report();
  const [, first, second] = stdout.split(/\n\d\. /);
  assertEquals(stderr, "");
  assertMatch(
    first,
    /^\[Test\] 2 failures[^]*Code: tests\/test_shop.py:5\n[^]*\n {4}\+ driver.*id\/submit[^]*apply the patch/,
  );
  assertNotMatch(first, /abort/);
  assertMatch(second, /Code: tests\/test_shop.py:8\n[^]*\n {4}\+ driver.*id\/abort/);
  assertMatch((await report("--format", "patch")).stdout, /^--- a\/tests\/test_shop.py\n[^]*id\/submit[^]*id\/abort/);
  const markdown = (await report("--format", "markdown")).stdout;
  assertMatch(markdown, /```diff\n[^`]*\n\+.*id\/submit/);
  assertNotMatch(markdown, /hunter2/);

  const broken = await assembleReport(await reviewFolder(record.path), { tests: join(project.path, "absent") });
  assertEquals([broken.groups.length, broken.patch], [2, undefined]);
  assertMatch(problemLines(broken.problems()).join(), /no patch, because the test code could not be audited.*absent/);

  await using mcp = await startMcp({ args: ["--record", record.path, "--tests", join(project.path, "tests")] });
  const listing = await mcp.ok("get_test_failures");
  const [, index] = /\n\[Test\] 2 failures: id=com.demo:id\/pay not found \(index (\d)\)\n/.exec(listing);
  assertMatch(await mcp.ok("get_test_failures", { index: Number(index) }), /id\/pay[^]*Repair/);
  assertMatch(await mcp.ok("get_test_failures", { test: "0001.1" }), /find id=com.demo:id\/cancel: not found\n/);
  assertMatch(await mcp.ok("get_test_failures", { time: true }), /Locators, costliest first/);
});

Deno.test("a cause gives its new locator as the patch spells it", async () => {
  using record = startFolder();
  for (const source of [checkout(), checkout("submit")]) {
    await record.run(async (rig) => {
      simulateApp(rig, source);
      await inSession(rig, (session) => session.click("xpath", `//*[@resource-id="com.demo:id/pay"]`).catch(() => {}));
    });
  }
  using project = tempFolder({ "test_a.py": `driver.find_element("xpath", '//*[@resource-id="com.demo:id/pay"]')\n` });
  const { groups: [{ replacements }] } = await assembleReport(await reviewFolder(record.path), { tests: project.path });
  assertMatch(replacements.join(), /becomes xpath=\/\/\*\[@resource-id="com.demo:id\/submit"\]$/);
});

Deno.test("a locator that is written twice is placed in the file of the test that failed", async () => {
  using project = tempFolder({ "test_a.py": SUITE, "test_b.py": SUITE });
  const test = { name: "t", steps: [notFound("pay")], place: { file: "test_b.py", line: 3 } };
  const { failures: [{ file, line }] } = await jsonOf(await reportOf([test], { tests: project.path }));
  assertMatch(`${file}:${line}`, /test_b\.py:5$/);
});

Deno.test("a passing build does not read the test code", async () => {
  using record = startFolder();
  await record.run((rig) => (simulateApp(rig, checkout()), inSession(rig, (session) => tap(session, "pay"))));
  const report = await assembleReport(await reviewFolder(record.path), { tests: join(record.path, "absent") });
  assertEquals(report.problems(), []);
});

Deno.test("a shown patch hides the text that its lines type", () => {
  const cases = {
    'find("pin").send_keys("12\\"34")': 'find("pin").send_keys("***")',
    "await $('~pin').setValue('1234');": `await $('~pin').setValue("***");`,
    "    Input Text    id=the pin    1234 5": "    Input Text    id=the pin    ***",
    'find("pin").send_keys(pin)': 'find("pin").send_keys(pin)',
  };
  for (const [line, shown] of Object.entries(cases)) assertEquals(hideTypedText(line), shown);
});

Deno.test("a server log is reported with no folder, and the assistant may read one only under --tests", async () => {
  using project = tempFolder({ "tests/appium.log": LOG, "outside.log": LOG });
  const report = (...args) => runCli(["report", "--log", ...args], { cwd: project.path });
  assertMatch(
    (await report("tests/appium.log", "outside.log")).stdout,
    /^2 server logs: [^]*A server log has no screens[^]*2 failures: id=pay not found/,
  );
  assertMatch((await report("outside.log", "--time")).stdout, /5\.1 s {2}id=pay \(1 find, 1 not found\)/);
  assertMatch((await report("tests")).stderr, /tests is a folder, and --log takes files/);

  await using mcp = await startMcp({ args: ["--tests", join(project.path, "tests")] });
  assertMatch(await mcp.ok("get_test_failures", { log: "appium.log" }), /1 failure: id=pay not found \(index 1\)/);
  assertMatch(await mcp.ok("get_test_failures", { index: 1 }), /a server log has no screens/);
  assertMatch(await mcp.fails("get_test_failures", { log: "../outside.log" }), /outside/);
});

const LOGCAT = ["FATAL EXCEPTION: main", "Process: com.demo, PID: 77", "java.lang.Error: no cart, token=s3cret"]
  .map((line) => ({ level: "ALL", message: `01-05 10:00:00.000    77    77 E AndroidRuntime: ${line}` }));

Deno.test("the device's log is read only after a crash, and only as the session quits", async () => {
  const dialog = android(label("alertTitle", "Shop keeps stopping", 200), button("aerr_close", "Close app", 400))
    .replaceAll("com.demo", "android");
  using record = startFolder();
  await record.run(async (rig) => {
    const reads = () => rig.mock.seen("POST ~/se/log").length;
    rig.mock.on("POST ~/se/log", LOGCAT);
    for (const source of [checkout(), dialog]) {
      simulateApp(rig, source);
      await inSession(rig, async (session) => {
        await seek(session, "done").catch(() => {});
        await session.execute("mobile: terminateApp");
        assertEquals(reads(), 0);
      });
    }
    assertEquals(reads(), 1);
  });
  const [, { kind, cause }] = await record.failures();
  assertEquals(kind, "app_crashed");
  assertMatch(cause, /"Shop keeps stopping".*"java.lang.Error: no cart, token=\*\*\*"/);
});
