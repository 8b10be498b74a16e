// The causes that the recorder gives for failures, and the requests that only look like failures.
import { assertEquals, assertMatch } from "../support/assert.ts";
import { elementReference, webDriverError } from "../support/mock.ts";
import { android, ios, widget, xcui } from "../support/screens.ts";
import { until } from "../support/time.ts";
import { APP, inSession, startFolder } from "./on_disk.ts";
import { button, catalogue, checkout, id, label, read, receipt, seek, simulateApp, tap } from "./screens.ts";
import { failing } from "./support.ts";

const IOS = { platformName: "iOS", "appium:automationName": "XCUITest", "appium:bundleId": "com.demo" };
const list = (session, name) => session.findAll("id", id(name));
const closeApp = (session) => session.execute("mobile: terminateApp");

/** Plays the test once on each app, and gives the rows of the last run. An app is a source, or a function of the rig. */
async function playOnEach(test, apps, capabilities = APP) {
  using folder = startFolder();
  for (const app of apps) {
    await folder.run(async (rig) => {
      if (typeof app === "string") simulateApp(rig, app);
      else app(rig);
      await inSession(rig, (session) => test(session, rig), capabilities);
    });
  }
  return await folder.failures();
}

const grades = (rows) => rows.map(({ grade }) => grade);

function assertCause([row], kind, pattern) {
  assertEquals([row.grade, row.kind, row.repair], ["likely", kind, undefined]);
  assertMatch(row.cause, pattern);
}

Deno.test("an empty list is a failure when a screenshot follows, unless one follows every test", async () => {
  const withScreenshot = async (session) => {
    await list(session, "error");
    await session.get("/screenshot");
  };
  assertEquals(grades(await playOnEach(withScreenshot, [checkout()])), ["likely"]);
  using folder = startFolder();
  await folder.run(async (rig) => {
    simulateApp(rig, checkout());
    for (const test of [withScreenshot, (each) => each.get("/screenshot"), (each) => each.get("/screenshot")]) {
      await inSession(rig, test);
    }
  });
  assertEquals(grades(await folder.failures()), ["possible", "last screen", "last screen"]);
});

Deno.test("closing the app ends a test in a shared session, and later tests do not change its grade", async () => {
  const rows = await playOnEach(async (session, { mock }) => {
    for (const _ of [1, 2]) {
      for (let i = 0; i < 9; i++) await list(session, "pya");
      await closeApp(session);
    }
    mock.source = checkout("pya");
    await tap(session, "pya");
  }, [checkout()]);
  assertEquals(grades(rows), ["likely", "likely", "last screen"]);
});

Deno.test("in a session that is never closed, the baselines tell a failure from a check for an optional element", async () => {
  const suite = async (session, { mock }) => {
    const { source } = mock;
    for (const name of ["offer", "cancel", "pay"]) {
      await session.execute("mobile: deepLink");
      mock.source = source;
      await seek(session, name).catch(() => {});
    }
    await tap(session, "gift");
  };
  const rows = await playOnEach(suite, [checkout(), checkout("submit").replace(button("cancel", "Cancel", 500), "")]);
  assertEquals(rows.map(({ grade, locator }) => [grade, locator?.value]), [
    ["likely", id("cancel")],
    ["likely", id("pay")],
    ["possible", id("offer")],
    ["last screen", undefined],
  ]);
});

Deno.test("a test that ends on an absence is possibly expected", async (t) => {
  const app = (rig) => simulateApp(rig, checkout(), { [id("pay")]: receipt() });
  const endings = {
    "an existence check": async (session) => [await list(session, "error"), await list(session, "error")],
    "an older client's existence check": async (
      session,
    ) => [await failing(seek(session, "error")), await list(session, "error")],
    "a wait for the tapped button to go": async (session) => [await tap(session, "pay"), await seek(session, "pay")],
    async "a wait for an element reference to go stale"(session, { mock }) {
      mock.on("GET ~/element/*/displayed", webDriverError(404, "stale element reference"));
      await session.get(`/element/${await seek(session, "total")}/displayed`);
    },
  };
  for (const [name, test] of Object.entries(endings)) {
    await t.step(name, async () => assertEquals(grades(await playOnEach(test, [app])), ["possible"]));
  }
});

Deno.test("a find that has failed in every run stays a likely failure", async () => {
  assertEquals(grades(await playOnEach((session) => seek(session, "error"), [checkout(), checkout()])), ["likely"]);
});

