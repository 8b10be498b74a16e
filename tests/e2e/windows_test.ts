// On Windows, mouse and keyboard input goes to the whole desktop, so it can reach another app's window.
import { startAppium } from "../support/appium.ts";
import { NOVA_WINDOWS, WINDOWS } from "../support/apps.ts";
import { assertEquals, assertMatch } from "../support/assert.ts";
import { attach } from "./attached.ts";

Deno.test("Windows", async (t) => {
  await using appium = await startAppium();
  for (const [name, capabilities] of Object.entries({ WinAppDriver: WINDOWS, NovaWindows: NOVA_WINDOWS })) {
    const touchesOnOtherApps = (app) => app.state().touches.filter(({ on }) => on === "another app");

    await t.step(`${name}: gestures land in a window that is not maximised`, async () => {
      await using app = await attach(appium, capabilities, { startScreen: "more" });
      assertMatch(await app.ok("tap_element", { target: "Double tap me", gesture: "double" }), /Double tapped/);
      assertMatch(await app.ok("tap_element", { target: "Hold me", gesture: "long" }), /Long pressed/);
      await app.ok("scroll");
      assertEquals(touchesOnOtherApps(app), []);
    });

    await t.step(`${name}: a scroll turns the wheel by three notches`, async () => {
      await using app = await attach(appium, capabilities, { startScreen: "products" });
      await app.ok("scroll");
      assertEquals(app.state().scroll, 3 * 48);
    });

    await t.step(`${name}: keys reach the app, though another window is in front`, async () => {
      await using app = await attach(appium, capabilities, { behind: true });
      await app.control("press_key", "tab");
      assertEquals(app.state().keys, ["\uE004"]);
      await app.session.click("accessibility id", "terms");
      assertMatch(await app.control("press_key", "escape"), /Effect: changed/);
      await app.session.type("accessibility id", "username", "ada");
      await app.control("press_key", "backspace");
      assertEquals([app.state().dialog, app.state().username, touchesOnOtherApps(app)], [null, "ad", []]);
    });
  }
});
