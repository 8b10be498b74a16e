import { checkLocator } from "../../lib/locator/check.ts";
import { findingJson } from "../../lib/report/text/locators/finding.ts";
import { parseScreen } from "../../lib/screen/parse.ts";
import { RefRegistry } from "../../lib/screen/refs.ts";
import { assertEquals, assertMatch } from "../support/assert.ts";
import { android, audited, CART, ios, NEW_CART, UPDATE } from "./support.ts";

const python = (...lines) => ({ "a.py": lines.join("\n") });
const row = (text) => ({ type: "LinearLayout", children: [{ type: "TextView", text }, { id: "add", text: "Add" }] });
const LIST = android({ type: "TextView", id: "due", text: "Due 12:30" }, {
  type: "ListView",
  children: [row("Tent"), row("Rope")],
});

Deno.test("each locator gets one status across all screens", async () => {
  const { statuses, rows } = await audited({
    ...UPDATE,
    "new/list.xml": LIST,
    ...python(
      'OK = (By.ID, "title")',
      'BROKEN = (By.ID, "pay")',
      'INVALID = (By.XPATH, "//*[@text=")',
      'AMBIGUOUS = (By.ID, "add")',
      'POSITION = (By.XPATH, "//android.widget.Button[2][@text]")',
      "VOLATILE = (By.XPATH, \"//*[@text='Due 12:30']\")",
      'UNSEEN = (By.ID, "elsewhere")',
      'DYNAMIC = (By.ID, f"row_{n}")',
    ),
  });
  assertEquals(statuses, ["ok", "broken", "invalid", "ambiguous", "fragile", "fragile", "unseen", "dynamic"]);
  assertEquals(rows.map(({ line }) => line), [1, 2, 3, 4, 5, 6, 7, 8]);
  assertEquals(rows.map(({ better }) => better?.value).filter(Boolean), ["help_button", "shop:id/due"]);
  assertMatch(rows[0].screens.join(), /^[^,]*new\/b\.xml$/);
});

Deno.test("with no screen, invalid and positional locators are still reported", async () => {
  const { statuses } = await audited(python(
    'A = (By.XPATH, "//a[")',
    'B = (AppiumBy.ANDROID_UIAUTOMATOR, "new UiSelector().txet(1)")',
    'C = (By.XPATH, "(//android.widget.Button)[3]")',
    'D = (By.XPATH, "/hierarchy/a/b/c")',
    'E = (By.NAME, "Pay")',
    'F = (By.LINK_TEXT, "Pay")',
  ));
  assertEquals(statuses, ["invalid", "invalid", "fragile", "fragile", "unseen", "unseen"]);
});

Deno.test("the audit says what check says of the same screens", async () => {
  const { rows: [{ kind, repair }] } = await audited({ ...UPDATE, ...python('A = (By.ID, "shop:id/pay")') });
  const view = new RefRegistry().view(parseScreen(NEW_CART));
  const checked = JSON.parse(
    JSON.stringify(findingJson(await checkLocator("id=shop:id/pay", view, parseScreen(CART)), view)),
  );
  assertEquals([kind, repair], [checked.kind, checked.repair]);
  assertEquals(repair.value, "shop:id/checkout");
});

Deno.test("several matches are not a fault where several are asked for, or the search starts at an element", async () => {
  const statusOf = async (files) => (await audited({ "new/list.xml": LIST, ...files })).statuses;
  assertEquals(await statusOf(python('driver.find_element(By.ID, "add")')), ["ambiguous"]);
  assertEquals(await statusOf(python('ADD = (By.ID, "add")', "driver.find_elements(*ADD)[1]")), ["ok"]);
  assertEquals(await statusOf(python('row.find_element(By.ID, "add")')), ["ok"]);
  assertEquals(await statusOf({ "a.js": '$$("id=add")' }), ["ok"]);
  assertEquals(await statusOf({ "A.java": 'class A { @AndroidFindBy(id = "add") List<WebElement> all; }' }), ["ok"]);
});

