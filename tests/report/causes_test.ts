// The cause and the blame that the report gives for one failure.
import { findCrashReason, mayShowCrash } from "../../lib/recorder/diagnose/crash_log.ts";
import { parseScreen } from "../../lib/screen/parse.ts";
import { button, catalogue, checkout, label, receipt } from "../recorder/screens.ts";
import { assertEquals, assertMatch, assertNotMatch } from "../support/assert.ts";
import { android, widget } from "../support/screens.ts";
import { click, displayed, jsonOf, notFound, reportOf, text, times } from "./builds.ts";

const errorScreen = (words = "Something went wrong (HTTP 500)") =>
  android(label("message", words, 200), button("pay_again", "Pay again", 400));
const ofSystem = (source, app = "android") => source.replaceAll("com.demo", app);
const crashDialog = (title, action = "close") =>
  ofSystem(android(label("alertTitle", title, 200), button(`aerr_${action}`, "Close app", 400)));
const toast = (words) => widget("Toast", { text: words, bounds: "[0,0][0,0]" });
const HOME = ofSystem(android(button("icon", "Camera", 200)), "com.android.launcher3");
const LOG = [
  "FATAL EXCEPTION: main",
  "Process: com.demo, PID: 77",
  "java.lang.IllegalStateException: no cart",
  "\tat com.demo.Pay.run(Pay.kt:9)",
];

async function explain(test, baseline = undefined) {
  const { failures: [failure] } = await jsonOf(await reportOf([{ name: "t", ...test }], { baseline }));
  return failure;
}

const verdictOf = ({ kind, blame }) => [kind, blame];
const PAYING = [notFound("pay")];

Deno.test("an error screen is quoted, is blamed on the app, and gets no look-alikes", async () => {
  const endings = { find: PAYING, assertion: [text("message", "x")], wait: times(5, () => displayed("message")) };
  for (const [name, steps] of Object.entries(endings)) {
    for (const baseline of [undefined, checkout()]) {
      const failure = await explain({ steps, screen: errorScreen() }, baseline);
      assertEquals([...verdictOf(failure), failure.closest], ["error_screen", "app", undefined], name);
      assertMatch(failure.cause, /"Something went wrong \(HTTP 500\)"/);
    }
  }
});

Deno.test("words about an error are not blamed when they may be what the app should show", async () => {
  const banner = label("banner", "Something went wrong", 900);
  const cases = {
    "the baseline has them too": [{ steps: [notFound("gift")], screen: errorScreen() }, errorScreen()],
    "the test looks for an error": [{ steps: [notFound("error_title")], screen: errorScreen() }],
    "they are a row of data": [{ steps: PAYING, screen: catalogue("Hi", "Something went wrong", "Bye") }],
    "they are advice": [{ steps: PAYING, screen: errorScreen("Call us if something went wrong") }],
    "they answer the test's input": [{ steps: PAYING, screen: errorScreen("Wrong password") }],
    "they are a button's label": [{ steps: PAYING, screen: android(button("help", "Something went wrong?", 200)) }],
    "the element has a repair": [{ steps: PAYING, screen: checkout("submit", banner) }, checkout()],
  };
  for (const [name, [test, baseline]] of Object.entries(cases)) {
    assertEquals((await explain(test, baseline)).kind === "error_screen", false, name);
  }
});

Deno.test("a toast and a message that the baseline lacks are quoted beside the cause", async () => {
  const steps = [notFound("//*[@text='Saved']")];
  const declined = label("hint", "Card declined", 900);
  const screen = checkout("pay", declined, toast("Not enough credit"));
  assertMatch((await explain({ steps, screen })).cause, /the screen says "Not enough credit", "Card declined"$/);
  assertNotMatch((await explain({ steps, screen }, checkout("pay", declined))).cause, /declined/);
});

Deno.test("a crash dialog is quoted, and one of the device itself is not blamed on the app", async () => {
  const cases = [
    [crashDialog("Shop keeps stopping"), "app_crashed", "app", /crashed.*"Shop keeps stopping"/],
    [crashDialog("Shop wird wiederholt beendet"), "app_crashed", "app", /wiederholt/],
    [crashDialog("Shop isn't responding", "wait"), "app_crashed", "app", /stopped responding/],
    [crashDialog("System UI isn't responding", "wait"), "device_dialog", "infrastructure", /System UI/],
    [errorScreen("The recording has stopped"), "absent", "unknown", /./],
  ];
  for (const [screen, kind, blame, cause] of cases) {
    const failure = await explain({ steps: [notFound("total")], screen });
    assertEquals(verdictOf(failure), [kind, blame]);
    assertMatch(failure.cause, cause);
  }
});

Deno.test("the home screen counts as a crash only with a crash in the log, and not after the test left the app", async () => {
  const crashed = await explain({ steps: PAYING, screen: HOME, crashLog: LOG });
  assertEquals([...verdictOf(crashed), crashed.screenWords], ["app_crashed", "app", [LOG[2]]]);
  assertMatch(crashed.cause, /IllegalStateException: no cart/);
  assertEquals(verdictOf(await explain({ steps: PAYING, screen: HOME })), ["other_app", "unknown"]);
  const steps = [{ kind: "interaction", verb: "back" }, ...PAYING];
  assertEquals((await explain({ steps, screen: HOME, crashLog: LOG })).kind, "other_app");
});

