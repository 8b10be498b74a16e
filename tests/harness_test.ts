// The other tests assume that the test drivers behave like the real ones. This file checks the behaviour that they rely
// on, and the support code that starts servers.
import { Buffer } from "node:buffer";
import { setTimeout as sleep } from "node:timers/promises";
import { startAppium } from "./support/appium.ts";
import { startAppiumPool } from "./support/appium_pool.ts";
import { ANDROID, APP_ID, ESPRESSO, GENERIC, IOS, IPAD, NOVA_WINDOWS, WINDOWS, withOptions } from "./support/apps.ts";
import { assert, assertEquals, assertNotEquals, assertRejects, assertStringIncludes } from "./support/assert.ts";
import { chromiumCapabilities, needsBrowser, startShop } from "./support/chromium.ts";
import { freePort } from "./support/ports.ts";

const startingAt = (capabilities, startScreen) => withOptions(capabilities, { startScreen, navigationDelay: 0 });
const fails = (run, part) => assertRejects(run, Error, part);

async function assertCounts(session, expectations) {
  for (const [using, value, count] of expectations) {
    assertEquals((await session.findAll(using, value)).length, count, `${using}=${value} should find ${count}`);
  }
}

async function screenshotSize(session) {
  const png = Buffer.from(await session.get("/screenshot"), "base64");
  return [png.readUInt32BE(16), png.readUInt32BE(20)];
}

