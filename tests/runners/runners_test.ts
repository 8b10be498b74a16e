// Each real test runner runs one small suite through the recorder, with retries, and its own reports are then read.
//
// In every suite `pays` and `lists` pass, `refunds` always fails, `exports` fails only at first, and `prints` is skipped.
// Each test starts by looking for the id `test-NAME`, which shows whose commands a tie has given it.
import { cpSync, existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { readJUnit } from "../../lib/recorder/junit/read.ts";
import { reviewFolder, startWatch } from "../recorder/on_disk.ts";
import { CAPABILITIES, SCREENSHOT } from "../recorder/support.ts";
import { needsPython, python, webdriverio } from "../reporters/support.ts";
import { assert, assertEquals } from "../support/assert.ts";
import { tempFolder } from "../support/folder.ts";
import { installed } from "../support/installed.ts";
import { runCommand } from "../support/mcp.ts";
import { elementReference, startMock, webDriverError } from "../support/mock.ts";
import { needs } from "../support/needs.ts";

const JAVA = installed("runners-java", join(import.meta.dirname, "java", "pom.xml"));
const GRADLE = join(JAVA.folder, "..", "gradle", "bin", "gradle");
const WDIO = webdriverio(9);
const QUICK_JVM = "-XX:TieredStopAtLevel=1";
const MAVEN = ["mvn", "--batch-mode", "--quiet", "--offline", `-Dmaven.repo.local=${join(JAVA.folder, "repository")}`];

const pytest = (...args) =>
  python("pytest", "-p", "appium_session", "--tb=short", "--reruns=1", "--junit-xml=out/junit.xml", ...args);
const robot = (module, ...args) => python(module, "--outputdir=out", "--log=NONE", "--report=NONE", ...args);

const OUTCOMES = ["exports flaky", "lists passed", "pays passed", "prints skipped", "refunds failed"];
const FAILURES = ["exports: flaky, passed_on_retry", "refunds: gone, likely", "refunds: gone, likely"];

function startTill() {
  let flakyFinds = 0;
  const findAll = ({ body: { value } }) =>
    value.startsWith("gone") || (value === "flaky" && flakyFinds++ === 0) ? [] : [elementReference("e")];
  return startMock({
    routes: {
      "POST ~/element": (request) => findAll(request)[0] ?? webDriverError(404, "no such element"),
      "POST ~/elements": findAll,
      "GET ~/screenshot": SCREENSHOT,
    },
  });
}

const plainName = (name) => name.replace(/^test_|\(\)$/g, "").toLowerCase();

/** Runs the commands in a copy of the suite's folder, and reviews the run with the reports in `reports`. */
async function review(suite, reports, ...commands) {
  using folder = tempFolder();
  const cwd = join(folder.path, suite);
  cpSync(join(import.meta.dirname, suite), cwd, { recursive: true });
  if (suite === "webdriverio") symlinkSync(WDIO.nodeModules, join(cwd, "node_modules"));
  await using till = startTill();
  await using watch = await startWatch(till.url, join(folder.path, "record"));
  const env = {
    APPIUM_URL: watch.url,
    APPIUM_CAPABILITIES: JSON.stringify(CAPABILITIES),
    START_PAGE: "",
    START_SOURCE: "",
    PYTHONPATH: join(import.meta.dirname, "../clients/python"),
    PYTHONDONTWRITEBYTECODE: "1",
    NO_PROXY: "127.0.0.1",
    no_proxy: "127.0.0.1",
    JARS: join(JAVA.folder, "jars"),
    JAVA_TOOL_OPTIONS: QUICK_JVM,
    // Most runners write their stamps in local time, and TestNG calls this zone IST, as it does those of two others.
    TZ: "Asia/Kolkata",
  };
  let output = "";
  for (const command of commands) {
    const { stdout, stderr } = await runCommand(command, { cwd, env });
    output += stdout + stderr;
  }
  await watch.end("SIGTERM");
  assert(existsSync(join(cwd, reports)), output);
  const { tests, failures, attempts } = await reviewFolder(
    join(folder.path, "record"),
    await readJUnit([join(cwd, reports)]),
  );

  for (const { name, slices } of attempts.filter(({ key }) => key)) {
    const ids = slices.flatMap(({ commands }) => commands).flatMap(({ target }) => target?.value ?? []);
    assertEquals(ids.filter((id) => id.startsWith("test-") && id !== `test-${plainName(name)}`), [], name);
  }
  const describe = ({ test, grade, recorded: { record } }) =>
    `${test ? plainName(test.name) : "untied"}: ${record.subject.target?.value ?? record.kind}, ${
      record.expectedReason ?? grade
    }`;
  const { file, line } = tests.find(({ name }) => plainName(name) === "refunds").place ?? {};
  return {
    outcomes: tests.map(({ name, outcome }) => `${plainName(name)} ${outcome}`).sort(),
    failures: failures.filter(({ grade }) => grade !== "last screen").map(describe).sort(),
    place: file && `${file.replace(`${cwd}/`, "")}:${line}`,
  };
}

Deno.test("pytest with pytest-rerunfailures", needsPython, async () => {
  assertEquals(await review("python", "out", pytest()), {
    outcomes: OUTCOMES,
    failures: FAILURES,
    place: "test_till.py:18",
  });
});

Deno.test("pytest with xdist has its retries, and hides no failure that it cannot tie", needsPython, async () => {
  const { outcomes, failures } = await review("python", "out", pytest("-n", "2"));
  assertEquals(outcomes, OUTCOMES);
  assertEquals(failures.filter((each) => each.endsWith(": gone, likely")).length, 2, failures.join("\n"));
});

Deno.test("Robot Framework in a shared session, with a rerun and rebot --merge", needsPython, async () => {
  const result = await review(
    "robot",
    "out",
    robot("robot", "--output=first.xml", "--xunit=first-junit.xml", "."),
    robot("robot", "--output=second.xml", "--xunit=second-junit.xml", "--rerunfailed=out/first.xml", "."),
    robot("robot.rebot", "--merge", "--xunit=junit.xml", "out/first.xml", "out/second.xml"),
  );
  assertEquals(result, { outcomes: OUTCOMES, failures: FAILURES, place: undefined });
});

Deno.test("Surefire with JUnit 5 and rerunFailingTestsCount", JAVA.needed, async () => {
  const result = await review("java", "target", [...MAVEN, "-Dsurefire.rerunFailingTestsCount=1", "test"]);
  assertEquals(result, { outcomes: OUTCOMES, failures: FAILURES, place: "till/JupiterTest.java:14" });
});

Deno.test(
  "TestNG with a retry analyzer and a data provider, in its own reports and Surefire's",
  JAVA.needed,
  async () => {
    assertEquals(await review("java", "target", [...MAVEN, "-Ptestng", "test"]), {
      outcomes: [...OUTCOMES, "lists failed"].sort(),
      failures: [...FAILURES, "lists: gone-too, likely"].sort(),
      place: "till/NgTest.java:26",
    });
  },
);

Deno.test("Gradle with the test-retry plugin", needs(!JAVA.needed.ignore && existsSync(GRADLE)), async () => {
  const command = [GRADLE, "--offline", "--no-daemon", "--quiet", "--gradle-user-home=home", "test"];
  const result = await review("java", "build/test-results", command);
  assertEquals(result, { outcomes: OUTCOMES, failures: FAILURES, place: "till/JupiterTest.java:14" });
});

Deno.test("WebdriverIO with Mocha's retries, in a shared session", WDIO.needed, async () => {
  const result = await review("webdriverio", "out", [...WDIO.command, "wdio.conf.mjs"]);
  assertEquals(result, { outcomes: OUTCOMES, failures: FAILURES, place: "till.spec.mjs:3" });
});
