import { compareTexts, isSameText, isTolerated } from "../../lib/compare/texts.ts";
import { assertEquals } from "../support/assert.ts";

for (
  const [wanted, actual, expected] of [
    ["com.a:id/pay", "com.b:id/pay", "none"],
    ["PAY", "Pay", "case"],
    ["Check out", "checkout", "spacing"],
    ["Pay now", "Pay\u00a0now\u200b", "spacing"],
    ["CAFE", "Café", "accents"],
    ["pay_now", "payNow", "separators"],
    ["Delete", "Delete?", "punctuation"],
    ["Size 15", "Size 1.5", "punctuation"],
    ["Size 15", "Size 1 5", "punctuation"],
    ["$39.98", "-$39.98", "punctuation"],
    ["$39.98", "€39.98", "punctuation"],
    ["save_btn", "btn_save", "fillerOrder"],
    ["URLField", "field_url", "fillerOrder"],
    ["now_pay", "pay_now", "wordOrder"],
    ["pay_button", "pay", "addedFiller"],
    ["pay", "pay_button", "otherFiller"],
    ["button1", "1", "addedFiller"],
    ["Order 12", "Order 4500", "number"],
    ["12", "4500", "unrelated"],
    ["chekout", "checkout", "typo"],
    ["crate", "carte", "typo"],
    ["nutifocations", "notifications", "typo"],
    ["Delete contact", "Delete contract", "typo"],
    ["ontarnetoonalization", "internationalization", "unrelated"],
    ["card", "cart", "unrelated"],
    ["cat_button", "car_button", "typo"],
    ["yes_button", "new_button", "unrelated"],
    ["chekout_btn", "checkout_label", "typoAndOtherFiller"],
    ["Subscribe to news", "Unsubscribe to news", "opposite"],
    ["Open menu", "Close menu", "opposite"],
    ["draft", "save draft", "part"],
    ["設定", "通知設定", "part"],
    ["knopf_weiter", "Weiter", "nameFromLabel"],
    ["save", "save draft", "reworded"],
    ["Save file", "Save note", "reworded"],
    ["Track a package", "Package tracking", "reworded"],
    ["Total: $39.98", "Total: $NaN", "reworded"],
    ["Save this file", "Save your note", "unrelated"],
    ["+", "-", "unrelated"],
  ]
) {
  Deno.test(`the difference between ${JSON.stringify(wanted)} and ${JSON.stringify(actual)} is ${expected}`, () => {
    assertEquals(compareTexts(wanted, actual), expected);
  });
}

Deno.test("only case and spacing are tolerated in a text, and separators too in an id", () => {
  const differences = [
    "none",
    "case",
    "spacing",
    "accents",
    "separators",
    "punctuation",
    "fillerOrder",
    "typo",
    "number",
  ];
  const tolerated = (kind) => differences.filter((each) => isTolerated(each, kind)).join(" ");
  assertEquals(tolerated("text"), "none case spacing");
  assertEquals(tolerated("id"), "none case spacing separators fillerOrder");
});

Deno.test("two long texts that differ only near their ends are not the same text", () => {
  const terms = "These are the terms of sale. ".repeat(20);
  assertEquals(isSameText(`${terms}You pay $5.`, `${terms}You pay $50.`), false);
});
