// The argument names of the Python package mcp-appium, with the meanings that they have in its version 0.1.0.
import { parseCall } from "../../lib/mcp/aliases.ts";
import { describeTool } from "../../lib/mcp/schema.ts";
import { TOOLS } from "../../lib/mcp/tools/mod.ts";
import { assertEquals, assertMatch, assertNotMatch } from "../support/assert.ts";
import { webDriverError } from "../support/mock.ts";
import { android, ios, strip, widget, xcui } from "../support/screens.ts";
import { onMock } from "../support/tools.ts";

const FORM = android(
  widget("Button", { id: "pay", text: "Pay now", desc: "pay_button" }),
  widget("EditText", { id: "name", desc: "name_field", y: 400 }),
  widget("TextView", { text: "id=pay", desc: '"quoted"', y: 600 }),
);
const IPHONE = { platformName: "iOS", automationName: "XCUITest" };
const WITH_CAPABILITIES = {
  connect: false,
  env: { MCP_APPIUM_CAPS: '{"platformName": "Android", "appium:automationName": "UiAutomator2"}' },
};

Deno.test("no schema lists an alias", () => {
  const names = TOOLS.flatMap((tool) => Object.keys(describeTool(tool).inputSchema.properties));
  const aliases = "locator strategy text_or_description appium_url create_if_needed simplified verify".split(" ");
  assertEquals(names.filter((name) => aliases.includes(name)), []);
});

Deno.test("each of the Python package's strategies works as an argument and as a prefix", async () => {
  const selector = 'new UiSelector().text("Pay now")';
  const onAndroid = {
    xpath: "//*[@text='Pay now']",
    accessibility_id: "pay_button",
    id: "com.demo:id/pay",
    class: "android.widget.Button",
    class_name: "android.widget.Button",
    android: selector,
    android_uiautomator: selector,
  };
  const chain = "**/XCUIElementTypeButton";
  const predicate = "label == 'Pay now'";
  const onIos = { name: "pay", predicate, ios_predicate: predicate, class_chain: chain, ios_class_chain: chain };
  const iosScreen = { source: ios(xcui("Button", { name: "pay", label: "Pay now" })), capabilities: IPHONE };
  for (const [screen, locators] of [[{ source: FORM }, onAndroid], [iosScreen, onIos]]) {
    await using t = await onMock(screen);
    for (const [strategy, locator] of Object.entries(locators)) {
      for (const args of [{ locator, strategy }, { locator: `${strategy}=${locator}`, strategy: "auto" }]) {
        assertMatch(await t.ok("find_elements", args), /^1 match .*\ne\d+ Button .*"Pay now"/, strategy);
      }
    }
  }
});

Deno.test("with a strategy, the locator is taken exactly as it is given", async () => {
  await using t = await onMock({ source: FORM });
  const find = (locator, strategy) => t.ok("find_elements", { locator, strategy });
  assertMatch(await find("id=pay", "text_search"), /^1 match .*\ne\d+ .*text="id=pay"/);
  assertMatch(await find('"quoted"', "accessibility_id"), /^1 match .*\ne\d+ .*text="id=pay"/);
  assertMatch(await find("Pay now", "accessibility_id"), /^0 matches/);
  assertMatch(await find("ay no"), /^1 match .*\ne\d+ Button/);
});

Deno.test("the reading tools take text_or_description, locator and simplified", async () => {
  await using t = await onMock({ source: FORM });
  assertMatch(await t.ok("suggest_locators", { text_or_description: "pay n" }), /^e\d+ Button text="Pay now".*\n1\. /);
  assertMatch(await t.ok("get_element_info", { locator: "name_field" }), /EditText/);
  assertMatch(await t.ok("get_page_source", { simplified: "False" }), /<hierarchy /);
  assertMatch(await t.ok("get_page_source", { simplified: true, format: null }), /^ *e\d+ Button/m);
});

