// A ref must resolve to the same element in a later read, or to nothing.
import { parseScreen } from "../../lib/screen/parse.ts";
import { RefRegistry } from "../../lib/screen/refs.ts";
import { assertEquals, assertNotEquals } from "../support/assert.ts";
import { androidSource } from "../support/mock.ts";
import { android, having, ios, productList, widget, xcui, xml } from "../support/screens.ts";
import { BUTTON, keepsRef, readsApart, textView } from "./support.ts";

const reads = (...sources) => readsApart(1, sources);
const addOf = (view, name) => having(view, name).parent.children[1];

Deno.test("a ref follows its row when the list is reordered, and resolves to nothing while the row is gone", () => {
  const lists = [["Tent", "Lamp"], ["Stove", "Lamp", "Tent"], ["Lamp"], ["Tent"]];
  const [first, reordered, without, alone] = reads(...lists.map((names) => android(productList(names))));
  const ref = first.refOf(addOf(first, "Tent"));
  assertEquals(reordered.elementOf(ref), addOf(reordered, "Tent"));
  assertEquals(without.elementOf(ref), undefined);
  assertEquals(alone.elementOf(ref), addOf(alone, "Tent"));
});

Deno.test("a row that shows no label does not pass its ref to the next such row", () => {
  const [before, after] = reads(android(productList(["", "Tent"])), android(productList(["", "Lamp"])));
  assertEquals(after.elementOf(before.refOf(before.screen.elements.find(({ role }) => role === "Button"))), undefined);
});

Deno.test("a ref survives typing, ticking and a new wrapper, but not a new label on a button", () => {
  const form = (text, label) => [widget("EditText", { id: "mail", text }), widget("Button", { id: "go", text: label })];
  const [before, after] = reads(android(form("", "Cancel")), android(widget("ScrollView", {}, form("a@b", "Delete"))));
  assertEquals(after.elementOf("e1"), having(after, "a@b"));
  assertEquals(after.elementOf("e2"), undefined);
  assertNotEquals(after.refOf(having(after, "Delete")), before.refOf(having(before, "Cancel")));
});

Deno.test("identical elements keep their refs by position only while their number is unchanged", () => {
  const stars = (count, clock) =>
    android(
      widget("TextView", { text: clock }),
      widget("LinearLayout", {}, Array(count).fill(widget("ImageButton", { desc: "Star" }))),
    );
  const [first, same, fewer] = reads(stars(3, "09:41"), stars(3, "09:42"), stars(2, "09:42"));
  const ref = first.refOf(first.screen.elements.at(-2));
  assertEquals(same.elementOf(ref), same.screen.elements.at(-2));
  assertEquals(fewer.elementOf(ref), undefined);
});

Deno.test("after a change of session, no old ref resolves on an identical screen", () => {
  const refs = new RefRegistry();
  const screen = parseScreen(android(widget("Button", { text: "OK" })));
  refs.view(screen);
  refs.forget();
  assertEquals([refs.view(screen).elementOf("e1"), refs.view(screen).refOf(screen.elements[1])], [
    undefined,
    "e2",
  ]);
});

Deno.test("a status that moves to another row does not take a ref along", () => {
  const order = ([number, status], y) =>
    widget(
      "LinearLayout",
      { y },
      [number, status].map((text) => widget("TextView", { text })),
      widget("Button", { text: "Cancel" }),
    );
  const orders = (...statuses) =>
    android(widget("ListView", {}, statuses.map((status, i) => order([`Order 100${i}`, status], i))));
  const [before, after] = reads(orders("Preparing", "Queued"), orders("Shipped", "Preparing"));
  const cancelOf = (view) => having(view, "Order 1000").parent.children[2];
  const other = having(before, "Order 1001").parent.children[2];
  assertEquals([cancelOf(before), other].map((button) => after.elementOf(before.refOf(button))), [
    undefined,
    undefined,
  ]);
});

Deno.test("a ref does not jump to the same button of another card, dialog or time slot", () => {
  const card = (text, owner) =>
    widget("LinearLayout", {}, widget("TextView", { text }), text === owner ? widget("Button", { id: "act" }) : "");
  const dialog = (text) =>
    widget(
      "LinearLayout",
      { "resource-id": "android:id/parentPanel" },
      widget("TextView", { text }),
      widget("Button", { id: "act" }),
    );
  const slots = (...times) =>
    widget("ListView", {}, times.map((text, i) => widget("Button", { text, id: i === 0 ? "act" : "more" })));
  const pairs = [
    ["Alice", "Bob"].map((owner) => [card("Alice", owner), card("Bob", owner)]),
    [dialog("Save draft?"), dialog("Delete your account?")],
    [slots("09:00", "10:00"), slots("14:00", "15:00")],
  ];
  for (const pair of pairs) {
    const [before, after] = reads(...pair.map((nodes) => android(nodes)));
    assertEquals(after.elementOf(before.refOf(having(before, "com.demo:id/act"))), undefined);
  }
});

