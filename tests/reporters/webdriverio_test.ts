// The WebdriverIO reporter, with WebdriverIO's real test runner.
import { assertEquals, assertStringIncludes } from "../support/assert.ts";
import { hang } from "../support/mock.ts";
import { EVENTS, listRequests, splitByHeader, startFakeRecorder, startSuite, webdriverio } from "./support.ts";

const [NINE, TEN] = [webdriverio(9), webdriverio(10)];
const wdio = ({ command }, ...args) => [...command, "wdio.conf.mjs", ...args];

for (const [version, runner] of [[9, NINE], [10, TEN]]) {
  Deno.test(`WebdriverIO ${version} with Mocha`, runner.needed, async (t) => {
    await using suite = startSuite("webdriverio", runner.nodeModules);
    const { code, stdout } = await suite.run(wdio(runner));
    assertEquals(code, 1, stdout);
    const { report, outcomes, places, screens } = await suite.read();
    const at = (text) => suite.placeOf("red.spec.mjs", text);

    await t.step("has each test's outcome and attempts, and a suite's hook only if it failed", () => {
      assertEquals(outcomes, {
        "has the right total": "passed",
        "has a wrong total": "failed",
        "misses a button": "failed",
        "is torn down by the configuration": "failed",
        "passes on a retry": "flaky x2",
        "is marked as skipped": "skipped",
        "skips itself": "skipped",
        "has a twin": "failed",
        "has a twin #2": "passed",
        "never starts": "failed",
        "fails in its teardown": "failed",
        '"before all" hook': "failed",
        "ends its worker": "failed",
        // Only version 10 fails the tests that a failed hook has kept from running.
        ...version === 10 && { "never runs": "failed" },
      });
    });

    await t.step("has the place of each test, request and failed assertion", () => {
      const { suite, file } = report.tests.find(({ name }) => name === "has a wrong total");
      assertEquals([suite, file], ["Cart", "red.spec.mjs"]);
      assertEquals([places["misses a button"], places["has a wrong total"]], [at("~checkout"), at('"13"')]);
    });

    await t.step("has each failure's screen from before its teardown", () => {
      const names = ["has a wrong total", "misses a button", "is torn down by the configuration", "never starts"];
      assertEquals([...names, '"before all" hook'].filter((name) => screens[name] !== "Total 12"), []);
    });

    await t.step("sends the server only the suite's own requests in a second green run", async () => {
      listRequests(suite.shop);
      await suite.run(wdio(runner, "--spec", "green.spec.mjs"));
      const sent = listRequests(suite.shop).filter((request) => !request.includes("/element"));
      assertEquals(sent, ["POST /session", "GET /status", "DELETE ~"]);
    });
  });
}

Deno.test("WebdriverIO with Jasmine", NINE.needed, async () => {
  await using suite = startSuite("webdriverio", NINE.nodeModules);
  await suite.run(wdio(NINE, "--framework", "jasmine", "--spec", "cart.jasmine.mjs"));
  const { outcomes, screens } = await suite.read();
  assertEquals(outcomes, {
    "has a wrong total": "failed",
    "has the right total": "passed",
    "is marked as skipped": "skipped",
  });
  assertEquals(screens["has a wrong total"], "Total 12");
});

Deno.test("WebdriverIO with Cucumber", NINE.needed, async () => {
  await using suite = startSuite("webdriverio", NINE.nodeModules);
  await suite.run(wdio(NINE, "--framework", "cucumber", "--spec", "cart.feature"));
  const { outcomes, screens, report } = await suite.read();
  assertEquals(outcomes, { "A total": "failed", "A total #2": "passed", "A retry": "flaky x2" });
  assertEquals(screens["A total"], "Total 12");
  assertEquals(`${report.tests[0].file}:${report.tests[0].line}`, suite.placeOf("cart.feature", "A total"));
});

Deno.test(
  "WebdriverIO passes when the recorder never answers, and only its own requests name a test",
  NINE.needed,
  async () => {
    await using suite = startSuite("webdriverio", NINE.nodeModules);
    await using recorder = await startFakeRecorder(suite, hang);
    const env = { ...recorder.env, SHOP_URL: recorder.url };
    const { code, stdout, stderr } = await suite.runDirectly(wdio(NINE, "--spec", "green.spec.mjs"), env);
    assertEquals([code, stderr, recorder.seen(EVENTS).length], [0, "", 1]);
    assertStringIncludes(stdout, '"DotReporter" Reporter:');
    assertEquals(splitByHeader(recorder), { named: ["/session"], plain: ["/status"] });
  },
);

Deno.test("a Node process that is not WebdriverIO loads no reporter", NINE.needed, async () => {
  await using suite = startSuite("webdriverio");
  await using recorder = await startFakeRecorder(suite, null);
  const script = "console.log(Object.keys(require.cache).map((file) => path.basename(file)).join())";
  const result = await suite.runDirectly([NINE.node, "-e", script], { ...recorder.env, WDIO_WORKER_ID: "0-0" });
  assertEquals(result, { code: 0, stdout: "preload.cjs\n", stderr: "" });
});
