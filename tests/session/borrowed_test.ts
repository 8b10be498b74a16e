// A borrowed session belongs to a test, and is left as that test expects to find it.
import { startCall } from "../../lib/core/call.ts";
import { OwnedSessions } from "../../lib/session/connect/owned.ts";
import { Frames } from "../../lib/session/frames.ts";
import { Session } from "../../lib/session/session.ts";
import { Windows } from "../../lib/session/windows.ts";
import { Server } from "../../lib/webdriver/server.ts";
import { assertEquals, assertMatch } from "../support/assert.ts";
import { fakeClock } from "../support/clock.ts";
import { elementReference, startMock } from "../support/mock.ts";
import { ios, xcui } from "../support/screens.ts";
import { onMock } from "../support/tools.ts";

const borrow = (mock) => new Session(new Server(mock.url), mock.sessions[0], "borrowed");

/** A mock browser that tracks its window and frames. The test starts in the frame "checkout" of the window "shop". */
function startBrowser() {
  const mock = startMock({ capabilities: { automationName: "Chromium" } });
  const place = { window: "shop", frames: ["checkout"] };
  mock.on("GET ~/window", () => place.window);
  mock.on("POST ~/window", ({ body }) => void Object.assign(place, { window: body.handle, frames: [] }));
  mock.on("POST ~/frame", ({ body: { id } }) => {
    place.frames = id === null ? [] : [...place.frames, Object.values(id)[0]];
  });
  mock.on("POST ~/frame/parent", () => void place.frames.pop());
  mock.on("GET ~/frame-path", () => place.frames.map(() => 0));
  mock.on("GET ~/frame-at/0", elementReference("checkout"));
  const requests = {
    path: { method: "GET", path: "frame-path" },
    at: (index) => ({ method: "GET", path: `frame-at/${index}` }),
  };
  return Object.assign(mock, { place, frameRequests: () => requests });
}

Deno.test("after a visit to an inner frame, the session is back in the test's frame", async () => {
  await using browser = startBrowser();
  using call = startCall(fakeClock(), 10_000);
  const frames = new Frames(borrow(browser), call, browser.frameRequests);
  await frames.goTo(["card"]);
  assertEquals(browser.place.frames, ["checkout", "card"]);
  await frames.restore(call);
  assertEquals(browser.place.frames, ["checkout"]);
});

Deno.test("after a visit to another window, the session is back in the test's window and frame", async () => {
  await using browser = startBrowser();
  using call = startCall(fakeClock(), 10_000);
  const session = borrow(browser);
  const windows = new Windows(session, call, new Frames(session, call, browser.frameRequests));
  await windows.goTo("terms");
  assertEquals([browser.place, windows.isAway], [{ window: "terms", frames: [] }, true]);
  await windows.restore(call);
  assertEquals([browser.place, windows.isAway], [{ window: "shop", frames: ["checkout"] }, false]);
});

Deno.test("the test's context is restored even if our call is cancelled in the web view", async () => {
  await using t = await onMock({ routes: { "GET ~/contexts": ["NATIVE_APP", "WEBVIEW_shop"] } });
  let context = "NATIVE_APP";
  t.mock.on("GET ~/context", () => context);
  t.mock.on("POST ~/context", ({ body }) => void (context = body.name));
  t.mock.source = "<html><body><p>Hello</p></body></html>";
  await t.ok("control_device", { action: "switch_context", value: "WEBVIEW_shop" });

  const cancel = new AbortController();
  let contextOfRead;
  t.mock.on("GET ~/source", () => {
    contextOfRead = context;
    cancel.abort();
  });
  assertMatch((await t.call("get_page_source", {}, cancel.signal)).text, /cancelled/);
  assertEquals([contextOfRead, context], ["WEBVIEW_shop", "NATIVE_APP"]);
});

Deno.test("no find is sent on a screen so large that it could evict the test's elements from the cache", async () => {
  const capabilities = { platformName: "iOS", automationName: "XCUITest" };
  for (const [buttons, finds] of [[390, 1], [410, 0]]) {
    const source = ios(Array.from({ length: buttons }, (_, i) => xcui("Button", { name: `b${i}` })));
    await using t = await onMock({ source, capabilities });
    await t.ok("check_locators", { locators: ["predicate=hittable == 1"] });
    assertEquals(t.mock.seen("POST ~/elements").length, finds, `${buttons} buttons`);
  }
});

Deno.test("a session that we did not create is never deleted", async () => {
  await using mock = startMock();
  await new OwnedSessions(fakeClock()).delete(borrow(mock), new AbortController().signal);
  assertEquals(mock.requests, []);
});
