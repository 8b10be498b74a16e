// Tests the Java stand-ins themselves. The other tests rely on them to connect the real server to the shop app.
import { needsAndroidServer, startAppium } from "../support/appium.ts";
import { ANDROID, withOptions } from "../support/apps.ts";
import { assertEquals, assertRejects, assertStringIncludes } from "../support/assert.ts";
import { hierarchy, view } from "./fixtures.ts";

const UI = "-android uiautomator";

Deno.test("the real Android server", needsAndroidServer, async (t) => {
  await using appium = await startAppium({ realAndroid: true });
  await using app = await appium.open(withOptions(ANDROID, { navigationDelay: 0 }));
  const state = () => appium.state(app.id);
  const textOf = async (using, value) => await app.get(`/element/${await app.find(using, value)}/text`);

  await t.step("sets text up to a field's limit, and replaces the content of a field that has a hint", async () => {
    await app.type("id", "promo", "a");
    await app.type("id", "promo", "é<12345");
    assertEquals([state().promo, await textOf("id", "promo")], ["é<1234", "é<1234"]);
    await assertRejects(() => app.type("id", "sign_in", "x"), Error, "invalid element state");
  });

  await t.step("reads and answers a dialog, and lists windows topmost first", async () => {
    await app.click("id", "terms");
    assertEquals(await app.get("/alert/text"), "Terms of use\nBe kind to your bike.");
    await app.post("/appium/settings", { settings: { enableMultiWindows: true } });
    assertEquals(await textOf("xpath", "/hierarchy/*[1]//android.widget.Button"), "Close");
    assertEquals((await app.get("/appium/settings")).enableMultiWindows, true);
    await app.post("/alert/accept");
    assertEquals(state().dialog, null);
  });

  await t.step("reports a stale element after its screen is left", async () => {
    const button = await app.find("id", "sign_in");
    await app.post(`/element/${button}/click`);
    await assertRejects(() => app.get(`/element/${button}/rect`), Error, "stale element reference");
  });

  await t.step("scrolls by a gesture until the list ends, and by a UiScrollable", async () => {
    const gesture = { elementId: await app.find("id", "product_list"), direction: "down", percent: 1 };
    const more = [];
    for (let i = 0; i < 3; i++) more.push(await app.execute("mobile: scrollGesture", gesture));
    assertEquals(more, [true, true, false]);
    assertEquals(await textOf(UI, 'new UiScrollable(scrollable(true)).scrollTextIntoView("Gloves")'), "Gloves");
    await app.click("xpath", '//*[@text="Gloves"]/../android.widget.Button');
    assertEquals(state().cart, ["Gloves"]);
  });

  await t.step("shows a saved source, with its index gaps and its toast", async () => {
    const source = hierarchy(
      view("FrameLayout", {}, view("TextView", { index: 2, text: "Two" })),
      view("Toast", {
        text: "Saved",
      }),
    );
    await app.execute("mobile: showSource", { source });
    assertEquals([await textOf(UI, "index(2)"), await textOf("xpath", "//android.widget.Toast")], ["Two", "Saved"]);
    assertStringIncludes(await app.get("/source"), '<android.widget.TextView index="2"');
  });
});
