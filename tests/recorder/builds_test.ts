// Which runs a report covers.
import { auditSuite } from "../../lib/audit/audit.ts";
import { isFault } from "../../lib/audit/judge/judgement.ts";
import { resolveConfig } from "../../lib/cli/options.ts";
import { assertEquals, assertMatch } from "../support/assert.ts";
import { tempFolder } from "../support/folder.ts";
import { runCli } from "../support/mcp.ts";
import { startMock, webDriverError } from "../support/mock.ts";
import { until } from "../support/time.ts";
import { APP, inSession, startFolder, startWatch } from "./on_disk.ts";
import { checkout, id, simulateApp, tap } from "./screens.ts";
import { failing } from "./support.ts";

const tapping = (name, payId = "pay") => async (rig) => {
  simulateApp(rig, checkout(payId));
  await inSession(rig, (session) => tap(session, name));
};
const likely = ({ failures }) =>
  failures.filter(({ grade }) => grade === "likely").map(({ locator }) => locator?.value);
const reportJson = async (...args) => JSON.parse((await runCli(["report", ...args, "--json"])).stdout);

async function auditFails(records) {
  using code = tempFolder({ "page.py": `PAY = (By.ID, "${id("pay")}")` });
  return (await auditSuite([code.path], { records })).judgements.some((each) => isFault(each, false));
}

Deno.test("shards that overlap in time are one build, and an earlier run is not part of it", async () => {
  using folder = startFolder();
  await folder.run(tapping("yesterday"));
  await folder.run(async (rig) => {
    await tapping("first")(rig);
    await folder.run(tapping("pay"));
    folder.clock.advance(1000);
  });
  const report = await folder.report();
  assertEquals([report.runs.length, likely(report)], [2, [id("first")]]);
});

/** Runs a red shard and then a green one while a third recorder is open, and returns the report. */
async function reportOnShardsInTurn({ isThirdBusy }) {
  using folder = startFolder();
  await folder.run(async (rig) => {
    await tapping("pay")(rig);
    await folder.run(tapping("early"));
    await folder.run(tapping("pay"));
    folder.clock.advance(1000);
    if (isThirdBusy) await tapping("gift")(rig);
  });
  return await folder.report();
}

Deno.test("a shard that ended before the last one started is kept, if a third shard overlaps both", async () => {
  const report = await reportOnShardsInTurn({ isThirdBusy: true });
  assertEquals([report.runs.length, likely(report)], [3, [id("early")]]);
});

Deno.test("a recorder that is only left open does not join the runs that it outlasts", async () => {
  assertEquals(likely(await reportOnShardsInTurn({ isThirdBusy: false })), []);
});

Deno.test("runs with one build id are one build, whenever they ran and in whichever folder", async () => {
  using a = startFolder();
  using b = startFolder();
  await a.run(tapping("pay"), { options: { build: "41" } });
  await a.run(tapping("pay", "submit"), { options: { build: "42" } });
  b.clock.advance(3_600_000);
  await b.run(tapping("gift"), { options: { build: "42" } });
  const report = await reportJson(b.path, a.path, a.path);
  assertEquals([report.runs.length, report.failures[0].repair.value], [2, id("submit")]);
  assertEquals(likely(await reportJson(a.path, b.path, "--build", "41")), []);
  assertEquals((await reportJson(a.path, b.path, "--run", report.runs[1])).runs, [report.runs[1]]);
  assertEquals(await auditFails([b.path, a.path]), true);
  const { code, stderr } = await runCli(["report", a.path, "--build", "43"]);
  assertEquals(code, 2);
  assertMatch(stderr, /There is no build "43"\nNext: choose one of: 42, 41/);
});

Deno.test("a given folder that has no run of the build is named", async () => {
  using a = startFolder();
  using b = startFolder();
  using empty = startFolder();
  await a.run(tapping("gone"));
  b.clock.advance(60_000);
  await b.run(tapping("pay"));
  const { stdout, stderr } = await runCli(["report", a.path, b.path, empty.path]);
  assertEquals(/No run in (.*) belongs to this build/.exec(stdout + stderr)?.[1], a.path);
  using code = tempFolder({ "page.py": `PAY = (By.ID, "${id("pay")}")` });
  const { notices } = await auditSuite([code.path], { records: [a.path, b.path] });
  assertEquals(notices.map((notice) => notice.code), ["other_build"]);
});

Deno.test("a locator that broke in one app fails the audit, although another app's shard finds it later", async () => {
  using folder = startFolder();
  await folder.run(tapping("pay", "submit"), { options: { build: "7" } });
  await folder.run(async (rig) => {
    simulateApp(rig, checkout());
    await inSession(rig, (session) => tap(session, "pay"), { ...APP, "appium:appPackage": "org.other" });
  }, { options: { build: "7" } });
  assertEquals(await auditFails([folder.path]), true);
});

Deno.test("the default build id is the CI service's own", () => {
  const buildOf = (variables) => resolveConfig({}, (name) => variables[name]).ciBuild;
  assertEquals(
    [{}, { CI_PIPELINE_ID: "7" }, { GITHUB_RUN_ID: "8", GITHUB_RUN_ATTEMPT: "1" }, {
      GITHUB_RUN_ID: "8",
      GITHUB_RUN_ATTEMPT: "2",
    }]
      .map(buildOf),
    [undefined, "7", "8", "8-2"],
  );
});

Deno.test("a run whose sessions were refused is reported in place of the run before, with the server's words", async () => {
  using folder = startFolder();
  await folder.run(tapping("pay"));
  await folder.run(tapping("pay", "submit"));
  await folder.run(async (rig) => {
    rig.mock.on("POST /session", webDriverError(500, "session not created", "No emulator for key-123"));
    await failing(rig.open({ ...APP, "cloud:options": { accessKey: "key-123" } }));
  });
  const [{ grade, blame, cause }, ...others] = await folder.failures();
  assertEquals([grade, blame, others], ["likely", "infrastructure", []]);
  assertMatch(cause, /No emulator for \*\*\*/);
  assertEquals(await auditFails([folder.path]), false);
});

Deno.test("a server that cannot be reached is the build's failure", async () => {
  using folder = startFolder();
  await folder.run(async (rig) => {
    await rig.mock.stop();
    await failing(rig.open());
    await until(() => rig.recorder.sessionCount > 0);
  });
  assertEquals((await folder.failures()).map(({ grade, blame }) => [grade, blame]), [["likely", "infrastructure"]]);
});

Deno.test("a run through which nothing came says so", { ignore: Deno.build.os === "windows" }, async () => {
  using folder = startFolder();
  folder.clock.date = () => Date.now() - 60_000 + folder.clock.now();
  await folder.run(tapping("pay"));
  await folder.run(tapping("pay", "submit"));
  await using mock = startMock();
  await using watch = await startWatch(mock.url, folder.path);
  await watch.end("SIGTERM");
  const { code, stdout } = await runCli(["report", folder.path]);
  assertEquals([code, stdout.includes("submit"), await auditFails([folder.path])], [0, false, false]);
  assertMatch(stdout, /no session came through the recorder/i);
});

Deno.test("the audit fails on the same red run the second time too", async () => {
  using folder = startFolder();
  for (const _ of [1, 2]) {
    await folder.run(tapping("pay", "submit"));
    assertEquals(await auditFails([folder.path]), true);
  }
});
