// Which failures the report takes to have one cause.
import { button, checkout, label } from "../recorder/screens.ts";
import { assertEquals } from "../support/assert.ts";
import { android } from "../support/screens.ts";
import { click, found, notFound, refused, reportOf, text, times } from "./builds.ts";

const errorScreen = (words) => android(label("message", words, 200));
const CRASH = android(label("alertTitle", "Shop keeps stopping", 200), button("aerr_close", "Close app", 400))
  .replaceAll("com.demo", "android");
const HOME = android(button("icon", "Camera", 200)).replaceAll("com.demo", "com.android.launcher3");
const RENAMED = checkout("submit").replace("id/cancel", "id/abort");
const DIED = "'POST /element' cannot be proxied because the instrumentation process is not running";

/** Each group as its kind and the numbers of its tests. */
async function group(tests, baseline = undefined) {
  const { groups } = await reportOf(tests.map((test, i) => ({ name: `${i}`, ...test })), { baseline });
  return groups.map(({ kind, failures }) => `${kind} ${failures.map(({ test }) => test.name).join(",")}`);
}

Deno.test("two renames are two causes, the larger first, however each test spells its locator", async () => {
  const locators = ["cancel", "pay", '//*[@resource-id="com.demo:id/pay"]', "pay"];
  const tests = locators.map((each, i) => ({ steps: [notFound(each)], screen: RENAMED, message: `took ${i} s` }));
  assertEquals(await group(tests, checkout()), ["changed 1,2,3", "changed 0"]);
});

Deno.test("an error screen is one cause whatever the tests looked for, and another status is another cause", async () => {
  const messages = ["HTTP 500, request a81f3", "HTTP 500, request 77bc0", "HTTP 503, request 19"];
  const tests = messages.map((words, i) => ({ steps: [notFound(`item${i}`)], screen: errorScreen(words) }));
  assertEquals(await group(tests), ["error_screen 0,1", "error_screen 2"]);
});

Deno.test("a dead driver is one cause, with the tests that then found their session gone", async () => {
  assertEquals(
    await group([
      { session: "shared", steps: [click("pay"), refused("done", "unknown error", DIED)] },
      { session: "shared", steps: [refused("cart", "invalid session id", "A session is either terminated")] },
      { steps: [refused("login", "unknown error", "Could not proxy command: socket hang up")] },
      { steps: [refused("login", "invalid session id", "A session is either terminated")] },
    ]),
    ["session_lost 0,1,2", "session_lost 3"],
  );
});

Deno.test("sessions that are refused for one reason are one cause", async () => {
  const refusal = (message) => ({ steps: [{ kind: "session", verb: "new session", error: "unknown error", message }] });
  const messages = ["No device in 20000ms", "No device in 20113ms", "The app does not exist"];
  assertEquals(await group(messages.map(refusal)), ["session_refused 0,1", "session_refused 2"]);
});

Deno.test("a crash is one cause with its victims, and a crash with another exception is a second", async () => {
  const crash = (exception, more = {}) => ({
    steps: [notFound("pay")],
    screen: CRASH,
    crashLog: exception && [exception],
    ...more,
  });
  assertEquals(await group([crash(), crash("NoCart at 1"), crash("NoCart at 2")]), ["app_crashed 1,0,2"]);
  assertEquals(await group([crash("NoCart"), crash("NoDisk")]), ["app_crashed 0", "app_crashed 1"]);

  const session = "shared";
  const victim = { session, steps: [notFound("cart")], screen: HOME };
  const passing = { session, steps: [found("cart")], outcome: "passed" };
  const tests = [crash(undefined, { session }), victim, victim, passing, victim];
  assertEquals(await group(tests), ["app_crashed 0,1,2", "other_app 4"]);
});

Deno.test("assertions on one element are one cause, whatever the values", async () => {
  const asserting = (name, value) => ({ steps: [text(name, value)], message: `expected 1 but was ${value}` });
  const tests = [asserting("total", "five"), asserting("total", "nine"), asserting("title", "five")];
  assertEquals(await group(tests), ["assertion 0,1", "assertion 2"]);
});

Deno.test("a test that passed on a retry is in no group", async () => {
  const attempts = times(2, (i) => ({ name: "pays", steps: [notFound("pay")], outcome: ["failed", "passed"][i] }));
  assertEquals(await group(attempts), []);
});