Deno.test("a fallback is not broken while another of its list finds the element", async () => {
  const statusOf = async (files) => (await audited({ ...UPDATE, ...files })).statuses;
  assertEquals(await statusOf(python('PAY = [(By.ID, "pay"), (By.ID, "checkout")]')), ["unseen", "ok"]);
  assertEquals(await statusOf(python('ALL = [(By.ID, "pay"), (By.ID, "title")]')), ["broken", "ok"]);
  const annotated =
    'class A { @AndroidFindAll({@AndroidBy(id = "pay"), @AndroidBy(id = "checkout")}) WebElement pay; }';
  assertEquals(await statusOf({ "A.java": annotated }), ["unseen", "ok"]);
});

Deno.test("a locator is judged on the screens of its own platform", async () => {
  const { statuses } = await audited({
    ...UPDATE,
    "A.java": `class A {
      @iOSXCUITFindBy(id = "pay") WebElement pay;
      By chain = AppiumBy.iOSClassChain("**/XCUIElementTypeButton");
      By link = By.linkText("Terms");
      @AndroidFindBy(name = "Pay") WebElement refused;
    }`,
  });
  assertEquals(statuses, ["unseen", "unseen", "unseen", "invalid"]);
  const onBoth = await audited({ ...UPDATE, "new/ios.xml": ios(["pay", "Pay"]), "ios/page.js": '$("id=pay")' });
  assertEquals(onBoth.statuses, ["ok"]);
});

Deno.test("a baseline is paired by its content, and never with a screen that only shares its tab bar", async () => {
  const tabs = ["Home", "Search", "Basket", "Me"].map((text) => ({ id: `tab_${text}`, text }));
  const form = (name, ...more) =>
    android({ id: `${name}_email`, text: "Email" }, ...more.map((text) => ({ text })), ...tabs);
  const files = {
    "old/1.xml": form("login", "Log in"),
    "old/2.xml": form("signup", "Sign up", "Terms"),
    "new/1.xml": form("join", "Sign up", "Terms"),
    ...python('A = (By.ID, "login_email")', 'B = (By.ID, "signup_email")'),
  };
  const { statuses, rows } = await audited(files);
  assertEquals([statuses, rows[1].repair.value], [["unseen", "broken"], "shop:id/join_email"]);
});

Deno.test("a position that now finds another element is broken", async () => {
  const buttons = [{ id: "pay", text: "Pay" }, { id: "help", text: "Help" }];
  const { rows: [{ status, repair, cause }] } = await audited({
    "old/a.xml": android(...buttons),
    "new/a.xml": android({ id: "offer", text: "Offer" }, ...buttons),
    ...python('HELP = (By.XPATH, "//android.widget.Button[2]")'),
  });
  assertEquals([status, repair.value], ["broken", "shop:id/help"]);
  assertMatch(cause, /another element/);
});

Deno.test("the index of screens works for every kind of comparison", async () => {
  const { statuses } = await audited({
    "new/a.xml": CART,
    "new/b.xml": ios(["pay", "Café 42"]),
    ...python(
      `A = (By.XPATH, "//*[@text='Nope' or @text='Pay']")`,
      `B = (By.XPATH, "//*[contains(@resource-id, 'p:id/pa')]")`,
      `C = (By.XPATH, "//*[@text='Pay' and not(@text='Nope')]")`,
      `D = (AppiumBy.ANDROID_UIAUTOMATOR, 'new UiSelector().textStartsWith("hel")')`,
      `E = (AppiumBy.IOS_PREDICATE, "label BEGINSWITH[cd] 'CAFE'")`,
      `F = (AppiumBy.IOS_PREDICATE, "label IN {'x', 'Café 42'}")`,
    ),
  });
  assertEquals(statuses, Array(6).fill("ok"));
});

Deno.test("a screen counts whatever the case of its file's ending", async () => {
  const { statuses } = await audited({ "new/CART.XML": CART, ...python('PAY = (By.ID, "pay")') });
  assertEquals(statuses, ["ok"]);
});

