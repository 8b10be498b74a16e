// What `run` leaves in the record folder, and what it does when that folder or its own output cannot be written.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { ignoreInGit } from "../../lib/cli/run/folder.ts";
import { readFileVersions, readNewResults } from "../../lib/cli/run/results.ts";
import { filesIn, inSession, reportOn } from "../recorder/on_disk.ts";
import { tap } from "../recorder/screens.ts";
import { assert, assertEquals, assertMatch, assertNotMatch } from "../support/assert.ts";
import { tempFolder } from "../support/folder.ts";
import { webDriverError } from "../support/mock.ts";
import { freePort } from "../support/ports.ts";
import { spawn } from "../support/process.ts";
import { until } from "../support/time.ts";
import { webDriverClient } from "../support/webdriver.ts";
import { posixOnly, released, script, startProject, SUITE, withWorkerCode } from "./support.ts";

const OUTPUTS = ["repairs.patch", "report.html", "report.md"];
const outputsOf = (project) => OUTPUTS.filter((name) => project.has(`appium-record/${name}`));
const WITH_JUNIT = ["--junit", "junit.xml", "--", ...SUITE, "junit.xml"];
const hasFullDisk = { ignore: !existsSync("/dev/full") };

/** Makes the worker throw outside every guarded step, just before the report. */
const BREAKS_THE_LOCK = `{
  const open = Deno.open;
  Deno.open = (path, ...rest) => {
    if (/appium-record$/.test(path)) throw new Error("broken");
    return open(path, ...rest);
  };
}`;

/** Makes the worker fail to write each file whose path matches `pattern`. */
const failWrites = (pattern, message) =>
  `for (const name of ["rename", "writeTextFileSync"]) {
    const real = Deno[name];
    Deno[name] = (...args) => {
      if (${pattern}.test(args[name === "rename" ? 1 : 0])) throw new Error("${message}");
      return real(...args);
    };
  }`;

Deno.test("a red run leaves a patch that makes the suite pass, and the next run removes it", async () => {
  await using project = startProject();
  await project.shell("git", "init", "--quiet");
  const green = await project.run(WITH_JUNIT);
  assertEquals([green.code, green.stdout, outputsOf(project)], [0, "", ["report.html", "report.md"]]);
  assertMatch(green.stderr, /^Run .* 1 test.*\nReport: appium-record.report\.html\n$/);

  project.app.payId = "submit";
  const red = await project.run(WITH_JUNIT);
  assertEquals([red.code, outputsOf(project)], [3, OUTPUTS]);
  assertMatch(red.stderr, /id\/pay.*suite\.js:\d+/);
  assertMatch(project.read("appium-record/report.md"), /pays/);
  assertEquals((await project.shell("git", "status", "--porcelain")).stdout, "?? junit.xml\n?? suite.js\n");

  assertEquals((await project.shell(.../^Patch: (.*)/m.exec(red.stderr)[1].replaceAll('"', "").split(" "))).code, 0);
  assertEquals([(await project.run(WITH_JUNIT)).code, outputsOf(project)], [0, ["report.html", "report.md"]]);
});

Deno.test("JUnit XML that the command did not write is not used", async () => {
  const old = '<testsuite><testcase name="yesterday"><failure message="old"/></testcase></testsuite>';
  await using project = startProject({ "junit.xml": old });
  const { code, stderr } = await project.run(["--junit", "junit.xml", "--", ...SUITE]);
  assertEquals(code, 0);
  assertMatch(stderr, /wrote no JUnit XML to junit\.xml; what is there is from an earlier run/);
  assertNotMatch(stderr + project.read("appium-record/report.md"), /yesterday/);
});

Deno.test("in a JUnit folder, only the reports that changed are read", async () => {
  const report = (name) => `<testsuite><testcase name="${name}"/></testsuite>`;
  using folder = tempFolder({ "a.xml": report("stale"), "b.xml": report("old"), "cut.xml": "<testsuite>" });
  const before = await readFileVersions([folder.path]);
  folder.write("b.xml", report("rewritten"));
  folder.write("module/c.xml", report("new"));
  folder.write("testng-results.xml", "<testng-results/>");
  const suites = await readNewResults([folder.path], before);
  assertEquals(suites.flatMap(({ tests }) => tests).map(({ name }) => name), ["rewritten", "new"]);
});