const CHECKS = {
  async "a find with no match uses the implicit wait, and the log can be read after the session ends"(appium) {
    const app = await appium.open(ANDROID);
    assertEquals((await appium.send("GET", "/appium/sessions")).map(({ id }) => id), [app.id]);
    await app.post("/timeouts", { implicit: 300 });
    const start = Date.now();
    await assertCounts(app, [["id", "nothing", 0], ["id", "sign_in", 1]]);
    assert(Date.now() - start >= 300);
    await app.quit();
    assertEquals(appium.log(app.id).map(({ name, missed }) => [name, missed]), [
      ["createSession", undefined],
      ["timeouts", undefined],
      ["findElements", true],
      ["findElements", false],
      ["deleteSession", undefined],
    ]);
    assertEquals(appium.state(app.id).alive, false);
  },

  async "a new session with a udid ends the old session on that device"(appium) {
    await using first = await appium.open(ANDROID);
    await using _second = await appium.open(withOptions(ANDROID, { udid: "emulator-5554" }));
    await fails(() => first.get("/source"), "invalid session id");
    assertEquals(appium.log(first.id).at(-1).name, "unexpectedShutdown");
  },

  async "a new screen appears only after the navigation delay"(appium) {
    await using app = await appium.open(ANDROID);
    const button = await app.find("id", "sign_in");
    await app.post(`/element/${button}/click`);
    assertEquals(appium.state(app.id).screen, "login");
    while (appium.state(app.id).screen !== "products") await sleep(50);
    await fails(() => app.get(`/element/${button}/rect`), "stale element reference");
  },

  async "Android resolves locators and replaces the text of a field with a hint"(appium) {
    await using app = await appium.open(ANDROID);
    await assertCounts(app, [
      ["id", `${APP_ID}:id/sign_in`, 1],
      ["id", "guest_button", 0],
      ["accessibility id", "Sign in", 0],
      ["class name", "Button", 0],
      ["xpath", "/hierarchy/android.widget.FrameLayout", 1],
      ["xpath", "hierarchy/*", 1],
      ["xpath", "/hierarchy", 0],
    ]);
    await fails(() => app.findAll("xpath", "//*["), "invalid selector");
    await fails(() => app.execute("mobile: tap", { x: 1, y: 1 }), "Unsupported execute method");
    await app.type("id", "password", "old");
    await app.type("id", "password", "a<é🙂");
    assertStringIncludes(await app.get("/source"), 'text="a&lt;é🙂"');
    await app.click("id", "password");
    await app.execute("mobile: pressKey", { keycode: 66 });
    assertEquals(appium.state(app.id).submitted, ["password"]);
    assertEquals(await screenshotSize(app), [1080, 2400]);
  },

  async "Android's source has only the visible rows, and a scroll reports the end of the list"(appium) {
    await using app = await appium.open(startingAt(ANDROID, "products"));
    await assertCounts(app, [["id", "add", 10]]);
    const step = { elementId: await app.find("id", "product_list"), direction: "down", percent: 0.8 };
    const more = [];
    for (let i = 0; i < 3; i++) more.push(await app.execute("mobile: scrollGesture", step));
    assertEquals(more, [true, true, false]);
    await app.click("xpath", '//*[@text="Wool Socks"]/../android.widget.Button');
    assertEquals(appium.state(app.id).cart, ["Wool Socks"]);
  },

  async "iOS resolves locators, and finds nothing for a malformed locator"(appium) {
    await using app = await appium.open(startingAt(IOS, "products"));
    await assertCounts(app, [
      ["accessibility id", "add", 30],
      ["accessibility id", "Add", 0],
      ["class name", "Cell", 30],
      ["class name", "UIATableView", 1],
      ["xpath", "//UIACell", 30],
      ["-ios predicate string", "isVisible == 1", 0],
      ["-ios predicate string", "name == 'add' AND visible == 1", 10],
      ["-ios predicate string", 'visible == "true"', 0],
      ["-ios predicate string", 'label BEGINSWITH[c] "bike" OR label IN {"Tent", "Helmet"}', 3],
      ["-ios predicate string", "identifier == 'add'", 0],
      ["-ios class chain", '**/XCUIElementTypeCell[$label == "Tent"$]/XCUIElementTypeButton[`name == "add"`]', 1],
      ["-ios class chain", "**/XCUIElementTypeStaticText[2]", 1],
      ["-ios class chain", "**/XCUIElementTypeApplication", 0],
      ["xpath", "/XCUIElementTypeApplication", 1],
      ["xpath", "/AppiumAUT/*", 0],
      ["xpath", "//*[", 0],
    ]);
    await app.execute("mobile: swipe", { direction: "up" });
    assert(appium.state(app.id).scroll > 0);
    await app.post("/back");
    assertEquals(appium.state(app.id).screen, "login");
  },

  async "the iOS keyboard receives a tap on an element that it covers"(appium) {
    await using app = await appium.open(IOS);
    await app.type("name", "username", "ada");
    await app.click("name", "terms");
    assertEquals(appium.state(app.id).dialog, null);
    await app.execute("mobile: hideKeyboard");
    await app.click("name", "terms");
    assertEquals(appium.state(app.id).dialog, "terms");
    assertEquals(await screenshotSize(app), [1170, 2532]);
    await app.post("/orientation", { orientation: "LANDSCAPE" });
    assertEquals(await screenshotSize(app), [2532, 1170]);
  },

  async "Android and iOS support gestures, a system alert, a web view and restarting the app"(appium) {
    const platforms = [
      [ANDROID, "doubleClickGesture", "longClickGesture", 1000, { appId: APP_ID }],
      [IPAD, "doubleTap", "touchAndHold", 1, { bundleId: APP_ID }],
    ];
    for (const [capabilities, double, long, duration, appId] of platforms) {
      await using app = await appium.open(startingAt(capabilities, "more"));
      await app.execute(`mobile: ${double}`, { elementId: await app.find("id", "double_target") });
      assertEquals(appium.state(app.id).gesture, "Double tapped");
      await app.execute(`mobile: ${long}`, { elementId: await app.find("id", "long_target"), duration });
      assertEquals(appium.state(app.id).gesture, "Long pressed");

      await fails(() => app.get("/alert/text"), "no such alert");
      await app.click("id", "locate");
      assertStringIncludes(await app.get("/alert/text"), "your location");
      assertEquals((await app.get("/source")).includes("your location"), capabilities === ANDROID);
      await app.post("/alert/accept");

      await app.execute("mobile: deepLink", { url: "shop://web" });
      await app.post("/context", { name: (await app.get("/contexts"))[1] });
      await app.type("css selector", "body > input#search", "tents");
      await app.click("css selector", '[data-testid="search-go"]');
      assertStringIncludes(await app.get("/source"), "<br><button");
      assertStringIncludes(await app.get("/source"), "Results for tents");
      if (capabilities === IPAD) await assertCounts(app, [["id", "search", 1]]);
      else await fails(() => app.findAll("id", "search"), "invalid selector");
      await app.post("/context", { name: "NATIVE_APP" });

      assertEquals(await app.execute("mobile: terminateApp", appId), true);
      await app.execute("mobile: activateApp", appId);
      assertEquals(appium.state(app.id).screen, "login");
    }
  },

  async "the two Windows drivers differ where the real ones do"(appium) {
    for (const [capabilities, isWinAppDriver] of [[WINDOWS, true], [NOVA_WINDOWS, false]]) {
      await using app = await appium.open(startingAt(capabilities, "products"));
      await assertCounts(app, [
        ["accessibility id", "add", 30],
        ["id", "add", 0],
        ["tag name", "ListItem", 30],
        ["xpath", "/Window/Pane/List/ListItem[2]", 1],
        ["xpath", "//Window", isWinAppDriver ? 1 : 0],
        ["xpath", "(//ListItem)[2]", isWinAppDriver ? 1 : 0],
      ]);
      await app.execute("windows: scroll", { elementId: await app.find("tag name", "List"), deltaY: -240 });
      assertEquals(appium.state(app.id).scroll, isWinAppDriver ? 0 : 96);
      const { x, y } = await app.get("/window/rect");
      await app.execute("windows: scroll", { x: x + 200, y: y + 300, deltaY: -2 });
      assertEquals(appium.state(app.id).scroll, isWinAppDriver ? 96 : 97);
      assertEquals((await app.get("/appium/capabilities")).capabilities.platformName, "Windows");
      if (isWinAppDriver) await fails(() => app.get("/timeouts"), "unknown command");
    }
  },

  async "Espresso and an unknown driver refuse the strategies that they lack"(appium) {
    for (const capabilities of [ESPRESSO, GENERIC]) {
      await using app = await appium.open(capabilities);
      await app.click("xpath", '//*[@text="Remember me"]');
      assert(appium.state(app.id).remember);
      await fails(() => app.findAll("-android uiautomator", "new UiSelector()"), "invalid selector");
    }
  },
};

