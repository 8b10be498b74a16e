// Which misses get a sure repair, and which do not. Elements are named by their `k` attribute.
import { checkLocator, isSafe } from "../../lib/locator/check.ts";
import { printLocator } from "../../lib/locator/syntax/target.ts";
import { parseScreen } from "../../lib/screen/parse.ts";
import { assertEquals } from "../support/assert.ts";
import { android, ios, viewOf, widget, xcui } from "../support/screens.ts";

const button = (k, attrs, ...children) => widget("Button", { k, ...attrs }, ...children);
const text = (value, attrs = {}) => widget("TextView", { k: value, text: value, ...attrs });

for (
  const [rule, locator, attrs, isSure] of [
    ["case", "~PAY", { desc: "Pay" }, true],
    ["spacing", "~Check out", { desc: "Checkout" }, true],
    ["separators", "id=pay-now", { id: "payNow" }, true],
    ["a separator in a number", "~Size 15", { desc: "Size 1.5" }, false],
    ["a sign", "~-10", { desc: "10" }, false],
    ["a question mark", "~Delete", { desc: "Delete?" }, false],
    ["strategy", "~Pay", { text: "Pay" }, true],
    ["what a field holds", "~alice", { text: "alice", editable: true }, false],
    ["package", "id=com.demo.beta:id/pay", { id: "pay" }, true],
    ["the system's package", "id=android:id/title", { id: "title" }, false],
    ["a full id against a label", "id=com.demo:id/search", { text: "Search" }, false],
    ["a widget word at the other end", "id=save_btn", { id: "btn_save" }, true],
    ["other words in another order", "id=group_user", { id: "user_group" }, false],
    ["an added widget word", "id=save_button", { id: "save" }, false],
    ["a changed letter in a long word", "~Settinhs", { desc: "Settings" }, false],
    ["a dropped letter in a long value", "~Voce search", { desc: "Voice search" }, false],
    ["swapped letters", "id=sumbit", { id: "submit" }, false],
    ["a last letter", "~Archive", { desc: "Archived" }, false],
    ["accents in a long value", "~Creme brulee", { desc: "Crème brûlée" }, false],
    ["a digit", "~Order 1002 details", { desc: "Order 1003 details" }, false],
    ["a near word", "id=card", { id: "cart", text: "Empty cart" }, false],
    ["opposites", "~Open menu", { desc: "Close menu" }, false],
  ]
) {
  Deno.test(`${rule} is ${isSure ? "" : "not "}tolerated`, async () => {
    const { verdict, repair } = await checkLocator(locator, viewOf(android(button("it", attrs))));
    assertEquals([verdict, repair?.element.attrs.k], ["missing", isSure ? "it" : undefined]);
  });
}

Deno.test("a repair needs exactly one element, a whole source, and the session's own app", async () => {
  const repairOf = async (locator, source, options) =>
    (await checkLocator(locator, viewOf(source, options))).repair?.element.attrs.k;
  const pay = button("pay", { id: "pay", text: "Pay" });
  assertEquals(await repairOf("~PAY", android(pay, text("Pay"))), undefined);
  assertEquals(await repairOf("//*[@text='PAY']", android(pay, button("other", { desc: "Pay" }))), undefined);
  assertEquals(await repairOf("~PAY", android(button("pay", { desc: "Pay" }, text("Pay")))), "pay");
  assertEquals(await repairOf("~PAY", android(pay).replace(/<\/android.widget.FrameLayout>.*/s, "")), undefined);
  assertEquals(
    await repairOf("id=com.shop:id/pay", android(pay), { setup: { appPackage: "com.shop", settings: {} } }),
    undefined,
  );
});

/** Returns the element of the repair or text change, and the evidence for it. */
async function withBaseline(locator, before, after) {
  const { repair, textChange } = await checkLocator(locator, viewOf(android(after)), parseScreen(android(before)));
  const answer = repair ?? textChange;
  return answer && `${answer.element.attrs.k} ${answer.evidence.kind}${textChange ? ", text changed" : ""}`;
}

const FRAME = [text("Basket"), text("Delivery"), text("Total")];
const list = (names, add = "Add", id = "add") =>
  widget("ListView", {}, names.map((name) => widget("LinearLayout", {}, text(name), button(name, { id, text: add }))));
