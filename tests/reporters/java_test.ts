// Compiles the listeners that users copy, and runs them with real JUnit 5, TestNG and Appium's Java client.
import { cpSync, readdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { assertEquals } from "../support/assert.ts";
import { installed } from "../support/installed.ts";
import { ROOT } from "../support/paths.ts";
import { startSuite } from "./support.ts";

const CLIENT = installed("java-client", join(ROOT, "tests/clients/java/pom.xml"));
const RUNNERS = installed("runners-java", join(ROOT, "tests/runners/java/pom.xml"));
const CLASS_PATH = [".", join(CLIENT.folder, "*"), join(RUNNERS.folder, "jars", "*")].join(delimiter);

const java = (
  isParallel,
  ...args
) => ["java", "-XX:TieredStopAtLevel=1", `-Dparallel=${isParallel}`, "-cp", CLASS_PATH, ...args];

function junit(isParallel) {
  const settings = [
    `enabled=${isParallel}`,
    "mode.default=concurrent",
    "config.strategy=fixed",
    "config.fixed.parallelism=4",
  ];
  const launcher = ["org.junit.platform.console.ConsoleLauncher", "execute", "--select-class", "JUnitCart"];
  return java(isParallel, ...launcher, ...settings.map((each) => `--config=junit.jupiter.execution.parallel.${each}`));
}

function testNg(isParallel) {
  const mode = isParallel ? "methods" : "none";
  return java(
    isParallel,
    "org.testng.TestNG",
    "-usedefaultlisteners",
    "false",
    "-parallel",
    mode,
    "-testclass",
    "TestNgCart",
  );
}

const FRAMEWORKS = [
  {
    name: "JUnit 5",
    command: junit,
    withScreen: ["wrongTotal", "missingButton", "total[1]", "neverStarts"],
    outcomes: {
      "wrongTotal": "failed",
      "missingButton": "failed",
      "total[1]": "failed",
      "total[2]": "passed",
      "skipped": "skipped",
      "disabled": "skipped",
      "neverStarts": "failed",
      "@BeforeAll": "failed",
    },
  },
  {
    name: "TestNG",
    command: testNg,
    withScreen: ["wrongTotal", "missingButton", "total[14]", "passesOnARetry"],
    outcomes: {
      "wrongTotal": "failed",
      "missingButton": "failed",
      "total[14]": "failed",
      "total[12]": "passed",
      "passesOnARetry": "flaky x2",
      "skipped": "skipped",
      "cleanUp": "failed",
    },
  },
];

Deno.test("the documented Java listeners", { ignore: CLIENT.needed.ignore || RUNNERS.needed.ignore }, async (t) => {
  await using suite = startSuite("java");
  cpSync(join(import.meta.dirname, "listeners"), suite.path, { recursive: true });
  const javac = ["javac", "-J-XX:TieredStopAtLevel=1", "-proc:none", "-cp", CLASS_PATH, ...readdirSync(suite.path)];
  const compiled = await suite.runDirectly(javac);
  assertEquals(compiled.code, 0, compiled.stderr);

  for (const { name, command, outcomes, withScreen } of FRAMEWORKS) {
    for (const isParallel of [false, true]) {
      await t.step(`report ${name} tests that run ${isParallel ? "in parallel" : "one at a time"}`, async () => {
        await suite.run(command(isParallel));
        const results = await suite.read();
        assertEquals(results.outcomes, outcomes);
        assertEquals(withScreen.filter((test) => results.screens[test] !== "Total 12"), []);
        const { failures } = results.report;
        assertEquals(failures.filter(({ locator }) => locator?.value === "checkout").map(({ test }) => test), [
          "missingButton",
        ]);
        assertEquals(failures.filter(({ test }) => test === undefined), []);
      });
    }
  }
});
