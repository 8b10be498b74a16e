// Explores a flow through the MCP tools, then runs the lines of get_steps with the real clients to repeat that flow.
import { needsAndroidServer, startAppium } from "../support/appium.ts";
import { ANDROID, IOS, withOptions } from "../support/apps.ts";
import { assert, assertEquals, assertMatch, assertNotMatch } from "../support/assert.ts";
import { chromiumCapabilities, needsBrowser } from "../support/chromium.ts";
import { startOrderSites } from "../shop/order.ts";
import { startMcp } from "../support/mcp.ts";
import { refIn, startTools } from "../support/tools.ts";
import { PRODUCTS } from "../driver/app/products.ts";
import { STEP_CLIENTS } from "./step_suites.ts";

const PASSWORD = "hunter2-secret";
/** A user name in which every language has something to escape. */
const USER = ' #a="${b}"  \\c é ';
const FAR_PRODUCT = PRODUCTS[24].name;

async function explore({ ok }, pressure) {
  await ok("type_text", { target: "username", text: USER });
  await ok("tap_element", { target: "Remember me" });
  await ok("type_text", { target: "password", text: PASSWORD, submit: true });
  await ok("wait_for", { target: "cart_count", text: "Cart: 0" });
  const row = await ok("scroll", { until: FAR_PRODUCT });
  await ok("tap_element", { target: refIn(row.split("Its row:")[1], /"Add"/) });
  await ok("tap_element", { target: "More" });
  await ok("tap_element", { target: "Hold me", gesture: "long" });
  await ok("tap_element", { target: "Empty cart" });
  await ok("control_device", { action: "dismiss_alert" });
  await ok("go_back");
  await ok("control_device", { action: "open_url", value: "shop://workshop" });
  await ok("type_text", { target: "pressure", text: pressure });
  await ok("gesture", { kind: "swipe", target: "Buy a bell", direction: "left" });
  await ok("gesture", { kind: "drag", target: "Brakes", to: "Tyres" });
  await ok("gesture", { kind: "pinch_open", target: "map" });
  await ok("control_device", { action: "rotate", value: "landscape" });
}

/** Drops the reply's first line and its last line, which are not code. */
const extractCode = (reply) => reply.split("\n").slice(1, -1).join("\n");

function pickOutcome({ username, password, remember, cart, gesture, workshop, orientation }) {
  return { username, password, remember, cart, gesture, workshop, orientation };
}

async function exploreAndRepeat(t, appium, platform, pressure) {
  const capabilities = withOptions(platform, { navigationDelay: 200, newCommandTimeout: 0 });
  await using session = await appium.open(capabilities);
  await using mcp = await startMcp({ args: ["--url", appium.url] });
  await mcp.ok("connect_to_session", { session_id: session.id });
  await explore(mcp, pressure);
  const explored = pickOutcome(appium.state(session.id));
  assertEquals([explored.username, explored.cart, explored.workshop.pressure], [USER, [FAR_PRODUCT], 60]);
  Deno.env.set("TEST_PASSWORD", PASSWORD);

  for (const [syntax, { needed, run }] of Object.entries(STEP_CLIENTS)) {
    await t.step({
      name: syntax,
      ...needed,
      async fn() {
        const reply = await mcp.ok("get_steps", { syntax });
        assertNotMatch(reply, /hunter2|No code/);
        const { code, output } = await run(extractCode(reply), {
          url: appium.url,
          capabilities,
        });
        assertEquals(code, 0, `${reply}\n${output.slice(-3000)}`);
        const { sessionId } = appium.log().findLast(({ name }) => name === "createSession");
        assert(sessionId !== session.id);
        assertEquals(pickOutcome(appium.state(sessionId)), explored);
      },
    });
  }
}

Deno.test("the steps of a flow pass in each client, on the real Android server", needsAndroidServer, async (t) => {
  await using appium = await startAppium({ realAndroid: true });
  await exploreAndRepeat(t, appium, ANDROID, "60");
});

Deno.test("the steps of a flow pass in each client, on iOS", async (t) => {
  await using appium = await startAppium();
  await exploreAndRepeat(t, appium, IOS, "75%");
});

