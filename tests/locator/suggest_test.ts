import { androidSource } from "../support/mock.ts";
import { needsTestId, suggest } from "../../lib/locator/suggest/suggest.ts";
import { printLocator } from "../../lib/locator/syntax/target.ts";
import { platformOfSession } from "../../lib/platform/mod.ts";
import { reasonText } from "../../lib/report/text/locators/suggestion.ts";
import { assertEquals, assertMatch, assertNotMatch } from "../support/assert.ts";
import { android, control, having, ios, productList, viewOf, widget, windows, xcui } from "../support/screens.ts";

function suggestions(source, value, options = undefined) {
  const view = viewOf(source, options);
  const element = typeof value === "function" ? view.screen.elements.findLast(value) : having(view, value);
  return suggest(element, view.screen).map((each) => ({
    ...each,
    reason: reasonText(each.reason),
    printed: printLocator(each),
  }));
}
const printed = (...args) => suggestions(...args).map((each) => each.printed);
const best = (...args) => printed(...args)[0];

Deno.test("accessibility id comes first, and text XPath last with its warning", () => {
  const ranked = suggestions(android(widget("Button", { desc: "pay_button", id: "pay", text: "Pay" })), "Pay");
  assertEquals(ranked.map(({ tier, printed }) => `${tier} ${printed}`), [
    "stable accessibility_id=pay_button",
    "stable id=com.demo:id/pay",
    'text uiautomator=new UiSelector().text("Pay")',
    'text xpath=//*[@text="Pay"]',
  ]);
  assertMatch(ranked[3].reason, /breaks when the label changes/);
});

Deno.test("a label used as an accessibility id, and a generated id, are flagged and rank lower", () => {
  const [first, second] = suggestions(
    android(widget("Button", { desc: "Add to wishlist", id: "wish" })),
    "Add to wishlist",
  );
  assertEquals([first.printed, second.printed, second.tier], [
    "id=com.demo:id/wish",
    "accessibility_id=Add to wishlist",
    "text",
  ]);
  for (const id of ["row_482913", "a-3f2b8c1e-77aa-4c1d-9d2e-0a1b2c3d4e5f", "r7"]) {
    const ranked = suggestions(android(widget("Button", { id, text: "Go" })), "Go");
    assertEquals(ranked[0].printed, 'uiautomator=new UiSelector().text("Go")');
    assertMatch(ranked.find(({ using }) => using === "id").reason, /looks generated/);
  }
  for (const id of ["otp1", "login", "ok", "h264_toggle"]) {
    assertEquals(best(android(widget("Button", { id, text: "Go" })), "Go"), `id=com.demo:id/${id}`);
  }
});

Deno.test("amounts, clocks and a field's content do not come first when anything else works", () => {
  assertEquals(best(android(widget("TextView", { id: "sum", text: "41,90 €" })), "41,90 €"), "id=com.demo:id/sum");
  assertEquals(
    best(android(widget("Button", { text: "Inbox (3)" })), "Inbox (3)"),
    'uiautomator=new UiSelector().textStartsWith("Inbox")',
  );
  assertNotMatch(best(android(widget("TextView", { text: "09:41" })), "09:41"), /09:41/);
  assertNotMatch(best(android(widget("EditText", { text: "alice" })), "alice"), /alice/);
  assertNotMatch(printed(android(widget("EditText", { text: "CANARY", password: true })), "CANARY").join(), /CANARY|•/);
});

Deno.test("an id without a package is suggested in the form that works under the session's settings", () => {
  const source = android(widget("Button", { "resource-id": "save_btn" }));
  const under = (settings) => best(source, "save_btn", { setup: { appPackage: "com.demo", settings } });
  assertEquals(under({}), 'uiautomator=new UiSelector().resourceId("save_btn")');
  assertEquals(under({ disableIdLocatorAutocompletion: true }), "id=save_btn");
  assertEquals(under({ mapTestTagToResourceId: true }), "id=save_btn");
  assertEquals(
    best(source, "save_btn", { platform: platformOfSession({ automationName: "Espresso" }) }),
    'xpath=//*[@resource-id="save_btn"]',
  );
});