for (const major of [3, 2]) {
  Deno.test(`the test driver on Appium ${major}`, async (t) => {
    await using appium = await startAppium({ major });
    for (const [name, check] of Object.entries(CHECKS)) await t.step(name, () => check(appium));
  });
}

Deno.test("Appium can start with discovery off and a base path, and can be killed", async () => {
  await using appium = await startAppium({ discovery: false, basePath: "/wd/hub" });
  await fails(() => appium.send("GET", "/appium/sessions"), "session_discovery");
  await appium.kill();
  await assertRejects(() => appium.send("GET", "/status"), TypeError);
});

Deno.test("the pool of Appium servers", async (t) => {
  let lastLent;
  {
    await using pool = startAppiumPool();
    const borrow = () => startAppium({}, pool.url);

    await t.step("lends a returned server again, without its sessions or its log", async () => {
      await using first = await borrow();
      await first.open(ANDROID);
      assertEquals(first.log().length, 1);
      await first[Symbol.asyncDispose]();
      await using second = await borrow();
      assertEquals([second.pid, await second.send("GET", "/appium/sessions"), second.log()], [first.pid, [], []]);
    });

    await t.step("lends a server to one test at a time, and never lends one that has crashed", async () => {
      await using first = await borrow();
      await using second = await borrow();
      assertNotEquals(first.url, second.url);
      await first.kill();
      await first[Symbol.asyncDispose]();
      await second[Symbol.asyncDispose]();
      await using third = await borrow();
      assertEquals(third.url, second.url);
      lastLent = third;
    });
  }

  await t.step("stops its servers at the end", async () => {
    await assertRejects(() => lastLent.send("GET", "/status"), TypeError);
  });
});

Deno.test("freePort gives different ports, below those that the system assigns", () => {
  const ports = Array.from({ length: 50 }, freePort);
  assertEquals(new Set(ports).size, ports.length);
  assert(ports.every((port) => port < 32_768));
});

Deno.test("Chromium drives the shop site", needsBrowser, async () => {
  await using shop = startShop();
  await using appium = await startAppium();
  await using browser = await appium.open(chromiumCapabilities());
  await browser.post("/url", { url: shop.url });
  await fails(() => browser.click("css selector", "#offer"), "element click intercepted");
  await browser.post("/timeouts", { implicit: 5000 });
  await browser.click("css selector", "[data-testid=sign-in]");
  await browser.click("xpath", '//tr[td="Spare Tent"]//button');
  assertEquals(await browser.get("/alert/text"), "Add Spare Tent to the cart?");
  await browser.post("/alert/accept");
  assertStringIncludes(await browser.get("/source"), ">Cart: 1<");
  await assertCounts(browser, [["css selector", "button.add", 60]]);
});
