import { assert, assertEquals, assertMatch, assertNotMatch } from "../support/assert.ts";
import { elementReference, webDriverError } from "../support/mock.ts";
import { android, control, ios, productList, strip, widget, windows, xcui } from "../support/screens.ts";
import { onMock, refIn } from "../support/tools.ts";

const CLICK = "POST ~/element/*/click";
const IOS = { platformName: "iOS", automationName: "XCUITest" };
const WINDOWS = { platformName: "Windows", automationName: "Windows" };
const button = (text) => android(widget("Button", { id: "go", text }));

async function onScreen(source, rect = strip(), options = {}) {
  const t = await onMock({ source, ...options });
  t.mock.finds(rect);
  return t;
}

Deno.test("a read takes two requests, and a tap that works at once reads the page source three times", async () => {
  await using t = await onScreen(button("Play"));
  t.mock.requests.length = 0;
  await t.ok("get_page_source");
  assertEquals(t.mock.requests.map(({ path }) => path), ["/session/s1/context", "/session/s1/source"]);
  t.mock.requests.length = 0;
  t.mock.on(CLICK, () => void (t.mock.source = button("Pause")));
  assertMatch(
    await t.ok("tap_element", { target: "Play" }),
    /\nEffect: changed\n[^]*Pause[^]*\nLocator: \[stable\] id=com.demo:id\/go\n/,
  );
  assertEquals([t.mock.seen("GET ~/source").length, t.mock.seen(CLICK).length], [3, 1]);
});

Deno.test("iOS: a read takes a third request, to check for a system alert", async () => {
  await using t = await onMock({ source: ios(xcui("Button", { name: "Play" })), capabilities: IOS });
  t.mock.requests.length = 0;
  await t.ok("get_page_source");
  assertEquals(t.mock.requests.map(({ path }) => path), [
    "/session/s1/context",
    "/session/s1/source",
    "/session/s1/alert/text",
  ]);
});

Deno.test("a screen that never settles, and one that cannot be read, are reported as such after one click", async () => {
  await using t = await onScreen(button("Go"));
  let frame = 0;
  const undo = t.mock.on(
    "GET ~/source",
    () => android(widget("Button", { id: "go", text: "Go" }), widget("TextView", { text: `Frame ${frame++}` })),
  );
  assertMatch(await t.ok("tap_element", { target: "Go" }), /\nEffect: unsettled\n/);
  undo();
  t.mock.on(CLICK, () => void t.mock.on("GET ~/source", t.clock.hang));
  assertMatch(await t.ok("tap_element", { target: "Go" }), /\nEffect: unknown\nThe action was sent/);
  assertEquals(t.mock.seen(CLICK).length, 2);
});

Deno.test("after a tap, reading goes on until the spinner has gone", async () => {
  await using t = await onScreen(button("Go"));
  let reads = 0;
  t.mock.on(
    CLICK,
    () => void t.mock.on("GET ~/source", () => ++reads < 5 ? android(widget("ProgressBar")) : button("Done")),
  );
  assertMatch(await t.ok("tap_element", { target: "Go" }), /Effect: changed[^]*"Done"/);
});

Deno.test("no tap is sent if the target is ambiguous, gone or moved, or the page source is truncated", async () => {
  await using t = await onScreen(android(productList(["Tent", "Lamp"])), strip(900));
  const candidates = await t.fails("tap_element", { target: "Add" });
  assertMatch(candidates, /ambiguous[^]*\(by "Tent"\)[^]*\(by "Lamp"\)/);
  const ref = refIn(candidates, /Tent/);
  assertMatch(await t.fails("tap_element", { target: ref }), /at a different position than the page source/);
  t.mock.source = android(productList(["Lamp"]));
  assertMatch(await t.fails("tap_element", { target: ref }), /its element is gone/);
  t.mock.source = t.mock.source.slice(0, -120);
  assertMatch(await t.fails("tap_element", { target: "Lamp" }), /incomplete/);
  assertEquals(t.mock.seen(CLICK), []);
});

Deno.test("an unreachable target is refused unless forced", async () => {
  const target = (attrs) => xcui("Button", { name: "go", ...attrs });
  const cases = [
    [target({ y: 2000 }), /off-screen.*\nNext: call scroll/],
    [target({ width: 0 }), /no width or height/],
    [target() + xcui("Keyboard"), /under the keyboard/],
    [target() + xcui("Alert", { name: "Oops", y: 500 }), /under the modal e\d+ Alert/],
  ];
  await using t = await onScreen("", { x: 0, y: 100, width: 390, height: 44 }, { capabilities: IOS });
  for (const [nodes, reason] of cases) {
    t.mock.source = ios(nodes);
    assertMatch(await t.fails("tap_element", { target: "~go" }), reason);
  }
  assertEquals(t.mock.seen(CLICK), []);
  t.mock.on(CLICK, () => void (t.mock.source = ios(target())));
  assertMatch(
    await t.ok("tap_element", { target: "~go", force: true }),
    /Warning: it may be covered[^]*Effect: changed/,
  );
});

