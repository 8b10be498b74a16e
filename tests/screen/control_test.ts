import { renderTree } from "../../lib/report/text/screen/tree.ts";
import { factsOf } from "../../lib/screen/control.ts";
import { parseScreen } from "../../lib/screen/parse.ts";
import { RefRegistry } from "../../lib/screen/refs.ts";
import { assertEquals, assertNotEquals } from "../support/assert.ts";
import { android, having, ios, treeOf, viewOf, widget, xcui } from "../support/screens.ts";

const text = (text, attrs = {}) => widget("TextView", { text, ...attrs });
const view = (attrs, ...children) => widget("android.view.View", attrs, ...children);
const marker = (type) => widget(type, { clickable: false });
const named = (label) => ({ name: label, label });
const across = (from, to) => ({ bounds: `[${from},200][${to},300]` });
const firstTargetName = (source) => viewOf(source).elementOf("e1").attrs.testName;

Deno.test("Compose: the role, the label and the state come from three nodes", () => {
  const source = android(
    view({ clickable: true, enabled: false }, text("Send"), marker("Button")),
    view({ checkable: true, checked: true }, text("Large"), marker("RadioButton")),
    view({ enabled: false }, view({ desc: "Undo" }), marker("Button")),
    view({ selected: true, focusable: true }, view({ desc: "Basket, 2 items" }), text("Basket")),
  );
  assertEquals(treeOf(source), [
    'e1 Button > text="Send" disabled',
    'e2 RadioButton > text="Large" checked',
    'e3 Button > desc="Undo" disabled',
    'e4 View > desc="Basket, 2 items" clickable selected',
  ]);
});

Deno.test("a row's line includes its title, and its other texts and controls have their own lines", () => {
  const row = widget(
    "LinearLayout",
    { id: "row", clickable: true },
    text("A"),
    text("Ann"),
    text("Paid", { id: "status" }),
    widget("Button", { text: "Call", ...across(900, 1080) }),
  );
  assertEquals(treeOf(android(row)), [
    'e1 id=row > text="Ann" clickable',
    ' e2 text="A"',
    ' e3 text="Paid" id=status',
    ' e4 Button text="Call"',
  ]);
});

Deno.test("every text in a disabled control is disabled", () => {
  const shown = viewOf(
    android(view({ clickable: true, enabled: false }, text("Export"), text("Needs a plan")), text("Help")),
  );
  assertEquals(["Export", "Needs a plan", "Help"].map((label) => factsOf(shown.screen, having(shown, label)).enabled), [
    false,
    false,
    true,
  ]);
});

Deno.test("Android: a row and its switch are one control, unless the switch is clickable itself", () => {
  const row = (clickable) =>
    android(
      widget(
        "LinearLayout",
        { clickable: true, testName: "row" },
        text("Sync"),
        widget("Switch", { checkable: true, checked: true, clickable, ...across(900, 1080) }),
      ),
    );
  assertEquals([treeOf(row(false)), firstTargetName(row(false))], [['e1 Switch > text="Sync" checked'], "row"]);
  assertEquals(treeOf(row(true)), ['e1 LinearLayout > text="Sync" clickable', ' e2 Switch checked (by "Sync")']);
});

Deno.test("Android: two switches in one clickable row stay separate controls", () => {
  const toggle = (checked) => widget("Switch", { checkable: true, checked, clickable: false });
  const row = widget("LinearLayout", { clickable: true }, toggle(true), toggle(false));
  assertEquals(treeOf(android(row)), ["e1 LinearLayout clickable", " e2 Switch checked", " e3 Switch unchecked"]);
});

Deno.test("a wrapper and the field that fills it are one control, but a card and its wide button are two", () => {
  const field = android(
    view({ clickable: true }, text("Town"), widget("EditText", { testName: "field", ...across(40, 1040) })),
  );
  assertEquals([treeOf(field), firstTargetName(field)], [['e1 EditText > text="Town"'], "field"]);
  assertEquals(treeOf(android(view({ clickable: true }, text("Tent"), widget("Button", { text: "Buy" })))).length, 2);
});

Deno.test("the touch goes to a row's title when another control lies over its middle", () => {
  const row = (button) =>
    android(
      view(
        { clickable: true, testName: "row" },
        text("Tent", { testName: "title", ...across(0, 300) }),
        widget("Button", { text: "Delete", ...button }),
      ),
    );
  assertEquals([firstTargetName(row(across(400, 700))), firstTargetName(row(across(800, 1080)))], ["title", "row"]);
});

Deno.test("a clickable page does not take its first text as a title", () => {
  const page = view(
    { clickable: true, bounds: "[0,0][1080,2400]" },
    text("Welcome"),
    widget("Button", { text: "Join" }),
    widget("Button", { text: "Skip" }),
  );
  assertEquals(treeOf(android(page)).slice(0, 2), ["e1 View clickable", ' e2 text="Welcome"']);
});