Deno.test("the screens of a test that JUnit XML shows to have failed do not stay as baselines", async () => {
  await using project = startProject();
  const baselines = () => filesIn(join(project.path, "appium-record")).filter((name) => /^memory.*\.xml$/.test(name));
  await project.run(WITH_JUNIT, { env: { WRONG_TOTAL: "1" } });
  assertEquals(baselines(), []);
  await project.run(WITH_JUNIT);
  assert(baselines().length > 0);
});

Deno.test("a folder ignores itself in git only if it holds none of the user's files", async () => {
  const run = "runs/20260101T000000000Z-abcdef/run.jsonl";
  const cases = [
    [[], "*\n"],
    [[run, "memory/android-com.demo-0123abcd/a.xml", "report.md", "saved/cart.xml", ".DS_Store"], "*\n"],
    [["conftest.py"], undefined],
    [[run, "notes.txt"], undefined],
    [["runs/smoke.sh"], undefined],
    [["memory"], undefined],
    [["report.md"], undefined],
    [[".gitignore"], "mine"],
  ];
  for (const [names, expected] of cases) {
    using folder = tempFolder(Object.fromEntries(names.map((name) => [name, "mine"])));
    await ignoreInGit(folder.path);
    assertEquals(await Deno.readTextFile(join(folder.path, ".gitignore")).catch(() => undefined), expected, `${names}`);
  }
});

Deno.test("two runs share a folder, and the last report has both", async () => {
  await using project = startProject();
  const ended = await Promise.all(
    [{ WRONG_TOTAL: "1" }, {}].map((env, i) =>
      project.run(["--build", "7", "--junit", `${i}.xml`, "--", ...SUITE, `${i}.xml`], { env })
    ),
  );
  assertEquals(ended.map(({ code }) => code), [3, 0]);
  assertEquals((await reportOn(join(project.path, "appium-record"))).runs.length, 2);
  assertMatch(project.read("appium-record/report.md"), /2 runs/);
});

Deno.test("a run whose server is down says so", async () => {
  await using project = startProject();
  const port = freePort();
  const { code, stderr } = await project.run(["--", ...SUITE], { env: { SERVER: `http://127.0.0.1:${port}` } });
  assertEquals(code, 1);
  assertMatch(stderr, new RegExp(`^(?!error).*127\\.0\\.0\\.1:${port}.*\\nNext: `, "m"));
});

Deno.test("a command that removes the record folder still gets a report", async () => {
  await using project = startProject();
  const cleans = script('Deno.removeSync("appium-record", { recursive: true }); await import("./suite.js");');
  const { code, stderr } = await project.run(["--", ...cleans]);
  assertEquals([code, outputsOf(project), project.has("appium-record/.gitignore")], [
    0,
    ["report.html", "report.md"],
    true,
  ], stderr);
});

Deno.test("a folder that cannot be written changes no status, and its old report is not passed off as new", async () => {
  await using project = startProject({ "a-file": "" });
  assertEquals((await project.run(["--record", "a-file/record", "--", ...SUITE])).code, 0);

  await project.run(WITH_JUNIT);
  const [deno, run, ...rest] = await released();
  const readOnly = [deno, run, `--deny-write=${project.path}`, ...rest];
  for (const [env, status] of [[{}, 0], [{ WRONG_TOTAL: "1" }, 3]]) {
    const { code, stderr } = await project.run(WITH_JUNIT, { program: readOnly, env });
    assertEquals(code, status);
    assertMatch(stderr, /Nothing can be written[^]*report\.html is from an earlier run[^]*There is no report/);
    assertNotMatch(stderr, /^Run |^Report:/m);
  }
  assertEquals(readdirSync(join(project.path, "appium-record", "runs")).length, 1);
});

Deno.test("a full disk or a crash in the report changes no status, and leaves no old report", async () => {
  await using project = startProject();
  const cases = [
    [failWrites(/./, "No space left on device"), /the disk is full/, []],
    [failWrites(/report\.html$/, "broken"), /broken/, ["report.md"]],
    [BREAKS_THE_LOCK, /broken[^]*The report was not finished/, []],
  ];
  for (const [fault, message, outputs] of cases) {
    for (const name of OUTPUTS) project.write(`appium-record/${name}`, "old");
    const { code, stderr } = await project.run(["--", ...SUITE], { program: await withWorkerCode(project, fault) });
    assertEquals([code, outputsOf(project)], [0, outputs], stderr);
    assertMatch(stderr, message);
  }
});

