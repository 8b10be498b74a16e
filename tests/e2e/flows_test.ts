// Whole user flows on the test driver's apps, through a real MCP client and real Appium servers.
import { parseTarget } from "../../lib/locator/syntax/target.ts";
import { needsAndroidServer, startAppium } from "../support/appium.ts";
import * as apps from "../support/apps.ts";
import { assert, assertEquals, assertMatch, assertNotMatch } from "../support/assert.ts";
import { startMcp } from "../support/mcp.ts";
import { refIn } from "../support/tools.ts";

/** Sends each control's locator to the driver, and compares the rectangle with that of the ref. */
async function assertLocatorsWork(mcp, session, isReal = false) {
  const entry = /^(e\d+) .*\n {2}\[[\w ]+\] (.*)(?:\n {2}\{row\}: "(.*?)")?/gm;
  const entries = [...(await mcp.ok("suggest_locators")).matchAll(entry)];
  assert(entries.length >= 5);
  let firstRow;
  for (const [, ref, printed, row] of entries) {
    firstRow = row ?? firstRow;
    const { using, value } = parseTarget(printed.replaceAll("{row}", firstRow)).locator;
    // The test driver has no UiSelector parser.
    if (using === "-android uiautomator" && !isReal) continue;
    const found = await session.findAll(using, value);
    assertEquals(found.length, 1, printed);
    const { x, y, width, height } = await session.get(`/element/${found[0]}/rect`);
    assertMatch(
      await mcp.ok("get_element_info", { target: ref }),
      new RegExp(`Position: ${x},${y} ${width}x${height} `),
    );
  }
}

