// The Robot Framework listener, with real Robot and AppiumLibrary.
import { assertEquals, assertStringIncludes } from "../support/assert.ts";
import { webDriverError } from "../support/mock.ts";
import { listRequests, needsPython, python, requestsOfSecondRun, startFakeRecorder, startSuite } from "./support.ts";

const robot = (...args) => python("robot", "--log", "NONE", "--report", "NONE", "--name", "Shop", ...args);

Deno.test("Robot Framework with a rerun of the failed tests, and a dry run", needsPython, async (t) => {
  await using suite = startSuite("robot");
  const rerun = '"$@" .; "$@" --rerunfailed output.xml --output rerun.xml --variable EXPECTED:12 .; "$@" --dryrun .';
  await suite.run(["sh", "-c", rerun, "sh", ...robot()], { ROBOT_OPTIONS: "--console dotted" });
  const { report, outcomes, places, screens } = await suite.read();
  const at = (text) => suite.placeOf("red.robot", text);

  await t.step("has each test's outcome and attempts, and a suite's setup only if it failed", () => {
    assertEquals(outcomes, {
      "Right Total": "passed",
      "Wrong Total": "failed x2",
      "Missing Button": "failed x2",
      "Passes On A Rerun": "flaky x2",
      "Fails Before Its Own Close": "failed x2",
      "Teardown Error": "failed x2",
      "Skipped By Its Teardown": "skipped",
      "Same Name": "failed x2",
      "Same Name #2": "passed x2",
      "Suite Setup": "failed x2",
      "Never Runs": "failed x2",
    });
  });

  await t.step("has the line of each test and keyword", () => {
    const { suite, file, line } = report.tests.find(({ name }) => name === "Wrong Total");
    assertEquals([suite, `${file}:${line}`], ["Shop.Red", at("Wrong Total")]);
    assertEquals([places["Missing Button"], places["Teardown Error"]], [at("=checkout"), at("=leave")]);
    assertEquals(places["Wrong Total"], at("    13"));
  });

  await t.step("has each failure's screen from before its teardown", () => {
    const names = ["Wrong Total", "Missing Button", "Fails Before Its Own Close", "Suite Setup"];
    assertEquals(names.filter((name) => screens[name] !== "Total 12"), []);
  });
});

Deno.test("a green Robot run", needsPython, async (t) => {
  await using suite = startSuite("robot");
  const command = robot("green.robot");
  const expected = await suite.runDirectly(command);
  const direct = listRequests(suite.shop);
  assertStringIncludes(expected.stdout, "1 test, 1 passed");

  await t.step("sends the server only the suite's own requests, the second time", async () => {
    assertEquals(await requestsOfSecondRun(suite, command), direct);
  });

  await t.step("has the same status and output when the recorder answers 500", async () => {
    await using recorder = await startFakeRecorder(suite, webDriverError(500, "unknown error"));
    assertEquals(await suite.runDirectly(command, { ...recorder.env, PYTHONPATH: "" }), expected);
    assertEquals(recorder.requests.map(({ body }) => body.name).filter(Boolean), [
      "Suite Setup",
      "Right Total",
      "Suite Teardown",
    ]);
  });

  await t.step("has the same status and output when the listener cannot be imported", async () => {
    await using recorder = await startFakeRecorder(suite, null);
    suite.breakReporter("python/mcp_appium_client.py");
    assertEquals(await suite.runDirectly(command, recorder.env), expected);
  });
});
