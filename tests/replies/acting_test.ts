import { webDriverError } from "../support/mock.ts";
import { android, ios, productList, strip, widget, xcui } from "../support/screens.ts";
import { recordCalls, snapshotTest } from "../support/snapshot.ts";
import { onMock } from "../support/tools.ts";
import * as apps from "./apps.ts";

const [CLICK, KEYS, SCRIPT] = ["POST ~/element/*/click", "POST ~/element/*/value", "POST ~/execute/sync"];
const GO = widget("Button", { id: "go", text: "Go" });
const text = (value, attrs) => widget("TextView", { text: value, y: 500, ...attrs });

snapshotTest("tapping", async (note) => {
  await using t = await onMock({ flags: { syntax: "java" } });
  const call = recordCalls(t, note);
  /** Taps on the screen `before`. Each later read gets the next screen of `after`, and the last one is repeated. */
  async function tap(before, after, args = {}) {
    t.mock.on("GET ~/source", android(before));
    const react = () => void t.mock.on("GET ~/source", () => android(after.length > 1 ? after.shift() : after[0]));
    for (const route of [CLICK, SCRIPT]) t.mock.on(route, react);
    await call("tap_element", { target: "Go", ...args });
  }
  await tap(GO, [GO]);
  t.mock.finds(strip(900));
  await tap(GO, [GO]);
  t.mock.finds(strip());
  await tap(GO, [GO]);
  await tap([GO, text("Hello")], [[widget("Button", { id: "go", text: "Stop" }), text("Bye", { id: "x", y: 700 })]]);
  await tap([GO, text("Sheet")], [[GO, text("Sheet", { y: 900 })]], { gesture: "double" });
  await tap(GO, [[GO, text("Saved")], GO], { gesture: "long" });
  await tap([GO, text("Retry in 59 s")], [[GO, text("Retry in 58 s")]]);
  await tap(GO, [widget("ProgressBar")]);
  await tap(GO, Array.from({ length: 99 }, (_, i) => text(`Frame ${i}`)));
  await tap(GO, [Array.from({ length: 20 }, (_, i) => text(`Line ${i}`))]);
  await tap([widget("Button", { text: "Go", enabled: false }), widget("Button", { text: "Over" })], [GO]);
  await tap([GO, widget("LinearLayout", { "resource-id": "android:id/parentPanel", "y": 900 })], [GO]);
  await tap(productList(["Tent", "Lamp"]), [GO], { target: "Add" });
  await tap(GO, [GO], { target: "id=goo" });
  await tap(GO, [GO], { target: "e1" });

  const unreadable = [android(GO).slice(0, -60), webDriverError(500, "unknown error", "Crashed")];
  for (const answer of unreadable) {
    t.mock.on("GET ~/source", android(GO));
    t.mock.on(CLICK, () => void t.mock.on("GET ~/source", answer));
    await call("tap_element", { target: "Go" });
    await call("tap_element", { target: "Go" });
  }
  t.mock.on("GET ~/source", android(GO));
  for (const error of ["element click intercepted", "unknown error"]) {
    t.mock.on(CLICK, webDriverError(400, error, "No"));
    await call("tap_element", { target: "Go" });
  }
});

snapshotTest("typing", async (note) => {
  await using t = await onMock();
  const call = recordCalls(t, note);
  t.mock.finds(strip());
  t.mock.on(SCRIPT, null);
  async function type(attrs, shown, args) {
    const form = (value) => android(text("Name"), widget("EditText", { id: "name", ...attrs, text: value }));
    t.mock.source = form(attrs.text);
    t.mock.on(KEYS, shown instanceof Response ? shown : () => void (t.mock.source = form(shown)));
    await call("type_text", { target: "id=name", ...args });
  }
  await type({}, "Ada", { text: "Ada" });
  await type({ text: "Ada" }, "Ada L", { text: " L", append: true, submit: true });
  await type({}, "Ad", { text: "Ada" });
  await type({}, "ADA", { text: "Ada" });
  for (const shown of ["•••••••", "••", ""]) await type({ password: true }, shown, { text: "hunter2" });
  await type({ password: true }, "", { text: "x", append: true });
  await type({}, "", { text: "a\\n" });
  await type({}, "", { text: "x", target: "Name" });
  await type({ text: "Old" }, webDriverError(400, "invalid element state", "No"), { text: "x" });
  t.mock.on(SCRIPT, webDriverError(500, "unknown error", "No"));
  await type({}, "Ada", { text: "Ada", submit: true });
  t.mock.source = android(GO);
  await call("type_text", { target: "Go", text: "x" });
});

snapshotTest("scrolling", async (note) => {
  const views = [["Tent", "Lamp"], ["Lamp", "Rope"], ["Rope", "Stove"]].map((names) => android(productList(names)));
  await using t = await onMock({ source: views[0] });
  const call = recordCalls(t, note);
  t.mock.on(SCRIPT, () => void (t.mock.source = views[views.indexOf(t.mock.source) + 1] ?? t.mock.source));
  await call("scroll");
  for (const until of ["Stove", "Add", "Stoves"]) await call("scroll", { until });
  await call("scroll", { direction: "up", target: "id=list" });
  t.mock.on(SCRIPT, () => void (t.mock.source = android(productList([`Item ${t.mock.seen(SCRIPT).length}`]))));
  await call("scroll", { until: "Zeppelin" });
  t.mock.on(SCRIPT, () => void t.mock.on("GET ~/source", webDriverError(500, "unknown error", "Crashed")));
  await call("scroll", { until: "Zeppelin" });
  t.mock.on(SCRIPT, null);
  t.mock.on("GET ~/source", android(GO));
  await call("scroll");
});

