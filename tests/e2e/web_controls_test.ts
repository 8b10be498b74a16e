// Layers and custom controls, in real Chromium behind real Appium 3. The pages react at once, so the clock is a fake.
import { startWidgetSite } from "../shop/widgets.ts";
import { startAppium } from "../support/appium.ts";
import { assertEquals, assertMatch, assertNotMatch } from "../support/assert.ts";
import { chromiumCapabilities, needsBrowser } from "../support/chromium.ts";
import { startTools } from "../support/tools.ts";

Deno.test("layers and custom controls, in a real browser", needsBrowser, async (t) => {
  await using appium = await startAppium();
  await using site = startWidgetSite();
  await using session = await appium.open(chromiumCapabilities());
  await using tools = startTools({ flags: { url: appium.url } });
  await tools.ok("connect_to_session", { session_id: session.id });

  const open = (name) => session.post("/url", { url: `${site.url}/${name}` });
  const read = (expression) => session.execute(`return ${expression}`);
  const tree = () => tools.ok("get_page_source");
  const tap = (target) => tools.ok("tap_element", { target });
  const failToTap = (target) => tools.fails("tap_element", { target });
  const type = (target, text) => tools.ok("type_text", { target, text });
  const failToType = (target, text) => tools.fails("type_text", { target, text });

  await t.step("a page behind the current page is not listed and cannot be tapped", async () => {
    await open("pages");
    const listed = await tree();
    assertNotMatch(listed, /Old|previous|Faded|modal|covered/);
    assertMatch(listed, /"Copied"\n.* a class="nav arrow"\n.* x-back-button text="Up"\n.*id=scripted clickable/);
    for (const target of ["Old button", "Old footer"]) assertMatch(await failToTap(target), /behind the current one/);
    await tap("Save");
    assertEquals(await read("log"), ["current"]);
  });

  await t.step("a backdrop covers the page and its frames, and a header or a background does not", async () => {
    await open("dialog");
    assertNotMatch(await tree(), /modal|covered/);
    await tap("Open");
    assertMatch(await tree(), /"Basket" covered[^]*"Framed" covered\n.* div modal\n.*"Sure\?"\n.*"Close"\n/);
    assertMatch(await failToTap("Pay"), /under the modal/);
    assertMatch(await tap("Close"), /Effect: changed/);
    assertEquals(await read("log"), []);
  });

  await t.step("a popup that is drawn over a modal dialog can be tapped", async () => {
    await open("popupOverModal");
    assertMatch(await tree(), /"Pay" covered/);
    assertMatch(await tap("Apple"), /Effect: changed/);
  });

  await t.step(
    "a hidden input is tapped through its own handle or label, and never through another control",
    async () => {
      await open("toggles");
      for (const id of ["wifi", "news", "wide", "rules"]) {
        assertMatch(await tap(`id=${id}`), / checked.*\(was unchecked/);
        assertEquals(await read(`${id}.checked`), true);
      }
      assertMatch(await tap("Spicy"), / checked.*\(was unchecked/);
      assertMatch(await tap("Wi-Fi"), /Effect: unchanged[^]*only the caption of e\d+ input\[checkbox\] > id=wifi/);
      for (const id of ["blocked", "shared", "terms"]) await failToTap(`id=${id}`);
      assertEquals(await read("log"), []);
    },
  );

  await t.step("a choice that shows only in a class or a style is a change, and a focus ring is not", async () => {
    await open("segments");
    assertMatch(await tap("Week"), /"Day" \(was selected\)\n.*"Week" selected/);
    for (const target of ["Map", "Metres"]) assertMatch(await tap(target), /Effect: changed\nThe class or style/);
    assertMatch(await tap("Dead"), /Effect: unchanged/);
    assertMatch(await tap("Save"), /Changed off-screen[^]*"Saved"/);
  });

  await t.step("a custom slider is set by its keys or its track", async () => {
    await open("sliders");
    assertMatch(await tree(), /div\[slider\] aria-valuenow="20" id=keys \(by "Brightness"\)/);
    assertMatch(await type("Brightness", "50"), /Read back: "50"/);
    assertMatch(await type("Balance", "35"), /Read back: "35"/);
    assertMatch(await type("Weight", "7"), /Read back: "7"/);
    assertMatch(await type("Stuck", "50"), /Warning: the control reads "20", not "50". It did not move/);
    assertMatch(await failToType("Brightness", "101"), /from 0 to 100/);
    assertMatch(await failToType("Brightness", "bright"), /a plain number/);
    assertMatch(await failToType("id=weight", "10"), /its track for that value is covered/);
    assertEquals(await read("[keys.ariaValueNow, reversed.ariaValueNow, weight.value, log]"), ["50", "35", "7", []]);
  });

  await t.step("a custom select is opened, and only its own option with that text is tapped", async () => {
    for (const text of ["Moon", "Twin"]) {
      await open("selects");
      assertMatch(await failToType("View", text), /only "Street", "Twin", "Twin", "Sea view", "Sea"\n.*open its list/);
    }
    await open("selects");
    assertMatch(await type("View", "Sea"), /Read back: "Sea"/);
    assertEquals(await read("[view.textContent, list.hidden, log]"), ["Sea", true, []]);
    assertMatch(
      await tools.fails("type_text", { target: "Size", text: "Small", append: true }),
      /cannot be appended to.*\nNext: repeat the call without append$/,
    );
  });

  await t.step("text that a page puts back into a cleared field is deleted before typing", async () => {
    await open("selects");
    assertMatch(await type("id=portions", "3"), /Read back: "3"/);
  });

  await t.step("a field is found in a component that hides its children from scripts", async () => {
    await open("selects");
    assertMatch(await type("Coupon", "SAVE5"), /input \(by "Coupon"\)\nRead back: "SAVE5"/);
  });
});
