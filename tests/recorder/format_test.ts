// Users keep record folders in CI caches, so every release must open these samples. Never change or regenerate one: a
// new format gets a new folder beside them.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { assertEquals, assertMatch, assertNotMatch, assertStringIncludes } from "../support/assert.ts";
import { runCli, startMcp } from "../support/mcp.ts";
import { APP, filesIn, FORMAT_1, FORMAT_2, inSession, startFolder } from "./on_disk.ts";
import { checkout, id, simulateApp, tap } from "./screens.ts";

const WRITTEN_AT = Date.parse("2026-12-25T11:00:00Z");

Deno.test("format 1: report gives each record its grade, cause and repair, and check opens its screens", async () => {
  const { code, stdout, stderr } = await runCli(["report", FORMAT_1, "--json"]);
  const { format, failures } = JSON.parse(stdout);
  assertEquals([code, stderr, format], [0, "", 1]);
  assertEquals(failures.map(({ grade, locator, kind, repair }) => [grade, locator?.value, kind, repair?.value]), [
    ["likely", id("pay"), "changed", id("submit")],
    ["likely", id("done"), "came_late", undefined],
    ["likely", id("cancel"), "stale_handle", undefined],
    ["possible", id("error"), "absent", undefined],
    ["last screen", undefined, "assertion", undefined],
  ]);
  const [{ screen, baseline }] = failures;
  assertStringIncludes(
    (await runCli(["check", screen, `id=${id("pay")}`, "--baseline", baseline])).stdout,
    id("submit"),
  );
});

Deno.test("format 1: an assistant needs the folder alone, and changes nothing in it", async () => {
  const before = filesIn(FORMAT_1);
  await using mcp = await startMcp({ env: { MCP_APPIUM_RECORD: FORMAT_1 } });
  const [, index] = /\n(\d)\. Likely failure, not found: find id=com.demo:id\/pay\n/.exec(
    await mcp.ok("get_test_failures"),
  );
  assertMatch(await mcp.ok("get_test_failures", { index }), /Repair \(sure[^]*id=com.demo:id\/submit/);
  assertEquals((await mcp.call("screenshot", { annotate: true })).images.length, 1);
  assertMatch(await mcp.ok("check_locators", { locators: [`id=${id("pay")}`], baseline: "checkout" }), /1 sure repair/);
  assertEquals([filesIn(FORMAT_1), mcp.protocolErrors], [before, []]);
});

Deno.test("format 1: its baselines serve a new run", async () => {
  using folder = startFolder();
  cpSync(FORMAT_1, folder.path, { recursive: true });
  folder.clock.date = () => WRITTEN_AT + folder.clock.now();
  const { mock, problems } = await folder.run(async (rig) => {
    simulateApp(rig, checkout());
    const test = async (session) => [await tap(session, "gift"), await tap(session, "pay")];
    await inSession(rig, test, { ...APP, "appium:app": "shop-1.apk" });
  });
  assertEquals([mock.seen("GET ~/source").length, problems], [1, []]);
});

Deno.test("format 1: fields and codes that a later release adds are ignored", async () => {
  using folder = startFolder();
  cpSync(FORMAT_1, folder.path, { recursive: true });
  const path = join(folder.path, filesIn(folder.path).find((name) => /[\\/]0005\.json$/.test(name)));
  const record = JSON.parse(Deno.readTextFileSync(path));
  const screen = { problem: { code: "eclipse" } };
  Deno.writeTextFileSync(path, JSON.stringify({ ...record, video: "a.mp4", note: "new", excuse: "new", screen }));
  const row = (await folder.failures()).find((each) => each.id.endsWith("0005"));
  assertEquals(row.grade, "possible");
  assertStringIncludes(row.cause, 'The reason given is "eclipse"');
});

Deno.test("format 1: a button whose id and text both changed is never shown as a sure repair", async () => {
  using folder = startFolder();
  cpSync(FORMAT_1, folder.path, { recursive: true });
  const [{ screen }] = await folder.failures();
  Deno.writeTextFileSync(screen, Deno.readTextFileSync(screen).replace("Place order", "Place order for $99"));
  // Answers are worked out from the screens each time, so one that is stored with the record must have no effect.
  const recordFile = screen.replace(/xml$/, "json");
  const repair = { using: "id", value: id("submit") };
  Deno.writeTextFileSync(recordFile, JSON.stringify({ ...JSON.parse(Deno.readTextFileSync(recordFile)), repair }));
  const [row] = await folder.failures();
  assertEquals([row.repair, row.kind, row.textChange.to], [undefined, "text_changed", "Place order for $99"]);
  for (const format of ["text", "html"]) {
    const { stdout } = await runCli(["report", folder.path, "--format", format]);
    assertStringIncludes(stdout, "Place order for $99");
    assertNotMatch(stdout, /sure repair|Repair \(sure/i);
  }
  await using mcp = await startMcp({ env: { MCP_APPIUM_RECORD: folder.path } });
  const [, index] = /\n(\d)\. Likely failure, not found: find id=com.demo:id\/pay\n/.exec(
    await mcp.ok("get_test_failures"),
  );
  assertMatch(await mcp.ok("get_test_failures", { index }), /Text change[^]*Next: the app may be at fault/);
  const page = folder.write("tests/page.py", `PAY = (By.ID, "${id("pay")}")`);
  const { code, stdout } = await runCli(["audit", page, "--record", ".", "--format", "patch"], { cwd: folder.path });
  assertEquals([code, stdout.trim()], [1, ""]);
});

Deno.test("format 2: report gives the newest build's tests, causes and repair", async () => {
  const { code, stdout, stderr } = await runCli(["report", FORMAT_2, "--json"]);
  const { format, tests, failures } = JSON.parse(stdout);
  assertEquals([code, stderr, format], [0, "", 2]);
  assertEquals(tests.map(({ name, outcome, attempts }) => [name, outcome, attempts]), [
    ["test_pays", "failed", 1],
    ["test_sums", "failed", 1],
    ["test_cancels", "flaky", 2],
  ]);
  assertEquals(failures.map(({ test, grade, kind, repair }) => [test, grade, kind, repair?.value]), [
    ["test_pays", "likely", "changed", id("submit")],
    ["test_sums", "likely", "value_changed", undefined],
    ["test_cancels", "possible", "session_refused", undefined],
  ]);
  assertEquals(JSON.parse((await runCli(["report", FORMAT_2, "--json", "--build", "41"])).stdout).failures, []);
});

Deno.test("a folder of format 1 takes runs of format 2, and its baselines give their repairs", async () => {
  using folder = startFolder();
  cpSync(FORMAT_1, folder.path, { recursive: true });
  folder.clock.date = () => WRITTEN_AT + 30 * 24 * 3_600_000 + folder.clock.now();
  await folder.run(async (rig) => {
    simulateApp(rig, checkout("submit"));
    await inSession(rig, async (session) => [await tap(session, "gift"), await tap(session, "pay")]);
  });
  assertEquals((await folder.failures()).map(({ repair }) => repair.value), [id("submit")]);
  assertEquals(filesIn(FORMAT_1).filter((name) => !filesIn(folder.path).includes(name)), []);
  const { stdout } = await runCli(["report", folder.path, "--json", "--run", "20261225T103640"]);
  assertEquals(JSON.parse(stdout).failures.length, 5);
});