Deno.test("refs survive when the keyboard opens or closes, even if it has its own Done button", () => {
  const form = (y) =>
    xcui(
      "Window",
      {},
      xcui("StaticText", { label: "Sign in", y }),
      xcui("TextField", { name: "mail", y }),
      xcui("Button", { name: "Done", label: "Done", value: "ours", y }),
    );
  const keyboard = xcui(
    "Window",
    {},
    xcui("StaticText", { label: "I'm" }),
    xcui("Button", { name: "Done", label: "Done" }),
    xcui("Keyboard", { y: 600 }, xcui("Key", { name: "q" })),
  );
  for (const value of ["ours", "mail", "Sign in"]) {
    assertEquals([
      keepsRef(ios(form(300)), ios(form(200), keyboard), { value }),
      keepsRef(ios(form(200), keyboard), ios(form(300)), { value }),
    ], [true, true]);
  }
  // Android shortens the page instead, which then scrolls.
  const page = (scrollable, ...more) =>
    android(
      textView("Sign in"),
      widget("ScrollView", { scrollable }, textView("Email"), BUTTON, more),
      textView("Help"),
    );
  assertEquals(keepsRef(page(false, textView("Terms")), page(true)), true);
});

Deno.test("refs survive a toast, a new error, a running clock and a progress figure", () => {
  const toast = (value) =>
    androidSource(widget("FrameLayout", {}, textView("Cart"), BUTTON) + xml("android.widget.Toast", { text: value }));
  const row = (value) =>
    android(widget("ListView", {}, widget("LinearLayout", {}, textView("Backup"), textView(value), BUTTON)));
  assertEquals([
    keepsRef(toast("Saved"), toast("Sent")),
    keepsRef(android(textView("Sign in"), BUTTON), android(textView("Sign in"), textView("Wrong password"), BUTTON)),
    keepsRef(row("0:59"), row("1:09"), { seconds: 10 }),
    keepsRef(row("2 min ago"), row("3 min ago")),
    keepsRef(row("45%"), row("90%")),
  ], Array(5).fill(true));
  assertEquals([keepsRef(row("07:30"), row("09:00")), keepsRef(row("7:30 AM"), row("7:30 PM"))], [false, false]);
});

Deno.test("refs survive a scroll that cuts a row, hides a button's duplicates or moves the page", () => {
  const row = (y, name, ...more) => widget("LinearLayout", { y }, textView(name), more);
  const list = (...rows) => android(widget("ListView", { bounds: "[0,0][1080,400]" }, rows));
  const cut = list(row(200, "Tent", textView("$9")), row(300, "Lamp", BUTTON));
  const whole = (name) =>
    list(row(0, "Tent", textView("$9")), row(100, name, BUTTON, textView("$5")), row(200, "Rope"));
  assertEquals([keepsRef(cut, whole("Lamp")), keepsRef(whole("Lamp"), cut), keepsRef(cut, whole("Stove"))], [
    true,
    true,
    false,
  ]);

  const card = (name) => widget("android.view.View", {}, textView(name), widget("Button", { text: "Buy", of: name }));
  const feed = (...names) => android(widget("android.view.View", { scrollable: true }, names.map(card)));
  const value = "Lamp";
  assertEquals([
    keepsRef(feed("Tent", "Lamp"), feed("Lamp"), { value }),
    keepsRef(feed("Lamp"), feed("Lamp", "Rope"), { value }),
  ], [true, true]);

  const page = (...nodes) =>
    android(widget("ScrollView", { scrollable: true }, nodes.map((node) => node === BUTTON ? BUTTON : textView(node))));
  assertEquals(keepsRef(page("One", "Two", "Three", BUTTON), page("Three", BUTTON, "Four", "Five")), true);
});

Deno.test("a button loses its ref when the page's subject changes, but not for a count that we changed; a tab keeps it", () => {
  const page = (value) => android(textView(value), BUTTON);
  const afterAction = true;
  assertEquals([
    keepsRef(page("Alice"), page("Bob"), { afterAction }),
    keepsRef(page("Order 1001"), page("Order 1002"), { afterAction }),
    keepsRef(page("Pay $5"), page("Pay $50")),
    keepsRef(page("Guests: 1"), page("Guests: 2"), { afterAction }),
    keepsRef(page("Alerts are ON"), page("Alerts are OFF"), { afterAction }),
  ], [false, false, false, true, true]);
  const tabs = (title) =>
    android(textView(title), widget("LinearLayout", {}, BUTTON, widget("Button", { text: "Home", selected: true })));
  assertEquals(keepsRef(tabs("Inbox"), tabs("Profile")), true);
});