Deno.test("elements that only XPath can find get an XPath: toasts, hidden nodes, cleaned text, a second window", () => {
  assertEquals(
    best(androidSource('<android.widget.Toast class="android.widget.Toast" text="Saved"/>'), "Saved"),
    'xpath=//*[@text="Saved"]',
  );
  assertMatch(best(android(widget("Button", { id: "x", displayed: false })), "com.demo:id/x"), /^xpath=/);
  assertMatch(best(android(widget("Button", { desc: "a??b c" })), "a??b c"), /^xpath=/);
  assertMatch(best(androidSource(widget("FrameLayout") + widget("Button", { text: "Rename" })), "Rename"), /^xpath=/);
});

Deno.test("a shared id is anchored on its card, or on its row's label", () => {
  const card = (id) => widget("LinearLayout", { id }, widget("Button", { id: "choose" }));
  const [onCard] = suggestions(android(card("monthly"), card("yearly")), "com.demo:id/choose");
  assertEquals([onCard.tier, onCard.value], [
    "stable",
    '//*[@resource-id="com.demo:id/yearly"]//*[@resource-id="com.demo:id/choose"]',
  ]);
  const [inRow] = suggestions(android(productList(["Tent", "Bike Light"])), "Add");
  assertEquals(
    inRow.value,
    '//*[@resource-id="com.demo:id/row"][.//*[@text="Bike Light"]]//*[@resource-id="com.demo:id/add"]',
  );
  assertMatch(inRow.reason, /^in the row of "Bike Light"; breaks when the label changes/);
  const cell = (label) => xcui("Cell", {}, xcui("StaticText", { name: label, label }), xcui("Button", { name: "add" }));
  assertEquals(
    best(ios(cell("Tent"), cell("Bike Light")), "add"),
    'class_chain=**/XCUIElementTypeCell[$name == "Bike Light"$]/**/*[`name == "add"`]',
  );
});

Deno.test("a field with no id or label is found by its caption, and identical rows by position", () => {
  const form = android(["Name", "Email"].flatMap((text) => [widget("TextView", { text }), widget("EditText")]));
  assertEquals(
    best(form, ({ editable }) => editable),
    'xpath=//*[@text="Email"]/following-sibling::android.widget.EditText[1]',
  );
  const [last] = suggestions(android(productList(["Tent", "Tent"])), "Add");
  assertEquals([last.tier, last.value], ["position", 'new UiSelector().resourceId("com.demo:id/add").instance(1)']);
});

Deno.test("values are exact, and quoted once", () => {
  assertEquals(
    best(android(widget("Button", { desc: "x\u00a0:  x\ny" })), "x\u00a0:  x\ny"),
    'accessibility_id="x\\u00a0:  x\\ny"',
  );
  assertEquals(printed(android(widget("Button", { text: `l'offre "Pro"` })), `l'offre "Pro"`), [
    `uiautomator=new UiSelector().text("l'offre \\"Pro\\"")`,
    `xpath=//*[@text=concat("l'offre ", '"', "Pro", '"')]`,
  ]);
  const step = "Step one\nAddress";
  assertEquals(printed(ios(xcui("Button", { name: step, label: step })), step).slice(0, 2), [
    'predicate=name BEGINSWITH "Step one"',
    'accessibility_id="Step one\\nAddress"',
  ]);
});

Deno.test("Windows ranks AutomationId first, never offers RuntimeId, and gives NovaWindows child steps only", () => {
  const ranked = printed(
    windows(control("Button", { AutomationId: "Save", Name: "Enregistrer", RuntimeId: "42.1" })),
    "Save",
  );
  assertEquals(ranked.slice(0, 2), ["accessibility_id=Save", "name=Enregistrer"]);
  assertNotMatch(ranked.join(), /42\.1/);
  const item = (Name) => control("ListItem", { Name }, control("Pane", {}, control("Button", { AutomationId: "add" })));
  assertEquals(
    best(windows(item("Tent"), item("Lamp")), "add", {
      platform: platformOfSession({ automationName: "NovaWindows" }),
    }),
    'xpath=//*[@Name="Lamp"]/Pane/Button[@AutomationId="add"]',
  );
});

Deno.test("the web puts test ids first", () => {
  assertEquals(printed('<html><body><button id="go" data-testid="sign-in">Go</button></body></html>', "go"), [
    'css=[data-testid="sign-in"]',
    "css=#go",
    'xpath=//button[normalize-space()="Go"]',
  ]);
});