Deno.test("run_steps replays the lines of a flow in a new session", async () => {
  await using appium = await startAppium();
  await using tools = startTools({ flags: { url: appium.url } });
  const capabilities = withOptions(IOS, { navigationDelay: 0, newCommandTimeout: 0 });
  async function inNewSession(work) {
    await using session = await appium.open(capabilities);
    await tools.ok("connect_to_session", { session_id: session.id });
    await work();
    return pickOutcome(appium.state(session.id));
  }
  const explored = await inNewSession(() => explore(tools, "75%"));
  const lines = extractCode(await tools.ok("get_steps"));
  assertNotMatch(lines, /hunter2|No line/);
  assertEquals(await inNewSession(() => tools.ok("run_steps", { steps: lines.split("\n") })), explored);
});

const BOARD = `<p id="card" onpointerdown="window.held = true">Card</p>
<p id="bin" style="margin-top: 200px" onpointerup="if (held) this.textContent = 'Dropped'">Bin</p>
<button onclick="console.log('fine'); throw new Error('No token=abc123 for ${PASSWORD}')">Break</button>`;

Deno.test("in a real browser, steps go through frames, shadow roots and tabs", needsBrowser, async (t) => {
  await using appium = await startAppium();
  await using sites = await startOrderSites();
  await using _session = await appium.open(withOptions(chromiumCapabilities(), { newCommandTimeout: 0 }));
  await using mcp = await startMcp({ args: ["--url", appium.url] });
  const { ok } = mcp;
  sites.shop.pages["/board"] = ["Board", BOARD];
  Deno.env.set("TEST_PASSWORD", PASSWORD);
  await ok("connect_to_session");
  await ok("control_device", { action: "open_url", value: sites.shop.url });
  await ok("wait_for", { target: "Your order" });
  await mcp.fails("type_text", { target: "Size", text: "Huge" });
  await ok("type_text", { target: "Size", text: "Large" });
  await ok("type_text", { target: "Delivery day", text: "2030-05-17" });
  await ok("type_text", { target: "PIN", text: PASSWORD });
  await ok("tap_element", { target: "Use card" });
  await ok("tap_element", { target: "Read the terms" });
  await ok("control_device", { action: "switch_window" });
  await ok("wait_for", { target: "Terms of sale" });
  await ok("control_device", { action: "switch_window" });
  await ok("type_text", { target: "Tip", text: "35" });
  // AppiumLibrary cannot enter a shadow root, so it gets the steps up to here.
  const plain = await ok("get_steps", { syntax: "robot" });
  await ok("type_text", { target: "Email", text: "ada@shop.example" });
  await ok("tap_element", { target: "Send order" });
  await ok("wait_for", { target: "Thank you" });
  const [order] = sites.orders;
  assertEquals([order.size, order.card], ["l", `/${PASSWORD}`]);
  assertMatch(await ok("get_steps", { syntax: "robot" }), /^.*Some lines are missing/);
  const replies = { robot: plain };
  for (const syntax in STEP_CLIENTS) replies[syntax] ??= await ok("get_steps", { syntax });

  await t.step("the mouse drags, and the console's errors are read with their secrets masked", async () => {
    await ok("control_device", { action: "open_url", value: `${sites.shop.url}/board` });
    assertMatch(await ok("gesture", { kind: "drag", target: "Card", to: "Bin" }), /Dropped/);
    await ok("tap_element", { target: "Break" });
    const log = await ok("get_logs", { force: true });
    assertMatch(log, /SEVERE .*Uncaught Error: No token=\*\*\* for ••••/);
    assertNotMatch(log, /fine/);
  });

  for (const [syntax, { needed, run }] of Object.entries(STEP_CLIENTS)) {
    await t.step({
      name: syntax,
      ...needed,
      async fn() {
        const reply = replies[syntax];
        sites.orders.length = 0;
        assertNotMatch(reply, /hunter2|No code|Huge/);
        const { code, output } = await run(extractCode(reply), {
          url: appium.url,
          capabilities: chromiumCapabilities(),
        });
        assertEquals(code, 0, `${reply}\n${output.slice(-3000)}`);
        assertEquals(sites.orders, syntax === "robot" ? [] : [order]);
      },
    });
  }
});