Deno.test("a better locator finds what the old one does on every screen, or none is given", async () => {
  const dialog = (id, text) => android({ id, text }, { type: "TextView", id: `${id}_title`, text: `About ${id}` });
  const betterOn = async (screens, xpath) => {
    const files = Object.fromEntries(screens.map((screen, i) => [`new/${i}.xml`, screen]));
    const { rows: [{ status, better }], left } = await audited(
      { ...files, ...python(`A = (By.XPATH, '${xpath}')`) },
      true,
    );
    return [status, better?.value, ...left];
  };
  const [FIRST, LABELLED] = ["//android.widget.Button[1]", '//*[@text="OK"]'];
  const [save, send] = [dialog("save", "OK"), dialog("send", "OK")];
  assertEquals(await betterOn([save, dialog("save", "Done")], FIRST), ["fragile", "shop:id/save"]);
  assertEquals(await betterOn([save, send], FIRST), ["fragile", 'new UiSelector().text("OK")']);
  assertEquals(await betterOn([save, dialog("send", "Go")], FIRST), ["fragile", undefined, "works_elsewhere"]);
  assertEquals(await betterOn([save], LABELLED), ["ok", "shop:id/save"]);
  assertEquals(await betterOn([save, send], LABELLED), ["ok", undefined, "works_elsewhere"]);
  const timers = ["due", "eta"].map((id) => dialog(id, "At 12:30"));
  assertEquals(await betterOn(timers, '//*[@text="At 12:30"]'), ["fragile", undefined, "works_elsewhere"]);
});

Deno.test("a locator that the audit would call fragile is neither suggested nor patched in", async () => {
  const outcome = async (button, code) => {
    const screen = android(button, { type: "TextView", id: "title", text: "Cart" });
    const { rows: [{ better }], patched } = await audited({ "new/0.xml": screen, ...python(code) }, true);
    return [better?.value, patched["a.py"]];
  };
  const FIRST = "A = (By.XPATH, '//android.widget.Button[1]')";
  for (const button of [{ id: "a1" }, { id: "pay_1699999999" }, { text: "At 12:30" }]) {
    assertEquals(await outcome(button, FIRST), [undefined, undefined]);
  }
  // With no imports to add AppiumBy to, the patch cannot use the suggested locator, and the id ranks next.
  for (const code of [FIRST, "A = (By.ID, 'shop:id/a1')"]) {
    assertEquals(await outcome({ id: "a1", text: "5 items" }, code), [
      'new UiSelector().textContains("items")',
      `A = (By.XPATH, '//*[contains(@text, "items")]')`,
    ]);
  }
});

Deno.test("a query given under a strategy that compares plain values is invalid", async () => {
  const { rows } = await audited(python(
    `A = (By.ID, "//android.widget.TextView[@text='Orders']")`,
    `B = (AppiumBy.ACCESSIBILITY_ID, "(//android.view.View)[2]")`,
    `C = (By.ID, "/hierarchy/android.widget.FrameLayout")`,
    `D = (By.ID, 'new UiSelector().text("Pay")')`,
    `E = (AppiumBy.ACCESSIBILITY_ID, "**/XCUIElementTypeButton")`,
    `F = (AppiumBy.ACCESSIBILITY_ID, "label == 'Pay'")`,
    `G = (AppiumBy.ACCESSIBILITY_ID, "/home/cart")`,
  ));
  assertEquals(rows.map(({ status }) => status), [...Array(6).fill("invalid"), "unseen"]);
  assertMatch(rows[0].cause, /written for xpath, but given as id/);
});

Deno.test("a value that looks like a query is valid when an element really has it", async () => {
  const { statuses } = await audited({
    "new/a.xml": android({ desc: "//notes" }),
    ...python('A = (AppiumBy.ACCESSIBILITY_ID, "//notes")'),
  });
  assertEquals(statuses, ["ok"]);
});

