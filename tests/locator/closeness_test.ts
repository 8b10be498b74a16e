// One small fixture for each rule that decides what is close to what.
import { assertEquals } from "../support/assert.ts";
import { likelyCounterparts } from "../../lib/locator/diagnose/likely_counterparts.ts";
import { closestOf, likeness, resembling, spell } from "../../lib/locator/diagnose/similar.ts";
import { mismatch } from "../../lib/locator/diagnose/mismatch.ts";
import { findPair, preferControls, searchText } from "../../lib/locator/match/search.ts";
import { parseScreen } from "../../lib/screen/parse.ts";
import { android, productList, widget } from "../support/screens.ts";

const screenOf = (...nodes) => parseScreen(android(...nodes));
/** Elements are named by their `k` attribute. */
const keys = (elements) => elements.map(({ attrs }) => attrs.k).join(" ");
const text = (k, text, attrs = {}, ...children) => widget("TextView", { k, text, ...attrs }, ...children);
const button = (k, attrs = {}, ...children) => widget("Button", { k, ...attrs }, ...children);
const HIDDEN = { displayed: false };

const LIKENESS = [
  ["the same but for the package", "com.a:id/pay", "com.b:id/pay", 1],
  ["case and accents", "CAFE", "Café", 0.98],
  ["separators", "pay_now", "payNow", 0.96],
  ["the order of words", "now_pay", "pay_now", 0.95],
  ["the order of words, one an acronym", "URLField", "field_url", 0.95],
  ["an added widget word", "pay_button", "pay", 0.94],
  ["a dropped widget word", "pay", "pay_button", 0.82],
  ["one slip", "chekout", "checkout", 0.9],
  ["two swapped letters", "crate", "carte", 0.9],
  ["two slips in a long word", "nutifocations", "notifications", 0.9],
  ["three slips", "ontarnetoonalization", "internationalization", 0],
  ["a slip in a short word", "card", "cart", 0],
  ["one slip beside a widget word", "cat_button", "car_button", 0.9],
  ["two names that share a widget word", "yes_button", "new_button", 0],
  ["a slip and another widget word", "chekout_btn", "checkout_label", 0.7],
  ["opposites", "Subscribe to news", "Unsubscribe to news", 0],
  ["half of a label", "draft", "save draft", 0.6],
  ["less than half of a label", "save", "save draft", 0],
  ["the start of a word", "config", "configure", 0],
  ["one shared word", "save file", "save note", 0],
  ["a script without spaces", "設定", "通知設定", 0.6],
  ["punctuation alone", "+", "-", 0],
];

for (const [rule, wanted, actual, expected] of LIKENESS) {
  Deno.test(`likeness: ${rule}`, () => {
    assertEquals(Number(likeness(spell(wanted), spell(actual)).toFixed(2)), expected);
  });
}

Deno.test("similar elements: which are offered, and in what order", () => {
  const like = (wanted, ...nodes) => keys(closestOf(resembling(wanted, screenOf(...nodes))));
  assertEquals(like("save file", text("a", "save note")), "");
  assertEquals(like("Pay", button("hidden", { text: "Pay", ...HIDDEN }), text("shown", "Pay")), "shown hidden");
  assertEquals(like("Pay", text("title", "Pay"), button("control", { text: "Pay" })), "control title");
  assertEquals(like("PAY", button("id", { id: "pay" }), button("label", { text: "pay" })), "label id");
  assertEquals(like("pay", button("label", { text: "PAY" }), button("id", { id: "PAY" })), "id label");
  assertEquals(like("Pay", text("far", "Pay up"), text("near", "Pay")), "near");
  assertEquals(like("Checkout", text("slip", "Chekout"), text("same", "Checkout")), "same slip");
  assertEquals(like("Pay", button("outer", { desc: "Pay" }, text("inner", "Pay"))), "outer");
  assertEquals(like("Pay", ["a", "b", "c", "d"].map((k) => text(k, "Pay"))), "a b c");
});

Deno.test("each way in which a value can differ has its code", () => {
  for (
    const [wanted, value, expected] of [
      ["Pay", "Pay", undefined],
      ["com.old:id/pay", "com.demo:id/pay", "wrong_package"],
      ["\tcom.demo:id/pay", "com.demo:id/pay", "wrong_spacing"],
      ["PAY", "Pay", "wrong_case"],
      ["Pay now", "Pay\u00a0now\u200b", "wrong_spacing"],
      ["pay-now", "payNow", "wrong_spacing"],
      ["Cafe", "Café", "wrong_accents"],
      ["Order 12", "Order 13", "wrong_number"],
      ["Chekot now", "Checkout now", "typo"],
      ["draft", "Save Draft", "partial_value"],
      ["pay_button", "pay", "similar_value"],
    ]
  ) assertEquals(mismatch(wanted, { attr: "text", value })[0]?.kind, expected, wanted);
});

