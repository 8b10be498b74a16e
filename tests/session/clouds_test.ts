import { assertMatch } from "../support/assert.ts";
import { onMock } from "../support/tools.ts";

Deno.test("capabilities under `desired` are used, and the session's actual ones override them", async () => {
  const desired = { "platformName": "Android", "appium:automationName": "UiAutomator2", "appium:deviceName": "Any" };
  await using t = await onMock({ capabilities: { desired, deviceName: "Pixel 8" } });
  assertMatch(await t.ok("get_session_info"), /\(Android UiAutomator2, Pixel 8\)/);
  assertMatch(await t.ok("suggest_locators"), / id=com.demo:id\/ok/);
});