Deno.test("several matches fail the audit where WebdriverIO's $ throws on them", async () => {
  const isRed = async (files) => {
    const { statuses, isRed } = await audited({ "new/list.xml": LIST, "specs/a.js": '$("id=add").click()', ...files });
    assertEquals(statuses, ["ambiguous"]);
    return isRed;
  };
  const needing = (version) => JSON.stringify({ devDependencies: { "@wdio/cli": version } });
  assertEquals(await isRed({}), true);
  assertEquals(await isRed({ "../package.json": needing("^10.0.0") }), true);
  assertEquals(await isRed({ "../package.json": needing("^9.20.1") }), false);
  assertEquals(await isRed({ "../package.json": needing("9"), "package.json": needing("10.2.0") }), true);
  assertEquals(await isRed({ "../wdio.conf.ts": "export const config = { strictSelectors: false };" }), false);
  assertEquals(await isRed({ "config/shared.js": "exports.config = { strictSelectors: false };" }), false);
  assertEquals(await isRed({ "specs/a.js": '$("id=add", { strict: false }).click()' }), false);
  assertEquals(await isRed({ "specs/a.js": 'const get = (selector) => $(selector); get("id=add");' }), true);
  assertEquals(await isRed({ "specs/a.js": "", ...python('driver.find_element(By.ID, "add")') }), false);
});

Deno.test("a position in a list is not broken when another row has moved into it", async () => {
  const shop = (...names) => android({ text: "Shop" }, { type: "ListView", children: names.map(row) });
  const { statuses, patched } = await audited({
    "old/a.xml": shop("Tent", "Rope"),
    "new/a.xml": shop("Lamp", "Tent", "Rope"),
    ...python('FIRST = (By.XPATH, "//android.widget.LinearLayout[1]/android.widget.TextView")'),
  });
  assertEquals([statuses, patched], [["fragile"], {}]);
});

const receipt = (text, id = "result") =>
  android({ type: "TextView", id: "title", text: "Your order" }, { type: "TextView", id, text }, {
    text: "Back to shop",
  });

Deno.test("a changed text fails the audit, and is patched only when text updates are asked for", async () => {
  const files = {
    "old/a.xml": receipt("Payment successful"),
    "new/a.xml": receipt("Payment failed"),
    ...python(`PAID = (By.XPATH, '//*[@text="Payment successful"]')`),
  };
  const { rows: [{ status, kind, repair, textChange }], isRed, patched } = await audited(files);
  assertEquals([status, kind, repair, isRed, patched], ["broken", "text_changed", undefined, true, {}]);
  assertEquals(Object.keys(textChange), ["node", "from", "to", "using", "value"]);
  assertEquals([textChange.from, textChange.to], ["Payment successful", "Payment failed"]);
  assertMatch(textChange.value, /Payment failed/);
  assertMatch((await audited(files, false, true)).patched["a.py"], /Payment failed/);
});

Deno.test("a locator with a repair on one screen and a changed text on another is reported for the text", async () => {
  const form = (title, button) => android({ type: "TextView", text: title }, { text: `About ${title}` }, button);
  const { rows: [{ repair, textChange }], patched } = await audited({
    "old/1.xml": form("Billing", { id: "go", text: "Pay now" }),
    "new/1.xml": form("Billing", { id: "next", text: "Pay now" }),
    "old/2.xml": form("Shipping", { id: "go", desc: "ship", text: "Ship today" }),
    "new/2.xml": form("Shipping", { id: "next", desc: "ship", text: "Ship tomorrow" }),
    ...python('GO = (By.ID, "go")'),
  });
  assertEquals([repair, textChange?.to, patched], [undefined, "Ship tomorrow", {}]);
});

Deno.test("a locator that still finds one element, but another than in the baseline, is broken", async () => {
  const options = (giftType, ...more) =>
    android({ type: "TextView", text: "Options" }, { type: giftType, id: "gift", text: "Gift wrap" }, ...more);
  const { rows: [{ status, cause }] } = await audited({
    "old/a.xml": options("CheckBox"),
    "new/a.xml": options("Switch", { type: "CheckBox", id: "news", text: "Newsletter" }),
    ...python('GIFT = (By.CLASS_NAME, "android.widget.CheckBox")'),
  });
  assertEquals(status, "broken");
  assertMatch(cause, /another element/);
});