const addIn = (name, test = "@text='Add'") => `//*[@text='${name}']/../*[${test}]`;

Deno.test("a baseline follows a unique id or label", async () => {
  const before = [...FRAME, button("old", { id: "submit", text: "Pay" })];
  assertEquals(
    await withBaseline("id=submit", before, [...FRAME, button("new", { id: "finish", text: "Pay" })]),
    "new same_label",
  );
  assertEquals(
    await withBaseline("//*[@text='Pay']", before, [...FRAME, button("new", { id: "submit", text: "Order" })]),
    "new same_id, text changed",
  );
  assertEquals(
    await withBaseline("id=submit", before, [...FRAME, button("in its place", { id: "help", text: "Help" })]),
    undefined,
  );
  assertEquals(await withBaseline("id=submit", before, [...FRAME, text("Pay")]), undefined);
  const split = [...FRAME, button("id", { id: "submit", text: "Help" }), button("label", { text: "Pay" })];
  assertEquals(await withBaseline("//*[@resource-id='com.demo:id/submit'][@text='Pay']", before, split), undefined);
});

Deno.test("a baseline never repairs to an opposite, or on another screen", async () => {
  const toggle = (label) => button("toggle", { id: "toggle", desc: label });
  assertEquals(
    await withBaseline("~Open menu", [...FRAME, toggle("Open menu")], [...FRAME, toggle("Close menu")]),
    "toggle same_id, text changed",
  );
  assertEquals(
    await withBaseline("~Follow", [...FRAME, toggle("Follow")], [...FRAME, toggle("Unfollow")]),
    "toggle same_id, text changed",
  );
  const elsewhere = [text("Profile"), text("Photo"), button("other", { id: "next_profile", text: "Next" })];
  assertEquals(
    await withBaseline("id=next_basket", [...FRAME, button("old", { id: "next_basket", text: "Next" })], elsewhere),
    undefined,
  );
});

Deno.test("a baseline follows a row, and never gives another row's button", async () => {
  const [before, locator] = [[...FRAME, list(["Tent", "Lamp"])], addIn("Tent", "@resource-id='com.demo:id/add'")];
  assertEquals(
    await withBaseline(locator, before, [...FRAME, list(["Lamp", "Tent"], "Add", "buy")]),
    "Tent same_neighbours",
  );
  assertEquals(await withBaseline(locator, before, [...FRAME, list(["Rope", "Lamp"])]), undefined);
  assertEquals(await withBaseline(addIn("Tent"), [...FRAME, list(["Tent"])], [...FRAME, list(["Rope"])]), undefined);
  const soldOut = widget(
    "ListView",
    {},
    widget("LinearLayout", {}, text("Tent")),
    widget("LinearLayout", {}, text("Lamp"), button("Lamp", { id: "add", text: "Add" })),
  );
  assertEquals(await withBaseline(locator, before, [...FRAME, soldOut]), undefined);
});

Deno.test("a path that now finds another element is repaired too", async () => {
  const [pay, help] = [button("pay", { text: "Pay" }), button("help", { text: "Help" })];
  const baseline = parseScreen(android(pay, help));
  const finding = await checkLocator("//android.widget.Button[1]", viewOf(android(help, pay)), baseline);
  assertEquals([finding.verdict, finding.repair.element.attrs.k, finding.better, isSafe(finding)], [
    "unique",
    "pay",
    undefined,
    false,
  ]);
});

Deno.test("a locator that still finds one element is reported if that is another element", async () => {
  const isReported = async (locator, before, after) => {
    const finding = await checkLocator(locator, viewOf(android(FRAME, after)), parseScreen(android(FRAME, before)));
    assertEquals(finding.verdict, "unique");
    return finding.notes.some(({ kind }) => kind === "other_element");
  };
  const named = (id, label) => button(label, { id, text: label });
  const slot = (label) => button(label, { "resource-id": "android:id/button2", "text": label });
  const swapped = [named("keep", "Keep"), named("primary", "Erase")];
  assertEquals(await isReported("id=primary", [named("primary", "Keep"), named("secondary", "Erase")], swapped), true);
  assertEquals(await isReported("id=android:id/button2", slot("Cancel"), slot("Delete account")), true);
  assertEquals(await isReported("id=add", list(["Tent"]), list(["Rope"])), true);
  assertEquals(await isReported("id=primary", named("primary", "Pay"), named("primary", "Pay now")), false);
  assertEquals(await isReported("id=add", list(["Tent"]), [text("New"), list(["Tent"])]), false);
});

