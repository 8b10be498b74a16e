// Settings, scripts, permissions and keys, on a session of our own with the real Android driver and server.
import { needsAndroidServer, startAppium } from "../support/appium.ts";
import { ANDROID, APP_ID, withOptions } from "../support/apps.ts";
import { assertEquals, assertMatch, assertNotMatch } from "../support/assert.ts";
import { startTools } from "../support/tools.ts";

Deno.test("the device's controls on the real Android server", needsAndroidServer, async (t) => {
  await using appium = await startAppium({ realAndroid: true });
  const capabilities = withOptions(ANDROID, { navigationDelay: 0, udid: "emulator-7000" });
  await using tools = startTools({
    flags: { "url": appium.url, "allow-execute": "true" },
    env: { MCP_APPIUM_CAPS: JSON.stringify(capabilities) },
  });
  const connected = await tools.ok("connect_to_session", { create: true });
  const [id] = /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/.exec(connected);
  const control = (action, value) => tools.ok("control_device", { action, value });
  const refused = (action, value) => tools.fails("control_device", { action, value });

  await t.step("after a setting changes how ids resolve, we find what the server finds", async () => {
    async function assertFoundOnly(bareId) {
      for (const value of ["guest_button", "username"]) {
        const body = JSON.stringify({ using: "id", value });
        const headers = { "content-type": "application/json" };
        const found = await fetch(`${appium.url}/session/${id}/elements`, { method: "POST", headers, body });
        assertEquals((await found.json()).value.length, Number(value === bareId), value);
        const checked = await tools.ok("check_locators", { locators: [`id=${value}`] });
        assertMatch(checked, value === bareId ? /^unique: /m : /^missing: /m);
      }
    }
    await assertFoundOnly("username");
    assertNotMatch(await control("set_setting", "disableIdLocatorAutocompletion=true"), /Warning/);
    // This tool does not ask for the settings again, as check_locators does.
    assertMatch(await tools.ok("find_elements", { target: "Continue as guest" }), /\] id=guest_button\n/);
    await assertFoundOnly("guest_button");
  });

  await t.step("execute reaches the driver's commands", async () => {
    const args = JSON.stringify({ appId: APP_ID });
    assertMatch(await tools.ok("execute", { script: "mobile: isAppInstalled", args }), /\nReturned: true\n/);
    assertMatch(await tools.fails("execute", { script: "mobile: nothing" }), /Unsupported execute method/);
  });

  await t.step("a permission is granted under the names that the app asks for, and read back", async () => {
    assertMatch(await control("grant_permission", "storage"), /as granted: READ_MEDIA_IMAGES, READ_MEDIA_VIDEO\n/);
    assertEquals(appium.state(id).granted.slice(1), [
      "android.permission.READ_MEDIA_IMAGES",
      "android.permission.READ_MEDIA_VIDEO",
    ]);
    assertMatch(await control("grant_permission", "all"), /as granted: CAMERA, .*Not granted: SYSTEM_ALERT_WINDOW/);
  });

  await t.step("a permission that the driver silently ignores is not reported as granted", async () => {
    assertMatch(await refused("grant_permission", "camra"), /does not ask for CAMRA[^]*asks for: CAMERA, /);
    assertMatch(await refused("grant_permission", "system_alert_window"), /reads back as not granted/);
    assertMatch(await control("grant_permission", "com.demo.permission.SYNC"), /cannot read this permission back/);
  });

  await t.step("keys go by their usual names", async () => {
    for (const key of ["ArrowRight", "PageDown", "KEYCODE_DEL"]) await control("press_key", key);
    assertEquals(appium.state(id).keys, [22, 93, 67]);
  });
});
