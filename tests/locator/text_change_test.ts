// A repair changes how an element is found, and never what the test checks.
import { checkLocator } from "../../lib/locator/check.ts";
import { printLocator } from "../../lib/locator/syntax/target.ts";
import { parseScreen } from "../../lib/screen/parse.ts";
import { assertEquals } from "../support/assert.ts";
import { ios, viewOf, widget, xcui } from "../support/screens.ts";
import { answer, button, page, row, shop, text } from "./answers.ts";

for (
  const [from, to] of [
    ["Payment successful", "Payment failed"],
    ["Total: $39.98", "Total: $NaN"],
    ["Total: $39.98", "Total: -$39.98"],
    ["Total: $39.98", "Total: €39.98"],
    ["Total: $39.98", "Total: $39.99"],
    ["Total: $39.98", "Total: $3998"],
    ["Delete contact", "Delete contract"],
    ["Resume", "Résumé"],
    ["Welcome back", "home.greeting"],
  ]
) {
  Deno.test(`"${from}" that now says "${to}" is a text change`, async () => {
    const screen = (label) => shop(text(label, { id: "status" }));
    assertEquals(
      await answer(`//*[@text="${from}"]`, screen(from), screen(to)),
      `${from} => ${to}: xpath=//*[@text="${to}"]`,
    );
  });
}

