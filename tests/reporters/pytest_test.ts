// The pytest reporter, with real pytest and Appium's Python client.
import { textFilesIn } from "../recorder/on_disk.ts";
import { assert, assertEquals, assertNotMatch } from "../support/assert.ts";
import { hang, webDriverError } from "../support/mock.ts";
import { freePort } from "../support/ports.ts";
import {
  EVENTS,
  listRequests,
  needsPython,
  python,
  requestsOfSecondRun,
  splitByHeader,
  startFakeRecorder,
  startSuite,
} from "./support.ts";

const pytest = (...args) => python("pytest", "-p", "no:cacheprovider", ...args);

Deno.test("pytest with xdist and reruns", needsPython, async (t) => {
  await using suite = startSuite("pytest");
  const { code, stdout } = await suite.run(pytest("-n", "2", "--tb=no", "test_red.py"));
  assertEquals(code, 1, stdout);
  const { report, outcomes, places, screens } = await suite.read();
  const at = (text) => suite.placeOf("test_red.py", text);

  await t.step("has each test's outcome and attempts, and no test of a nested pytest", () => {
    assertEquals(Object.fromEntries(Object.entries(outcomes).filter(([name]) => !name.startsWith("test_sign_in"))), {
      test_wrong_total: "failed",
      test_missing_button: "failed",
      test_fails_before_its_own_quit: "failed",
      test_catches_its_failure: "passed",
      test_passes_on_a_rerun: "flaky x2",
      test_setup_error: "failed",
      test_teardown_error: "failed",
      test_marked_as_skipped: "skipped",
      test_skips_itself: "skipped",
      test_expected_failure: "skipped",
      test_unexpected_pass: "failed",
      test_subtests: "failed",
      test_starts_pytest: "passed",
      test_kills_its_worker: "failed",
      test_fails_in_a_class: "failed",
      test_expected_failure_in_a_class: "skipped",
    });
  });

  await t.step("has the place of each test, request and failed assertion", () => {
    const { suite, file, line } = report.tests.find(({ name }) => name === "test_fails_in_a_class");
    assertEquals([suite, `${file}:${line}`], ["test_red.Cart", at("def test_fails_in_a_class")]);
    assertEquals(places.test_missing_button, at('"checkout"'));
    assertEquals([places.test_wrong_total, places.test_fails_in_a_class], [at('"13"'), at('"18"')]);
  });

  await t.step("has each failure's screen from before its teardown", () => {
    const names = [
      "wrong_total",
      "missing_button",
      "fails_before_its_own_quit",
      "setup_error",
      "subtests",
      "fails_in_a_class",
    ];
    assertEquals(names.filter((name) => screens[`test_${name}`] !== "Total 12"), []);
  });

  await t.step("masks a password in a name and a message, and keeps the two tests apart", () => {
    const signIns = report.tests.filter(({ name }) => name.startsWith("test_sign_in[***]"));
    assertEquals(signIns.map(({ outcome }) => outcome).sort(), ["failed", "passed"]);
    assertNotMatch(textFilesIn(suite.record).join("\n"), /hunter2-first/);
  });
});

Deno.test("a second green pytest run sends the server only the suite's own requests", needsPython, async () => {
  await using suite = startSuite("pytest");
  await suite.runDirectly(pytest("test_green.py"));
  const direct = listRequests(suite.shop);
  assertEquals(await requestsOfSecondRun(suite, pytest("test_green.py")), direct);
  assertEquals(Object.values((await suite.read()).outcomes), Array(5).fill("passed"));
});

Deno.test("pytest's status and output stay the same", needsPython, async (t) => {
  await using suite = startSuite("pytest");
  const command = pytest("-W", "error", "--tb=short", "-k", "wrong_total or fails_in_a_class or another_service");
  async function runWith(env) {
    const { code, stdout, stderr } = await suite.runDirectly(command, env);
    return { code, stderr, stdout: stdout.replace(/^=+ (.*) in [\d.]+s.*/m, "$1").replace(/session="\w+"/g, "") };
  }
  const expected = await runWith({});
  assert(expected.stdout.includes("2 failed, 1 passed"), expected.stdout);

  await t.step(
    "when the recorder answers 500; and only WebDriver requests to the recorder name their test",
    async () => {
      await using recorder = await startFakeRecorder(suite, webDriverError(500, "unknown error"));
      assertEquals(await runWith({ ...recorder.env, SHOP_URL: recorder.url }), expected);
      assertEquals(splitByHeader(recorder), { named: ["/session"], plain: ["/status"] });
    },
  );

  await t.step("when the recorder never answers; and a session that goes past it names no test", async () => {
    await using recorder = await startFakeRecorder(suite, hang);
    assertEquals(await runWith(recorder.env), expected);
    assertEquals([recorder.seen(EVENTS).length, splitByHeader(suite.shop).named], [1, []]);
  });

  await t.step("when the recorder has gone", async () => {
    await using recorder = await startFakeRecorder(suite, null);
    const gone = { MCP_APPIUM_RECORDER_URL: `http://127.0.0.1:${freePort()}` };
    assertEquals(await runWith({ ...recorder.env, ...gone }), expected);
  });

  await t.step("when the reporter cannot be imported", async () => {
    await using recorder = await startFakeRecorder(suite, null);
    suite.breakReporter("python/mcp_appium_client.py");
    assertEquals(await runWith(recorder.env), expected);
  });

  await t.step("when PYTHONPATH has been cleared", async () => {
    await using recorder = await startFakeRecorder(suite, null, command);
    assertEquals(await runWith({ ...recorder.env, PYTHONPATH: "" }), expected);
  });
});

Deno.test("pytest reports when its search for plugins is turned off", needsPython, async () => {
  await using suite = startSuite("pytest");
  await suite.run(pytest("-k", "test_own_session"), { PYTEST_DISABLE_PLUGIN_AUTOLOAD: "1" });
  assertEquals((await suite.read()).outcomes, { test_own_session: "passed" });
});