Deno.test("iOS: a toggle of four nodes is one line with one ref, which leads to the knob", () => {
  const own = { name: "HAPTICS", label: "Haptics" };
  const shown = viewOf(
    ios(
      xcui(
        "Cell",
        { name: "HAPTICS" },
        xcui(
          "Switch",
          { ...own, value: 1 },
          xcui("Button", { ...own, width: 100 }),
          xcui("Switch", { value: 1, x: 320, width: 60, testName: "knob" }),
        ),
      ),
    ),
  );
  assertEquals(renderTree(shown).lines, ['e1 Switch name=HAPTICS label="Haptics" checked']);
  assertEquals(shown.screen.elements.slice(1).map(shown.refOf), ["e1", "e1", "e1", "e1"]);
  assertEquals(shown.elementOf("e1").attrs.testName, "knob");
});

Deno.test("iOS: a cell and its only switch are one control, unless the cell has a second text", () => {
  const cell = (...labels) =>
    ios(
      xcui(
        "Cell",
        { value: 0 },
        labels.map((label) => xcui("StaticText", named(label))),
        xcui("Switch", { ...named("Wake up"), value: 0, x: 320, width: 60, testName: "switch" }),
      ),
    );
  assertEquals([treeOf(cell("Wake up")), firstTargetName(cell("Wake up"))], [
    ['e1 Switch label="Wake up" unchecked'],
    "switch",
  ]);
  assertEquals(treeOf(cell("Wake up", "Weekdays")).length, 3);
});

Deno.test("iOS: a button nested in a copy of itself is one control, and a row's small button is a separate one", () => {
  const stay = { name: "stay", label: "Stay" };
  assertEquals(treeOf(ios(xcui("Button", stay, xcui("Button", stay)))), ['e1 Button name=stay label="Stay"']);
  const row = xcui("Cell", {}, xcui("StaticText", named("Tent")), xcui("Button", { name: "add", x: 340, width: 44 }));
  assertEquals(treeOf(ios(row)), ['e1 Cell > label="Tent"', " e2 Button name=add"]);
});

Deno.test("iOS: untyped tabs, calendar days and pickers are controls, and headings are not", () => {
  const source = ios(
    xcui("Other", { ...named("Plans"), accessible: true, traits: "Header" }),
    xcui("Image", named("Karte\nTab 1 von 2")),
    xcui("StaticText", { ...named("Monday, 4 May 2026"), accessible: true, width: 50 }),
    xcui("StaticText", { ...named("Tuesday, 5 May 2026"), accessible: true }),
    xcui("Other", { name: "size-picker" }, xcui("TextField", { value: "Small", enabled: false })),
  );
  assertEquals(treeOf(source), [
    'e1 label="Plans"',
    'e2 Image label="Karte\\nTab 1 von 2" clickable',
    'e3 label="Monday, 4 May 2026" clickable',
    'e4 label="Tuesday, 5 May 2026"',
    'e5 name=size-picker > value="Small" clickable',
  ]);
});

Deno.test("iOS: scroll bars in any language appear once in the heading, and dimming views are left out", () => {
  const bar = xcui("Other", { ...named("Barre verticale, 3 pages"), value: "50 %", width: 30, height: 600 });
  const { head, lines } = renderTree(
    viewOf(ios(xcui("ScrollView", {}, xcui("Image", { name: "EdgeDimmingOverlay" }), bar, bar))),
  );
  assertEquals([head, lines], [['iOS; "Barre verticale, 3 pages" at "50 %"'], ["e1 ScrollView scrollable"]]);
});

Deno.test("an unlabelled switch gets the title on its line as its caption, and not a button or a status", () => {
  const bar = view(
    {},
    view({ clickable: true, ...across(0, 100) }, view({ desc: "Back" })),
    text("Equalizer", across(120, 500)),
    text("Running", across(700, 880)),
    view({ checkable: true, ...across(900, 1080) }),
  );
  assertEquals(treeOf(android(bar)).at(-1), 'e4 View clickable unchecked (by "Equalizer")');
});

Deno.test("a new label gives a button a new ref, but a field keeps its ref when its placeholder goes", () => {
  const refs = new RefRegistry();
  const refIn = (node) => {
    const shown = refs.view(parseScreen(android(node)));
    return shown.refOf(shown.screen.elements[1]);
  };
  const button = (label) => view({ clickable: true }, text(label), marker("Button"));
  assertEquals(refIn(button("Save")), refIn(button("Save")));
  assertNotEquals(refIn(button("Save")), refIn(button("Delete")));
  assertEquals(refIn(widget("EditText", {}, text("Search"))), refIn(widget("EditText", { text: "tent" })));
});
