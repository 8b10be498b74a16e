// An action reaches the app at most once, and the reply never invites the caller to repeat one that was sent.
import { assertEquals, assertMatch } from "../support/assert.ts";
import { webDriverError } from "../support/mock.ts";
import { android, control, strip, widget, windows } from "../support/screens.ts";
import { onMock } from "../support/tools.ts";

const CLICK = "POST ~/element/*/click";
const SCRIPT = "POST ~/execute/sync";
const PAY = android(widget("Button", { id: "pay", text: "Pay" }));

Deno.test("a deep link is sent again without its package only if the driver says that nothing opened it", async () => {
  for (const [message, sends] of [["Unable to resolve Intent", 2], ["adb timed out", 1]]) {
    await using t = await onMock({ routes: { [SCRIPT]: webDriverError(500, "unknown error", message) } });
    await t.fails("control_device", { action: "open_url", value: "shop://pay" });
    assertEquals(t.mock.seen(SCRIPT).length, sends, message);
  }
});

Deno.test("a redirected click is posted again after a 307, but not after a 302 or 303", async () => {
  for (const [status, method] of [[302, "GET"], [303, "GET"], [307, "POST"]]) {
    await using t = await onMock({ source: PAY, routes: { "GET /moved": null, "POST /moved": null } });
    t.mock.finds(strip());
    t.mock.on(CLICK, Response.redirect(`${t.mock.url}/moved`, status));
    await t.ok("tap_element", { target: "Pay" });
    assertEquals(t.mock.requests.filter(({ path }) => path === "/moved").map((each) => each.method), [method]);
  }
});

Deno.test("Windows: a tap is reported as sent even if the session ends right after it", async () => {
  const source = windows(control("CheckBox", { AutomationId: "wrap" }));
  await using t = await onMock({ source, capabilities: { platformName: "Windows", automationName: "Windows" } });
  t.mock.finds({ x: 0, y: 0, width: 200, height: 30 });
  t.mock.on(CLICK, () => {
    for (const route of ["GET ~/element/*/selected", "GET ~/source"]) {
      t.mock.on(route, webDriverError(404, "invalid session id"));
    }
  });
  assertMatch(await t.ok("tap_element", { target: "~wrap" }), /^Tapped .*\nEffect: unknown\nThe action was sent/);
});

Deno.test("Android: a tap is not sent if the driver's waits for an idle screen would outlast the call", async () => {
  for (const [waitForIdleTimeout, clicks] of [[10_000, 0], [1000, 1]]) {
    await using t = await onMock({ routes: { "GET ~/appium/settings": { waitForIdleTimeout } } });
    t.mock.finds(strip());
    t.mock.on("GET ~/source", () => {
      t.clock.advance(waitForIdleTimeout);
      return PAY;
    });
    const { text } = await t.call("tap_element", { target: "Pay" });
    assertMatch(text, clicks === 0 ? /^Not sent: the screen is never idle/ : /^Tapped/);
    assertEquals(t.mock.seen(CLICK).length, clicks);
  }
});