for (
  const [name, locator, before, after, expected] of [
    [
      "a renamed id is repaired to the new id",
      "id=pay",
      button("Pay", { id: "pay" }),
      button("Pay", { id: "buy" }),
      "repair id=com.demo:id/buy",
    ],
    [
      "another case is repaired, and the text is still tested",
      '//*[@text="Pay now"]',
      button("Pay now", { id: "pay" }),
      button("PAY NOW", { id: "pay" }),
      'repair xpath=//*[@text="PAY NOW"]',
    ],
    [
      "a renamed id beside a text test keeps the text test",
      'new UiSelector().resourceId("com.demo:id/pay").text("Pay")',
      button("Pay", { id: "pay" }),
      button("Pay", { id: "buy" }),
      'repair uiautomator=new UiSelector().resourceId("com.demo:id/buy").text("Pay")',
    ],
    [
      "a new type keeps the text test",
      '//android.widget.Button[@text="Pay"]',
      button("Pay", { id: "pay" }),
      text("Pay", { id: "pay", clickable: true }),
      'repair xpath=//android.widget.TextView[@text="Pay"]',
    ],
    [
      "a new wrapper keeps a test of part of the text",
      '/hierarchy/*/*[contains(@text, "Paid")]',
      text("Paid in full", { id: "s" }),
      widget("LinearLayout", {}, text("Paid in full", { id: "s" })),
      'repair xpath=//*[@resource-id="com.demo:id/s"][contains(@text, "Paid")]',
    ],
    [
      "a new wrapper keeps a test of state",
      '/hierarchy/*/*[@checked="true"]',
      widget("CheckBox", { id: "s", checked: true }),
      widget("LinearLayout", {}, widget("CheckBox", { id: "s", checked: true })),
      'repair xpath=//*[@resource-id="com.demo:id/s"][@checked="true"]',
    ],
    [
      "a test of state that now fails is not repaired",
      '//*[@resource-id="com.demo:id/s"][@checked="true"]',
      widget("CheckBox", { id: "s", checked: true }),
      widget("CheckBox", { id: "s", checked: false }),
      "failing_clause",
    ],
    [
      "a clause that we cannot read, and that now fails, is not repaired",
      '//*[@resource-id="com.demo:id/s"][not(@error)]',
      widget("EditText", { id: "s" }),
      widget("EditText", { id: "s", error: "Too short" }),
      "failing_clause",
    ],
    [
      "a pattern that now fails is not repaired",
      'new UiSelector().textMatches("Total: .[0-9]+")',
      text("Total: $12", { id: "s" }),
      text("Total: $NaN", { id: "s" }),
      "text_changed",
    ],
    [
      "a text that has become empty is not repaired",
      '//*[@text="Paid"]',
      text("Paid", { id: "s" }),
      text("", { id: "s" }),
      "text_changed",
    ],
    [
      "a label that moves to another attribute is still tested",
      "~Search",
      button("", { id: "s", desc: "Search" }),
      button("Search", { id: "s" }),
      'repair uiautomator=new UiSelector().text("Search")',
    ],
    [
      "a renamed control that says something else is a text change",
      "/hierarchy/*/*[3]/*",
      widget("LinearLayout", {}, button("Save", { id: "go" })),
      button("Erase", { id: "go" }),
      "Save => Erase: id=com.demo:id/go",
    ],
    [
      "a renamed label with another number is repaired, since the test reads it",
      "id=sum",
      text("Total: $12.00", { id: "sum" }),
      text("Total: $1,300.50", { id: "total" }),
      "repair id=com.demo:id/total",
    ],
    [
      "a renamed label with another number is a text change if the locator tests its text",
      '//*[@resource-id="com.demo:id/sum"][contains(@text, "Total")]',
      text("Total: $12", { id: "sum" }),
      text("Total: $0", { id: "total" }),
      'Total: $12 => Total: $0: xpath=//*[@resource-id="com.demo:id/total"][contains(@text, "Total")]',
    ],
    [
      "a renamed label with another date is repaired",
      "id=day",
      text("Due Mon, 3 June", { id: "day" }),
      text("Due Fri, 12 July", { id: "due" }),
      "repair id=com.demo:id/due",
    ],
    [
      "a renamed label with another currency is a text change",
      "id=sum",
      text("Total: $12", { id: "sum" }),
      text("Total: €12", { id: "total" }),
      "Total: $12 => Total: €12: id=com.demo:id/total",
    ],
    [
      "a renamed control with another number is a text change",
      "id=pay",
      button("Pay $12", { id: "pay" }),
      button("Pay $99", { id: "pay_now" }),
      "Pay $12 => Pay $99: id=com.demo:id/pay_now",
    ],
    [
      "a control that is disabled and says something else is a text change",
      '//*[@text="Add to cart"]',
      button("Add to cart", { id: "add" }),
      button("Sold out", { id: "add", enabled: false }),
      'Add to cart => Sold out: xpath=//*[@text="Sold out"]',
    ],
    [
      "a renamed control that is disabled is not repaired",
      "id=add",
      button("Add", { id: "add" }),
      button("Add", { id: "buy", enabled: false }),
      "now_disabled",
    ],
    [
      "a renamed control that is hidden is not repaired",
      "id=add",
      button("Add", { id: "add" }),
      button("Add", { id: "buy", displayed: false }),
      "now_hidden",
    ],
    [
      "a row's button keeps the test of its row's title",
      '//*[@text="Tent"]/../*[@resource-id="com.demo:id/add"]',
      row("Tent", button("Add", { id: "add" })),
      row("Tent", button("Add", { id: "buy" })),
      'repair xpath=//*[@text="Tent"]/../*[@resource-id="com.demo:id/buy"]',
    ],
    [
      "a changed anchor is a text change",
      '//*[@text="Paid: $12"]/following-sibling::*[1]',
      [text("Paid: $12", { id: "s" }), button("Done", { id: "done" })],
      [text("Paid: $0", { id: "s" }), button("Done", { id: "done" })],
      'Paid: $12 => Paid: $0: xpath=//*[@text="Paid: $0"]/following-sibling::*[1]',
    ],
    [
      "a row whose subtitle has changed is a text change",
      "id=order",
      button("", { id: "order" }, text("Tent"), text("Shipped")),
      button("", { id: "item" }, text("Tent"), text("Lost")),
      "Shipped => Lost: id=com.demo:id/item",
    ],
    [
      "an icon that gains a spoken label is repaired",
      "/hierarchy/*/*[3]/*",
      widget("LinearLayout", {}, button("", { id: "share" })),
      button("", { id: "share", desc: "Share" }),
      "repair id=com.demo:id/share",
    ],
    [
      "an icon whose spoken label changes is a text change",
      "~Open menu",
      button("", { id: "menu", desc: "Open menu" }),
      button("", { id: "menu", desc: "Close menu" }),
      "Open menu => Close menu: accessibility_id=Close menu",
    ],
  ]
) {
  Deno.test(name, async () => assertEquals(await answer(locator, shop(before), shop(after)), expected));
}

Deno.test("a large container that is renamed and says something else is a text change", async () => {
  const rows = Array.from({ length: 70 }, (_, i) => text(`Line ${i}`));
  const screen = (id, title) => shop(widget("ScrollView", { id, scrollable: true }, text(title), rows));
  const before = screen("success_page", "Thank you");
  assertEquals(
    await answer("id=success_page", before, screen("done_page", "Thank you")),
    "repair id=com.demo:id/done_page",
  );
  assertEquals(
    await answer("id=success_page", before, screen("error_page", "Declined")),
    "Thank you => Declined: id=com.demo:id/error_page",
  );
});

