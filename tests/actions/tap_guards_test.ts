// Each test sets up a screen on which a touch would reach the wrong thing, and checks what the driver receives.
import { assertEquals, assertMatch } from "../support/assert.ts";
import { elementReference, webDriverError } from "../support/mock.ts";
import { android, ios, strip, widget, xcui } from "../support/screens.ts";
import { onMock } from "../support/tools.ts";

const CLICK = "POST ~/element/*/click";
const SCRIPT = "POST ~/execute/sync";
const IOS = { platformName: "iOS", automationName: "XCUITest" };
const PAY = android(widget("Button", { id: "pay", text: "Pay" }));
/** The rectangle that `xcui` gives an element by default. */
const IOS_RECT = { x: 0, y: 100, width: 390, height: 44 };

/** The paths of the requests that could have changed the app. */
function actionsSent({ mock }) {
  return mock.requests.filter(({ method, path }) => method === "POST" && !/\/elements?$/.test(path))
    .map(({ path }) => path);
}

Deno.test("a tap is sent only if the driver's rectangle overlaps the element's by 90%", async () => {
  await using t = await onMock({ source: PAY });
  // The button is 100 pixels high, so a shift of 11 leaves an overlap of 89%.
  t.mock.finds(strip(211));
  assertMatch(await t.fails("tap_element", { target: "Pay" }), /at a different position/);
  assertEquals(actionsSent(t), []);
  t.mock.finds(strip(209));
  await t.ok("tap_element", { target: "Pay" });
  assertEquals(t.mock.seen(CLICK).length, 1);
});

Deno.test("a small element may be two pixels from where the page source has it, but not three", async () => {
  await using t = await onMock({ source: android(widget("Button", { id: "close", bounds: "[100,100][110,110]" })) });
  t.mock.finds({ x: 103, y: 100, width: 10, height: 10 });
  await t.fails("tap_element", { target: "id=close" });
  assertEquals(actionsSent(t), []);
  t.mock.finds({ x: 102, y: 100, width: 10, height: 10 });
  await t.ok("tap_element", { target: "id=close" });
  assertEquals(t.mock.seen(CLICK).length, 1);
});

Deno.test("an element that goes stale before its rectangle is read is not tapped", async () => {
  await using t = await onMock({ source: PAY });
  t.mock.finds(webDriverError(404, "stale element reference"));
  assertMatch(await t.fails("tap_element", { target: "Pay" }), /nothing was sent/);
  assertEquals(actionsSent(t), []);
});

Deno.test("a locator with two matches on the driver is refused, though only one is in the page source", async () => {
  await using t = await onMock({ source: ios(xcui("Button", { name: "pay" })), capabilities: IOS });
  t.mock.finds(IOS_RECT, "listed");
  t.mock.on("POST ~/elements", [elementReference("listed"), elementReference("unlisted")]);
  t.mock.on("GET ~/element/unlisted/rect", { ...IOS_RECT, y: 600 });
  assertMatch(await t.fails("tap_element", { target: "predicate=hittable == 1" }), /matches several elements/);
  assertEquals(actionsSent(t), []);
});

Deno.test("a tap at a point of the element that is off the screen is refused", async () => {
  const map = { x: 0, y: 600, width: 390, height: 400 };
  await using t = await onMock({ source: ios(xcui("Button", { name: "map", ...map })), capabilities: IOS });
  t.mock.finds(map);
  assertMatch(await t.fails("tap_element", { target: "~map", at: "0.5,0.9" }), /not on the screen/);
  assertEquals(actionsSent(t), []);
});

Deno.test("a tap at 1,1 lands on the element's last pixel, not on its neighbour", async () => {
  const source = android(widget("Button", { id: "map", bounds: "[100,100][300,200]" }));
  await using t = await onMock({ source, routes: { [SCRIPT]: null, "POST ~/actions": null } });
  t.mock.finds({ x: 100, y: 100, width: 200, height: 100 });
  await t.ok("tap_element", { target: "id=map", at: "1,1" });
  assertMatch(JSON.stringify([...t.mock.seen(SCRIPT), ...t.mock.seen("POST ~/actions")]), /"x":299,"y":199/);
});

Deno.test("iOS: no swipe or keyboard key is sent while a system alert is open", async () => {
  const keyboard = xcui("Keyboard", { y: 560, height: 230 }, xcui("Button", { label: "done", y: 730 }));
  const routes = { "GET ~/alert/text": "Allow notifications?" };
  await using t = await onMock({ source: ios(keyboard), capabilities: IOS, routes });
  t.mock.finds({ ...IOS_RECT, y: 730 });
  assertMatch(await t.fails("gesture", { kind: "swipe", direction: "left" }), /would land on the system alert/);
  assertMatch(await t.fails("control_device", { action: "hide_keyboard" }), /would land on the system alert/);
  assertEquals(actionsSent(t), []);
});

Deno.test("iOS: a back button under a sheet is not tapped", async () => {
  const bar = xcui("NavigationBar", {}, xcui("Button", { name: "Back", label: "Back", width: 60 }));
  await using t = await onMock({ source: ios(bar, xcui("Sheet", { y: 500, height: 300 })), capabilities: IOS });
  t.mock.finds({ ...IOS_RECT, width: 60 });
  assertMatch(await t.ok("go_back"), /^Could not go back/);
  assertEquals(actionsSent(t), []);
});

Deno.test("iOS: accepting an alert presses Allow even if Don’t Allow is the last button", async () => {
  await using t = await onMock({ source: ios(), capabilities: IOS, routes: { "GET ~/alert/text": "Use the camera?" } });
  t.mock.on(SCRIPT, ({ body }) => body.args[0].action === "getButtons" ? ["Allow", "Don’t Allow"] : null);
  await t.ok("control_device", { action: "accept_alert" });
  assertEquals(t.mock.seen(SCRIPT).at(-1).body.args[0].buttonLabel, "Allow");
});