Deno.test("a translation gives text changes, and other data gives none", async () => {
  const shop = (title, names, add) => [text(title), list(names, add)];
  const english = shop("Shop", ["Tent", "Lamp", "Rope"], "Add");
  const after = (...screen) => withBaseline(addIn("Lamp"), english, shop(...screen));
  assertEquals(await after("Tienda", ["Carpa", "Farol", "Cuerda"], "Agregar"), "Farol translated, text changed");
  assertEquals(await after("店", ["テント", "ランプ", "ロープ"], "追加"), "ランプ translated, text changed");
  assertEquals(await after("Sale", ["Stove", "Kayak", "Map"], "Add"), undefined);
  // "Tent" has moved, so the rows are sorted anew.
  assertEquals(await after("Winkel", ["Lampje", "Touw", "Tent"], "Voeg toe"), undefined);
});

Deno.test("another dialog is not taken for a translation", async () => {
  const dialog = (title, yes, no) =>
    widget(
      "LinearLayout",
      { id: "parentPanel" },
      text(title),
      button("yes", { id: "button1", text: yes }),
      button("no", { id: "button2", text: no }),
    );
  const after = (...words) =>
    withBaseline("//*[@text='Discard']", dialog("Discard draft?", "Discard", "Keep"), dialog(...words));
  assertEquals(await after("Delete account?", "Delete", "Cancel"), undefined);
  assertEquals(await after("Entwurf löschen?", "Verwerfen", "Behalten"), "yes translated, text changed");
});

const TIERED = viewOf(android(
  widget("LinearLayout", { id: "form" }, widget("CardView", {}, button("pay", { id: "pay", text: "Pay", index: 7 }))),
  text("Email"),
  widget("EditText", { k: "mail" }),
  button("row", { id: "row_3" }),
));

for (
  const [locator, tier, better, safe] of [
    ["id=pay", "stable", undefined, true],
    ["//*[@resource-id='com.demo:id/form']//*[@resource-id='com.demo:id/pay']", "stable", undefined, true],
    ["//*[contains(@resource-id, 'pay')]", "stable", undefined, true],
    ["//*[@text='Pay']", "text", "id=com.demo:id/pay", true],
    ["//*[@resource-id='com.demo:id/pay'][@text='Pay']", "text", "id=com.demo:id/pay", true],
    ["//*[@text='Email']/following-sibling::*[1]", "text", undefined, true],
    ["(//*[@resource-id='com.demo:id/pay'])[1]", "position", "id=com.demo:id/pay", false],
    ['new UiSelector().text("Pay").instance(0)', "position", 'uiautomator=new UiSelector().text("Pay")', false],
    ["//*[@text='Pay' and @index='7']", "position", 'uiautomator=new UiSelector().text("Pay")', false],
    [
      "/hierarchy/*/*/android.widget.CardView/*[@text='Pay']",
      "position",
      'uiautomator=new UiSelector().text("Pay")',
      false,
    ],
    ["//android.widget.CardView/*", "position", "id=com.demo:id/pay", false],
    ["Pay", "text", "id=com.demo:id/pay", false],
    ["e1", "position", "id=com.demo:id/pay", false],
  ]
) {
  Deno.test(`${locator} has the tier ${tier}`, async () => {
    const finding = await checkLocator(locator, TIERED);
    assertEquals([finding.tier, finding.better && printLocator(finding.better), isSafe(finding)], [tier, better, safe]);
  });
}

Deno.test("nothing is safe on a source that is cut short", async () => {
  const cut = viewOf(
    ios(xcui("Button", { name: "pay_button", label: "Pay" })).replace(/<\/XCUIElementTypeApplication>.*/, ""),
  );
  const finding = await checkLocator("~pay_button", cut);
  assertEquals([finding.verdict, finding.notes, isSafe(finding)], ["unique", [{ kind: "cut_short" }], false]);
});
