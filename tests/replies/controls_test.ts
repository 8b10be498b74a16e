import { canvas, png } from "../image/images.ts";
import { android, ios, strip, widget, xcui } from "../support/screens.ts";
import { recordCalls, snapshotTest } from "../support/snapshot.ts";
import { onMock } from "../support/tools.ts";

const CLICK = "POST ~/element/*/click";

snapshotTest("a toggle of four nodes", async (note) => {
  const own = { name: "HAPTICS", label: "Haptics" };
  const knob = { x: 320, y: 100, width: 60, height: 44 };
  const toggle = (value) =>
    ios(
      xcui(
        "Cell",
        { name: "HAPTICS" },
        xcui("Switch", { ...own, value }, xcui("Button", { ...own, width: 100 }), xcui("Switch", { value, ...knob })),
      ),
    );
  await using t = await onMock({
    source: toggle(0),
    capabilities: { platformName: "iOS", automationName: "XCUITest" },
  });
  const call = recordCalls(t, note);
  // A tap is sent only if the driver's rectangle equals the target's, so this lets only a tap on the knob through.
  t.mock.finds(knob);
  let value = 0;
  t.mock.on(CLICK, () => void (t.mock.source = toggle(value = 1 - value)));
  await call("get_page_source");
  for (const target of ["e1", "Haptics", "name=HAPTICS", "//XCUIElementTypeCell"]) {
    await call("tap_element", { target });
  }
  await call("get_element_info", { target: "e1" });
  await call("check_locators", { locators: ["accessibility_id=HAPTICS"] });
});

snapshotTest("controls on Android", async (note) => {
  const send = (enabled) =>
    widget(
      "android.view.View",
      { clickable: true, enabled },
      widget("TextView", { text: "Send" }),
      widget("Button", { clickable: false }),
    );
  await using t = await onMock({ source: android(send(false)) });
  const call = recordCalls(t, note);
  t.mock.finds(strip());
  t.mock.on(CLICK, null);
  await call("wait_for", { target: "Send", state: "enabled", timeout_seconds: 1 });
  await call("tap_element", { target: "Send" });
  t.mock.source = android(send(true));
  await call("wait_for", { target: "Send", state: "enabled" });

  const whole = { bounds: "[0,0][1080,2400]" };
  const drawer = widget(
    "FrameLayout",
    { bounds: "[0,0][800,2400]" },
    widget("Button", { text: "Help", id: "b482913", y: 600 }),
  );
  t.mock.source = android(widget("DrawerLayout", whole, widget("FrameLayout", whole, send(true)), drawer));
  t.mock.on("GET ~/screenshot", png(canvas(108, 240)).toBase64());
  await call("get_page_source");
  await call("tap_element", { target: "Send" });
  await call("screenshot", { annotate: true });
  await call("suggest_locators");
});