Deno.test("a switch that we flipped keeps its ref, though its caption changes from Off to On", () => {
  const row = (checked) =>
    widget(
      "LinearLayout",
      {},
      textView("Wi-Fi"),
      textView(checked ? "On" : "Off"),
      widget("Switch", { id: "it", checkable: true, checked }),
    );
  const options = { value: "com.demo:id/it", afterAction: "com.demo:id/it" };
  for (const draw of [(on) => android(row(on)), (on) => android(widget("ListView", {}, row(on)))]) {
    assertEquals(keepsRef(draw(false), draw(true), options), true);
  }
});

const SWITCH_ID = "com.demo:id/it";
const switchPage = (checked, ...texts) =>
  android(texts.map((text) => textView(text)), widget("Switch", { id: "it", checkable: true, checked }), BUTTON);

Deno.test("a switch does not pass its ref to another person's switch that is in the other state", () => {
  const keeps = (before, after, afterAction) =>
    keepsRef(switchPage(false, ...before), switchPage(true, ...after), { value: SWITCH_ID, afterAction });
  for (const action of [true, "Act", SWITCH_ID]) assertEquals(keeps(["Alice"], ["Bob"], action), false);
  for (const action of [true, "Act"]) assertEquals(keeps(["Contact", "Alice"], ["Contact", "Bob"], action), false);
  assertEquals(keeps(["Contact", "Alice", "Paris"], ["Contact", "Bob", "Rome"], SWITCH_ID), false);
  assertEquals(keeps(["Theme", "Light"], ["Theme", "Dark"], SWITCH_ID), true);
  assertEquals(keeps(["Alerts are off"], ["Alerts are on"], "Act"), true);
});

Deno.test("a switch in a list keeps its ref when a tap on its row flips it, but not when its row is replaced", () => {
  const list = (checked, status) => {
    const toggle = widget("Switch", { id: "it", checkable: true, checked });
    const row = widget("LinearLayout", {}, textView("Sync"), textView(status), toggle);
    return android(widget("ListView", {}, row), BUTTON);
  };
  const keeps = (afterAction) => keepsRef(list(false, "Never"), list(true, "Daily"), { value: SWITCH_ID, afterAction });
  assertEquals([keeps("Sync"), keeps("Act")], [true, false]);
});

const stepperPage = (texts) =>
  android(texts.split("|").map((text) => textView(text)), widget("Button", { text: "+" }), BUTTON);

Deno.test("a button loses its ref when an action changes the number of the item beside it", () => {
  const pairs = [
    ["Order 12", "Order 13"],
    ["Room 4", "Room 5"],
    ["Zimmer 4", "Zimmer 5"],
    ["Order: 12", "Order: 13"],
    ["Order|12", "Order|13"],
    ["#7", "#8"],
    ["Seat 12A", "Seat 13A"],
    ["3 of 10", "4 of 10"],
    ["12 march", "13 march"],
    ["12 High Street", "14 High Street"],
    ["Room 4: $5", "Room 5: $5"],
    ["Slot at 10:00", "Slot at 11:00"],
  ];
  for (const [before, after] of pairs) {
    for (const afterAction of [true, "Act"]) {
      assertEquals(keepsRef(stepperPage(before), stepperPage(after), { afterAction }), false, before);
    }
  }
  assertEquals(keepsRef(stepperPage("Order 12"), stepperPage("Order 13"), { afterAction: "+" }), false);
});

Deno.test("a stepper and the buttons near it keep their refs when its count changes", () => {
  for (const text of ["Guests 1", "Guests: 1", "Guests|1", "1 guests", "Order 20|Qty 1", "Total $1.50", "Cart (1)"]) {
    for (const value of ["+", "Act"]) {
      const [before, after] = [text, text.replace("1", "2")].map(stepperPage);
      assertEquals(keepsRef(before, after, { value, afterAction: "+" }), true, text);
    }
  }
  for (const text of ["Guests|1", "1 guests", "Total $1.50", "Cart (1)"]) {
    assertEquals(keepsRef(stepperPage(text), stepperPage(text.replace("1", "2")), { afterAction: "Act" }), true, text);
  }
});

Deno.test("a control of several nodes keeps its ref, which resolves to the node that takes the touch", () => {
  const wifi = { name: "Wi-Fi", label: "Wi-Fi", value: 1 };
  const toggle = xcui(
    "Cell",
    {},
    xcui("Switch", wifi, xcui("StaticText", wifi), xcui("Switch", { value: 1, x: 330, width: 50 })),
  );
  const [was, is] = reads(ios(xcui("Table", {}, toggle)), ios(xcui("Table", {}, toggle)));
  assertEquals(is.elementOf(was.refOf(was.screen.elements.at(-1))), is.screen.elements.at(-1));
});