Deno.test("a baseline is compared with its most similar current versions only", async () => {
  const texts = (...words) => words.map((text) => ({ type: "TextView", text }));
  const COMMON = texts("Profile", "Name", "Email", "Phone", "Address", "Language");
  const statusWith = async (...extra) => {
    const { statuses } = await audited({
      "old/a.xml": android(...COMMON, { id: "save", text: "Save" }),
      "new/renamed.xml": android(...COMMON, { id: "store", text: "Save" }),
      "new/other.xml": android(...COMMON, { id: "save", text: "Save" }, ...texts(...extra)),
      ...python('SAVE = (By.ID, "save")'),
    });
    return statuses[0];
  };
  // While the second screen is nearly as similar, it is the baseline in another state, and the locator works there.
  assertEquals(await statusWith("Avatar", "Bio", "Country", "Donate", "Friends", "Groups"), "ok");
  assertEquals(
    await statusWith("Avatar", "Bio", "Country", "Donate", "Friends", "Groups", "History", "Invite"),
    "broken",
  );
});

Deno.test("a baseline is not paired with a different screen, even when that is the only current one", async () => {
  const page = (title, text, id) => android({ type: "TextView", text: title }, { text: `${title} help` }, { id, text });
  const { statuses } = await audited({
    "old/a.xml": page("Profile", "Continue", "save"),
    "new/a.xml": page("Danger zone", "Continue", "erase"),
    ...python('SAVE = (By.ID, "save")'),
  });
  assertEquals(statuses, ["unseen"]);
});

const bills = (...buttons) =>
  android(...["Bills", "Water", "Power"].map((text) => ({ type: "TextView", text })), ...buttons);

Deno.test("a repair is not patched if it would find another element on the locator's other screen", async () => {
  const { patched, left } = await audited({
    ...UPDATE,
    "new/bills.xml": bills({ id: "pay", text: "Settle up" }, { id: "checkout", text: "Pay" }),
    ...python('PAY = (By.ID, "pay")'),
  });
  assertEquals([patched, left], [{}, ["works_elsewhere"]]);
});

Deno.test("a repair is not patched if the locator's element is gone from its other screen", async () => {
  const { rows: [{ status, screens }], patched } = await audited({
    ...UPDATE,
    "old/bills.xml": bills({ id: "pay", text: "Settle up" }),
    "new/bills.xml": bills(),
    ...python('PAY = (By.ID, "pay")'),
  });
  assertEquals([status, screens.length, patched], ["broken", 2, {}]);
});

Deno.test("a position that fits several baselines is not repaired from one of them", async () => {
  const buttons = [{ id: "pay", text: "Pay" }, { id: "help", text: "Help" }];
  const { statuses, patched } = await audited({
    "old/a.xml": android(...buttons),
    "new/a.xml": android({ id: "offer", text: "Offer" }, ...buttons),
    "old/bills.xml": bills({ text: "Settle up" }, { text: "Split" }),
    ...python('SECOND = (By.XPATH, "//android.widget.Button[2]")'),
  });
  assertEquals([statuses, patched], [["fragile"], {}]);
});

Deno.test("an id that has moved to another button is broken, and is not patched", async () => {
  const dialog = (keepId, eraseId) =>
    android({ type: "TextView", text: "Your notes" }, { id: keepId, text: "Keep" }, { id: eraseId, text: "Erase" });
  const { rows: [{ status, cause }], patched } = await audited({
    "old/a.xml": dialog("primary", "secondary"),
    "new/a.xml": dialog("keep", "primary"),
    ...python('KEEP = (By.ID, "primary")'),
  });
  assertEquals([status, patched], ["broken", {}]);
  assertMatch(cause, /another element/);
});