Deno.test("text search: which matches win", () => {
  const found = (wanted, ...nodes) => keys(searchText(wanted, screenOf(...nodes), "anywhere"));
  assertEquals(found("Pay", text("folded", "PAY"), text("exact", "Pay")), "exact");
  assertEquals(found("pay", button("id", { id: "pay" }), text("folded", "PAY")), "folded");
  assertEquals(found("pay", text("part", "Pay now"), button("id", { id: "pay" })), "id");
  assertEquals(found("pay", button("id", { id: "pay_now" })), "");
  assertEquals(found("Pay", text("exact", "Pay", HIDDEN), text("folded", "PAY")), "folded");
  assertEquals(found("Pay", text("whole", "Pay", HIDDEN), text("part", "Pay now")), "whole");
  assertEquals(found("Pay", text("hidden", "Pay", HIDDEN), text("shown", "Pay")), "shown");
  assertEquals(found("Pay", text("outer", "Pay", {}, text("inner", "Pay"))), "inner");
  assertEquals(found("Pay", button("outer", { desc: "Pay" }, text("inner", "Pay"))), "outer");
  assertEquals(found("Pay", button("outer", {}, text("inner", "Pay"))), "inner");
  assertEquals(found("\u200b", text("a", "Pay")), "");
  assertEquals(found("••••", widget("EditText", { k: "a", password: true, text: "secret" })), "");
});

Deno.test("text search: how much of a label must be given", () => {
  const screen = screenOf(text("start", "Pay now"), text("word", "Payment"), text("end", "Don't pay"));
  const found = (match) => keys(searchText("pay", screen, match));
  assertEquals(["whole", "start", "anywhere"].map(found), ["", "start", "start word end"]);
});

Deno.test("an action prefers a control, and a pair is read as the tree prints it", () => {
  const screen = screenOf(text("title", "Pay"), button("a", { id: "go", desc: "Go on" }, text("label", "Pay")));
  assertEquals(keys(preferControls(searchText("Pay", screen, "whole"))), "label");
  const pair = (key, value, isCut = false) => keys(findPair({ key, value, isCut }, screen));
  assertEquals([pair("desc", "Go on"), pair("content-desc", "Go on"), pair("desc", "Go", true)], ["a", "a", "a"]);
  assertEquals([pair("desc", "Go"), pair("desc+text", "Go on")], ["", ""]);
});

/** What became of the element called `old`. */
function became(before, after) {
  const baseline = screenOf(before);
  return keys(
    likelyCounterparts(baseline.elements.find(({ attrs }) => attrs.k === "old"), baseline, screenOf(after), 3),
  );
}

Deno.test("counterparts: what identifies an element across versions", () => {
  const FAR = { y: 2000 };
  const pay = button("old", { id: "b1", text: "Pay" });
  assertEquals(became(pay, [button("label", { text: "Pay", ...FAR }), button("id", { id: "b1", ...FAR })]), "id label");
  assertEquals(became(pay, [button("place", { text: "Help" }), button("label", { text: "Pay", ...FAR })]), "label");
  assertEquals(became(pay, button("place", { text: "Help" })), "");
  assertEquals(became(button("old"), button("place")), "");
  const title = text("title", "Basket", FAR);
  const sharedId = [button("old", { id: "action", text: "Pay" }), button("b", { id: "action", text: "Undo", ...FAR })];
  assertEquals(became([title, ...sharedId], [title, button("neighbour", { id: "action", text: "Help" })]), "");
  const checkout = button("old", { text: "Checkout" });
  assertEquals(became(checkout, button("reworded", { text: "Check out", ...FAR })), "reworded");
  const other = button("other", { text: "Check out", ...FAR });
  assertEquals(became([checkout, other], other), "");
  assertEquals(became(checkout, [text("title", "Checkout"), button("same", { text: "Checkout" })]), "same title");
  assertEquals(
    became(checkout, [button("far", { text: "Checkout", ...FAR }), button("near", { text: "Checkout" })]),
    "near far",
  );
  const holding = (k, label, attrs = {}) => button(k, attrs, text("label", label, attrs));
  assertEquals(became(holding("old", "Pay"), [holding("help", "Help"), holding("pay", "Pay", FAR)]), "label pay");
  assertEquals(became(pay, [button("weak", { text: "Pay!" }), button("strong", { id: "b1", text: "Pay" })]), "strong");
});

Deno.test("counterparts: a row's button follows its row", () => {
  const baseline = screenOf(productList(["Tent", "Lamp"]));
  const add = baseline.elements.find(({ attrs }) => attrs.text === "Add");
  const rowsOf = (names) =>
    likelyCounterparts(add, baseline, screenOf(productList(names)), 3).map(({ parent }) =>
      parent.children[0].attrs.text
    );
  assertEquals([rowsOf(["Lamp", "Tent"]), rowsOf(["Rope", "Lamp"])], [["Tent"], []]);
});
