// What counts as a change between two reads, and how the reply describes it.
import { diffLines } from "../../lib/report/text/screen/diff.ts";
import { diffScreens, isChange } from "../../lib/screen/diff.ts";
import { assertEquals, assertMatch } from "../support/assert.ts";
import { android, control, ios, widget, windows, xcui } from "../support/screens.ts";
import { BUTTON, readsApart, textView } from "./support.ts";

const diffOf = (before, after, seconds = 1) => diffScreens(...readsApart(seconds, [before, after]));

Deno.test("a clock and the status bar do not count as a change, but a newly checked box does", () => {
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

Deno.test("gaining the focus is a change for a text field, and is only mentioned for a button", () => {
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

Deno.test("a countdown and an expiring toast do not count as a change, but a time that was picked does", () => {
  const label = (text) => android(widget("TextView", { id: "when", text }));
  assertEquals(isChange(diffOf(label("Resend code in 59 s"), label("Resend code in 57 s"), 2)), false);
  assertEquals(isChange(diffOf(label("Pick-up at 09:00"), label("Pick-up at 09:30"))), true);
  const plain = android();
  const toast = android('<android.widget.Toast text="Saved"/>');
  assertEquals([isChange(diffOf(plain, toast)), isChange(diffOf(toast, plain))], [true, false]);
});

Deno.test("the diff gives the new ref of a control whose row has changed", () => {
  const cart = (count) =>
    android(
      widget("ListView", {}, widget("LinearLayout", {}, textView("Tent"), textView(count, { id: "count" }), BUTTON)),
    );
  assertMatch(
    diffLines(diffOf(cart("1"), cart("2"))).join("\n"),
    /\nNew refs.*\n {2}e\d+ Button text="Act" id=act$/,
  );
});

Deno.test("a time counts as a clock only if it moved by about the time that passed", () => {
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
        isChange(diffOf(android(textView(was, { id })), android(textView(is, { id })), seconds)),
        expected,
        `${was} to ${is}`,
      );
    }
  }
});

Deno.test("an icon that the tree leaves out counts as a change, and is named by its row", () => {
  for (const id of ["check", undefined]) {
    const row = (name, y, isChosen) =>
      widget(
        "LinearLayout",
        { clickable: true, y },
        textView(name, { y }),
        isChosen ? widget("ImageView", { id, y }) : "",
      );
    const list = (chosen) =>
      android(widget("ListView", {}, ["Light", "Dark"].map((name, i) => row(name, i * 200, name === chosen))));
    assertMatch(
      diffLines(diffOf(list("Light"), list("Dark"))).join("\n"),
      /^Appeared.*\n.*ImageView.*\(by "Dark"\)\nDisappeared.*\n.*\(by "Light"\)$/,
    );
    assertEquals(isChange(diffOf(list("Dark"), list("Dark"))), false);
  }
});
