import { isSameScreen, screenSimilarity } from "../../lib/compare/screens.ts";
import { parseScreen } from "../../lib/screen/parse.ts";
import { assertEquals } from "../support/assert.ts";
import { android, ios, widget, xcui } from "../support/screens.ts";

const text = (label, id, y = 900) => widget("TextView", { text: label, id, y });
const texts = (words) => words.split(" ").map((word) => text(word));
const button = (label, id) => widget("Button", { text: label, id, y: 1200 });
const toolbar = (title) => widget("LinearLayout", { id: "toolbar", y: 0 }, text(title, undefined, 0));
const TABS = ["Home", "Search", "Orders", "Inbox", "Account"];
const tabs = (selected) =>
  TABS.map((label, i) =>
    widget("Button", { text: label, selected: label === selected, bounds: `[${i * 216},2300][${i * 216 + 216},2400]` })
  );
const tabBar = (selected) => widget("LinearLayout", { id: "bottom_nav", y: 2300 }, tabs(selected));
const unnamedTabBar = widget("LinearLayout", { y: 2300 }, tabs());
const dialog = (title, ...buttons) =>
  widget(
    "LinearLayout",
    { id: "parentPanel", bounds: "[100,800][980,1400]" },
    text(title),
    buttons.map((label, i) =>
      widget("Button", { "text": label, "resource-id": `android:id/button${i + 1}`, "y": 1200 })
    ),
  );

for (
  const [name, before, after, expected] of [
    ["a redesign that renames every id", [text("Basket", "a"), button("Pay", "b")], [
      text("Basket", "x"),
      button("Pay", "y"),
    ], true],
    [
      "a list that has loaded",
      texts("Sort Filter"),
      texts("Sort Filter Apple Bread Cheese Dates Eggs Mango Nuts Olives"),
      true,
    ],
    ["one label among many new ones", texts("Sort"), texts("Sort Apple Bread Cheese Dates Eggs"), false],
    [
      "one template with other English texts",
      [text("Profile", "title"), button("Save", "primary"), button("Go back", "other")],
      [text("Danger", "title"), button("Erase", "primary"), button("Keep it", "other")],
      false,
    ],
    [
      "one template in another language",
      [text("Profile", "title"), button("Save", "primary"), button("Go back", "other")],
      [text("Profiel", "title"), button("Opslaan", "primary"), button("Terug", "other")],
      true,
    ],
    ["an error screen that shares one button", [text("Thank you"), button("Back to shop")], [
      text("Sorry"),
      text("Try later"),
      button("Back to shop"),
    ], false],
    ["shared tabs that have no container of their own", [text("Profile"), tabs()], [text("Danger"), tabs()], false],
    ["another number", [text("Total 12")], [text("Total 4500")], true],
    ["one changed text on a small screen", [text("Kettle", "name"), button("Add to cart", "buy")], [
      text("Kettle", "name"),
      button("Sold out", "buy"),
    ], true],
    ["a screen's only text changed", [text("Approved", "status")], [text("Declined", "status")], true],
    ["the same layout with every text changed", [text("Profile", "title"), button("Save", "primary")], [
      text("Danger", "title"),
      button("Erase", "primary"),
    ], false],
    ["a shared tab bar and a shared id", [button("Save", "primary"), tabBar()], [
      button("Erase everything", "primary"),
      tabBar(),
    ], false],
    ["a shared tab bar that has no id", [text("Profile"), unnamedTabBar], [text("Danger"), unnamedTabBar], false],
    ["another selected tab", [...texts("Sort Filter"), text("Kettle"), tabBar("Home")], [
      ...texts("Sort Filter"),
      text("Invoice"),
      tabBar("Orders"),
    ], false],
    ["two dialogs with the same buttons", [dialog("Leave now?", "OK", "Cancel")], [
      dialog("Erase everything?", "OK", "Cancel"),
    ], false],
    ["two of five labels kept", texts("Apple Bread Cheese Dates Eggs"), texts("Apple Bread Mango Nuts Olives"), true],
    ["one of three labels kept", texts("Apple Bread Cheese"), texts("Apple Mango Nuts"), false],
    ["one of four labels kept under the same title", [toolbar("Shop"), ...texts("Apple Bread Cheese Dates")], [
      toolbar("Shop"),
      ...texts("Apple Mango Nuts Olives"),
    ], true],
    ["one of five labels kept under the same title", [toolbar("Shop"), ...texts("Apple Bread Cheese Dates Eggs")], [
      toolbar("Shop"),
      ...texts("Apple Mango Nuts Olives Pears"),
    ], false],
    ["three of four labels kept under another title", [toolbar("Shop"), ...texts("Apple Bread Cheese Dates")], [
      toolbar("Market"),
      ...texts("Apple Bread Cheese Olives"),
    ], true],
    ["two of three labels kept under another title", [toolbar("Shop"), ...texts("Apple Bread Cheese")], [
      toolbar("Basket"),
      ...texts("Apple Bread Olives"),
    ], false],
  ]
) {
  Deno.test(`${name} is ${expected ? "the same" : "another"} screen`, () => {
    assertEquals(isSameScreen(parseScreen(android(before)), parseScreen(android(after))), expected);
  });
}

Deno.test("a long page under the same title is the same page if twenty of its labels are kept", () => {
  const word = (i) => `${"bcdfghjklm"[i % 10]}a${"npqrstvwxz"[Math.floor(i / 10) % 10]}o${"bcd"[Math.floor(i / 100)]}`;
  const page = (from) =>
    parseScreen(
      `<html><head><title>News</title></head><body>${
        Array.from({ length: 100 }, (_, i) => `<p>${word(from + i)}</p>`).join("")
      }</body></html>`,
    );
  assertEquals([isSameScreen(page(0), page(80)), isSameScreen(page(0), page(81))], [true, false]);
});

Deno.test("screens of two platforms are never the same screen", () => {
  const [first, second] = [android(text("Basket")), ios(xcui("StaticText", { label: "Basket" }))].map((each) =>
    parseScreen(each)
  );
  assertEquals([isSameScreen(first, second), screenSimilarity(first, second)], [false, 0]);
});

Deno.test("similarity is the share of ids and labels that two screens have in common", () => {
  const screenOf = (words) => parseScreen(android(texts(words)));
  assertEquals(screenSimilarity(screenOf("Apple Bread"), screenOf("Apple Mango")), 0.5);
});
