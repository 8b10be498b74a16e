// Snapshots of the replies of the tools that read a screen, check locators and take screenshots.
import { canvas, png, rawPng } from "../image/images.ts";
import { tempFolder } from "../support/folder.ts";
import { webDriverError } from "../support/mock.ts";
import { android, productList, strip, widget } from "../support/screens.ts";
import { recordCalls, snapshotTest } from "../support/snapshot.ts";
import { onMock } from "../support/tools.ts";
import * as apps from "./apps.ts";

snapshotTest("reading on Android", async (note) => {
  await using t = await onMock({ source: apps.SHOP, flags: { syntax: "python" } });
  const call = recordCalls(t, note);
  t.mock.finds(strip(800));
  await call("get_page_source");
  await call("get_page_source", { include_hidden: true });
  await call("get_page_source", { target: "id=list" });
  await call("get_page_source", { target: "id=pin", format: "raw" });
  for (const target of ["Add", "Chek out", "Zeppelin", "//*[", "e99", 'desc="Open cart"', " "]) {
    await call("find_elements", { target });
  }
  for (const target of [undefined, "Check out", "Gift wrap", "Total", "Add"]) {
    await call("suggest_locators", { target });
  }
  for (const target of ["id=pin", "Tent"]) await call("get_element_info", { target });
  await call("wait_for", { target: "Tent" });
  await call("wait_for", { target: "Zeppelin", state: "absent" });
  await call("wait_for", { target: "Check out", state: "enabled", timeout_seconds: 1 });
  await call("wait_for", { target: "Lampe", timeout_seconds: 1 });
  await call("wait_for", { target: "//*[" });
  t.mock.on("POST ~/element", webDriverError(500, "unknown error", "Out of memory"));
  await call("suggest_locators", { target: "Check out" });
  t.mock.source = android(widget("Button", { text: "09:41" }));
  await call("suggest_locators", { target: "09:41" });
  for (t.mock.source of [apps.SHOP.slice(0, 900), `${android()}<more/>`, "", "text", "<UIAApplication/>"]) {
    await call("get_page_source");
  }
  t.mock.source = apps.SHOP.slice(0, 900);
  await call("suggest_locators", { target: "Open cart" });
  t.mock.source = `<hierarchy>${"<a>".repeat(70)}${"</a>".repeat(70)}</hierarchy>`;
  await call("get_page_source");
});

snapshotTest("checking on Android", async (note) => {
  const share = widget("Button", { id: "b2", text: "Share" });
  const old = apps.SHOP.replace("btn_checkout", "b1").replace("<android.widget.CheckBox", `${share}$&`);
  using folder = tempFolder({ "old.xml": old });
  await using t = await onMock({ source: apps.SHOP, flags: { screens: folder.path } });
  const call = recordCalls(t, note);
  await call("check_locators", { locators: ["id=btn_checkout", "~Open cart"] });
  await call("check_locators", {
    locators: [
      ...[
        "id=add",
        "id=gift_wrap",
        "~Check out",
        "~checkout_button",
        "~open cart",
        "id=btn_chekout",
        "id=org.other:id/pin",
        "name=x",
      ],
      ...["class_name=Button", "//Button", '//*[@label="Tent"]', '(//*[@text="Add"])[3]', '//*[@text="Tent "]', "Tent"],
      ...['new UiSelector().text("lamp")', "new UiSelector().txt(1)", "css=#pin", "e1", "id="],
    ],
  });
  await call("check_locators", { locators: ["id=b1", "id=b2", "id=b3"], baseline: "old" });
  t.mock.on("GET ~/timeouts", { implicit: 30_000 });
  await call("check_locators", { locators: ["css=.a > .b", "//*[@text eq 'Add']"] });
  await call("check_locators", { locators: Array(501).fill("x") });
  await call("find_elements", { target: "x".repeat(10_001) });
});

snapshotTest("reading on other drivers", async (note) => {
  const screens = [
    [apps.IOS, apps.SETTINGS, "Wi-Fi", ["~Wi-Fi", 'name == "wifi"', "**/XCUIElementTypeCell[3]", "class_name=Knob"]],
    [apps.WINDOWS, apps.EDITOR, "e4", ["class_name=Button", '//*[@IsEnabled="true"]', "name=Save"]],
    [apps.MAC, apps.FINDER, "~search", ["~Search", 'name == "search"']],
    [apps.WEB, apps.PAGE, "Go", ["css=.primry", "#go", "id=mail", "link_text=Help", "css=button.primary"]],
    [{ automationName: "Other" }, '<app><button id="go" text="Go"/></app>', "Go", ["id=go", "//button"]],
  ];
  for (const [capabilities, source, target, locators] of screens) {
    await using t = await onMock({ source, capabilities, routes: { "GET ~/contexts": ["NATIVE_APP", "WEBVIEW_1"] } });
    const call = recordCalls(t, note);
    await call("get_page_source");
    await call("suggest_locators");
    await call("suggest_locators", { target, syntax: "java" });
    await call("check_locators", { locators });
    t.mock.on("GET ~/alert/text", "Leave?");
    await call("find_elements", { target: "Zeppelin" });
  }
});

snapshotTest("screenshots", async (note) => {
  await using t = await onMock({ source: apps.SHOP });
  const call = recordCalls(t, note);
  const shows = (bytes) => t.mock.on("GET ~/screenshot", bytes.toBase64());
  shows(png(canvas(108, 240)));
  for (const args of [{}, { annotate: true }, { target: "Gift wrap" }, { target: "Total" }]) {
    await call("screenshot", args);
  }
  const captures = [png(canvas(240, 108)), png(canvas(108, 240, [0, 0, 0])), rawPng({ width: 20_000, height: 20_000 })];
  for (const bytes of [...captures, png(canvas(9, 9)).slice(0, 40), new Uint8Array(50)]) {
    shows(bytes);
    await call("screenshot");
  }
  for (const answer of [webDriverError(500, "unable to capture screen", "'secure' flag"), null]) {
    t.mock.on("GET ~/screenshot", answer);
    await call("screenshot");
  }
});

snapshotTest("pages and arguments", async (note) => {
  const source = android(productList(Array.from({ length: 14 }, (_, i) => `Thing ${i}`)));
  await using t = await onMock({ source, flags: { "max-chars": "1000" } });
  const call = recordCalls(t, note);
  for (const page of [2, 1, 2, 3, 9]) await call("get_page_source", { page });
  await call("tap_element", { target: "Add" });
  await call("tap_element", { selector: "x" });
  await call("swipe");
});
