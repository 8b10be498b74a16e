// One small fixture for each rule that ranks look-alikes or the matches of a text search.
import { assertEquals } from "../support/assert.ts";
import { findSimilarValues, pickClosest } from "../../lib/locator/diagnose/similar.ts";
import { describeMismatch } from "../../lib/locator/diagnose/tolerance.ts";
import { findPair, preferControls, searchText } from "../../lib/locator/match/search.ts";
import { parseScreen } from "../../lib/screen/parse.ts";
import { android, widget } from "../support/screens.ts";

const screenOf = (...nodes) => parseScreen(android(...nodes));
/** Elements are named by their `k` attribute. */
const keys = (elements) => elements.map(({ attrs }) => attrs.k).join(" ");
const text = (k, text, attrs = {}, ...children) => widget("TextView", { k, text, ...attrs }, ...children);
const button = (k, attrs = {}, ...children) => widget("Button", { k, ...attrs }, ...children);
const HIDDEN = { displayed: false };

Deno.test("similar elements: which are offered, and in what order", () => {
  const like = (wanted, ...nodes) => keys(pickClosest(findSimilarValues(wanted, screenOf(...nodes))));
  assertEquals(like("save file", text("a", "save note")), "");
  assertEquals(like("Pay", button("hidden", { text: "Pay", ...HIDDEN }), text("shown", "Pay")), "shown hidden");
  assertEquals(like("Pay", text("title", "Pay"), button("control", { text: "Pay" })), "control title");
  assertEquals(like("PAY", button("id", { id: "pay" }), button("label", { text: "pay" })), "label id");
  assertEquals(like("pay", button("label", { text: "PAY" }), button("id", { id: "PAY" })), "id label");
  assertEquals(like("Pay", text("far", "Pay up"), text("near", "Pay")), "near");
  assertEquals(like("Checkout", text("typo", "Chekout"), text("same", "Checkout")), "same typo");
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
  ) assertEquals(describeMismatch(wanted, { attr: "text", value })[0]?.kind, expected, wanted);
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
