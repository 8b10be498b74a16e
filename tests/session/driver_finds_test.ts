// When a tool sends a find to the driver, and how it reports the answer.
import { assertEquals, assertMatch, assertNotMatch } from "../support/assert.ts";
import { webDriverError } from "../support/mock.ts";
import { android, ios, strip, widget, xcui } from "../support/screens.ts";
import { onMock } from "../support/tools.ts";

const IOS = { platformName: "iOS", automationName: "XCUITest" };
const GO = android(widget("Button", { id: "go", text: "Go" }));
const findsOf = ({ mock }) => [...mock.seen("POST ~/element"), ...mock.seen("POST ~/elements")].map(({ body }) => body);

async function onScreen(source, options = {}) {
  const t = await onMock({ source, ...options });
  t.mock.finds(strip());
  return t;
}

async function onOurOwnSession(source) {
  const env = {
    MCP_APPIUM_CAPS: '{"platformName": "Android", "automationName": "UiAutomator2", "appPackage": "com.demo"}',
  };
  const t = await onScreen(source, { env, connect: false });
  t.mock.sessions.length = 0;
  await t.ok("connect_to_session", { create: true });
  return t;
}

Deno.test("a locator that we cannot run is sent to a borrowed session only if its implicit wait is short", async () => {
  const locators = ["predicate=hittable == 1"];
  await using t = await onScreen(ios(xcui("Button", { name: "go" })), { capabilities: IOS });
  assertMatch(await t.ok("check_locators", { locators }), /1 unique[^]*Judged by the driver/);
  t.mock.on("GET ~/timeouts", { implicit: 30_000 });
  assertMatch(await t.ok("check_locators", { locators }), /1 unchecked[^]*implicit wait \(30 s\)/);
  assertEquals(findsOf(t).length, 1);
});

Deno.test("a UiSelector is sent only to a session that we created, and never if it would scroll", async () => {
  const locators = [
    'uiautomator=new UiSelector().textMatches("(?!x)Go")',
    "uiautomator=new UiScrollable(new UiSelector()).scrollForward()",
  ];
  await using borrowed = await onScreen(GO);
  assertMatch(await borrowed.ok("check_locators", { locators }), /2 unchecked[^]*would change the element handles/);
  assertEquals(findsOf(borrowed), []);
  await using ours = await onOurOwnSession(GO);
  assertMatch(
    await ours.ok("check_locators", { locators }),
    /1 unique, 1 unchecked[^]*Judged by the driver[^]*e1 Button/,
  );
  assertEquals(findsOf(ours).length, 1);
});

Deno.test("an action finds its element by XPath where the suggestion is a UiSelector", async () => {
  await using t = await onScreen(android(widget("Button", { text: "Follow" })));
  assertMatch(await t.ok("tap_element", { target: "Follow" }), /Locator: .*uiautomator=/);
  assertEquals(findsOf(t).map(({ using }) => using), ["xpath"]);
});

Deno.test("an XPath engine error marks only that locator invalid, and a lost device fails the call", async () => {
  const locators = ["//*[@text eq 1]", "id=go"];
  await using t = await onScreen(GO);
  t.mock.on("POST ~/element", webDriverError(500, "unknown error", "Value does not match a required type"));
  assertMatch(await t.ok("check_locators", { locators }), /1 invalid, 1 unique[^]*required type/);
  t.mock.on("POST ~/element", webDriverError(500, "unknown error", "Could not proxy command to the remote server"));
  assertMatch(await t.fails("check_locators", { locators }), /Could not proxy/);
});

Deno.test("with a long implicit wait, the driver is asked to confirm an id but not a label", async () => {
  const screens = [
    [android(widget("Button", { text: "Skip 90" }), widget("Button", { id: "go", text: "Go" })), {}],
    [ios(xcui("Button", { name: "Skip 90", label: "Skip 90" }), xcui("Button", { name: "go_on", label: "Go" })), {
      capabilities: IOS,
    }],
  ];
  for (const [source, options] of screens) {
    await using t = await onScreen(source, options);
    t.mock.on("GET ~/timeouts", { implicit: 30_000 });
    assertMatch(await t.ok("suggest_locators", { target: "Skip 90" }), /not sent to the driver.*hold up the test/);
    assertEquals(findsOf(t), []);
    await t.ok("suggest_locators", { target: "Go" });
    assertEquals(findsOf(t).length, 1);
  }
});

Deno.test("the short id is suggested only if the driver confirms it, and a failed confirmation is reported", async () => {
  await using ours = await onOurOwnSession(GO);
  await using borrowed = await onScreen(GO);
  for (const t of [ours, borrowed]) {
    assertMatch(
      await t.ok("suggest_locators", { target: "Go" }),
      /\n2\. .*build flavour.* id=go\n[^]*first is confirmed with the driver/,
    );
  }
  ours.mock.finds(strip(900));
  borrowed.mock.on("POST ~/element", webDriverError(404, "no such element"));
  for (const [t, what] of [[ours, /it found another element/], [borrowed, /does not find exactly one/]]) {
    const text = await t.ok("suggest_locators", { target: "Go" });
    assertMatch(text, /Warning: the driver did not confirm the first one/);
    assertMatch(text, what);
    assertNotMatch(text, /flavour/);
  }
});
