import { renderTree } from "../../lib/report/text/screen/tree.ts";
import { findCover } from "../../lib/screen/cover.ts";
import { assertEquals } from "../support/assert.ts";
import { androidSource } from "../support/mock.ts";
import { android, having, ios, viewOf, widget, xcui } from "../support/screens.ts";

const WHOLE = "[0,0][1080,2400]";
const box = (bounds, ...children) => widget("FrameLayout", { bounds }, ...children);
const button = (text, y) => widget("Button", { text, y });
const PAGE = box(
  WHOLE,
  button("Top", 100),
  button("Middle", 1100),
  button("Lower", 1300),
  button("Low", 1900),
  button("Last", 2100),
);
const ALL = ["Top", "Middle", "Lower", "Low", "Last"];
const DIALOG = box("[140,900][940,1500]", button("OK", 1350));
const SHEET = box("[0,1600][1080,2400]", button("Share", 1700));

function covered(source) {
  return renderTree(viewOf(source)).lines.flatMap((line) => /"(.*)".* covered$/.exec(line)?.[1] ?? []);
}

Deno.test("the page behind an open drawer is marked as covered", () => {
  const drawer = widget("FrameLayout", { id: "menu", bounds: "[0,0][800,2400]" }, button("Help", 600));
  const source = android(widget("androidx.drawerlayout.widget.DrawerLayout", { bounds: WHOLE }, PAGE, drawer));
  const view = viewOf(source);
  const { head, lines } = renderTree(view);
  assertEquals(head[0], "Note: Elements marked covered are behind e6, and cannot be used.");
  assertEquals(lines.slice(4), ['e5 Button text="Last" covered', "e6 id=menu modal", ' e7 Button text="Help"']);
  assertEquals(findCover(view.screen, having(view, "Top")), { by: view.elementOf("e6"), certain: true });
  assertEquals(findCover(view.screen, having(view, "Help")), undefined);
});

Deno.test("a dialog on a layer covers the page, whichever comes first in the source", () => {
  assertEquals(covered(android(PAGE, box(WHOLE, DIALOG))), ALL);
  assertEquals(covered(android(box(WHOLE, DIALOG), PAGE)), ALL);
});

Deno.test("the later of two dialogs is on top", () => {
  const dialog = (name) =>
    box(WHOLE, box("[140,900][940,1500]", button(`${name} yes`, 1000), button(`${name} no`, 1350)));
  assertEquals(covered(android(PAGE, dialog("First"), dialog("Second"))), [...ALL, "First yes", "First no"]);
});

Deno.test("a sheet with a scrim covers the whole page, and one without covers only what is under it", () => {
  assertEquals(covered(android(PAGE, box(WHOLE), SHEET)), ALL);
  assertEquals(covered(android(PAGE, box(WHOLE, box(WHOLE), SHEET))), ALL);
  assertEquals(covered(android(PAGE, box(WHOLE, SHEET))), ["Low", "Last"]);
});

Deno.test("a sheet on a clickable layer covers the whole page, since the layer takes every tap", () => {
  assertEquals(covered(android(PAGE, widget("FrameLayout", { bounds: WHOLE, clickable: true }, SHEET))), ALL);
});

Deno.test("a floating button, a snackbar, a message and a keyboard are not overlays", () => {
  const over = (panel) => covered(android(PAGE, box(WHOLE, panel)));
  assertEquals(over(box("[880,2100][1040,2260]", button("Add", 2100))), []);
  assertEquals(over(box("[0,1900][1080,2400]", button("Undo", 2200))), []);
  assertEquals(over(box("[140,900][940,1500]", widget("TextView", { text: "Loading", y: 1100 }))), []);
  const whole = { y: 0, height: 844 };
  const keys = { y: 544, height: 300 };
  const page = xcui("Window", whole, [100, 600, 700].map((y) => xcui("Button", { label: `At ${y}`, y })));
  assertEquals(
    covered(ios(page, xcui("Window", whole, xcui("Other", keys, xcui("Keyboard", keys, xcui("Key", keys)))))),
    [],
  );
});

Deno.test("a full-screen dismiss area that follows its dialog in the source does not cover the dialog", () => {
  assertEquals(
    covered(
      android(box(WHOLE, DIALOG), widget("android.view.View", { desc: "Dismiss", clickable: true, bounds: WHOLE })),
    ),
    [],
  );
});

Deno.test("an element that the driver marks as modal covers everything else", () => {
  const source = ios(xcui("Button", { label: "Pay" }), xcui("Alert", {}, xcui("Button", { label: "OK" })));
  assertEquals(covered(source), ["Pay"]);
});

Deno.test("on Android, an earlier window covers the later windows", () => {
  const alert = (text) => {
    const bounds = "[0,900][1080,1500]";
    return box(bounds, widget("LinearLayout", { "resource-id": "android:id/parentPanel", bounds }, button(text, 1350)));
  };
  const menu = box("[0,1250][1080,1700]", button("Copy", 1550));
  const bar = widget("FrameLayout", { package: "com.android.systemui", bounds: "[0,0][1080,200]" });
  assertEquals(covered(androidSource(alert("Upper") + alert("Buried") + PAGE)), ["Buried", ...ALL]);
  assertEquals(covered(androidSource(menu + alert("OK") + PAGE)), ["OK", ...ALL]);
  assertEquals(covered(androidSource(bar + menu + PAGE)), ["Lower"]);
  assertEquals(covered(androidSource(box(WHOLE, SHEET) + PAGE)), ALL);
  assertEquals(covered(androidSource(PAGE + DIALOG)), ["OK"]);
});