Deno.test("run goes on when its own output is on a full disk or closed", hasFullDisk, async () => {
  await using project = startProject({ "a-file": "" });
  for (const redirect of [">/dev/full 2>&1", ">&- 2>&-"]) {
    const program = ["sh", "-c", `exec "$@" ${redirect}`, "sh", ...await released()];
    // The first folder makes the recorder print a problem while the tests run.
    for (const record of ["a-file/record", "appium-record"]) {
      assertEquals((await project.run(["--record", record, "--", ...SUITE], { program })).code, 0);
    }
    assertEquals(outputsOf(project), ["report.html", "report.md"]);
  }
});

Deno.test(
  "watch goes on when its own output is on a full disk",
  { ignore: hasFullDisk.ignore || posixOnly.ignore },
  async () => {
    await using project = startProject();
    const port = freePort();
    const command = [...await released(), "watch", `${port}`, "--url", project.app.url, "--record", "record"];
    const watch = spawn(["sh", "-c", 'exec "$@" >/dev/full 2>&1', "sh", ...command], project.options());
    const client = webDriverClient(`http://127.0.0.1:${port}`);
    await until(() => client.send("GET", "/status").catch(() => false));
    await inSession(client, (session) => tap(session, "absent"));
    await inSession(client, (session) => tap(session, "pay"));
    assertEquals((await watch.end("SIGTERM")).code, 0);
    assertEquals(project.app.mock.seen("POST ~/element/*/click").length, 1);
  },
);

Deno.test("screen text that looks like a CI service's command stays text in the log", async () => {
  await using project = startProject();
  project.app.mock.on(
    "POST /session",
    webDriverError(500, "session not created", "##[error]x\n::add-mask::y ##vso[a]"),
  );
  const { stderr } = await project.run(["--", ...script('await import("./suite.js").catch(() => {})')]);
  assertMatch(stderr, /error\]x/);
  assertNotMatch(stderr, /##\[|##vso\[|^\s*::/m);
});

Deno.test("a failed command whose failure was not seen is not summed up as green", async () => {
  await using project = startProject();
  const { stderr } = await project.run(["--", ...SUITE], { env: { WRONG_TOTAL: "1" } });
  assertMatch(stderr, /exited with 3, but the recorder saw no test fail\.\nNext: .*--junit/);
  for (const name of ["report.md", "report.html"]) assertMatch(project.read(`appium-record/${name}`), /exited with 3/);
});

Deno.test("a heal is not taken for the reason why the command failed", async () => {
  await using project = startProject();
  await project.run(WITH_JUNIT);
  project.app.payId = "submit";
  const { stderr } = await project.run(["--heal", "--", ...SUITE], { env: { WRONG_TOTAL: "1" } });
  assertMatch(stderr, /exited with 3, but the recorder saw no test fail[^]*1 locator was healed/);
});

Deno.test("a healed run exits with 1 and names its repairs, whatever else goes wrong", async () => {
  await using project = startProject();
  await project.run(WITH_JUNIT);
  project.app.payId = "submit";
  const [deno, run, ...rest] = await released();
  const byHand = /there is no patch:\n {2}id=com\.demo:id\/pay -> id=com\.demo:id\/submit\n/;
  const cases = [
    [
      () => released(),
      /1 locator was healed, so this run has not passed\.\nNext: .*git apply "?appium-record.repairs\.patch/,
    ],
    [() => [deno, run, "--deny-write", ...rest], byHand],
    [() => withWorkerCode(project, BREAKS_THE_LOCK), /The report was not finished\. Locators were healed/],
  ];
  for (const [start, message] of cases) {
    const { code, stderr } = await project.run(["--heal", ...WITH_JUNIT], { program: await start() });
    assertEquals(code, 1, stderr);
    assertMatch(stderr, message);
    assertNotMatch(project.read("junit.xml"), /failure/);
  }
});
