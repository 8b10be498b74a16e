import { renderTree } from "../../lib/report/text/screen/tree.ts";
import { factsOf } from "../../lib/screen/control.ts";
import { parseScreen } from "../../lib/screen/parse.ts";
import { RefBook } from "../../lib/screen/refs.ts";
import { assertEquals, assertNotEquals } from "../support/assert.ts";
import { android, having, ios, treeOf, viewOf, widget, xcui } from "../support/screens.ts";

const text = (text, attrs = {}) => widget("TextView", { text, ...attrs });
const view = (attrs, ...children) => widget("android.view.View", attrs, ...children);
const marker = (type) => widget(type, { clickable: false });
const named = (label) => ({ name: label, label });
const across = (from, to) => ({ bounds: `[${from},200][${to},300]` });
const touched = (source) => viewOf(source).elementOf("e1").attrs.mark;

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

Deno.test("a row takes its title, and its other texts and controls keep their lines", () => {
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

Deno.test("Android: a row is one with a switch that takes no touch, and not with one that does", () => {
  const row = (clickable) =>
    android(
      widget(
        "LinearLayout",
        { clickable: true, mark: "row" },
        text("Sync"),
        widget("Switch", { checkable: true, checked: true, clickable, ...across(900, 1080) }),
      ),
    );
  assertEquals([treeOf(row(false)), touched(row(false))], [['e1 Switch > text="Sync" checked'], "row"]);
  assertEquals(treeOf(row(true)), ['e1 LinearLayout > text="Sync" clickable', ' e2 Switch checked (by "Sync")']);
});

Deno.test("a wrapper is one with the field that fills it, and a card is not one with its wide button", () => {
  const field = android(
    view({ clickable: true }, text("Town"), widget("EditText", { mark: "field", ...across(40, 1040) })),
  );
  assertEquals([treeOf(field), touched(field)], [['e1 EditText > text="Town"'], "field"]);
  assertEquals(treeOf(android(view({ clickable: true }, text("Tent"), widget("Button", { text: "Buy" })))).length, 2);
});

Deno.test("the touch goes to a row's title when another control lies over its middle", () => {
  const row = (button) =>
    android(
      view(
        { clickable: true, mark: "row" },
        text("Tent", { mark: "title", ...across(0, 300) }),
        widget("Button", { text: "Delete", ...button }),
      ),
    );
  assertEquals([touched(row(across(400, 700))), touched(row(across(800, 1080)))], ["title", "row"]);
});

Deno.test("a page that takes touches has no title", () => {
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
          xcui("Switch", { value: 1, x: 320, width: 60, mark: "knob" }),
        ),
      ),
    ),
  );
  assertEquals(renderTree(shown).lines, ['e1 Switch name=HAPTICS label="Haptics" checked']);
  assertEquals(shown.screen.elements.slice(1).map(shown.refOf), ["e1", "e1", "e1", "e1"]);
  assertEquals(shown.elementOf("e1").attrs.mark, "knob");
});

Deno.test("iOS: a cell is one with its only switch, unless it says more and may open something", () => {
  const cell = (...labels) =>
    ios(
      xcui(
        "Cell",
        { value: 0 },
        labels.map((label) => xcui("StaticText", named(label))),
        xcui("Switch", { ...named("Wake up"), value: 0, x: 320, width: 60, mark: "switch" }),
      ),
    );
  assertEquals([treeOf(cell("Wake up")), touched(cell("Wake up"))], [
    ['e1 Switch label="Wake up" unchecked'],
    "switch",
  ]);
  assertEquals(treeOf(cell("Wake up", "Weekdays")).length, 3);
});

Deno.test("iOS: a doubled button is one, and a row's small button is its own", () => {
  const stay = { name: "stay", label: "Stay" };
  assertEquals(treeOf(ios(xcui("Button", stay, xcui("Button", stay)))), ['e1 Button name=stay label="Stay"']);
  const row = xcui("Cell", {}, xcui("StaticText", named("Tent")), xcui("Button", { name: "add", x: 340, width: 44 }));
  assertEquals(treeOf(ios(row)), ['e1 Cell > label="Tent"', " e2 Button name=add"]);
});

Deno.test("iOS: tabs, days and pickers of no type are controls, and headings are not", () => {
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

Deno.test("iOS: scroll bars in any language are told once in the head, and dimming views not at all", () => {
  const bar = xcui("Other", { ...named("Barre verticale, 3 pages"), value: "50 %", width: 30, height: 600 });
  const { head, lines } = renderTree(
    viewOf(ios(xcui("ScrollView", {}, xcui("Image", { name: "EdgeDimmingOverlay" }), bar, bar))),
  );
  assertEquals([head, lines], [['iOS; "Barre verticale, 3 pages" at "50 %"'], ["e1 ScrollView scrollable"]]);
});

Deno.test("a nameless switch is told by the title on its line, not by a button or a status there", () => {
  const bar = view(
    {},
    view({ clickable: true, ...across(0, 100) }, view({ desc: "Back" })),
    text("Equalizer", across(120, 500)),
    text("Running", across(700, 880)),
    view({ checkable: true, ...across(900, 1080) }),
  );
  assertEquals(treeOf(android(bar)).at(-1), 'e4 View clickable unchecked (by "Equalizer")');
});

Deno.test("a control's ref goes with its label, but not with a field's placeholder", () => {
  const book = new RefBook();
  const refIn = (node) => {
    const shown = book.view(parseScreen(android(node)));
    return shown.refOf(shown.screen.elements[1]);
  };
  const button = (label) => view({ clickable: true }, text(label), marker("Button"));
  assertEquals(refIn(button("Save")), refIn(button("Save")));
  assertNotEquals(refIn(button("Save")), refIn(button("Delete")));
  assertEquals(refIn(widget("EditText", {}, text("Search"))), refIn(widget("EditText", { text: "tent" })));
});
