// Explores a flow in one app through the MCP tools, in real Chromium. Then runs what get_steps prints with the real
// Python client, with WebdriverIO and with run_steps, and checks after each run what the app itself has saved.
//
// Set MCP_APPIUM_TEST_RUNS=10 to run each printed flow ten times, which shows whether a flow is flaky.
import { STEP_CLIENTS } from "../clients/step_suites.ts";
import { startAppium } from "../support/appium.ts";
import { withOptions } from "../support/apps.ts";
import { assertEquals, assertMatch, assertNotMatch } from "../support/assert.ts";
import { chromiumCapabilities } from "../support/chromium.ts";
import { startMcp } from "../support/mcp.ts";
import { refIn } from "../support/tools.ts";
import { FLOWS } from "./flows.ts";
import { startHybridApp } from "./server.ts";

const RUNS = Number(Deno.env.get("MCP_APPIUM_TEST_RUNS") ?? 1);
if (!Number.isInteger(RUNS) || RUNS < 1) throw new Error("MCP_APPIUM_TEST_RUNS must be a whole number, from 1");

/** A narrow window is closer to a phone's, and its animations cost less to draw. The last --window-size wins. */
function phoneCapabilities() {
  const capabilities = chromiumCapabilities();
  const options = capabilities["goog:chromeOptions"];
  return { ...capabilities, "goog:chromeOptions": { ...options, args: [...options.args, "--window-size=500,800"] } };
}

/** Drops the reply's first line and its last line, which are not steps. */
const extractSteps = (reply) => reply.split("\n").slice(1, -1).join("\n");

/** Returns the actions that a flow uses. A target that is a pattern stands for the first line of the tree to match. */
function createActions({ ok }) {
  async function act(tool, target, args = {}) {
    const chosen = target instanceof RegExp ? refIn(await ok("get_page_source"), target) : target;
    assertNotMatch(await ok(tool, { target: chosen, ...args }), /^Effect: (unchanged|unknown)/m);
  }
  return { tap: (target) => act("tap_element", target), type: (target, text) => act("type_text", target, { text }) };
}

/** Sends the lines to run_steps. A call that runs short of time names the line to go on from. */
async function runSteps(mcp, lines) {
  const reply = await mcp.ok("run_steps", { steps: lines });
  const nextLine = reply.match(/call run_steps again with the lines from (\d+) on/)?.[1];
  if (nextLine) await runSteps(mcp, lines.slice(nextLine - 1));
  else assertMatch(reply, /^\d+ steps? passed\./);
}

/** The body of each app's test. The apps have a test file each, so that they run in parallel. */
export async function exploreAndReplay(t, name) {
  const { explore, saved } = FLOWS[name];
  await using appium = await startAppium();
  await using app = await startHybridApp(name);
  await using session = await appium.open(withOptions(phoneCapabilities(), { newCommandTimeout: 0 }));
  await using mcp = await startMcp({ args: ["--url", appium.url] });
  await mcp.ok("connect_to_session", { session_id: session.id });
  await mcp.ok("control_device", { action: "open_url", value: app.url });
  await explore(createActions(mcp));
  assertEquals(app.events, saved);

  async function repeat(title, replay, needed = {}) {
    for (let run = 1; run <= RUNS; run++) {
      await t.step({
        name: `${title}, run ${run}`,
        ...needed,
        async fn() {
          app.events.length = 0;
          await replay();
          assertEquals(app.events, saved);
        },
      });
    }
  }

  for (const syntax of ["python", "webdriverio"]) {
    const reply = await mcp.ok("get_steps", { syntax });
    const { needed, run } = STEP_CLIENTS[syntax];
    await repeat(syntax, async () => {
      const { code, output } = await run(extractSteps(reply), {
        url: appium.url,
        capabilities: phoneCapabilities(),
      });
      assertEquals(code, 0, `${reply}\n${output.slice(-3000)}`);
    }, needed);
  }

  const lines = extractSteps(await mcp.ok("get_steps")).split("\n");
  await repeat("run_steps", () => runSteps(mcp, lines));
}
