import { gzipSync } from "node:zlib";
import { assert, assertEquals, assertMatch, assertStringIncludes } from "../support/assert.ts";
import { androidSource, webDriverError } from "../support/mock.ts";
import { until } from "../support/time.ts";
import { CAPABILITIES, failing, miss, startRig } from "./support.ts";

const LAST = "Last screen before the session quit";
const CARRIED_ON = "Possibly expected (the test carried on)";
const tail = ({ requests }, count) =>
  requests.slice(-count).map(({ method, path }) => `${method} ${path.replace(/^\/session\/\w+/, "~")}`);

Deno.test("a failed find and then a quit is one record, captured before the quit", async () => {
  await using rig = startRig();
  const session = await rig.open();
  await session.click("id", "ok");
  await session.findAll("id", "com.demo:id/OK");
  await miss(session, "com.demo:id/OK");
  await session.quit();
  assertEquals([rig.mock.seen("GET ~/screenshot").length, ...tail(rig.mock, 1)], [1, "DELETE ~"]);
  assertEquals(rig.headlines(), ["Likely failure, not found 2 times: find id=com.demo:id/OK"]);
  assertMatch(
    await rig.explained(),
    /Steps before it:\n {2}click id=ok\nCause: .*\nRepair .*:\n.*\n.*id=com.demo:id\/ok$/,
  );
});

Deno.test("a passing session leaves only its last screen", async () => {
  await using rig = startRig();
  const session = await rig.open();
  await session.click("id", "ok");
  assertEquals(await failing(session.get("/alert/text")), "no such alert");
  assertEquals(await failing(session.post("/new/route")), "unknown command");
  await session.quit();
  assertEquals([rig.headlines(), rig.captures()], [[LAST], 1]);
});

Deno.test("a last screen has the driver's settings only where the test can have changed them", async () => {
  const settings = { allowInvisibleElements: true };
  await using rig = startRig({ routes: { "GET ~/appium/settings": settings, "POST ~/appium/settings": null } });
  const [plain, changed] = [await rig.open(), await rig.open()];
  const asked = await rig.open({ ...CAPABILITIES, "appium:settings[allowInvisibleElements]": true });
  await changed.post("/appium/settings", { settings });
  for (const session of [plain, changed, asked]) await session.quit();
  const screens = await Promise.all([0, 1, 2].map(rig.screenOf));
  assertEquals(screens.map(({ setup }) => setup.settings), [settings, settings, {}]);
});

Deno.test("waits that succeed cost no capture", async (t) => {
  const polls = {
    "one locator": (session) => miss(session, "late"),
    "empty lists": (session) => session.findAll("id", "late"),
    "several in turn": async (session) => {
      for (const value of ["error", "late", "banner"]) await miss(session, value);
    },
    "with reads between": async (session) => {
      await miss(session, "late");
      await session.find("id", "ok");
      await session.post("/timeouts", { implicit: 0 }).catch(() => {});
      await session.get("/window/rect");
      await session.execute("mobile: getCurrentActivity");
      await session.execute("/* isDisplayed */ return true");
    },
  };
  for (const [name, poll] of Object.entries(polls)) {
    await t.step(name, async () => {
      await using rig = startRig();
      const session = await rig.open();
      for (let i = 0; i < 5; i++) await poll(session);
      rig.present.add("late");
      await session.click("id", "late");
      assertEquals([rig.headlines(), rig.captures()], [[], 0]);
    });
  }
});

Deno.test("locators that were polled in turn in vain share one capture", async () => {
  await using rig = startRig();
  const session = await rig.open();
  for (const value of ["a", "b", "a", "b"]) await miss(session, value);
  await session.quit();
  assertEquals(rig.headlines(), ["b", "a"].map((value) => `Likely failure, not found 2 times: find id=${value}`));
  assertEquals(rig.mock.seen("GET ~/screenshot").length, 1);
});

Deno.test("scrolling until an element is found costs one capture and leaves no record", async () => {
  await using rig = startRig();
  const session = await rig.open();
  for (let i = 0; i < 6; i++) {
    await miss(session, "far");
    await session.execute("mobile: scrollGesture");
  }
  rig.present.add("far");
  await session.click("id", "far");
  assertEquals([rig.headlines(), rig.captures()], [[], 1]);
});

