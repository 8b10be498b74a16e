// The request that each driver gets for a gesture, a value or a device action, and the reply if it supports none.
import { webDriverError } from "../support/mock.ts";
import { android, control, ios, strip, widget, windows, xcui, xml } from "../support/screens.ts";
import { recordCalls, snapshotTest } from "../support/snapshot.ts";
import { onMock } from "../support/tools.ts";
import * as apps from "./apps.ts";

const ACTING = ["POST ~/execute/sync", "POST ~/actions", "POST ~/element/*/value", "POST ~/element/*/click"];

/** Adds each reply to the snapshot, after the requests that could change the app. */
function notingRequests(tools, note) {
  const sent = [];
  for (const route of ACTING) tools.mock.on(route, ({ body }) => void sent.push(JSON.stringify(body)));
  return recordCalls(
    tools,
    (request, reply) => note(request, [...sent.splice(0).map((body) => `(sent ${body})`), reply].join("\n")),
  );
}

const macElement = (type, identifier, y) =>
  xml(`XCUIElementType${type}`, { identifier, value: "20%", enabled: true, ...strip(y) });

const DRIVERS = {
  Espresso: {
    capabilities: { platformName: "Android", automationName: "Espresso", appPackage: "com.demo" },
    source: xml(
      "android.widget.FrameLayout",
      { class: "android.widget.FrameLayout", package: "com.demo", bounds: "[0,0][1080,2400]" },
      [widget("SeekBar", { desc: "volume" }), widget("Button", { desc: "bin", y: 600 })],
    ),
  },
  iOS: {
    capabilities: apps.IOS,
    source: ios(xcui("Slider", { name: "volume", value: "1.2" }), xcui("Button", { name: "bin", y: 600 })),
  },
  Windows: {
    capabilities: apps.WINDOWS,
    source: windows(control("Slider", { AutomationId: "volume" }), control("Button", { AutomationId: "bin", y: 600 })),
  },
  macOS: {
    capabilities: apps.MAC,
    source: xml("XCUIElementTypeApplication", { elementType: 2 }, [
      macElement("Slider", "volume", 200),
      macElement("Button", "bin", 600),
    ]),
  },
};

for (const [name, options] of Object.entries(DRIVERS)) {
  snapshotTest(`gestures on ${name}`, async (note) => {
    await using t = await onMock(options);
    const [, x, y, width, height] = /at (\d+),(\d+) (\d+)x(\d+)/.exec(
      await t.ok("find_elements", { target: "volume" }),
    );
    t.mock.finds({ x, y, width, height });
    const call = notingRequests(t, note);
    await call("tap_element", { target: "volume", at: "0.75,0.5", gesture: "long" });
    await call("type_text", { target: "volume", text: "50%" });
    await call("gesture", { kind: "swipe", target: "volume", direction: "left" });
    await call("gesture", { kind: "drag", target: "volume", to: "bin" });
    await call("gesture", { kind: "pinch_close" });
    await call("control_device", { action: "set_clipboard", value: "Hello" });
    await call("control_device", { action: "set_location", value: "1,2" });
    await call("get_logs");
  });
}

snapshotTest("gestures and values that are refused", async (note) => {
  const source = android(
    widget("SeekBar", { id: "volume", text: "4.0" }),
    widget("Button", { text: "Far", displayed: false }),
  );
  await using t = await onMock({ source });
  t.mock.finds(strip());
  const call = notingRequests(t, note);
  for (const at of ["90,50", "0.5", "0.5,", "left"]) await call("tap_element", { target: "volume", at });
  await call("gesture", { kind: "swipe" });
  await call("gesture", { kind: "drag", target: "volume" });
  await call("gesture", { kind: "drag", target: "volume", to: "volume" });
  await call("gesture", { kind: "drag", target: "volume", to: "Far" });
  await call("gesture", { kind: "drag", target: "volume", direction: "up" });
  await call("gesture", { kind: "drag", target: "volume", direction: "down" });
  await call("type_text", { target: "volume", text: "50%" });
  await call("type_text", { target: "volume", text: "5", append: true });
  await call("type_text", { target: "volume", text: "500" });
  await call("type_text", { text: "5" });
  await call("control_device", { action: "set_location", value: "91,0" });
  await call("control_device", { action: "background_app", value: "-1" });
  await call("control_device", { action: "grant_permission", value: "camera and more" });
  await call("control_device", { action: "set_clipboard" });
});

snapshotTest("waiting for a text or a tick", async (note) => {
  const source = android(widget("TextView", { id: "cart", text: "Cart: 12, Inactive, 3.50" }));
  await using t = await onMock({ source });
  const call = recordCalls(t, note);
  for (const text of ["Cart: 1", "active", "3", "cart: 12"]) await call("wait_for", { target: "cart", text });
  await call("wait_for", { target: "cart", state: "absent", text: "Loading" });
  await call("wait_for", { target: "cart", state: "unchecked" });
});

snapshotTest("crashes and logs", async (note) => {
  const button = widget("Button", { text: "Go" });
  await using t = await onMock({ source: android(button, widget("EditText", { id: "pin", password: true, y: 600 })) });
  const call = recordCalls(t, note);
  t.mock.finds(strip(600));
  await t.ok("type_text", { target: "pin", text: "hunter2 secret" });
  t.mock.finds(strip());
  const dialog = android(widget("Button", { "resource-id": "android:id/aerr_close", "text": "Close app" }));
  t.mock.on("POST ~/element/*/click", () => void (t.mock.source = dialog));
  await call("tap_element", { target: "Go" });

  async function read(...lines) {
    t.mock.on("POST ~/se/log", lines.map((message) => ({ level: "ALL", message })));
    await call("get_logs", { force: true });
  }
  const error = (pid, tag, text, level = "E") => `03-04 10:15:02.120 ${pid} ${pid} ${level} ${tag}: ${text}`;
  await read(
    error(70, "Http", "POST /login?pin=hunter2%20secret failed for hunter2 secret"),
    error(70, "Http", 'Authorization: Bearer abcdefgh12345 {"access_token":"a b c"}'),
    `E/Brief   (   70): ${"long ".repeat(200)}`,
  );
  await read(
    error(71, "AndroidRuntime", "Process: com.demo.other, PID: 71"),
    error(70, "libc", "Fatal signal 11 (SIGSEGV)", "F"),
    error(99, "DEBUG", "pid: 70, tid: 70, name: demo  >>> com.demo <<<", "F"),
    error(99, "DEBUG", "Cause: null pointer dereference", "F"),
  );
  await read(...Array.from({ length: 52 }, (_, n) => `E/Many(1): ${n}`));
  t.mock.on("POST ~/se/log", webDriverError(500, "unknown error", "Logcat is not running"));
  await call("get_logs", { force: true });
});
