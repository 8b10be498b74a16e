// Real Chromium behind real Appium 3.
import { suggest } from "../../lib/locator/suggest/suggest.ts";
import { web } from "../../lib/platform/web/mod.ts";
import { parseScreen } from "../../lib/screen/parse.ts";
import { startAppium } from "../support/appium.ts";
import { assert, assertEquals, assertMatch, assertNotMatch } from "../support/assert.ts";
import { chromiumCapabilities, needsBrowser, startShop } from "../support/chromium.ts";
import { startMcp } from "../support/mcp.ts";
import { refIn } from "../support/tools.ts";

const ELEMENT_KEY = "element-6066-11e4-a52e-4f735466cecf";

/** Runs every suggested locator for every element of the page, including hidden ones, in the browser. */
async function assertLocatorsWork(session) {
  const screen = parseScreen(await session.post("/execute/sync", web.requests.fullSource.body));
  const real = await session.post("/execute/sync", { script: "return [...document.querySelectorAll('*')]", args: [] });
  assertEquals(screen.all.length, real.length);
  for (const element of screen.elements) {
    for (const { using, value } of suggest(element, screen)) {
      assertEquals(await session.findAll(using, value), [real[element.node][ELEMENT_KEY]], value);
    }
  }
}

const AWKWARD = `<html><body style="margin:0"><div style="position:fixed;inset:0;overflow:auto">
  <p>a &amp; b <!-- split --> c</p><p>a &amp; b c<script>1 < 2</script></p>
  <svg><a href="#"><title>Go</title><linearGradient id="g.1"/></a></svg><a href="#">Go</a>
  <input id='1 "x"' value="typed?"><input type=password value=CANARY><my-tag @click="x" data-test='a\\b'>it's "so"</my-tag>
  <select aria-label="Size"><option value=s>Small<option value=l>Large</select><div contenteditable id=note></div>
  <button ondblclick="this.textContent='Twice'">Double</button>
  <div style="height:2000px"></div><button>Bottom</button></div></body></html>`;

const STYLED = `<html><body><label><input type=checkbox style="display:none"><span>Accept</span></label>
  <div style="display:contents">Total due</div><input id=ask oninput="confirm('Sure?')">
  <div aria-modal=true style="position:fixed;inset:0;opacity:0;pointer-events:none"></div>
  <div style="height:100px;overflow:auto;position:relative"><p style="position:absolute;top:0">Row A</p>
  <p style="position:absolute;top:400px">Row K</p></div><p style="margin-top:2000px">Below the fold</p></body></html>`;

