// A patched locator means what the old one meant. It keeps its row, its states and its texts.
import { patches } from "./patch_support.ts";
import { android, CART, NEW_CART } from "./support.ts";

const TITLE = { type: "TextView", id: "title", text: "Aisles" };
const label = (text, id = "label") => ({ type: "TextView", id, text });
const row = (text, id = "row", ...more) => ({ type: "LinearLayout", id, children: [label(text), ...more] });
const list = (...children) => ({ type: "ListView", id: "list", children });
const column = (...children) => ({ type: "LinearLayout", id: "column", children });

/** A Python file with one find of each XPath. The patch is free to use any strategy in it. */
const finds = (...xpaths) => ({
  "a.py": [
    "from appium.webdriver.common.appiumby import AppiumBy",
    ...xpaths.map((xpath) => `driver.find_element(AppiumBy.XPATH, '${xpath}')`),
  ].join("\n"),
});

const strictOn = (screen, left = []) => ({ screens: { "new/a.xml": screen }, isStrict: true, left });
const update = (before, after, left = []) => ({ screens: { "old/a.xml": before, "new/a.xml": after }, left });
const OTHER_MEANING = ["other_meaning"];

const FIRST_ROW = [
  '(//*[@resource-id="shop:id/row"])[1]',
  "//android.widget.ListView/android.widget.LinearLayout[1]",
  "//android.widget.ListView/*[last()]/android.widget.TextView",
];
for (const rows of [["Bakery"], ["Bakery", "Dairy"]]) {
  patches(
    `--strict leaves a row's index alone, in a list of ${rows.length}`,
    finds(...FIRST_ROW),
    strictOn(android(TITLE, list(...rows.map((text) => row(text)))), FIRST_ROW.map(() => "other_meaning")),
  );
}

patches(
  "--strict leaves a row's index alone when the rows are in a plain container and have ids from their data",
  finds('//*[@resource-id="shop:id/column"]/*[1]'),
  strictOn(android(TITLE, column(row("Bakery", "aisle_bakery"), row("Dairy", "aisle_dairy"))), OTHER_MEANING),
);

const card = (id, ...children) => ({ type: "Button", id, children });

patches(
  "--strict leaves a card's index alone in a grid whose cards differ inside",
  finds('(//*[@resource-id="shop:id/column"])[1]/*[1]'),
  strictOn(
    android(
      TITLE,
      column(card("product_tote")),
      column(card("product_pins", label("Pins"), label("New"))),
    ),
    OTHER_MEANING,
  ),
);

patches(
  "--strict keeps the text that picks a row",
  finds('//android.widget.TextView[@resource-id="shop:id/label" and @text="Bakery"]/parent::*'),
  strictOn(android(TITLE, list(row("Bakery")))),
);

patches(
  "--strict keeps a test of what a row holds",
  finds('/hierarchy/*/android.widget.ListView/*[.//*[@resource-id="shop:id/sale"]]'),
  strictOn(android(TITLE, list(row("Bakery", "row", { type: "ImageView", id: "sale" }))), OTHER_MEANING),
);

patches(
  "--strict does not search for the text that a test reads",
  finds("//android.widget.TextView[2]"),
  strictOn(android(TITLE, { type: "TextView", text: "Closed today" }), OTHER_MEANING),
);

patches(
  "--strict does not pin the first of several buttons to its label",
  finds("//android.widget.Button[1]"),
  strictOn(android(TITLE, { text: "Bakery" }, { text: "Dairy" }), OTHER_MEANING),
);

patches(
  "--strict keeps a test of a state",
  finds('//[[android.widget.Button[1]|*[@resource-id="shop:id/pay"]]][@enabled="true"]'),
  strictOn(CART),
);

patches(
  "--strict keeps a test that is negated",
  finds('//[[android.widget.Button[1]|*[@resource-id="shop:id/pay"]]][not(contains(@text, "Sold"))]'),
  strictOn(CART),
);

patches("--strict replaces a position in a form whose fields have the same layout", {
  "a.py": 'A = (By.[[XPATH, "//android.widget.LinearLayout[2]/android.widget.EditText"|ID, "shop:id/input_pass"]])',
}, strictOn(android(...["user", "pass"].map((name) => column({ type: "EditText", id: `input_${name}` })))));

patches("--strict leaves a find of all matches alone", {
  "a.py": `driver.find_elements(By.XPATH, '//android.widget.Button[1]')`,
}, strictOn(CART));

patches(
  "a repair keeps a test of a state",
  finds('//*[@resource-id="shop:id/[[pay|checkout]]" and @enabled="true"]'),
  update(CART, NEW_CART),
);

