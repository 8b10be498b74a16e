import { startFormApp } from "../actions/form_app.ts";
import { android, productList, strip, widget } from "../support/screens.ts";
import { recordCalls, snapshotTest } from "../support/snapshot.ts";
import { onMock } from "../support/tools.ts";
import { SYNTAXES } from "../../lib/core/locator.ts";

const [CLICK, SCRIPT] = ["POST ~/element/*/click", "POST ~/execute/sync"];
const GO = widget("Button", { id: "go", text: "Go" });
const field = (id, attrs) => widget("EditText", { id, focused: true, ...attrs });
const text = (id, value) => widget("TextView", { id, text: value, y: 500 });

/** Tools on a mock. `act` shows the screen `before`, calls a tool, and shows `after` once `route` is requested. */
async function startScriptedApp() {
  const tools = await onMock();
  tools.mock.finds(strip());
  async function act(before, route, after, name, args) {
    tools.mock.source = android(before);
    const stop = tools.mock.on(route, () => void (tools.mock.source = android(after)));
    await tools.call(name, args);
    stop();
  }
  return { ...tools, act };
}

snapshotTest("steps in each language", async (note) => {
  await using t = await startScriptedApp();
  const call = recordCalls(t, note);
  await call("get_steps");
  const typed = field("pin", { password: true, text: "••••" });
  await t.act(field("pin", { password: true }), "POST ~/element/*/value", typed, "type_text", { text: "4711" });
  await t.act([GO, text("busy", "Wait")], SCRIPT, GO, "tap_element", { target: "Go", gesture: "double" });
  await t.act(productList(["Tent"]), SCRIPT, productList(["Lamp"]), "scroll", { until: "Lamp" });
  await t.act(GO, "POST ~/orientation", text("wide", "Wide"), "control_device", {
    action: "rotate",
    value: "landscape",
  });
  await call("get_steps");
  for (const syntax of SYNTAXES) await call("get_steps", { syntax });
});

snapshotTest("which actions are steps", async (note) => {
  await using t = await startScriptedApp();
  await t.act(GO, CLICK, GO, "tap_element", { target: "Go" });
  // The same tap again, but this time the app reacts only after the tap has been reported as unchanged.
  await t.act(GO, CLICK, GO, "tap_element", { target: "Go" });
  t.mock.source = android(GO, text("status", "Sent"));
  await t.ok("wait_for", { target: "status", text: "sent" });
  t.mock.source = android(GO);
  await t.ok("wait_for", { target: "status", state: "absent" });
  await t.act(productList(["Tent"]), SCRIPT, productList(["Lamp"]), "scroll", { until: "Stove" });
  await t.act(GO, SCRIPT, GO, "control_device", { action: "set_location", value: "1,2" });
  await t.fails("tap_element", { target: "Nothing" });
  await t.ok("close_session");
  await recordCalls(t, note)("get_steps");
});

snapshotTest("secrets in steps", async (note) => {
  await using t = await startScriptedApp();
  const type = (attrs, text) =>
    t.act(field("box", attrs), "POST ~/element/*/value", field("box", { ...attrs, text }), "type_text", { text });
  await t.act(GO, SCRIPT, GO, "control_device", { action: "set_clipboard", value: "hunter2-secret" });
  await type({}, "hunter2-secret");
  await type({ password: true }, "hunter2-secret");
  await type({ password: true }, "x");
  await t.act(GO, SCRIPT, text("in", "In"), "control_device", { action: "open_url", value: "app://in?token=abc123" });
  await recordCalls(t, note)("get_steps");
  await recordCalls(t, note)("get_steps", { syntax: "python" });
});

snapshotTest("a setting as a step", async (note) => {
  const capabilities = { platformName: "Android", "appium:automationName": "UiAutomator2" };
  const routes = { "POST ~/appium/settings": null, "GET ~/appium/settings": { enforceXPath1: true } };
  await using t = await onMock({ connect: false, routes, env: { MCP_APPIUM_CAPS: JSON.stringify(capabilities) } });
  t.mock.sessions.length = 0;
  await t.ok("connect_to_session", { create: true });
  await t.ok("run_steps", { steps: ['set_setting "enforceXPath1=true"'] });
  for (const syntax of ["steps", ...SYNTAXES]) note(syntax, (await t.ok("get_steps", { syntax })).split("\n").at(-2));
});

snapshotTest("a range of steps", async (note) => {
  await using app = await startFormApp();
  const call = recordCalls(app, note);
  await app.ok("run_steps", { steps: ['type "City" "Bern"', 'tap "Help" unchanged_ok', 'tap "Save"'] });
  await call("get_steps", { from: 2 });
  await call("get_steps", { from: 9 });
  await call("get_steps", { reset: true });
  await call("get_steps");
  await app.ok("tap_element", { target: "Send me news" });
  await call("get_steps");
  await call("get_steps", { from: 1, syntax: "robot" });
});

snapshotTest("lists of steps", async (note) => {
  await using app = await startFormApp();
  const call = recordCalls(app, note);
  const run = (...steps) => call("run_steps", { steps });
  await run('type "City" "Bern"', 'type "PIN" "4711"', 'tap "Save"', 'wait "Saved"');
  await run('tap "Send me news"', 'tap "Help"', "back");
  await run('tap "Send me news"', 'tap "Sav it"');
  await run("click e4", "type e4 Ada", 'tap "Save" twice', 'type e4 "C:\\dir"', "open_url");
  await run('tap "Save"', 'wait "xpath=//*[@text="');
  app.format = (text) => text.toUpperCase();
  await run('type "Street" "Main"');
  app.onAction = () => app.clock.advance(20_000);
  await run('tap "Send me news"', 'tap "Send me news"', 'tap "Send me news"');
});