Deno.test("a test id is needed only where no identifier helps", () => {
  const { screen } = viewOf(
    android(productList(["Tent", "Lamp"]), widget("Button", { id: "pay" }), widget("Button", { text: "Help" })),
  );
  assertEquals(
    screen.elements.filter((each) => each.actionable && needsTestId(each, screen)).map(({ attrs }) => attrs.text),
    ["Help"],
  );
});

Deno.test("a control takes the caption on its own line, not its neighbour's or the page's greeting", () => {
  const boxes = android(
    ["Remember me", "Accept terms"].flatMap((
      text,
      i,
    ) => [widget("CheckBox", { y: i * 100 }), widget("TextView", { text, y: i * 100 })]),
  );
  assertMatch(
    best(boxes, ({ role }) => role === "CheckBox"),
    /following-sibling::\*\[1\]\[@text="Accept terms"\]/,
  );
  const form = widget(
    "LinearLayout",
    {},
    ["Welcome back, Ann", "Email"].map((text, i) => widget("TextView", { text, y: i * 100 })),
    widget("EditText"),
  );
  assertMatch(best(android(form), ({ editable }) => editable), /"Email"/);
});

Deno.test("a list's cell is found by its row, not by the value that a test would assert", () => {
  const row = (...texts) =>
    widget(
      "LinearLayout",
      { id: "row" },
      ["name", "status"].map((id, i) => widget("TextView", { id, text: texts[i] })),
    );
  assertMatch(
    best(android(widget("ListView", {}, row("Ann", "Paid"), row("Bob", "Overdue"))), "Overdue"),
    /@text="Bob".*id\/status/,
  );
  const ranked = suggestions(android(productList(["Bike Light"])), "Add");
  assertMatch(ranked[0].reason, /unique only while no other row/);
  assertMatch(ranked.map(({ value }) => value).join(), /Bike Light/);
});

Deno.test("ids and labels are graded by whether they look chosen, numbered, generated or changing", () => {
  const gradeLocator = (source, value) => suggestions(source, value).find((each) => each.value.includes(value)).tier;
  const ids = (...names) => android(names.map((id) => widget("Button", { id })));
  assertEquals(["arrow_1", "pw", "row_3_delete"].map((id) => gradeLocator(ids(id), `com.demo:id/${id}`)), [
    "stable",
    "stable",
    "position",
  ]);
  assertEquals(gradeLocator(ids("anj", "bmg", "bx", "cqa"), "com.demo:id/anj"), "text");
  assertEquals(gradeLocator(ios(xcui("NavigationBar", { name: "Bluetooth Pairing" })), "Bluetooth Pairing"), "text");
  assertEquals(best(windows(control("Button", { AutomationId: "1", Name: "Save" })), "Save"), "accessibility_id=1");
  assertMatch(
    best(android(widget("Button", { desc: "Home\nTab 1 of 4" })), "Home\nTab 1 of 4"),
    /descriptionStartsWith\("Home"\)/,
  );
  assertNotMatch(
    suggestions(android(widget("Button", { text: "1 Market Street" })), "1 Market Street")[0].reason,
    /date|count/,
  );
});

Deno.test("the web tells radios apart by value, and icon links by address", () => {
  const page =
    '<html><body><input type=radio name=plan value=monthly><input type=radio name=plan value=yearly><a href="/cart"><svg></svg></a></body></html>';
  assertEquals([best(page, "yearly"), best(page, "/cart")], [
    'css=input[name="plan"][value="yearly"]',
    'css=a[href="/cart"]',
  ]);
});

Deno.test("an option that every section repeats is found between two headings", () => {
  const option = (text, section) =>
    widget("android.view.View", { clickable: true, section }, widget("TextView", { text }));
  const page = android(
    ["Headlights", "Fog lights"].flatMap((
      text,
    ) => [widget("TextView", { text }), option("Off", text), option("Auto", text)]),
  );
  assertEquals(
    best(page, ({ attrs }) => attrs.section === "Headlights"),
    'xpath=//*[@text="Headlights"]/following-sibling::android.view.View[.//*[@text="Auto"]][following-sibling::*[@text="Fog lights"]]',
  );
});