Deno.test("an iOS button that gains an identifier keeps the test of its label", async () => {
  const screen = (name) => ios(xcui("Button", { name, label: "Log in" }));
  assertEquals(
    await answer("~Log in", screen("Log in"), screen("login_button")),
    'repair predicate=label == "Log in"',
  );
});

Deno.test("a web element's text is followed through new markup", async () => {
  const before = page('<div><a id="next" href="/pay">Pay <b>now</b></a></div>');
  const after = (label) => page(`<section><a id="next" href="/pay">${label}</a></section>`);
  const locator = '//div/a[normalize-space()="Pay now"]';
  assertEquals(
    await answer(locator, before, after("Pay now")),
    'repair xpath=//section/a[normalize-space()="Pay now"]',
  );
  assertEquals(
    await answer(locator, before, after("Pay later")),
    'Pay now => Pay later: xpath=//section/a[normalize-space()="Pay later"]',
  );
});

Deno.test("a web element's state class is kept, and a repair is refused once the class is gone", async () => {
  const tab = (id, classes) => page(`<button id="${id}" class="${classes}">Orders</button>`);
  assertEquals(
    await answer("css=#tab.active", tab("tab", "active"), tab("orders", "active")),
    "repair css=#orders.active",
  );
  assertEquals(await answer("css=#tab.active", tab("tab", "active"), tab("tab", "idle")), "absent");
});

Deno.test("on iOS, a label that is a test id may be renamed, and a label that is a word is still tested", async () => {
  const screen = (type, name, label = name) =>
    ios(xcui("Button", { name: "Back", label: "Back" }), xcui(type, { name, label }));
  assertEquals(
    await answer("~login_button", screen("Button", "login_button"), screen("Button", "login_btn")),
    "repair accessibility_id=login_btn",
  );
  assertEquals(
    await answer("~paid", screen("StaticText", "paid"), screen("StaticText", "status", "paid")),
    'repair predicate=label == "paid"',
  );
});

Deno.test("a password is never printed as a changed text", async () => {
  const screen = (secret) => shop(widget("EditText", { id: "pin", password: true, text: secret }));
  const finding = await checkLocator(
    '//*[@text="old-secret"]',
    viewOf(screen("new-secret")),
    parseScreen(screen("old-secret")),
  );
  assertEquals([finding.repair, finding.textChange], [undefined, undefined]);
});

for (
  const [name, locator, node, expected] of [
    ["the wrong case", '//*[@text="pay"]', button("Pay", { id: "pay_now" }), 'repair xpath=//*[@text="Pay"]'],
    ["the wrong strategy", "~Pay", button("Pay", { id: "pay_now" }), 'repair uiautomator=new UiSelector().text("Pay")'],
    ["the wrong separators in an id", "id=pay-now", button("Pay", { id: "payNow" }), "repair id=com.demo:id/payNow"],
    [
      "a text that only a container's id resembles",
      "~Payment successful",
      widget("LinearLayout", { id: "payment_successful" }, text("Declined")),
      "wrong_spacing",
    ],
    [
      "a word that only a container's id has",
      '//*[@text="success"]',
      widget("LinearLayout", { id: "success" }, text("Declined")),
      "wrong_attribute",
    ],
    ["a near spelling", '//*[@text="Shipping"]', button("Shopping"), "typo"],
    [
      "a text that only an id resembles",
      '//*[@text="Payment successful"]',
      text("Payment failed", { id: "payment_successful" }),
      "wrong_spacing",
    ],
    ["a word that only an id has", '//*[@text="success"]', text("Failed", { id: "success" }), "wrong_attribute"],
  ]
) {
  Deno.test(`with no baseline, ${name} gives: ${expected}`, async () => {
    assertEquals(await answer(locator, undefined, shop(node)), expected);
  });
}

Deno.test("with no baseline, a near spelling gives a corrected locator and a look-alike", async () => {
  for (
    const [locator, corrected] of [["~Delete contact", "accessibility_id=Delete contract"], [
      '//*[@content-desc="Delete contact"]',
      'xpath=//*[@content-desc="Delete contract"]',
    ]]
  ) {
    const finding = await checkLocator(locator, viewOf(shop(button("", { desc: "Delete contract" }))));
    assertEquals([finding.repair, printLocator(finding.corrected), finding.closest.length], [undefined, corrected, 1]);
  }
});
