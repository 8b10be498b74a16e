// Unchanged suites under `run`, with the real clients and their own runners. Each suite has its server's address in its
// code: SERVER_URL in the files of suites/ is replaced when they are copied.
import { readdirSync, statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { filesIn, reportOn, textFilesIn } from "../recorder/on_disk.ts";
import { startAppium } from "../support/appium.ts";
import { createHome } from "../support/appium_home.ts";
import { ANDROID, APP_ID, withOptions } from "../support/apps.ts";
import { assertEquals, assertMatch, assertNotMatch } from "../support/assert.ts";
import { installServer } from "../support/install.ts";
import { installed } from "../support/installed.ts";
import { ROOT } from "../support/paths.ts";
import { freePort } from "../support/ports.ts";
import { PYTHON, startProject } from "./support.ts";

const SUITES = join(import.meta.dirname, "suites");
const MAVEN = installed("maven-suite", join(SUITES, "java", "pom.xml"));
const PYTEST = ["--", join(PYTHON.folder, "bin", "pytest"), "-p", "no:cacheprovider"];
/** Many machines exempt loopback from their proxy, which must not keep a session from being recorded. */
const EXEMPT = { NO_PROXY: "127.0.0.1,localhost", no_proxy: "127.0.0.1,localhost" };

function copySuite(project, name, url) {
  project.write("suite.js", "");
  for (const file of readdirSync(join(SUITES, name), { recursive: true })) {
    const path = join(SUITES, name, file);
    if (statSync(path).isFile()) project.write(file, Deno.readTextFileSync(path).replaceAll("SERVER_URL", url));
  }
}

/** Runs a suite, checks its status, and resolves to its test's outcome and its failures' repairs. */
async function runSuite(project, args, status, env = {}) {
  const { code, stdout, stderr } = await project.run(args, { env: { ...EXEMPT, ...env } });
  assertEquals(code, status, stdout + stderr);
  assertNotMatch(stderr, /No WebDriver session|internal error/);
  const { tests = [], failures } = await reportOn(join(project.path, "appium-record"));
  return [...tests.map(({ outcome }) => outcome), ...failures.map(({ repair }) => repair?.value)];
}

const addedLines = (project) => project.read("appium-record/repairs.patch").match(/^\+ .*/gm).join("\n");

async function assertGreenThenRed(project, args, env = {}) {
  assertEquals(await runSuite(project, args, 0, env), ["passed"]);
  project.app.payId = "submit";
  assertEquals(await runSuite(project, args, 1, env), ["failed", "com.demo:id/submit"]);
  assertMatch(addedLines(project), /^[^\n]*com\.demo:id\/submit[^\n]*$/);
}

const shop = (nextRelease) => JSON.stringify(withOptions(ANDROID, { navigationDelay: 0, nextRelease }));

Deno.test("pytest against real Appium: a red run's patch makes the suite pass", PYTHON.needed, async () => {
  await using appium = await startAppium();
  await using project = startProject();
  copySuite(project, "python", appium.url);
  assertEquals(await runSuite(project, PYTEST, 0, { CAPABILITIES: shop(false) }), ["passed"]);
  const updated = { CAPABILITIES: shop(true) };
  assertEquals(await runSuite(project, PYTEST, 1, updated), ["failed", `${APP_ID}:id/login_button`]);
  // The patch must quote the lines around its change exactly, and one of them has the password.
  const leaks = (name) => project.read(join("appium-record", name)).includes("hunter2");
  assertEquals(filesIn(join(project.path, "appium-record")).filter(leaks), ["repairs.patch"]);
  assertEquals((await project.shell("git", "apply", "appium-record/repairs.patch")).code, 0);
  assertEquals(await runSuite(project, PYTEST, 0, updated), ["passed"]);
});

Deno.test("a pytest suite that starts its own Appium server is recorded", PYTHON.needed, async () => {
  await using project = startProject();
  const port = freePort();
  for (const name of ["python", "own_server"]) copySuite(project, name, `http://127.0.0.1:${port}`);
  const server = await installServer("appium3");
  const home = await createHome(server, 3, false);
  const command = [
    ...[Deno.execPath(), "run", "-A", "--quiet", "--frozen", "--config", join(server, "deno.json")],
    ...[join(ROOT, "tests", "servers", "main.ts"), "--address", "127.0.0.1", "--port", `${port}`],
    ...["--drivers-import-chunk-size", "1"],
  ];
  const env = {
    CAPABILITIES: shop(false),
    APPIUM_COMMAND: JSON.stringify(command),
    APPIUM_HOME: home,
    SHOP_DRIVER_JOURNAL: join(home, "journal"),
    PATH: join(home, "bin") + delimiter + Deno.env.get("PATH"),
  };
  try {
    assertEquals(await runSuite(project, PYTEST, 0, env), ["passed"]);
    assertMatch(textFilesIn(join(project.path, "appium-record", "runs")).join(), /id\/sign_in/);
  } finally {
    await Deno.remove(home, { recursive: true });
  }
});

Deno.test("Robot Framework: a renamed id gives a patch", PYTHON.needed, async () => {
  await using project = startProject();
  copySuite(project, "robot", project.app.url);
  await assertGreenThenRed(project, ["--", join(PYTHON.folder, "bin", "robot"), "checkout.robot"]);
});

Deno.test("Maven Surefire: a renamed id gives a patch", MAVEN.needed, async () => {
  await using project = startProject();
  copySuite(project, "java", project.app.url);
  const maven = ["mvn", "--offline", "--batch-mode", `-Dmaven.repo.local=${join(MAVEN.folder, "repository")}`, "test"];
  const env = { MAVEN_OPTS: "-XX:TieredStopAtLevel=1" };
  await assertGreenThenRed(project, ["--junit", "target/surefire-reports", "--", ...maven], env);
});

for (const major of [9, 10]) {
  const lockFile = join(ROOT, "tests", "reporters", `webdriverio${major}`, "package-lock.json");
  const { folder, needed } = installed(`wdio-runner-${major}`, lockFile);
  Deno.test(`WebdriverIO ${major}: its test runner's session is recorded`, needed, async () => {
    await using project = startProject();
    copySuite(project, "webdriverio", project.app.url);
    Deno.symlinkSync(join(folder, "node_modules"), join(project.path, "node_modules"));
    const env = { PATH: join(folder, "..", "nodejs", "bin") + delimiter + Deno.env.get("PATH") };
    assertEquals(await runSuite(project, ["--", "node_modules/.bin/wdio", "run", "wdio.conf.mjs"], 0, env), ["passed"]);
    assertMatch(textFilesIn(join(project.path, "appium-record", "runs")).join(), /id\/done/);
  });
}