async function shop(appium, capabilities, isReal = false) {
  await using session = await appium.open(capabilities);
  await using mcp = await startMcp({ args: ["--url", appium.url] });
  const state = () => appium.state(session.id);
  const effectOf = async (tool, args) => /^Effect: (\w+)$/m.exec(await mcp.ok(tool, args))[1];
  assertMatch(await mcp.ok("connect_to_session"), /Ownership: borrowed/);
  await assertLocatorsWork(mcp, session, isReal);

  assertMatch(await mcp.ok("tap_element", { target: "Register" }), /Warning: it is disabled.\nEffect: unchanged/);
  assertEquals(await effectOf("tap_element", { target: "Remember me" }), "changed");
  await mcp.ok("type_text", { target: "username", text: "ab" });
  assertMatch(
    await mcp.ok("type_text", { target: "username", text: "é漢🙂", append: true }),
    /Read back: "abé漢🙂"\nEffect: changed/,
  );
  const signedIn = await mcp.ok("type_text", { target: "password", text: "CANARY-41", submit: true });
  assertNotMatch(signedIn, /CANARY/);
  await mcp.ok("wait_for", { target: "Bike Light" });
  assertEquals([state().screen, state().username, state().remember], ["products", "abé漢🙂", true]);

  assertMatch(await mcp.fails("tap_element", { target: "Add" }), /ambiguous[^]*by "Bike Light"/);
  const row = await mcp.ok("scroll", { until: "Tent" });
  const add = refIn(row, /"Add"/);
  // NovaWindows' XPath cannot look into a row, and these rows have no name of their own.
  const first = capabilities === apps.NOVA_WINDOWS ? /1\. \[position/ : /1\. .*"Tent"/;
  assertMatch(await mcp.ok("suggest_locators", { target: add }), first);
  await assertLocatorsWork(mcp, session, isReal);
  assertMatch(await mcp.ok("tap_element", { target: add }), /Effect: changed[^]*Cart: 1/);
  assertMatch(await mcp.fails("scroll", { until: "Zeppelin" }), /end of list/);

  assertEquals(await effectOf("tap_element", { target: "More" }), "changed");
  assertMatch(await mcp.ok("tap_element", { target: "double_target", gesture: "double" }), /Double tapped/);
  assertMatch(await mcp.ok("tap_element", { target: "long_target", gesture: "long" }), /Long pressed/);
  assertEquals(await effectOf("go_back"), "changed");
  const { text, images } = await mcp.call("screenshot", { annotate: true });
  assertMatch(text, /scale [\d.]+ px per tree unit/);
  assertEquals([images.length, state().screen, state().cart.length, mcp.protocolErrors], [1, "products", 1, []]);
  assertEquals(state().touches.filter(({ on }) => /add/.test(on)).length, 1);
}

async function attached(appium, capabilities, options, run) {
  await using session = await appium.open(apps.withOptions(capabilities, { navigationDelay: 0, ...options }));
  await using mcp = await startMcp({ args: ["--url", appium.url] });
  await mcp.ok("connect_to_session", { session_id: session.id });
  await run(mcp, session, (action, value) => mcp.ok("control_device", { action, value }));
}

function controlDevice(appium, capabilities) {
  return attached(appium, capabilities, {}, async (mcp, session, control) => {
    const state = () => appium.state(session.id);
    await mcp.ok("tap_element", { target: "username" });
    await control("hide_keyboard");
    assertEquals(state().keyboard, false);
    assertMatch(await control("open_url", "shop://more"), /Effect: changed/);
    assertMatch(await mcp.fails("control_device", { action: "accept_alert" }), /No alert is open/);
    assertMatch(await mcp.ok("tap_element", { target: "Find a store" }), /"Allow Shop to use your location\?"/);
    assertMatch(await control("dismiss_alert"), /Effect: changed\nThe alert closed/);
    await mcp.ok("tap_element", { target: "Payment" });
    assertMatch(await mcp.ok("screenshot"), /the capture is black[^]*Next: use get_page_source/);
    await control("rotate", "landscape");
    assertMatch(await mcp.ok("screenshot"), /Image 1280x\d{3} px/);
    assertMatch(await control("press_key", "home"), /Effect: changed/);
    assertMatch(await control("activate_app"), /Effect: changed/);
    await control("terminate_app", apps.APP_ID);
    assertEquals(state().running, false);
    assertMatch(
      await mcp.fails("control_device", { action: "press_key", value: "warp" }),
      /no key named warp\nNext: use one of/,
    );
  });
}

async function inParallel(t, runs) {
  const options = { sanitizeOps: false, sanitizeResources: false, sanitizeExit: false };
  await Promise.all(Object.entries(runs).map(([name, fn]) => t.step({ name, fn, ...options })));
}

const DEVICES_BY_APPIUM_VERSION = new Map([
  [3, ["ANDROID", "IOS", "IPAD", "WINDOWS", "NOVA_WINDOWS"]],
  [2, ["ANDROID", "IOS", "WINDOWS"]],
]);

for (const [major, names] of DEVICES_BY_APPIUM_VERSION) {
  Deno.test(`shopping on Appium ${major}`, (t) =>
    inParallel(
      t,
      Object.fromEntries(names.map((name) => [name, async () => {
        await using appium = await startAppium({ major, discovery: major === 3 });
        await shop(appium, apps[name]);
      }])),
    ));
}

Deno.test("on the real Android server", needsAndroidServer, async (t) => {
  await using appium = await startAppium({ realAndroid: true });
  await t.step("shopping", () => shop(appium, apps.ANDROID, true));
  await t.step("device controls", () => controlDevice(appium, apps.ANDROID));
});

Deno.test("other drivers and device controls", async (t) => {
  await using appium = await startAppium();

  for (const name of ["ESPRESSO", "GENERIC"]) {
    await t.step(
      `${name} gets locators that work, and taps`,
      () =>
        attached(appium, apps[name], {}, async (mcp, session) => {
          await assertLocatorsWork(mcp, session);
          assertMatch(await mcp.ok("tap_element", { target: "Sign in" }), /Effect: changed[^]*Bike Light/);
        }),
    );
  }

  for (const driver of ["espresso", "compose"]) {
    await t.step(
      `Espresso's ${driver} nodes are found by their ids, and take text and links`,
      () =>
        attached(appium, apps.ESPRESSO, { "settings[driver]": driver }, async (mcp, session, control) => {
          await assertLocatorsWork(mcp, session);
          await mcp.ok("type_text", { target: "username", text: "ad" });
          assertMatch(await mcp.ok("type_text", { target: "username", text: "a", append: true }), /Read back: "ada"/);
          assertMatch(
            await mcp.ok("suggest_locators", { target: "Continue as guest" }),
            /1\. \[stable.* tag_name=guest_button\n/,
          );
          await control("open_url", "shop://more");
          assertEquals(appium.state(session.id).screen, "more");
        }),
    );
  }

  for (const name of ["ANDROID", "IOS"]) {
    await t.step(`${name} device controls`, () => controlDevice(appium, apps[name]));
  }

  await t.step("Windows says what it lacks", () =>
    attached(appium, apps.WINDOWS, {}, async (mcp, session, control) => {
      assertMatch(
        await mcp.fails("control_device", { action: "accept_alert" }),
        /^Windows has no accept_alert\nNext: .*tap_element/,
      );
      await control("press_key", "tab");
      assertEquals(appium.state(session.id).keys.length, 1);
      await mcp.ok("tap_element", { target: "Terms" });
      assertMatch(await mcp.fails("tap_element", { target: "Sign in" }), /under the modal/);
      assertMatch(
        await mcp.fails("wait_for", { target: "Agree", state: "absent", timeout_seconds: 0.5 }),
        /still not absent/,
      );
      assertMatch(
        await mcp.fails("wait_for", { target: "Register", state: "enabled", timeout_seconds: 0 }),
        /still not enabled/,
      );
    }));

  await t.step(
    "a borrowed session's web view is read and used without leaving it in another context",
    () =>
      attached(appium, apps.ANDROID, { startScreen: "web" }, async (mcp, session, control) => {
        assertMatch(await mcp.ok("get_page_source"), /holds a web view/);
        assertMatch(
          await mcp.ok("find_elements", { target: "~zeppelin" }),
          /another context \(WEBVIEW_com.example.shop\)/,
        );
        assertMatch(await control("switch_context", "WEBVIEW"), /keep the test paused[^]*input .*id=search/);
        assertMatch(await mcp.ok("suggest_locators", { target: "id=search" }), /css=#search/);
        await mcp.ok("type_text", { target: "css=#search", text: "tents" });
        await mcp.fails("tap_element", { target: "Zeppelin" });
        assertEquals([await session.get("/context"), appium.state(session.id).search], ["NATIVE_APP", "tents"]);
        await control("switch_context", "NATIVE_APP");
        assertNotMatch(await mcp.ok("get_page_source"), /Warning/);
      }),
  );
});
