// Gestures, values and a crash, on the real Android server and on the test driver's iOS.
import { needsAndroidServer, startAppium } from "../support/appium.ts";
import { ANDROID, APP_ID, IOS } from "../support/apps.ts";
import { assertEquals, assertMatch, assertNotMatch } from "../support/assert.ts";
import { attach } from "./attached.ts";

async function driveWorkshop(t, app, slider) {
  const workshop = () => app.state().workshop;

  await t.step("a slider is set and read back, and text that is no value is not sent", async () => {
    assertMatch(await app.fails("type_text", { target: "pressure", text: "high" }), /^Cannot set/);
    assertEquals(workshop().pressure, 40);
    assertMatch(await app.ok("type_text", { target: "pressure", text: slider.text }), slider.reply);
    assertEquals(workshop().pressure, 60);
  });

  await t.step("a wheel takes a choice, and one that it lacks gets a warning", async () => {
    assertMatch(await app.ok("type_text", { target: "size", text: "Large" }), /Read back: "Large"\nEffect: changed/);
    assertMatch(await app.ok("type_text", { target: "size", text: "Huge" }), /Warning: .* reads "Large", not "Huge"/);
    assertEquals(workshop().size, "Large");
  });

  await t.step("a swipe deletes its own row, and only in the right direction", async () => {
    const swipe = (direction) => app.ok("gesture", { kind: "swipe", target: "Buy a bell", direction });
    assertMatch(await swipe("right"), /Effect: unchanged/);
    assertMatch(await swipe("left"), /^Swiped left on .*Buy a bell.*\nEffect: changed/);
    assertEquals(workshop().notes, ["Oil the chain"]);
  });

  await t.step("a drag reorders a list", async () => {
    assertMatch(await app.ok("gesture", { kind: "drag", target: "Brakes", to: "Tyres" }), /Effect: changed/);
    assertEquals(workshop().jobs, ["Gears", "Tyres", "Brakes"]);
  });

  await t.step("a map is pinched, and tapped at a point", async () => {
    for (const kind of ["pinch_open", "pinch_open", "pinch_close"]) await app.ok("gesture", { kind, target: "map" });
    assertMatch(await app.ok("tap_element", { target: "map", at: "0.9,0.2" }), /Zoom 2, pin north-east/);
    assertMatch(await app.ok("tap_element", { target: "map", at: "0,1" }), /pin south-west/);
    await app.ok("wait_for", { target: "map_status", text: "zoom 2" });
  });

  await t.step("leaving the foreground is reported, and the app returns from the background", async () => {
    assertMatch(await app.control("press_key", "home"), /The app left the foreground; com\.a\S+ is in front/);
    assertNotMatch(await app.control("activate_app"), /foreground/);
    assertMatch(await app.control("background_app", "0.1"), /does not always change the screen/);
    assertEquals(app.state().screen, "workshop");
  });

  await t.step("a crash is reported in the effect, and its reason is in the log", async () => {
    assertMatch(
      await app.ok("tap_element", { target: "Send report" }),
      /changed\nThe app is no longer running[^]*get_logs/,
    );
    assertMatch(await app.fails("get_logs"), /^Not read/);
    assertEquals(app.state().logged, undefined);
    const log = await app.ok("get_logs", { force: true });
    assertMatch(log, /^Crash.*:[^]*No report to send[^]*Errors \(1\).*\n.*Upload refused/);
    assertNotMatch(log, /No interface|Opening the workshop|step5/);
    assertMatch(await app.ok("get_logs", { force: true }), /^No errors/);
  });

  await t.step("a restart brings the app back, and terminating it is not reported as a crash", async () => {
    assertMatch(await app.control("restart_app"), /Sign in/);
    await app.ok("tap_element", { target: "Remember me" });
    await app.ok("wait_for", { target: "Remember me", state: "checked" });
    await app.control("restart_app");
    await app.ok("wait_for", { target: "Remember me", state: "unchecked" });
    assertNotMatch(await app.control("terminate_app"), /crashed/);
    await app.control("activate_app");
  });

  await t.step("with no target, text goes to the field that has the focus", async () => {
    assertMatch(await app.fails("type_text", { text: "X" }), /^No text field has the focus/);
    await app.ok("tap_element", { target: "promo" });
    assertMatch(await app.ok("type_text", { text: "SALE" }), /Read back: "SALE"/);
    assertEquals([app.state().username, app.state().promo], ["", "SALE"]);
  });
}

Deno.test("the workshop on the real Android server", needsAndroidServer, async (t) => {
  await using appium = await startAppium({ realAndroid: true });
  await using app = await attach(appium, ANDROID, { startScreen: "workshop" });
  await driveWorkshop(t, app, { text: "60", reply: /Read back: "60.0"\n/ });

  await t.step("a permission is granted by its everyday name", async () => {
    await app.control("grant_permission", "location");
    assertEquals(app.state().granted, [APP_ID, "android.permission.ACCESS_FINE_LOCATION"]);
  });
});

Deno.test("the workshop on iOS, and each phone's own controls", async (t) => {
  await using appium = await startAppium();
  await using app = await attach(appium, IOS, { startScreen: "workshop" });
  await driveWorkshop(t, app, { text: "75%", reply: /Read back: "75%"\n/ });

  await t.step("a permission is granted", async () => {
    await app.control("grant_permission", "Camera");
    assertEquals(app.state().granted, { bundleId: APP_ID, access: { camera: "yes" } });
  });

  await t.step("the clipboard and the location are set, and a password on the clipboard is masked", async () => {
    await using android = await attach(appium, ANDROID);
    for (const phone of [app, android]) {
      await phone.control("set_location", "52.52, -13.4");
      await phone.control("set_clipboard", "Grüße 🚲");
      assertEquals([phone.state().location, phone.state().clipboard], [[52.52, -13.4], "Grüße 🚲"]);
      assertMatch(await phone.control("get_clipboard"), /^Clipboard: "Grüße 🚲"/);
      await phone.ok("type_text", { target: "password", text: "hunter2-secret" });
      const replies = await phone.control("set_clipboard", "hunter2-secret") + await phone.control("get_clipboard");
      assertNotMatch(replies, /hunter2/);
    }
  });
});