Deno.test("Android: a target that is not found gets a hint about the popup setting, which is reported", async () => {
  await using t = await onMock({ routes: { "GET ~/appium/settings": { enableMultiWindows: false, other: 1 } } });
  assertMatch(await t.ok("find_elements", { target: "Rename" }), /enableMultiWindows/);
  assertMatch(await t.ok("get_session_info"), /Settings that shape the tree: enableMultiWindows=false\n/);
});

Deno.test("Windows: garbled text and a tap that only moves the focus get hints, and no XPath is sent", async () => {
  const screen = (focus) =>
    windows(
      control("Edit", { AutomationId: "name" }),
      ...[1, 2].map((n) =>
        control("Button", { Name: "Save", RuntimeId: `42.${n}`, HasKeyboardFocus: n === 2 && focus, y: n * 100 })
      ),
    );
  await using t = await onScreen(screen("False"), { x: 0, y: 0, width: 200, height: 30 }, { capabilities: WINDOWS });
  t.mock.on("POST ~/element/*/value", () => void t.mock.on("GET ~/element/*/text", ",qwe"));
  assertMatch(
    await t.ok("type_text", { target: "~name", text: "maze" }),
    /reads ",qwe", not "maze".*US keyboard layout/,
  );
  t.mock.on(CLICK, () => void (t.mock.source = screen("True")));
  assertMatch(await t.ok("tap_element", { target: "e3" }), /Effect: unchanged\nOnly the focus moved[^]*display scale/);
  assertMatch(await t.ok("suggest_locators", { target: "e3" }), /not sent to the driver/);
  assert(t.mock.requests.every(({ body }) => body?.using !== "xpath"));
});