Deno.test("a bare locator taps the element with that accessibility id, and not a link with that text", async () => {
  const source = ios(
    xcui("Link", { name: "help", label: "login", y: 100 }),
    xcui("Button", { name: "login", label: "Continue", y: 300 }),
  );
  await using t = await onMock({ source, capabilities: IPHONE });
  t.mock.finds({ x: 0, y: 300, width: 390, height: 44 });
  const reply = await t.ok("tap_element", { locator: "login", verify: false });
  assertMatch(reply, /^Tapped e\d+ Button .*"Continue".*\nEffect: unchanged/);
  assertEquals(t.mock.seen("POST ~/element/*/click").length, 1);
});

Deno.test("a bare locator is a text only if no element has it as its accessibility id", async () => {
  const twice = [300, 500].map((y) => xcui("Button", { name: "remove", label: `Item ${y}`, y }));
  await using t = await onMock({
    source: ios(xcui("Link", { name: "a", label: "remove" }), twice),
    capabilities: IPHONE,
  });
  t.mock.finds({ x: 0, y: 100, width: 390, height: 44 });
  assertMatch(await t.fails("tap_element", { locator: "remove" }), /ambiguous, matching 2/);
  assertEquals(t.mock.seen("POST ~/element/*/click"), []);

  await using form = await onMock({ source: FORM });
  form.mock.finds(strip());
  assertMatch(await form.ok("tap_element", { locator: "Pay now" }), /^Tapped e\d+ Button/);
  form.mock.finds(strip(400));
  await form.ok("type_text", { locator: "name_field", text: "Ada" });
  assertEquals(form.mock.seen("POST ~/element/*/value").map(({ body }) => body.text), ["Ada"]);
});

Deno.test("an alias that is wrong, doubled or given to another tool is refused", async () => {
  await using t = await onMock({ source: FORM });
  const cases = [
    ["find_elements", { locator: "x", strategy: "xpth" }, /no strategy "xpth"/],
    ["suggest_locators", { strategy: "id" }, /strategy needs a locator/],
    ["tap_element", { locator: "Pay now", target: "name_field" }, /locator is another name for target/],
    ["get_page_source", { simplified: "maybe" }, /Bad arguments for get_page_source: simplified/],
    ["go_back", { verify: true }, /there is no argument verify/],
  ];
  for (const [tool, args, message] of cases) assertMatch(await t.fails(tool, args), message);
  assertEquals(t.mock.requests.filter(({ method }) => method === "POST"), []);
});

Deno.test("create_if_needed attaches to a running session, and creates one only if there is none", async () => {
  await using t = await onMock(WITH_CAPABILITIES);
  const args = { appium_url: t.mock.url, session_id: "", create_if_needed: true };
  assertMatch(await t.ok("connect_to_session", args), /borrowed/);
  await t.ok("close_session");
  t.mock.sessions.length = 0;
  assertMatch(await t.fails("connect_to_session", { ...args, create_if_needed: false }), /^No session is running/);
  assertMatch(await t.fails("connect_to_session", { ...args, session_id: "gone" }), /^There is no session gone/);
  assertEquals(t.mock.seen("POST /session"), []);
  assertNotMatch(await t.ok("connect_to_session", args), /borrowed/);
  assertEquals(t.mock.seen("POST /session").length, 1);
});

Deno.test("create_if_needed creates nothing in read-only mode, or where a test may be running unseen", async () => {
  await using readOnly = await onMock({ ...WITH_CAPABILITIES, flags: { "read-only": "true" } });
  readOnly.mock.sessions.length = 0;
  assertMatch(await readOnly.fails("connect_to_session", { create_if_needed: true }), /read-only mode/);
  const routes = { "GET /appium/sessions": webDriverError(500, "unknown error", "session_discovery is not enabled") };
  await using unlisted = await onMock({ ...WITH_CAPABILITIES, routes });
  assertMatch(await unlisted.fails("connect_to_session", { create_if_needed: true }), /^Nothing was created/);
  assertEquals([readOnly, unlisted].flatMap(({ mock }) => mock.seen("POST /session")), []);
});

Deno.test("appium_url becomes url, and so is held to the same rule on hosts", () => {
  const connect = TOOLS.find(({ name }) => name === "connect_to_session");
  assertEquals(parseCall(connect, { appium_url: "http://127.0.0.1:1" }).args, { url: "http://127.0.0.1:1" });
});