Deno.test("shopping in a real browser", needsBrowser, async (t) => {
  await using appium = await startAppium();
  await using shop = startShop();
  await using session = await appium.open(chromiumCapabilities());
  await using mcp = await startMcp({ args: ["--url", appium.url] });
  await mcp.ok("connect_to_session");

  await t.step("a disabled and a covered button are reported as such", async () => {
    assertMatch(await mcp.ok("control_device", { action: "open_url", value: shop.url }), /Effect: changed/);
    await assertLocatorsWork(session);
    assertMatch(await mcp.ok("tap_element", { target: "Register" }), /it is disabled.\nEffect: unchanged/);
    assertMatch(
      await mcp.fails("tap_element", { target: "Claim offer" }),
      /covered by e\d+ div .*id=overlay\nEffect: unchanged/,
    );
    assertMatch(
      await mcp.ok("find_elements", { target: 'css=[data-testid="signin"]' }),
      /Cause: .* data-testid[^]*\nRepair [^]*css=\[data-testid="sign-in"\]/,
    );
    assertMatch(
      await mcp.ok("check_locators", { locators: ["link_text=HELP", "link_text=Help"] }),
      /unique: link_text=HELP[^]*missing: link_text=Help/,
    );
  });

  await t.step("log in", async () => {
    assertMatch(
      await mcp.ok("type_text", { target: "css=#username", text: "alice" }),
      /Read back: "alice"\nEffect: changed/,
    );
    const texts = [
      await mcp.ok("type_text", { target: "Password", text: "CANARY-41" }),
      await mcp.ok("get_page_source"),
    ];
    assertMatch(texts[1], /value="alice"[^]*value="••••"/);
    assertNotMatch(texts.join(), /CANARY/);
    assertMatch(await mcp.ok("tap_element", { target: "Sign in" }), /Effect: changed[^]*Bike Light/);
    await assertLocatorsWork(session);
  });

  await t.step("scroll to a far row, tick it, add it, confirm, and go back", async () => {
    assertMatch(await mcp.fails("tap_element", { target: "Spare Tent" }), /off-screen/);
    const row = await mcp.ok("scroll", { until: "Spare Tent" });
    assertMatch(await mcp.ok("tap_element", { target: refIn(row, /checkbox/) }), /Effect: changed[^]* checked/);
    assertMatch(
      await mcp.ok("suggest_locators", { target: refIn(row, /button/) }),
      /"Spare Tent"[^]*confirmed with the driver/,
    );
    assertMatch(
      await mcp.ok("tap_element", { target: refIn(row, /button/) }),
      /Effect: changed\nA dialog opened: "Add Spare Tent/,
    );
    const blockedCalls = [
      ["get_page_source"],
      ["get_page_source", { format: "raw" }],
      ["screenshot"],
      ["suggest_locators"],
      ["go_back"],
    ];
    for (const [tool, args] of blockedCalls) assertMatch(await mcp.fails(tool, args), /A dialog is open/);
    await mcp.ok("get_session_info");
    await mcp.ok("connect_to_session");
    assertMatch(await session.get("/alert/text"), /Spare Tent/);
    assertMatch(await mcp.ok("control_device", { action: "accept_alert" }), /Effect: changed[^]*Cart: 1/);
    assertMatch(await mcp.ok("scroll", { until: "Sign out" }), /^Scrolled up/);
    assertMatch(await mcp.ok("go_back"), /Effect: changed[^]*Welcome/);
  });

  await t.step("an awkward page: odd markup, a scrolling box, a select, rich text and a double click", async () => {
    await session.post("/url", { url: `data:text/html,${encodeURIComponent(AWKWARD)}` });
    await assertLocatorsWork(session);
    assertNotMatch(await mcp.ok("get_page_source", { format: "raw" }), /CANARY/);
    assertMatch(await mcp.ok("type_text", { target: "Size", text: "Large" }), /Read back: "Large"/);
    assertMatch(await mcp.ok("type_text", { target: "id=note", text: "hi" }), /Read back: "hi"/);
    assertMatch(await mcp.ok("tap_element", { target: "Double", gesture: "double" }), /Twice/);
    assertMatch(await mcp.ok("control_device", { action: "press_key", value: "tab" }), /Effect: /);
    await mcp.ok("scroll", { until: "Bottom" });
    const { text, images } = await mcp.call("screenshot", { target: "Bottom" });
    assert(images.length === 1 && Number(/Image (\d+)x/.exec(text)[1]) < 200, text);
  });

  await t.step("a styled page: a hidden box, a closed overlay, placed rows, and a dialog on typing", async () => {
    await session.post("/url", { url: `data:text/html,${encodeURIComponent(STYLED)}` });
    const tree = await mcp.ok("get_page_source");
    assertMatch(tree, /Total due[^]*Row A/);
    assertNotMatch(tree, /Row K|modal/);
    await mcp.ok("wait_for", { target: "Below the fold", timeout_seconds: 0 });
    assertMatch(await mcp.ok("tap_element", { target: "Accept" }), /Effect: changed[^]* checked/);
    assertMatch(await mcp.ok("scroll", { until: "Row K" }), /^Scrolled down \d steps/);
    assertMatch(await mcp.ok("type_text", { target: "id=ask", text: "x" }), /A dialog opened: "Sure\?"/);
    assertEquals(await session.get("/alert/text"), "Sure?");
  });
});