Deno.test("a password appears in no reply, and is kept out of the server's log", async () => {
  const field = (text) => android(widget("EditText", { id: "pw", password: true, text }));
  await using t = await onScreen(field("CANARY-41"));
  t.mock.on("POST ~/element/*/value", ({ body }) => void (t.mock.source = field(body.text)));
  const texts = [await t.ok("type_text", { target: "id=pw", text: "CANARY-42" })];
  assertEquals(t.mock.seen("POST ~/element/*/value")[0].headers["x-appium-is-sensitive"], "true");
  for (const tool of ["get_page_source", "find_elements", "suggest_locators", "get_element_info", "wait_for"]) {
    texts.push(await t.ok(tool, { target: "id=pw" }));
  }
  texts.push(
    await t.ok("get_page_source", { format: "raw" }),
    await t.ok("check_locators", { locators: ["~CANAR", "id=pw"] }),
  );
  t.mock.on(
    "POST ~/element/*/value",
    ({ body }) => webDriverError(400, "invalid element state", `Cannot set '${body.text}'`),
  );
  texts.push(await t.fails("type_text", { target: "id=pw", text: "CANARY-43" }));
  assertNotMatch(texts.join("\n"), /CANARY/);
  assertMatch(await t.fails("type_text", { target: "id=pw", text: "x", append: true }), /append to a password's mask/);
});

Deno.test("typing into a text that is no field's caption is refused, and the error lists the text fields", async () => {
  const field = widget("EditText", { id: "mail", y: 200 });
  await using t = await onScreen(android(widget("TextView", { text: "Email", y: 1800 }), field));
  assertMatch(
    await t.fails("type_text", { target: "Email", text: "x" }),
    /not a text field\nText fields:\n {2}e2 EditText id=mail/,
  );
});

Deno.test("a refused screenshot is explained", async () => {
  await using t = await onMock({ routes: { "GET ~/screenshot": webDriverError(500, "unable to capture screen") } });
  assertMatch(await t.fails("screenshot"), /refused.*FLAG_SECURE[^]*Next: use get_page_source/);
});

Deno.test("scrolling an endless list stops after 30 steps", async () => {
  await using t = await onScreen(android(productList(["Item a"])));
  t.mock.on(
    "POST ~/execute/sync",
    () => void (t.mock.source = android(productList([`Item ${t.mock.requests.length}`]))),
  );
  assertMatch(await t.fails("scroll", { until: "Zeppelin" }), /30 steps[^]*the list goes on/);
  assertEquals(t.mock.seen("POST ~/execute/sync").length, 30);
});

Deno.test("macOS: text can be appended, and going back is reported as unsupported", async () => {
  const field = (value) =>
    `<XCUIElementTypeApplication elementType="2"><XCUIElementTypeTextField identifier="q" value="${value}" x="0" y="200" width="1080" height="100"/></XCUIElementTypeApplication>`;
  await using t = await onScreen(field("ab"), strip(), {
    capabilities: { platformName: "mac", automationName: "Mac2" },
  });
  t.mock.on("POST ~/element/*/value", ({ body }) => void (t.mock.source = field(body.text)));
  assertMatch(await t.ok("type_text", { target: "~q", text: "c", append: true }), /Read back: "abc"/);
  assertMatch(await t.fails("go_back"), /^macOS has no back command\nNext: tap/);
});

Deno.test("iOS: back names the button that it taps, and never taps one at the far end of the bar", async () => {
  const bar = (attrs) => ios(xcui("NavigationBar", {}, xcui("Button", { width: 80, ...attrs })));
  await using t = await onMock({ source: bar({ label: "Delete All", x: 300 }), capabilities: IOS });
  assertMatch(await t.ok("go_back"), /Not sent/);
  t.mock.source = bar({ label: "Inbox" });
  t.mock.finds({ x: 0, y: 100, width: 80, height: 44 });
  t.mock.on(CLICK, () => void (t.mock.source = ios()));
  assertMatch(await t.ok("go_back"), /^Tapped the back button, e\d+ Button label="Inbox"\nEffect: changed/);
  assertMatch(await t.ok("go_back"), /Effect: unchanged\nNot sent/);
  assertEquals([t.mock.seen(CLICK).length, t.mock.seen("POST ~/back")], [1, []]);
});

Deno.test("iOS: a system alert that comes up together with a new screen is reported with it", async () => {
  await using t = await onScreen(ios(xcui("Button", { name: "mic" })), { x: 0, y: 100, width: 390, height: 44 }, {
    capabilities: IOS,
  });
  t.mock.on(CLICK, () => {
    t.mock.on("GET ~/alert/text", "Use the microphone?");
    t.mock.source = ios(xcui("StaticText", { label: "Recording" }));
  });
  const reply = await t.ok("tap_element", { target: "mic" });
  assertMatch(reply, /Effect: changed\nA dialog opened: "Use the microphone\?"[^]*Recording/);
  assertMatch(await t.fails("type_text", { target: "Recording", text: "x" }), /would land on the system alert/);
});

Deno.test("a revealed password stays masked, and typing that fails after clearing counts as a change", async () => {
  const form = (text, password) =>
    android(widget("EditText", { id: "pw", text, password }), widget("Button", { text: "Show" }));
  await using t = await onScreen(form("", true));
  t.mock.on("POST ~/element/*/value", ({ body }) => void (t.mock.source = form(body.text, true)));
  await t.ok("type_text", { target: "id=pw", text: "CANARY-41" });
  t.mock.source = form("CANARY-41", false);
  assertNotMatch(await t.ok("get_page_source") + await t.ok("get_page_source", { format: "raw" }), /CANARY/);
  t.mock.on("POST ~/element/*/value", webDriverError(404, "stale element reference"));
  assertMatch(
    await t.fails("type_text", { target: "id=pw", text: "x" }),
    /Effect: changed\nThe field was cleared first/,
  );
});

Deno.test("when the context cannot be read, an open dialog still stops the read", async () => {
  await using t = await onMock({
    routes: { "GET ~/context": webDriverError(500, "unknown error"), "GET ~/alert/text": "Leave?" },
  });
  assertMatch(await t.fails("get_page_source"), /^A dialog is open/);
  assertEquals(t.mock.seen("GET ~/source"), []);
});

Deno.test("a button behind an Android dialog is refused, and so is waiting for an unknown ref to go", async () => {
  const dialog = widget(
    "LinearLayout",
    { "resource-id": "android:id/parentPanel", "y": 900 },
    widget("Button", { text: "OK", y: 900 }),
  );
  await using t = await onScreen(android(widget("Button", { text: "Pay" }), dialog));
  assertMatch(await t.fails("tap_element", { target: "Pay" }), /under the modal/);
  assertMatch(await t.fails("wait_for", { target: "e999", state: "absent" }), /no element has had this ref/);
});

Deno.test("a tap's effect is the new screen, not the small change that comes before it", async () => {
  const form = (attrs, ...more) => android(widget("Button", { id: "go", text: "Go", ...attrs }), more);
  const intermediateScreens = [form(), form({ enabled: false }), form({ text: "Signing in…" })];
  for (const intermediate of intermediateScreens) {
    await using t = await onScreen(form({}, widget("TextView", { text: "Wrong password", y: 500 })));
    t.mock.on(CLICK, () => {
      t.mock.source = intermediate;
      t.clock.after(700, () => t.mock.source = android(widget("TextView", { text: "Welcome", y: 900 })));
    });
    assertMatch(await t.ok("tap_element", { target: "Go" }), /Effect: changed\nAppeared \(1\):\n.*"Welcome"/);
  }
});

Deno.test("a row's running timer does not keep its button from being tapped", async () => {
  const timers = (seconds) =>
    android(
      widget(
        "ListView",
        {},
        ["Eggs", "Tea"].map((text) =>
          widget(
            "LinearLayout",
            {},
            [text, `4:${seconds}`].map((text) => widget("TextView", { text })),
            widget("Button", { text: "Stop" }),
          )
        ),
      ),
    );
  await using t = await onScreen(timers(30));
  const ref = refIn(await t.ok("get_page_source"), /Stop/);
  t.mock.on("POST ~/element", ({ body }) => {
    t.mock.source = timers(29);
    return body.value.includes("4:") ? webDriverError(404, "no such element") : elementReference("el1");
  });
  await t.ok("tap_element", { target: ref });
  assertMatch(t.mock.seen("POST ~/element").at(-1).body.value, /"Eggs"/);
});