Deno.test("an empty list is a failure when its element is still there under another id", async () => {
  const [row] = await playOnEach((session) => list(session, "pay"), [checkout(), checkout("submit")]);
  assertEquals([row.grade, row.repair.value], ["likely", id("submit")]);
});

Deno.test("an element that comes after the test gave up is late", async () => {
  const rows = await playOnEach(async (session, { clock, mock }) => {
    await tap(session, "pay");
    clock.after(700, () => mock.source = receipt());
    for (const ms of [100, 100, 100]) await failing(seek(session, "done")).then(() => clock.advance(ms));
  }, [checkout()]);
  assertCause(rows, "came_late", /gave up after 0.2 s, and it was there within 0.5 s of the last try/);
});

Deno.test("a row below the fold needs a scroll, and is not taken for a neighbour", async () => {
  const test = (session) => session.click("xpath", '//*[@text="Lamp 2"]');
  const rows = await playOnEach(test, [catalogue("Tent", "Lamp 1", "Lamp 2"), catalogue("Sale", "Tent", "Lamp 1")]);
  assertCause(rows, "needs_scroll", /out of view/);
  assertEquals(rows[0].closest, []);
});

Deno.test("a tap that did nothing is blamed, and not the find after it", async () => {
  const offScreen = ios(xcui("Table", { height: 700 }, xcui("Cell", { name: "Tent", y: 2000, visible: false })));
  const buying = async (session) => {
    await session.click("accessibility id", "Tent");
    await session.find("accessibility id", "Buy");
  };
  const onIos = await playOnEach(buying, [offScreen], IOS);
  assertCause(onIos, "dead_step", /did nothing \(click accessibility_id=Tent\): its element is off the screen/);

  const underKeyboard = (type) => ios(xcui(type, { name: "Tent", y: 700 }), xcui("Keyboard", { y: 600, height: 244 }));
  assertCause(await playOnEach(buying, [underKeyboard("Button")], IOS), "dead_step", /is covered by .*Keyboard/);
  assertEquals((await playOnEach(buying, [underKeyboard("TextField")], IOS))[0].kind, "absent");

  const paying = async (session) => [await tap(session, "pay"), await seek(session, "done")];
  const working = (rig) => simulateApp(rig, checkout(), { [id("pay")]: receipt() });
  assertCause(
    await playOnEach(paying, [working, checkout()]),
    "dead_step",
    /still there, though in the baseline that step led to another screen/,
  );
  const disabled = checkout("other", button("pay", "Pay", 700, { enabled: false }));
  assertCause(await playOnEach(paying, [working, disabled]), "dead_step", /is disabled/);
});

Deno.test("what is in front is named: a dialog, another app, a system alert or a crash", async () => {
  const paying = (session) => tap(session, "pay");
  const dialog = android(widget("LinearLayout", { id: "parentPanel" }, label("message", "Rate us?", 200)));
  assertCause(await playOnEach(paying, [checkout(), dialog]), "dialog", /Rate us\?/);
  const launcher = android(button("icon", "Pay", 200)).replaceAll("com.demo", "com.android.launcher3");
  assertCause(await playOnEach(paying, [checkout(), launcher]), "other_app", /com.android.launcher3/);

  const buying = (session) => session.find("accessibility id", "Buy");
  const onIos = (route, answer) => (rig) => [simulateApp(rig, ios()), rig.mock.on(route, answer)];
  assertCause(
    await playOnEach(buying, [onIos("GET ~/alert/text", "Allow tracking?")], IOS),
    "system_alert",
    /tracking/,
  );
  const crash = webDriverError(
    400,
    "invalid element state",
    "The application under test with bundle id 'com.demo' is not running, possibly crashed",
  );
  assertCause(await playOnEach(buying, [onIos("GET ~/source", crash)], IOS), "app_crashed", /crashed/);
});

Deno.test("an assertion leaves the values that it read, under its test's name where a capability gives one", async () => {
  const [row] = await playOnEach(
    async (session) => {
      await read(session, "title");
      await tap(session, "gift");
      await read(session, "total");
    },
    [checkout()],
    { ...APP, "se:name": "Adds gift wrap" },
  );
  assertEquals([row.grade, row.kind, row.test], ["last screen", "assertion", "Adds gift wrap"]);
  assertMatch(row.cause, /last read "Total: 12" from id=com.demo:id\/total$/);
  assertEquals(row.steps.map(({ value }) => value), ["Checkout", undefined, "Total: 12"]);
});