Deno.test("scrolling in vain shows the screen of the last try", async () => {
  await using rig = startRig();
  const session = await rig.open();
  await miss(session, "far");
  await session.execute("mobile: scrollGesture");
  rig.mock.source = androidSource(`<View text="End"/>`);
  await miss(session, "far");
  await session.quit();
  assertEquals(rig.headlines(), ["Likely failure, not found 2 times: find id=far"]);
  assertEquals((await rig.screenOf()).source, rig.mock.source);
});

Deno.test("a failed find that the test carried on from is possibly expected, and repeats are merged", async () => {
  await using rig = startRig();
  const session = await rig.open();
  for (let round = 0; round < 2; round++) {
    await miss(session, "banner");
    for (let i = 0; i < 5; i++) await session.click("id", "ok");
  }
  // A match so much later belongs to another screen, or another test.
  rig.present.add("banner");
  await session.find("id", "banner");
  await miss(session, "gone");
  await session.quit();
  assertEquals(rig.headlines(), [
    "Likely failure, not found: find id=gone",
    `${CARRIED_ON}, not found 2 times: find id=banner`,
  ]);
});

Deno.test("a final check for absence is possibly expected", async () => {
  await using rig = startRig();
  const [first, second] = [await rig.open(), await rig.open()];
  await first.findAll("id", "error");
  await first.quit();
  await second.find("id", "ok");
  rig.present.clear();
  await miss(second, "ok");
  await second.quit();
  assertEquals(rig.headlines(), [
    "Possibly expected (it had just been there, as in a wait for it to go), not found: find id=ok",
    "Possibly expected (one empty list may be a check that it is absent), not found: find id=error",
  ]);
});

Deno.test("a teardown changes neither a failed find's grade nor its screen", async () => {
  await using rig = startRig();
  const session = await rig.open();
  const { source } = rig.mock;
  rig.mock.on("POST ~/execute/sync", () => void (rig.mock.source = androidSource("")));
  await miss(session, "gone");
  await session.get("/screenshot");
  await session.execute("mobile: terminateApp");
  rig.mock.on("POST ~/execute/sync", webDriverError(500, "unknown error"));
  await failing(session.execute("mobile: removeApp"));
  await session.quit();
  const failure = rig.recorded().find(({ record }) => record.kind === "miss");
  assertEquals([failure.record.expectedReason, (await failure.screen()).source], [undefined, source]);
});

Deno.test("a find under an element is known by its parent's locator", async () => {
  await using rig = startRig();
  const session = await rig.open();
  let finds = 0;
  rig.mock.on("POST ~/element", () => ({ ELEMENT: `row${++finds}` }));
  for (let i = 1; i <= 3; i++) {
    await session.post("/element", { using: "id", value: "row" });
    await failing(session.post(`/element/row${i}/element`, { using: "id", value: "com.demo:id/ok" }));
  }
  await session.post("/element", { using: "id", value: "row" });
  await session.quit();
  assertEquals(rig.headlines(), ["Likely failure, not found 3 times: find id=com.demo:id/ok under id=row"]);
  assertStringIncludes(await rig.explained(), "outside the element searched");
});

Deno.test("a failed action is captured before the next command, and dropped when a retry works", async () => {
  await using rig = startRig();
  const session = await rig.open();
  const stopFailing = rig.mock.on(
    "POST ~/element/*/click",
    webDriverError(400, "element click intercepted", "Covered"),
  );
  await failing(session.click("id", "ok"));
  await session.get("/window/rect");
  assertEquals(tail(rig.mock, 2), ["GET ~/screenshot", "GET ~/window/rect"]);
  await failing(session.click("id", "ok"));
  assertEquals(rig.headlines(), ["Likely failure, element click intercepted 2 times: click id=ok"]);
  assertStringIncludes(await rig.explained(), "The driver said: Covered");
  stopFailing();
  await session.click("id", "ok");
  assertEquals([rig.headlines(), rig.captures()], [[], 1]);
});