const AISLES = android(TITLE, list(row("Bakery"), row("Dairy")));

patches(
  "a repair of the second row still asks for the second row",
  finds('(//*[@resource-id="shop:id/[[row|aisle]]"])[2]'),
  update(AISLES, AISLES.replaceAll("id/row", "id/aisle")),
);

patches(
  "a path to the second row is repaired to count the rows of the same list",
  finds(
    "[[/hierarchy/*/android.widget.ListView/android.widget.LinearLayout[2]/android.widget.TextView|" +
      '//*[@resource-id="shop:id/list"]/android.widget.LinearLayout[2]//*[@resource-id="shop:id/label"]]]',
  ),
  update(AISLES, android(TITLE, column(list(row("Bakery"), row("Dairy"))))),
);

patches(
  "the first row is not repaired to follow its text when the order of the rows has changed",
  finds("/hierarchy/*/android.widget.ListView/android.widget.LinearLayout[1]/android.widget.TextView"),
  update(AISLES, android(TITLE, column(list(row("Dairy"), row("Bakery")))), OTHER_MEANING),
);

const ONE_AISLE = android(TITLE, list(row("Bakery")));

patches("a find of all rows is not narrowed to the text of the only row", {
  "a.py": `from appium.webdriver.common.appiumby import AppiumBy\ndriver.find_elements(AppiumBy.ID, "label")`,
}, update(ONE_AISLE, ONE_AISLE.replace("shop:id/label", ""), OTHER_MEANING));

patches("--strict does not trade a text for an id", finds('//*[@text="Pay"]'), strictOn(CART));

patches(
  "--strict drops a position and keeps the text beside it",
  { "a.py": `A = (By.XPATH, '[[/hierarchy/*/android.widget.Button[1]|//*]][@text="Pay"]')` },
  strictOn(CART),
);

patches(
  "--strict keeps the description of a picture that is no control",
  { "a.js": `$('[[(//*[@content-desc="Sold out"])[1]|~Sold out]]')` },
  strictOn(android({ type: "ImageView", id: "badge", desc: "Sold out" })),
);

const page = (body) => `<html><body>${body}</body></html>`;

patches(
  "--strict keeps a class that shows a state",
  { "a.js": '$("button.active")' },
  strictOn(page('<button id="home" class="active">Home</button><button id="cart">Cart</button>')),
);

const PAY_BY_TEXT = '//android.widget.Button[@resource-id="shop:id/[[pay|checkout]]" and @text="Pay"]';

patches("a repair keeps the text that stands beside a renamed id", finds(PAY_BY_TEXT), update(CART, NEW_CART));

patches(
  "a repair keeps its text when a helper allows only a plain id, and so is left alone",
  {
    "a.py": `def tap(name):\n  driver.find_element(AppiumBy.ACCESSIBILITY_ID, name).click()\ntap("Pay now")`,
  },
  update(
    android(TITLE, { id: "pay", desc: "Pay now" }),
    android(TITLE, { id: "pay", text: "Pay now", desc: "pay_button" }),
    ["strategy_fixed"],
  ),
);

const receipt = (text) =>
  android(TITLE, label(text, "status"), { id: "done", text: "Done" }, { id: "help", text: "Help" });
const DECLINED = update(receipt("Payment successful"), receipt("Payment failed"));

patches("a changed text is not patched by default", finds('//*[@text="Payment successful"]'), {
  ...DECLINED,
  left: ["text_changed"],
});

patches("a changed text is not patched by --strict", finds('//*[@text="Payment successful"]'), {
  ...DECLINED,
  isStrict: true,
  left: ["text_changed"],
});

patches("--update-text writes the new text, and never the element's bare id", {
  ...finds('//*[@text="Payment [[successful|failed]]"]'),
  "b.js": `$('android=new UiSelector().text("Payment [[successful|failed]]")');`,
  "c.py": `STATUS = "Payment [[successful|failed]]"\nA = (By.XPATH, f'//*[@text="{STATUS}"]')`,
}, { ...DECLINED, updateText: true });

patches("--update-text leaves a line marked keep alone", {
  "a.py": `A = (By.XPATH, '//*[@text="Payment successful"]')  # mcp-appium: keep`,
}, { ...DECLINED, updateText: true, left: ["kept"] });

const withButtons = (text) =>
  android(TITLE, list(...["Bakery", "Dairy"].map((name) => row(name, "row", { id: "add", text }))));

patches("--update-text keeps a row's index", finds('(//*[@resource-id="shop:id/row"])[2]/*[@text="[[Add|Add now]]"]'), {
  ...update(withButtons("Add"), withButtons("Add now")),
  updateText: true,
});