Deno.test("only a screen with signs of the app's crash is a reason to read the device's log", () => {
  const screens = [crashDialog("Shop keeps stopping"), HOME, crashDialog("System UI has stopped"), errorScreen()];
  const setup = { appPackage: "com.demo", settings: {} };
  assertEquals(screens.map((source) => mayShowCrash(parseScreen(source, { setup }))), [true, true, false, false]);
});

Deno.test("a crash's reason is its innermost exception", () => {
  assertEquals(findCrashReason([...LOG, "Caused by: java.io.IOException: disk"]), "java.io.IOException: disk");
  assertEquals(findCrashReason(["ANR in com.demo", "PID: 7", "Reason: Input timed out"]), "Reason: Input timed out");
});

Deno.test("a failed assertion is the app's only if it is about a value that differs from the baseline", async () => {
  const screen = checkout().replace("Total: 12", "Total: 13");
  const steps = [click("gift"), text("title", "Checkout"), text("total", "Total: 13")];
  const cases = [
    ["assert 13 == 12", checkout(), "value_changed", "app"],
    ["AssertionError", checkout(), "value_changed", "app"],
    ["expected 'Basket' but was 'Checkout'", checkout(), "assertion", "unknown"],
    ["assert 13 == 14", screen, "assertion", "unknown"],
    ["assert 13 == 12", undefined, "assertion", "unknown"],
  ];
  for (const [message, baseline, ...verdict] of cases) {
    assertEquals(verdictOf(await explain({ steps, screen, message }, baseline)), verdict, message);
  }
  const { cause } = await explain({ steps, screen, message: "assert 13 == 12" }, checkout());
  assertMatch(cause, /read "Total: 13" from id=com.demo:id\/total, which is "Total: 12" in the baseline/);
});

Deno.test("an assertion that polls a changed value blames the app, and a wait that names no value does not", async () => {
  const screen = checkout().replace("Total: 12", "Total: 13");
  const steps = [click("gift"), ...times(6, () => text("total", "Total: 13"))];
  const verdictFor = async (message) => verdictOf(await explain({ steps, screen, message }, checkout()));
  assertEquals(await verdictFor('Expected: "Total: 12" Received: "Total: 13"'), ["value_changed", "app"]);
  assertEquals(await verdictFor(""), ["stuck_wait", "unknown"]);
});

Deno.test("an element that is gone from its place is the app's, and one that may be out of view is nobody's", async () => {
  const page = (...parts) =>
    android(
      widget("ScrollView", { scrollable: true, bounds: "[0,0][1080,2400]" }, label("title", "Order", 100), ...parts),
    );
  const [total, pay, terms] = [label("total", "Total", 200), button("pay", "Pay", 300), label("terms", "Terms", 400)];
  const before = page(total, pay, terms);
  const gone = await explain({ steps: PAYING, screen: page(total, terms) }, before);
  assertEquals(verdictOf(gone), ["absent", "app"]);
  assertMatch(gone.cause, /^the element is gone/);
  assertEquals(verdictOf(await explain({ steps: PAYING, screen: page(total) }, before)), ["needs_scroll", "unknown"]);
  assertEquals((await explain({ steps: PAYING, screen: receipt() }, checkout())).blame, "unknown");
});

Deno.test("an element that is gone from beside a list is not said to be out of view in that list", async () => {
  const list = widget("ScrollView", { scrollable: true, bounds: "[0,0][1080,200]" }, label("title", "Order", 100));
  const [total, pay, terms] = [label("total", "Total", 200), button("pay", "Pay", 300), label("terms", "Terms", 400)];
  const gone = await explain({ steps: PAYING, screen: android(list, total, terms) }, android(list, total, pay, terms));
  assertEquals(verdictOf(gone), ["absent", "app"]);
});

Deno.test("a renamed element is the test's, and the cause gives both ids", async () => {
  const failure = await explain({ steps: PAYING, screen: checkout("submit") }, checkout());
  assertEquals(verdictOf(failure), ["changed", "test"]);
  assertMatch(failure.cause, /its id "com.demo:id\/pay" is now "com.demo:id\/submit"/);
});

Deno.test("a test with no commands is the infrastructure's only if its message tells of its session", async () => {
  const blameFor = async (message) => verdictOf(await explain({ steps: [], message }));
  assertEquals(await blameFor("SessionNotCreatedException: Could not start a new session"), [
    "unrecorded",
    "infrastructure",
  ]);
  assertEquals(await blameFor("KeyError: 'user'"), ["unrecorded", "unknown"]);
});

Deno.test("a removed button is the app's beside an old look-alike, and nobody's beside a new one", async () => {
  const later = button("pay_later", "Pay later", 600);
  const screen = checkout("pay", later).replace(button("pay", "Place order", 400), "");
  assertEquals((await explain({ steps: PAYING, screen }, checkout("pay", later))).blame, "app");
  const split = screen.replace(
    later,
    button("pay_now", "Place order now", 600) + button("pay_soon", "Place order soon", 700),
  );
  assertEquals((await explain({ steps: PAYING, screen: split }, checkout())).blame, "unknown");
});

Deno.test("a locator that tests the wrong attribute is the test's, even beside an error message", async () => {
  const screen = checkout("pay", label("ad", "Failed to load the advert", 900));
  const failure = await explain({ steps: [notFound('//*[@content-desc="Place order"]')], screen });
  assertEquals(verdictOf(failure), ["wrong_attribute", "test"]);
  assertMatch(failure.cause, /the screen says "Failed to load the advert"/);
});
