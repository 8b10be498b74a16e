import { platformNamed } from "../../lib/platform/mod.ts";
import { needsTestId, suggest } from "../../lib/locator/suggest.ts";
import { printLocator } from "../../lib/locator/target.ts";
import { assertEquals, assertMatch, assertNotMatch } from "../support/assert.ts";
import { androidSource } from "../support/mock.ts";
import { android, control, having, ios, productList, viewOf, widget, windows, xcui } from "../support/screens.ts";

function suggestions(source, value, options = undefined) {
  const view = viewOf(source, options);
  const element = typeof value === "function" ? view.screen.elements.findLast(value) : having(view, value);
  return suggest(element, view.screen).map((each) => ({ ...each, printed: printLocator(each) }));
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

Deno.test("a label posing as an accessibility id, and a generated id, are flagged and rank lower", () => {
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

Deno.test("a bare id is offered in the form that the session's settings make work", () => {
  const source = android(widget("Button", { "resource-id": "save_btn" }));
  const under = (settings) => best(source, "save_btn", { setup: { appPackage: "com.demo", settings } });
  assertEquals(under({}), 'uiautomator=new UiSelector().resourceId("save_btn")');
  assertEquals(under({ disableIdLocatorAutocompletion: true }), "id=save_btn");
  assertEquals(under({ mapTestTagToResourceId: true }), "id=save_btn");
  assertEquals(best(source, "save_btn", { platform: platformNamed("Espresso") }), 'xpath=//*[@resource-id="save_btn"]');
});

Deno.test("what only XPath sees gets XPath: toasts, hidden nodes, cleaned text, a second window", () => {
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

Deno.test("a nameless field is found by its caption, and identical rows by position", () => {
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
    best(android(widget("Button", { desc: "Total\u00a0:  x\ny" })), "Total\u00a0:  x\ny"),
    'accessibility_id="Total\\u00a0:  x\\ny"',
  );
  assertEquals(printed(android(widget("Button", { text: `l'offre "Pro"` })), `l'offre "Pro"`), [
    `uiautomator=new UiSelector().text("l'offre \\"Pro\\"")`,
    `xpath=//*[@text=concat("l'offre ", '"', "Pro", '"')]`,
  ]);
  const step = "Step one\nAddress";
  assertEquals(printed(ios(xcui("Button", { name: step, label: step })), step).slice(0, 2), [
    'accessibility_id="Step one\\nAddress"',
    'predicate=name BEGINSWITH "Step one"',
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
    best(windows(item("Tent"), item("Lamp")), "add", { platform: platformNamed("NovaWindows") }),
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
