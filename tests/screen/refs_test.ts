import { assertEquals, assertMatch, assertNotEquals } from "../support/assert.ts";
import { diffLines } from "../../lib/report/text/diff.ts";
import { diffScreens, isChange } from "../../lib/screen/diff.ts";
import { parseScreen } from "../../lib/screen/parse.ts";
import { RefBook } from "../../lib/screen/refs.ts";
import { android, control, having, ios, productList, widget, windows, xcui } from "../support/screens.ts";

function reads(...sources) {
  const book = new RefBook();
  return sources.map((source) => book.view(parseScreen(source)));
}
const addOf = (view, name) => having(view, name).parent.children[1];
const diffOf = (before, after) => diffScreens(...reads(before, after));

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
  assertEquals(after.elementOf(before.refOf(cancelOf(before))), cancelOf(after));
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
  assertEquals(isChange(diffOf(label("Resend code in 59 s"), label("Resend code in 57 s"))), false);
  assertEquals(isChange(diffOf(label("Pick-up at 09:00"), label("Pick-up at 09:30"))), true);
  const [plain, toast] = [android(), android('<android.widget.Toast text="Saved"/>')];
  assertEquals([isChange(diffOf(plain, toast)), isChange(diffOf(toast, plain))], [true, false]);
});