Deno.test("a find under an element is explained by the driver's rule", async () => {
  const under = (using, value) => async (session, { mock }) => {
    mock.on("POST ~/elements", ["a", "b"].map(elementReference));
    const [, second] = await list(session, "name");
    await session.post(`/element/${second}/element`, { using, value });
  };
  const app = catalogue("Tent", "Lamp");
  const sibling = await playOnEach(under("xpath", "./following-sibling::android.widget.Button"), [app]);
  assertCause(sibling, "leaves_scope", /only that element's subtree.*from the driver, by .*Lamp/);
  assertCause(await playOnEach(under("id", id("list")), [app]), "outside_scope", /by id=com.demo:id\/list$/);
  // The repair would be sure on the whole screen, but its element is outside the element that was searched.
  assertEquals((await playOnEach(under("id", id("LIST")), [app]))[0].repair, undefined);
});

Deno.test("a failed action is explained by its element", async () => {
  const refused = (route, error, request) => (session, { mock }) => {
    mock.on(`POST ~/element/*/${route}`, webDriverError(400, error));
    return request(session);
  };
  const field = android(widget("EditText", { id: "email" }, label("hint", "Your address", 200)));
  const typing = refused("value", "invalid element state", (session) => session.type("id", id("hint"), "ada"));
  assertCause(await playOnEach(typing, [field]), "not_a_field", /type into the field, id=com.demo:id\/email$/);
  const tapping = (error) => refused("click", error, (session) => tap(session, "pay"));
  // The first run holds the tap to capture a baseline, and the second does not.
  const stale = tapping("stale element reference");
  assertCause(await playOnEach(stale, [checkout()]), "recorder_delay", /the recorder may be the cause/);
  assertCause(await playOnEach(stale, [checkout(), checkout()]), "stale_handle", /find it again/);
  const disabled = android(button("pay", "Pay", 200, { enabled: false }));
  assertCause(await playOnEach(tapping("element not interactable"), [disabled]), "out_of_reach", /is disabled$/);
  assertCause(await playOnEach(tapping("unknown error"), [checkout()]), "driver_error", /"unknown error"/);
});

Deno.test("a slow source is kept once it has been paid for, and is not read again before the end", async () => {
  using folder = startFolder();
  const { problems, captures } = await folder.run(async (rig) => {
    const { mock, clock, recorder } = rig;
    simulateApp(rig, checkout());
    const source = Promise.withResolvers();
    await inSession(rig, async (session) => {
      const pay = await seek(session, "pay");
      mock.on("POST ~/element/*/click", () => void source.resolve(checkout()));
      await list(session, "rating");
      mock.on("GET ~/source", () => (clock.advance(18_000), source.promise));
      await session.post(`/element/${pay}/click`);
      await until(() => recorder.listFailures()[0]?.recorded.hasSource);
      for (const name of ["offer", "survey"]) await list(session, name).then(() => tap(session, "cancel"));
      assertEquals(rig.captures(), 1);
    });
  });
  assertEquals([problems.map(({ code }) => code), captures()], [["source_slow"], 2]);
  const rows = await folder.failures();
  assertEquals(rows.map(({ screen }) => Boolean(screen)), [true, false, false, true]);
  assertMatch(rows[1].cause, /took 18 s, so that session's screens are read only at its end/);
});

const WRONG_TOTAL = checkout().replace("Total: 12", "Total: -12");

Deno.test("a changed text is blamed on the app and gets no repair, however the test looked for it", async () => {
  for (const find of ["find", "findAll"]) {
    const test = async (
      session,
    ) => [await tap(session, "gift"), await session[find]("xpath", '//*[@text="Total: 12"]')];
    const rows = await playOnEach(test, [checkout(), WRONG_TOTAL]);
    assertCause(rows, "text_changed", /said "Total: 12", and now says "Total: -12"/);
    const [{ blame, textChange: { node, from, to, value }, closest }] = rows;
    assertEquals([blame, from, to, closest.map((each) => each.node)], ["app", "Total: 12", "Total: -12", [node]]);
    assertMatch(value, /Total: -12/);
  }
});

Deno.test("a text that changed outside the element that was searched is not the cause", async () => {
  const test = async (session, { mock }) => {
    mock.on(
      "POST ~/element/*/element",
      mock.source === WRONG_TOTAL ? webDriverError(404, "no such element") : elementReference("aa"),
    );
    await session.post(`/element/${await seek(session, "gift")}/element`, {
      using: "xpath",
      value: '//*[@text="Total: 12"]',
    });
  };
  const [{ grade, blame, textChange }] = await playOnEach(test, [checkout(), WRONG_TOTAL]);
  assertEquals([grade, blame, textChange], ["likely", "unknown", undefined]);
});
