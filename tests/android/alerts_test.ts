// Checks that the real UiAutomator2 server presses the alert button that our reply names.
import { attach } from "../e2e/attached.ts";
import { needsAndroidServer, startAppium } from "../support/appium.ts";
import { ANDROID } from "../support/apps.ts";
import { assertEquals, assertMatch } from "../support/assert.ts";
import { android, widget } from "../support/screens.ts";

const PROMPT = "com.android.permissioncontroller:id/permission";
const view = (type, id, text, y) =>
  widget(type, { "resource-id": id, text, key: text, y, enabled: true, displayed: true });
const buttons = (...pairs) => pairs.map(([id, text], index) => view("Button", id, text, 600 + index * 100));

Deno.test("alerts on the real Android server are answered by label", needsAndroidServer, async (t) => {
  await using appium = await startAppium({ realAndroid: true });
  await using app = await attach(appium, ANDROID);
  const content = { "resource-id": "android:id/content", bounds: "[0,0][1080,2400]" };
  const show = (...nodes) =>
    app.session.execute("mobile: showSource", { source: android(widget("FrameLayout", content, ...nodes)) });
  async function assertPresses(label, action, value) {
    assertMatch(await app.control(action, value), new RegExp(`^Pressed "${label}"`));
    assertEquals(app.state().touches.at(-1).on, label);
  }

  await t.step("a dialog's positive button accepts, whatever its position", async () => {
    const texts = [
      view("TextView", "android:id/alertTitle", "Entwurf", 300),
      view("TextView", "android:id/message", "Sicher?", 400),
    ];
    const pair = buttons(["android:id/button1", "Behalten"], ["android:id/button2", "Verwerfen"]);
    await show(texts, pair);
    await assertPresses("Behalten", "accept_alert");
    await assertPresses("Verwerfen", "dismiss_alert");
  });

  await t.step("a permission prompt's three buttons need a name", async () => {
    await show(
      view("TextView", `${PROMPT}_message`, "Allow Shop to see where you are?", 400),
      buttons(
        [`${PROMPT}_allow_foreground_only_button`, "While using the app"],
        [`${PROMPT}_allow_one_time_button`, "Only this time"],
        [`${PROMPT}_deny_button`, "Don’t allow"],
      ),
    );
    assertMatch(await app.refused("accept_alert"), /several buttons.*"While using the app", "Only this time"/);
    await assertPresses("Only this time", "accept_alert", "only this time");
    await assertPresses("Don’t allow", "dismiss_alert", "Don't allow");
  });
});
