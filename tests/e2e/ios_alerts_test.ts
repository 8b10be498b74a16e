// Alerts on iOS. System alerts are missing from the page source, and the driver's "accept" presses the last button.
import { startAppium } from "../support/appium.ts";
import { IOS } from "../support/apps.ts";
import { assertEquals, assertMatch, assertNotMatch } from "../support/assert.ts";
import { attach } from "./attached.ts";

const PHOTOS = ["Limit Access", "Allow Full Access", "Don’t Allow"];
const PROMPT = /"Allow Shop to use your location\?"/;

Deno.test("alerts on iOS", async (t) => {
  await using appium = await startAppium();
  async function prompted(alertButtons = undefined) {
    const app = await attach(appium, IOS, { startScreen: "more", alertButtons });
    await app.session.click("id", "locate");
    return app;
  }

  for (
    const [buttons, action, value, pressed] of [
      [PHOTOS, "accept_alert", "Allow Full Access", "Allow Full Access"],
      [PHOTOS, "dismiss_alert", "don't allow", "Don’t Allow"],
      [["Don’t Allow", "Allow"], "accept_alert", undefined, "Allow"],
      [["Allow", "Don’t Allow"], "accept_alert", undefined, "Allow"],
      [["Allow", "Don’t Allow"], "dismiss_alert", undefined, "Don’t Allow"],
      [["Refuser", "Autoriser"], "accept_alert", undefined, "Autoriser"],
      [["Cancel", "Cancel", "Remove", "Remove"], "dismiss_alert", undefined, "Cancel"],
      [["OK"], "dismiss_alert", undefined, "OK"],
    ]
  ) {
    await t.step(`${action} ${value ?? "alone"} presses and names ${pressed}, of ${buttons}`, async () => {
      await using app = await prompted(buttons);
      assertMatch(await app.control(action, value), new RegExp(`^Pressed "${pressed}".*\nEffect: changed`));
      assertEquals(app.state().pressed, pressed);
    });
  }

  await t.step("with three buttons and no matching label, nothing is pressed and the labels are listed", async () => {
    await using app = await prompted(PHOTOS);
    for (const [action, value] of [["accept_alert"], ["dismiss_alert"], ["accept_alert", "Allow"]]) {
      assertMatch(await app.refused(action, value), /"Limit Access", "Allow Full Access", "Don’t Allow"/);
    }
    assertEquals(app.state().pressed, undefined);
  });

  await t.step("every read shows a system alert", async () => {
    await using app = await prompted();
    for (
      const [tool, args] of [
        ["get_page_source"],
        ["get_page_source", { format: "raw" }],
        ["find_elements", { target: "Payment" }],
        ["get_element_info", { target: "Payment" }],
        ["suggest_locators"],
        ["check_locators", { locators: ["~payment"] }],
        ["screenshot"],
        ["wait_for", { target: "Payment" }],
      ]
    ) assertMatch(await app.ok(tool, args), PROMPT);
    const miss = await app.ok("find_elements", { target: "Allow" });
    assertEquals(miss.split(PROMPT).length, 2, miss);
  });

  await t.step("nothing is sent through a system alert, except a tap with force", async () => {
    await using app = await prompted();
    const touches = () => app.state().touches.length;
    const before = touches();
    for (const [tool, args] of [["tap_element", { target: "Payment" }], ["scroll"], ["go_back"]]) {
      assertMatch(await app.fails(tool, args), PROMPT);
    }
    assertMatch(await app.fails("tap_element", { target: "Allow" }), /accept_alert/);
    assertEquals(touches(), before);
    assertMatch(await app.ok("tap_element", { target: "Payment", force: true }), /Effect: unchanged/);
    assertEquals(touches(), before + 1);
  });

  await t.step("a tap that opens a system alert is reported as a change", async () => {
    await using app = await attach(appium, IOS, { startScreen: "more" });
    const reply = await app.ok("tap_element", { target: "Find a store" });
    assertMatch(reply, /Effect: changed[^]*Next: .*accept_alert/);
    assertMatch(reply, PROMPT);
  });

  await t.step("the app's own alert is in the tree, and its buttons can be tapped", async () => {
    await using app = await attach(appium, IOS, { startScreen: "more" });
    await app.ok("tap_element", { target: "Empty cart" });
    assertNotMatch(await app.ok("get_page_source"), /system alert/i);
    assertMatch(await app.ok("tap_element", { target: "Cancel" }), /Effect: changed/);
    assertEquals(app.state().dialog, null);
  });
});
