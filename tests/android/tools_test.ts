// Runs the MCP tools in this process against the real UiAutomator2 server.
import { needsAndroidServer, startAppium } from "../support/appium.ts";
import { ANDROID, withOptions } from "../support/apps.ts";
import { assert, assertEquals, assertMatch, assertNotMatch } from "../support/assert.ts";
import { fakeClock } from "../support/clock.ts";
import { startTools } from "../support/tools.ts";
import { SCREENS } from "./fixtures.ts";

/** A fake clock that also advances by the time that the server has waited for an idle screen. */
function createClock(waitedMs) {
  const clock = fakeClock();
  const { now, advance } = clock;
  let counted = 0;
  clock.now = () => {
    const more = waitedMs() - counted;
    counted += more;
    advance(more);
    return now();
  };
  return clock;
}

Deno.test("the tools on the real Android server", needsAndroidServer, async (t) => {
  await using appium = await startAppium({ realAndroid: true });

  async function attach(options = {}) {
    const session = await appium.open(withOptions(ANDROID, { navigationDelay: 0, ...options }));
    const state = () => appium.state(session.id);
    const tools = startTools({ flags: { url: appium.url }, clock: createClock(() => state().waitedMs ?? 0) });
    await tools.ok("connect_to_session", { session_id: session.id });
    return { ...tools, session, state, [Symbol.asyncDispose]: () => tools.close().then(session.quit) };
  }

  await t.step("a Flutter field gets the text, and keeps what it held when more is appended", async () => {
    await using app = await attach({ flutter: true });
    await app.ok("type_text", { target: "username", text: "ada" });
    await app.ok("type_text", { target: "promo", text: "X" });
    assertMatch(await app.ok("type_text", { target: "username", text: "!", append: true }), /Read back: "ada!"/);
    assertEquals([app.state().username, app.state().promo], ["ada!", "X"]);
  });

  await t.step("on a screen that is never idle, an action is sent only if it can finish", async () => {
    await using app = await attach({ neverIdle: true });
    const setWait = (waitForIdleTimeout) => app.session.post("/appium/settings", { settings: { waitForIdleTimeout } });
    assertMatch(await app.fails("tap_element", { target: "Remember me" }), /^Not sent.* 10 s[^]*waitForIdleTimeout/);
    await setWait(4000);
    assertMatch(await app.fails("type_text", { target: "username", text: "ada" }), /^Not sent.* 4 s/);
    assertEquals(app.state().touches, []);
    assertMatch(await app.ok("tap_element", { target: "Remember me" }), /Effect: changed/);
    await setWait(2500);
    await app.ok("type_text", { target: "username", text: "ada" });
    assertEquals([app.state().remember, app.state().username], [true, "ada"]);
  });

  await t.step(
    "a session that we create waits less for an idle screen, unless its capabilities say how long",
    async () => {
      for (const [options, wait] of [[{}, 1000], [{ waitForIdleTimeout: 300 }, 300]]) {
        const env = { MCP_APPIUM_CAPS: JSON.stringify(withOptions(ANDROID, options)) };
        await using tools = startTools({ flags: { url: appium.url }, env });
        await tools.ok("connect_to_session", { create: true });
        const [{ id }] = await appium.send("GET", "/appium/sessions");
        assertEquals((await appium.session(id).get("/appium/settings")).waitForIdleTimeout, wait);
      }
    },
  );

  await using app = await attach();

  await t.step("a tap with no effect in a dialog is not blamed on a hidden alert", async () => {
    await app.ok("tap_element", { target: "Terms" });
    const text = await app.ok("tap_element", { target: "Be kind to your bike." });
    assertMatch(text, /Effect: unchanged/);
    assertNotMatch(text, /does not show|An alert is showing/);
    await app.ok("tap_element", { target: "Close" });
  });

  await t.step("a URL that the app does not handle is opened by the system", async () => {
    await app.ok("control_device", { action: "open_url", value: "https://example.com/help" });
    assertEquals(app.state().browser, "https://example.com/help");
    assertMatch(await app.fails("control_device", { action: "open_url", value: "nobody://x" }), /unable to resolve/);
  });

  await t.step("text that equals a field's hint is read back", async () => {
    await app.ok("control_device", { action: "activate_app" });
    assertMatch(await app.ok("type_text", { target: "username", text: "Username" }), /Read back: "Username"/);
  });

  await t.step("the driver checks each XPath that we cannot, with finds that return only a window's root", async () => {
    await app.session.execute("mobile: showSource", { source: SCREENS.people });
    const before = appium.log(app.session.id).length;
    const locators = [
      "//*[@text eq 'Following']",
      "//*[@text eq 'Follow']",
      "//*[@text eq 'Block']",
      "//*[exactly-one(*)]",
    ];
    const text = await app.ok("check_locators", { locators });
    assertMatch(
      text,
      /unique: .*\n.*\n {2}e\d+ Button text="Following"[^]*ambiguous \(2\): [^]*missing: [^]*invalid: /,
    );
    assertMatch(await app.ok("suggest_locators", { target: "Near me" }), /confirmed with the driver, as an XPath/);
    const finds = appium.log(app.session.id).slice(before).filter(({ name }) => name.startsWith("find"));
    assert(finds.length > 0 && finds.every(({ args }) => args[1].endsWith("]/*/*[1]")));
  });
});
