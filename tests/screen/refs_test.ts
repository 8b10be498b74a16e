import { assertEquals, assertMatch, assertNotEquals } from "../support/assert.ts";
import { diffLines } from "../../lib/report/text/screen/diff.ts";
import { diffScreens, isChange } from "../../lib/screen/diff.ts";
import { parseScreen } from "../../lib/screen/parse.ts";
import { RefBook } from "../../lib/screen/refs.ts";
import { androidSource } from "../support/mock.ts";
import { android, control, having, ios, productList, widget, windows, xcui, xml } from "../support/screens.ts";

/** Each read is `seconds` after the one before. */
function readsApart(seconds, sources, afterAction = false) {
  const book = new RefBook();
  return sources.map((source, i) =>
    book.view(parseScreen(source), { from: i * seconds * 1000, to: i * seconds * 1000 }, afterAction)
  );
}
const reads = (...sources) => readsApart(1, sources);
const addOf = (view, name) => having(view, name).parent.children[1];
const diffOf = (before, after, seconds = 1) => diffScreens(...readsApart(seconds, [before, after]));

Deno.test("a ref follows its row when the list is reordered, and dies with it", () => {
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

Deno.test("twins go by their order only while their family is unchanged", () => {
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

Deno.test("after a change of session, no old ref lands on the same-looking screen", () => {
  const book = new RefBook();
  const screen = parseScreen(android(widget("Button", { text: "OK" })));
  book.view(screen);
  book.forget();
  assertEquals([book.view(screen).elementOf("e1"), book.view(screen).refOf(screen.elements[1])], [undefined, "e2"]);
});

Deno.test("a clock and the status bar are no change; a ticked box is", () => {
  const screen = (time, checked) =>
    android(widget("TextView", { text: time }), widget("CheckBox", { checkable: true, checked }));
  assertEquals(isChange(diffOf(screen("09:41", false), screen("09:42", false))), false);
  assertEquals(diffLines(diffOf(screen("09:41", false), screen("09:42", true))), [
    "Changed (1):",
    "  e2 CheckBox checked (was unchecked)",
  ]);
  const bar = (label) => ios(xcui("StatusBar", {}, xcui("Other", { name: label, label })));
  assertEquals(isChange(diffOf(bar("80% battery"), bar("Charging"))), false);
});

Deno.test("focus is a change on a text field, and only a mention elsewhere", () => {
  const focus = (type) =>
    diffOf(...["False", "True"].map((HasKeyboardFocus) => windows(control(type, { Name: "X", HasKeyboardFocus }))));
  assertEquals([isChange(focus("Edit")), isChange(focus("Button"))], [true, false]);
  assertMatch(diffLines(focus("Button"))[0], /^Only the focus moved, to e1 Button/);
});

Deno.test("a reworded button, a changed password and a moved sheet are changes", () => {
  const button = (text) => android(widget("Button", { id: "play", text }));
  assertEquals(
    diffLines(diffOf(button("Play"), button("Pause")))[1],
    '  e2 Button text="Pause" id=play (was e1, text="Play")',
  );
  const secret = (text) => android(widget("EditText", { password: true, text }));
  assertEquals(
    diffLines(diffOf(secret("CANARY"), secret("CANARY2")))[1],
    '  e1 EditText text="••••" password (was different)',
  );
  const sheet = (y) => android(widget("TextView", { text: "Sheet", y }));
  assertEquals(diffLines(diffOf(sheet(2000), sheet(800))), ["Moved: 1 element"]);
});

Deno.test("a keyboard is one line of the summary", () => {
  const keyboard = xcui("Keyboard", {}, [..."qwerty"].map((name) => xcui("Key", { name })));
  assertEquals(diffLines(diffOf(ios(), ios(keyboard))), ["Appeared (1):", "  e1 Keyboard (keys folded)"]);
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

Deno.test("a countdown and an expiring toast are no change; a time that was picked is", () => {
  const label = (text) => android(widget("TextView", { id: "when", text }));
  assertEquals(isChange(diffOf(label("Resend code in 59 s"), label("Resend code in 57 s"), 2)), false);
  assertEquals(isChange(diffOf(label("Pick-up at 09:00"), label("Pick-up at 09:30"))), true);
  const [plain, toast] = [android(), android('<android.widget.Toast text="Saved"/>')];
  assertEquals([isChange(diffOf(plain, toast)), isChange(diffOf(toast, plain))], [true, false]);
});

const shown = (value, attrs) => widget("TextView", { text: value, ...attrs });
const ACT = widget("Button", { id: "act", text: "Act" });

/** Whether the ref of the element that has `value` leads to the same one on the second screen. */
function lasts(before, after, { value = "Act", seconds = 1, afterAction = false } = {}) {
  const [was, is] = readsApart(seconds, [before, after], afterAction);
  const found = is.elementOf(was.refOf(having(was, value)));
  if (found) assertEquals(found, having(is, value));
  return found !== undefined;
}

Deno.test("refs outlast the keyboard, its bar of suggestions and its own Done", () => {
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
      lasts(ios(form(300)), ios(form(200), keyboard), { value }),
      lasts(ios(form(200), keyboard), ios(form(300)), { value }),
    ], [true, true]);
  }
  // Android shortens the page instead, which then scrolls.
  const page = (scrollable, ...more) =>
    android(shown("Sign in"), widget("ScrollView", { scrollable }, shown("Email"), ACT, more), shown("Help"));
  assertEquals(lasts(page(false, shown("Terms")), page(true)), true);
});

Deno.test("refs outlast a toast, a new error, a running clock and a progress figure", () => {
  const toast = (value) =>
    androidSource(widget("FrameLayout", {}, shown("Cart"), ACT) + xml("android.widget.Toast", { text: value }));
  const row = (value) =>
    android(widget("ListView", {}, widget("LinearLayout", {}, shown("Backup"), shown(value), ACT)));
  assertEquals([
    lasts(toast("Saved"), toast("Sent")),
    lasts(android(shown("Sign in"), ACT), android(shown("Sign in"), shown("Wrong password"), ACT)),
    lasts(row("0:59"), row("1:09"), { seconds: 10 }),
    lasts(row("2 min ago"), row("3 min ago")),
    lasts(row("45%"), row("90%")),
  ], Array(5).fill(true));
  assertEquals([lasts(row("07:30"), row("09:00")), lasts(row("7:30 AM"), row("7:30 PM"))], [false, false]);
});

Deno.test("refs outlast a scroll that cuts a row, hides its twins or moves the page", () => {
  const row = (y, name, ...more) => widget("LinearLayout", { y }, shown(name), more);
  const list = (...rows) => android(widget("ListView", { bounds: "[0,0][1080,400]" }, rows));
  const cut = list(row(200, "Tent", shown("$9")), row(300, "Lamp", ACT));
  const whole = (name) => list(row(0, "Tent", shown("$9")), row(100, name, ACT, shown("$5")), row(200, "Rope"));
  assertEquals([lasts(cut, whole("Lamp")), lasts(whole("Lamp"), cut), lasts(cut, whole("Stove"))], [true, true, false]);

  const card = (name) => widget("android.view.View", {}, shown(name), widget("Button", { text: "Buy", of: name }));
  const feed = (...names) => android(widget("android.view.View", { scrollable: true }, names.map(card)));
  const value = "Lamp";
  assertEquals([
    lasts(feed("Tent", "Lamp"), feed("Lamp"), { value }),
    lasts(feed("Lamp"), feed("Lamp", "Rope"), { value }),
  ], [true, true]);

  const page = (...nodes) =>
    android(widget("ScrollView", { scrollable: true }, nodes.map((node) => node === ACT ? ACT : shown(node))));
  assertEquals(lasts(page("One", "Two", "Three", ACT), page("Three", ACT, "Four", "Five")), true);
});

Deno.test("a page's button ends with the page's subject, but outlasts a count that we changed; tabs outlast all", () => {
  const page = (value) => android(shown(value), ACT);
  const afterAction = true;
  assertEquals([
    lasts(page("Alice"), page("Bob"), { afterAction }),
    lasts(page("Order 1001"), page("Order 1002"), { afterAction }),
    lasts(page("Pay $5"), page("Pay $50")),
    lasts(page("Guests: 1"), page("Guests: 2"), { afterAction }),
    lasts(page("Alerts are ON"), page("Alerts are OFF"), { afterAction }),
  ], [false, false, false, true, true]);
  const tabs = (title) =>
    android(shown(title), widget("LinearLayout", {}, ACT, widget("Button", { text: "Home", selected: true })));
  assertEquals(lasts(tabs("Inbox"), tabs("Profile")), true);
});

Deno.test("a switch that we flipped keeps its ref, though its caption follows it", () => {
  const row = (checked) =>
    widget(
      "LinearLayout",
      {},
      shown("Wi-Fi"),
      shown(checked ? "On" : "Off"),
      widget("Switch", { id: "it", checkable: true, checked }),
    );
  const options = { value: "com.demo:id/it", afterAction: true };
  for (const draw of [(on) => android(row(on)), (on) => android(widget("ListView", {}, row(on)))]) {
    assertEquals(lasts(draw(false), draw(true), options), true);
  }
});

Deno.test("a control whose row has changed is given its new ref", () => {
  const cart = (count) =>
    android(widget("ListView", {}, widget("LinearLayout", {}, shown("Tent"), shown(count, { id: "count" }), ACT)));
  assertMatch(
    diffLines(diffOf(cart("1"), cart("2"))).join("\n"),
    /\nNew refs.*\n {2}e\d+ Button text="Act" id=act$/,
  );
});

Deno.test("a clock is what moves with the time that passed", () => {
  const cases = [
    ["09:41", "09:42", 1, false],
    ["11:59 PM", "12:00 AM", 1, false],
    ["12:59", "1:00", 1, false],
    ["1:02:59", "1:03:01", 2, false],
    ["04:10", "04:07", 3, false],
    ["09:41", "09:44", 170, false],
    ["7:30 AM", "7:30 PM", 1, true],
    ["07:30", "07:35", 1, true],
    ["07:30", "07:35", 20, true],
    ["07:30", "08:30", 1, true],
    ["7:31 AM", "7:30 AM", 1, true],
    ["Snooze 10 s", "Snooze 30 s", 1, true],
  ];
  for (const [was, is, seconds, expected] of cases) {
    for (const id of [undefined, "time"]) {
      assertEquals(
        isChange(diffOf(android(shown(was, { id })), android(shown(is, { id })), seconds)),
        expected,
        `${was} to ${is}`,
      );
    }
  }
});

Deno.test("an icon that the tree leaves out is an effect, and is named by its row", () => {
  for (const id of ["check", undefined]) {
    const row = (name, y, isChosen) =>
      widget(
        "LinearLayout",
        { clickable: true, y },
        shown(name, { y }),
        isChosen ? widget("ImageView", { id, y }) : "",
      );
    const list = (chosen) =>
      android(widget("ListView", {}, ["Light", "Dark"].map((name, i) => row(name, i * 200, name === chosen))));
    assertMatch(
      diffLines(diffOf(list("Light"), list("Dark"))).join("\n"),
      /^Appeared.*\n.*ImageView.*\(by "Dark"\)\nWent.*\n.*\(by "Light"\)$/,
    );
    assertEquals(isChange(diffOf(list("Dark"), list("Dark"))), false);
  }
});

Deno.test("a control of several nodes is known again by the one that takes the touch", () => {
  const wifi = { name: "Wi-Fi", label: "Wi-Fi", value: 1 };
  const toggle = xcui(
    "Cell",
    {},
    xcui("Switch", wifi, xcui("StaticText", wifi), xcui("Switch", { value: 1, x: 330, width: 50 })),
  );
  const [was, is] = reads(ios(xcui("Table", {}, toggle)), ios(xcui("Table", {}, toggle)));
  assertEquals(is.elementOf(was.refOf(was.screen.elements.at(-1))), is.screen.elements.at(-1));
});
