// Each case shows a different element that looks like the old one. The old ref must not resolve to it.
// Most cases come with a near copy in which the element really is the same, and so keeps its ref.
import { parseScreen } from "../../lib/screen/parse.ts";
import { RefRegistry } from "../../lib/screen/refs.ts";
import { assertEquals } from "../support/assert.ts";
import { android, having, productList, widget } from "../support/screens.ts";
import { BUTTON, keepsRef, readsApart, textView } from "./support.ts";

/** A plain string becomes a text, and markup is kept as it is. */
const nodes = (parts) => parts.map((part) => part.startsWith("<") ? part : textView(part));
const page = (...parts) => android(nodes(parts));
const scrollingPage = (...parts) => android(widget("ScrollView", { scrollable: true }, nodes(parts)));
const rowAt = (y, ...parts) => widget("LinearLayout", { y }, nodes(parts));
const row = (...parts) => rowAt(200, ...parts);
const list = (...rows) => widget("ListView", { bounds: "[0,0][1080,400]" }, rows);
const dialog = (...parts) => widget("LinearLayout", { "resource-id": "android:id/parentPanel" }, nodes(parts));
const toggle = (checked) => widget("Switch", { id: "toggle", checkable: true, checked });
const TOGGLE_ID = "com.demo:id/toggle";

Deno.test("a switch whose row has new text keeps its ref only if we flipped it", () => {
  const network = (name, checked) => page(list(row("Wi-Fi", name, toggle(checked))));
  const keeps = (after, afterAction) => keepsRef(network("Home", false), after, { value: TOGGLE_ID, afterAction });
  assertEquals(keeps(network("Office", true), TOGGLE_ID), true);
  assertEquals(keeps(network("Office", false), TOGGLE_ID), false);
  assertEquals(keeps(network("Office", true), false), false);
});

Deno.test("a row with an extra text is another row, unless the list's edge had cut that text off", () => {
  const inMiddle = (...more) => page(list(rowAt(0, "Tent"), rowAt(100, "Lamp", BUTTON, ...more), rowAt(200, "Rope")));
  const atEdge = (...more) => page(list(rowAt(200, "Tent"), rowAt(300, "Lamp", BUTTON, ...more)));
  assertEquals(keepsRef(atEdge(), inMiddle("Used")), true);
  assertEquals(keepsRef(inMiddle(), inMiddle("Used")), false);
});

Deno.test("a row of buttons with none selected is not a tab bar, so its refs end with the page", () => {
  const contact = (name) => page(name, row(BUTTON, widget("Button", { text: "Share" })));
  assertEquals(keepsRef(contact("Alice"), contact("Bob")), false);
});

Deno.test("a dialog's button loses its ref when any text of the dialog changes", () => {
  const confirm = (subject) => page(dialog("Confirm", "This cannot be undone.", subject, BUTTON));
  assertEquals(keepsRef(confirm("Delete the draft?"), confirm("Delete the draft?")), true);
  assertEquals(keepsRef(confirm("Delete the draft?"), confirm("Delete the account?")), false);
});

Deno.test("a cut row is not matched with the same row in another dialog", () => {
  const chooser = (subject, ...rows) => page(dialog("Choose", "Pick one.", subject, list(...rows)));
  const cut = chooser("To buy", rowAt(200, "Tent"), rowAt(300, "Lamp", BUTTON));
  const whole = (subject) => chooser(subject, rowAt(0, "Tent"), rowAt(100, "Lamp", BUTTON, "$5"));
  assertEquals(keepsRef(cut, whole("To buy")), true);
  assertEquals(keepsRef(cut, whole("To return")), false);
});

Deno.test("an identical row under another heading has another ref", () => {
  const cart = (owner) => page(owner, list(row("Tent", BUTTON)));
  assertEquals(keepsRef(cart("Alice"), cart("Alice")), true);
  assertEquals(keepsRef(cart("Alice"), cart("Bob")), false);
});

Deno.test("an identical row of a nested list has another ref under another outer row", () => {
  const meals = (day) => page(list(row(day, list(row("Lunch", BUTTON)))));
  assertEquals(keepsRef(meals("Monday"), meals("Monday")), true);
  assertEquals(keepsRef(meals("Monday"), meals("Tuesday")), false);
});

Deno.test("a button loses its ref when none of the texts near it is left", () => {
  assertEquals(keepsRef(scrollingPage("Alice", BUTTON), scrollingPage("Alice", BUTTON, "Bob")), true);
  assertEquals(keepsRef(scrollingPage("Alice", BUTTON), scrollingPage(BUTTON, "Bob")), false);
});

Deno.test("a button loses its ref when a text near it is replaced, even if the nearest text stays", () => {
  const before = scrollingPage("Alice", "Details", BUTTON);
  assertEquals(keepsRef(before, scrollingPage("Details", BUTTON)), true);
  assertEquals(keepsRef(before, scrollingPage("Bob", "Details", BUTTON)), false);
});

Deno.test("where rows have no wrapper, a ref does not pass to the button that scrolls into its position", () => {
  const seats = (...numbers) => scrollingPage(...numbers.flatMap((number) => [`Seat ${number}`, BUTTON]));
  assertEquals(keepsRef(seats(1, 2), seats(1, 2), { afterAction: true }), true);
  assertEquals(keepsRef(seats(1, 2), seats(3, 4), { afterAction: true }), false);
});

const backups = (...timers) => page(list(...timers.map((timer) => row("Backup", timer, BUTTON))));

Deno.test("a ref does not follow a running timer when two rows could be the old one, or two could be the new", () => {
  assertEquals(keepsRef(backups("0:59"), backups("1:02"), { seconds: 5 }), true);
  const [before, after] = readsApart(5, [backups("0:59"), backups("1:01", "1:02")]);
  assertEquals(after.elementOf(before.refOf(having(before, "Act"))), undefined);
  assertEquals(keepsRef(backups("0:58", "0:59"), backups("1:02"), { seconds: 5 }), false);
});

Deno.test("a ref stays with the exact match, when another row's timer would also fit", () => {
  const [before, after] = readsApart(5, [backups("0:59"), backups("0:59", "1:02")]);
  const button = after.elementOf(before.refOf(having(before, "Act")));
  assertEquals(button.node, having(after, "0:59").node + 1);
});

Deno.test("our action explains a changed count only since the previous read", () => {
  const guests = (count) => page(`Guests: ${count}`, BUTTON);
  const [first, , back] = readsApart(1, [guests(1), page("Bookings"), guests(2)], true);
  assertEquals(back.elementOf(first.refOf(having(first, "Act"))), undefined);
});

Deno.test("a change of session also forgets the refs of a long session's oldest screens", () => {
  // This list has enough keys that reading a small screen next moves them to the older entries.
  const long = parseScreen(android(productList(Array.from({ length: 1000 }, (_, i) => `Thing ${i}`))));
  const resolvesAgain = (changesSession) => {
    const refs = new RefRegistry();
    const first = refs.view(long);
    const ref = first.refOf(having(first, "Thing 0"));
    refs.view(parseScreen(page("Home")));
    if (changesSession) refs.forget();
    return refs.view(long).elementOf(ref) !== undefined;
  };
  assertEquals([resolvesAgain(false), resolvesAgain(true)], [true, false]);
});