snapshotTest("the device", async (note) => {
  await using t = await onMock({ source: android(GO), routes: { [SCRIPT]: true } });
  const call = recordCalls(t, note);
  await call("go_back");
  const actions = [
    ...[["press_key"], ["press_key", "any"], ["press_key", "enter"], ["rotate", "up"], ["hide_keyboard"]],
    ...[["open_url", "shop://cart?token=abc"], ["activate_app"], ["accept_alert"], ["switch_context"]],
  ];
  for (const [action, value] of actions) await call("control_device", { action, value });
  t.mock.on("POST ~/alert/accept", t.mock.on("GET ~/alert/text", "Leave?"));
  await call("control_device", { action: "accept_alert" });

  let context = "NATIVE_APP";
  t.mock.on("GET ~/contexts", ["NATIVE_APP", "WEBVIEW_shop"]);
  t.mock.on("GET ~/context", () => context);
  t.mock.on("POST ~/context", ({ body }) => void (context = body.name));
  t.mock.on("GET ~/source", () => context === "NATIVE_APP" ? android(GO) : apps.PAGE);
  for (const value of ["x", "web"]) await call("control_device", { action: "switch_context", value });
  await call("get_session_info");
  t.mock.on("POST ~/context", ({ body }) => body.name === "NATIVE_APP" ? webDriverError(500, "unknown error") : null);
  await call("find_elements", { target: "Go" });
});

snapshotTest("acting on iOS", async (note) => {
  await using t = await onMock({ capabilities: apps.IOS });
  const call = recordCalls(t, note);
  t.mock.finds({ x: 0, y: 100, width: 390, height: 44 });
  const field = (attrs) => xcui("TextField", { name: "go", ...attrs });
  for (const nodes of [field({ y: 2000 }), field({ width: 0 }), field() + xcui("Keyboard")]) {
    t.mock.source = ios(nodes);
    await call("tap_element", { target: "~go" });
  }
  await call("type_text", { target: "~go", text: "x" });
  await call("go_back");
  t.mock.source = ios(xcui("NavigationBar", {}, xcui("Button", { name: "Back", label: "Back" })));
  await call("go_back");
  await call("control_device", { action: "hide_keyboard" });
  t.mock.on("POST ~/execute/sync", webDriverError(400, "invalid element state"));
  for (const label of ["done", "go"]) {
    t.mock.source = ios(xcui("Keyboard", { y: 0, height: 844 }, xcui("Button", { label })));
    await call("control_device", { action: "hide_keyboard" });
  }
  await call("scroll");
  const revive = t.mock.on(
    "GET ~/source",
    webDriverError(400, "invalid element state", "It is not running, possibly crashed"),
  );
  await call("get_page_source");
  t.mock.on("POST ~/execute/sync", revive);
  await call("control_device", { action: "activate_app" });
  t.mock.source = ios(field());
  t.mock.on(CLICK, () => void t.mock.on("GET ~/alert/text", "Use the microphone?"));
  await call("tap_element", { target: "~go" });
  await call("tap_element", { target: "~go" });
  await call("tap_element", { target: "~go", force: true });
  t.mock.on("POST ~/execute/sync", ({ body }) => {
    if (body.args[0].action === "getButtons") return ["Allow Once", "Allow", "Don’t Allow"];
    t.mock.on("GET ~/alert/text", webDriverError(404, "no such alert"));
  });
  for (const value of [undefined, "Always", "allow once"]) {
    await call("control_device", { action: "accept_alert", value });
  }
});

snapshotTest("acting on desktops and pages", async (note) => {
  const unsupported = ["hide_keyboard", "accept_alert", "open_url", "activate_app", "terminate_app", "rotate"];
  const screens = [
    [apps.WINDOWS, apps.EDITOR, "~name", "Wrap", { x: 0, y: 0, width: 200, height: 30 }],
    [{ automationName: "NovaWindows" }, apps.EDITOR, "~name", "e4", { x: 0, y: 0, width: 200, height: 30 }],
    [apps.MAC, apps.FINDER, "~search", "~search", strip()],
    [{ automationName: "Other" }, '<app><input id="q"/></app>', "//input", "//input", strip()],
    [apps.WEB, apps.PAGE, "Email", "Go", strip()],
  ];
  for (const [capabilities, source, field, button, rect] of screens) {
    await using t = await onMock({ source, capabilities, routes: { [SCRIPT]: null, "POST ~/url": null } });
    const call = recordCalls(t, note);
    t.mock.finds(rect);
    t.mock.on("GET ~/element/*/selected", () => t.mock.seen(CLICK).length > 0);
    t.mock.on("GET ~/element/*/text", () => t.mock.seen(KEYS).length > 0 ? "qb" : "");
    await call("type_text", { target: field, text: "{a}" });
    await call("tap_element", { target: button });
    await call("go_back");
    for (const action of [...unsupported, "switch_context"]) await call("control_device", { action, value: "x" });
    if (capabilities !== apps.WEB) continue;
    let close;
    t.mock.on("POST ~/alert/accept", () => void close());
    for (const route of ["POST ~/element/*/clear", KEYS, CLICK]) {
      const undo = t.mock.on(route, () => void (close = t.mock.on("GET ~/alert/text", "Sure?")));
      await (route === CLICK
        ? call("tap_element", { target: button })
        : call("type_text", { target: field, text: "a" }));
      await call("control_device", { action: "accept_alert" });
      undo();
    }
    await call("close_session");
    await call("connect_to_session");
    close = t.mock.on("GET ~/alert/text", "Sure?");
    await call("control_device", { action: "accept_alert" });
  }
});