Deno.test("compressed errors, invalid selectors and unknown strategies are recorded", async () => {
  await using rig = startRig();
  const session = await rig.open();
  const body = gzipSync(JSON.stringify({ value: { error: "invalid selector", message: "Bad" } }));
  rig.mock.on("POST ~/element", () => new Response(body, { status: 400, headers: { "content-encoding": "gzip" } }));
  await failing(session.find("-custom", "ai:cart"));
  await session.quit();
  assertEquals(rig.headlines(), ["Likely failure, invalid selector: find by -custom ai:cart"]);
});

Deno.test("capturing leaves a web page's dialog open", async () => {
  await using rig = startRig({ routes: { "GET ~/context": "WEBVIEW_1", "GET ~/alert/text": "Add to cart?" } });
  const session = await rig.open();
  await miss(session, "gone");
  await session.quit();
  assertEquals(tail(rig.mock, 3), ["GET ~/context", "GET ~/alert/text", "DELETE ~"]);
  assertMatch(await rig.explained(), /no screen. A dialog is open.*"Add to cart\?"/);
});

Deno.test("a capture that hangs, fails or is garbled does not fail the test", async () => {
  const hang = Symbol();
  const cases = [
    ["GET ~/source", hang, /no screen.* did not answer in time/],
    ["GET ~/source", () => new Response("<html>", { status: 500 }), /no screen.*not a WebDriver reply/],
    ["GET ~/source", "no markup", /no screen. The source holds no XML/],
    ["GET ~/screenshot", hang, /No screenshot was recorded[^]*Repair .*:/],
  ];
  for (const [route, answer, expected] of cases) {
    await using rig = startRig();
    rig.mock.on(route, answer === hang ? rig.clock.hang : answer);
    const session = await rig.open();
    await miss(session, "com.demo:id/OK");
    assertEquals(await session.quit(), null);
    assertMatch(await rig.explained(), expected);
  }
});

Deno.test("a test that goes silent after a failed find is captured all the same", async () => {
  await using rig = startRig();
  await miss(await rig.open(), "gone");
  rig.clock.advance(15_000);
  await until(() => rig.headlines().length > 0);
  assertEquals(rig.headlines(), ["Likely failure, not found: find id=gone"]);
});

Deno.test("sessions are known until they are quit, reported dead, or past their idle limit", async () => {
  await using rig = startRig();
  const [quit, dead, alive] = [await rig.open(), await rig.open(), await rig.open()];
  await rig.open({ ...CAPABILITIES, "appium:newCommandTimeout": 5 });
  await quit.quit();
  await miss(dead, "gone");
  rig.mock.sessions = rig.mock.sessions.filter(({ id }) => id !== dead.id);
  assertEquals(await failing(dead.get("/source")), "invalid session id");
  rig.clock.advance(5000);
  assertEquals(rig.recorder.liveSessions().map(({ id }) => id), [alive.id]);
  assertStringIncludes(await rig.explained(), "the server had already ended the session");
});

Deno.test("a session that began before the recorder is captured by its test's base path and credentials", async () => {
  await using rig = startRig({ basePath: "/wd/hub" });
  const headers = { authorization: `Basic ${btoa("me:k%/y")}` };
  await (await fetch(`${rig.url}/session/s1`, { method: "DELETE", headers })).text();
  assertEquals(rig.mock.seen("GET ~/source")[0].headers.authorization, headers.authorization);
  assert((await rig.screenOf()).source.includes("com.demo:id/ok"));
});

Deno.test("scrolling in vain, then a teardown, still shows the screen of the last try", async () => {
  await using rig = startRig();
  const session = await rig.open();
  await miss(session, "far");
  await session.execute("mobile: scrollGesture");
  const lastTry = rig.mock.source = androidSource(`<View text="End"/>`);
  await miss(session, "far");
  await session.execute("mobile: terminateApp");
  rig.mock.source = androidSource(`<View text="Launcher"/>`);
  await session.quit();
  assertEquals((await rig.screenOf()).source, lastTry);
});

Deno.test("a wait that timed out before a teardown's taps is kept longer than the last screens of passing tests", async () => {
  await using rig = startRig();
  const session = await rig.open();
  await miss(session, "logout");
  for (let i = 0; i < 5; i++) await miss(session, "pay");
  rig.present.add("logout");
  await session.click("id", "logout");
  await session.quit();
  for (let i = 0; i < 25; i++) await (await rig.open()).quit();
  assertEquals(rig.headlines().filter((line) => line.includes("id=pay")).length, 1);
});
