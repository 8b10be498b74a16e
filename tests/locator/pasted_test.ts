import * as fc from "fast-check";
import { SYNTAXES } from "../../lib/core/locator.ts";
import { checkLocator } from "../../lib/locator/check.ts";
import { toClientCode } from "../../lib/locator/syntax/client_code.ts";
import { parseTarget, printLocator } from "../../lib/locator/syntax/target.ts";
import { findTarget } from "../../lib/locator/target.ts";
import { assertEquals } from "../support/assert.ts";
import { android, viewOf, widget } from "../support/screens.ts";

function read(input) {
  const { kind, locator, cause } = parseTarget(input);
  return locator ? printLocator(locator) : cause ? cause.why ?? cause.kind : kind;
}

/** Each key is the locator that its inputs are read as, or the reason why they cannot be read. */
const READINGS = {
  "id=pay": [
    'private final By pay = AppiumBy.id("pay"); // the button',
    'wait.until(ExpectedConditions.elementToBeClickable(By.id("p" + "ay"))).click();',
    '@FindBy(id = "pay") private WebElement pay;',
    'val pay: By = By.id("""pay""")',
    '[FindsBy(How = How.Id, Using = "pay")]',
    'driver.FindElementById(@"pay")',
    "id = (AppiumBy.ID, 'pay')",
    'driver.find_element(value="pay", by=AppiumBy.ID)',
    'driver.find_element("id", "pay")',
    "find_element :id, 'pay'",
    'PAY = { :id => "pay" }',
    "{ selector: 'pay', strategy: 'id' }",
    "get pay() { return $('id=pay'); }",
    '"id=pay",',
    "id:pay",
    "pay_button: id=pay",
    "Input Text    id=pay    hello",
    "${PAY}    pay",
    "ValueError: Element locator 'id=pay' did not match any elements.",
    "waiting for visibility of element located by By.id: pay (tried for 10 second(s) with 500 milliseconds interval)",
    "Can't locate an element by this strategy: By.chained({AppiumBy.id: pay})",
    "*** Element info: {Using=id, value=pay}",
    "Command: [1f, findElement {value=pay, using=id}]",
    'Calling AppiumDriver.findElement() with args: ["id","pay","1f"]',
    'Error: element ("id=pay") still not displayed after 10000ms',
    "[stable] id=pay",
    "Better: [stable] id=pay",
  ],
  'xpath=//*[@text="a\\b"]': [
    String.raw`By.xpath("//*[@text=\"a\\b\"]")`,
    String.raw`By.XPath(@"//*[@text=""a\b""]")`,
    String.raw`(By.XPATH, r'//*[@text="a\b"]')`,
    String.raw`PAY = '//*[@text="a\\b"]'`,
    String.raw`Can't call click on element with selector "//*[@text="a\b"]" because element wasn't found`,
  ],
  "css=#pay": ["$('#pay')", 'Unable to locate element: {"method":"css selector","selector":"#pay"}'],
  "css=shop:id/pay": ["$('shop:id/pay')"],
  "name=save-draft": [`$('[name="save-draft"]')`, `$("[name='save-draft']")`],
  "id=android:id/button1": ["android:id/button1", "id: android:id/button1"],
  "class_name=android.widget.Button": ["android.widget.Button", "await $$('android.widget.Button')[1]"],
  "variable": [
    "By.id(Ids.PAY)",
    `By.xpath("//*[@text='" + name + "']")`,
    `By.xpath(String.format("//*[@text='%s']", name))`,
    `(By.XPATH, f"//*[@text='{name}']")`,
    `(By.XPATH, "//*[@text='{}']".format(name))`,
    'val row = By.id("row_$index")',
    'By.Id($"row_{index}")',
    'find_element(:id, "row_#{index}")',
    "$(`~row_${index}`)",
    "Click Element    ${PAY}",
  ],
  "several": ['@AndroidFindBy(id = "a") @iOSXCUITFindBy(accessibility = "b")', "$('~row').$('~add')"],
  "client query": ["$('button=Save')", "$('xpath=//a')", "$('~logo.png')"],
  "curly quotes": ["By.id(“pay”)"],
  "no locator": ['byText("Pay")', "page.payButton.click()"],
  "unknown_strategy": ["acessibility_id=go", "acessibility id=go", "xpth=//a", "dom=go", 'By.label("go")'],
  "device_strategy": ["-android viewtag=go", 'AppiumBy.androidDataMatcher("{}")', "-image=AAAA"],
  "ref": ["e12", 'e12 Button text="OK"'],
  "text": [
    "Name: Ada",
    "name: Ada",
    'Name: "Ada"',
    "ID: 123",
    "Value in 2020",
    "Settings (beta)",
    "Item(s)",
    "Sign In  Now",
    "https://a.example/c?d=e",
    '"Sign in"',
    'desc="~5 min"',
    'href="/cart"',
    'text=By.id("x")',
  ],
};

for (const [expected, inputs] of Object.entries(READINGS)) {
  Deno.test(`these are read as ${expected}`, () => {
    assertEquals(inputs.map((input) => [input, read(input)]), inputs.map((input) => [input, expected]));
  });
}

Deno.test("every locator and line of code that we print is accepted back", async () => {
  const piece = fc.constantFrom(
    ..."ab \"'`\\$#{}%~=:,()+/\n\té😀\u200b",
    "  ",
    "By.id",
    "${x}",
    "#{x}",
    "\\n",
    "id",
    "value",
  );
  const property = fc.asyncProperty(fc.array(piece, { minLength: 1, maxLength: 6 }), async (pieces) => {
    const locator = { using: "accessibility id", value: pieces.join("") };
    const view = viewOf(android(widget("Button", { desc: locator.value })));
    const printed = [printLocator(locator), ...SYNTAXES.map((syntax) => toClientCode(locator, syntax))];
    for (const line of printed.filter((each) => !each.startsWith("#"))) {
      assertEquals((await checkLocator(line, view)).verdict, "unique", line);
    }
  });
  await fc.assert(property, { numRuns: 500, seed: 1 });
});

Deno.test("a name that starts with = is not printed as a predicate", () => {
  const locator = { using: "name", value: '="A1"' };
  assertEquals(parseTarget(printLocator(locator)).locator, locator);
});

Deno.test("Selenium's By.id is CSS on a web page", async () => {
  const page = viewOf('<html><body><input id="mail"></body></html>');
  const verdicts = ['By.id("mail")', 'By.id("gone")', 'AppiumBy.id("mail")'].map(async (each) =>
    (await checkLocator(each, page)).verdict
  );
  assertEquals(await Promise.all(verdicts), ["unique", "missing", "invalid"]);
});

Deno.test("WebdriverIO's selector for a name is CSS on a web page", async () => {
  const page = viewOf('<html><body><input name="mail"></body></html>');
  assertEquals((await checkLocator(`$('[name="mail"]')`, page)).verdict, "unique");
});

Deno.test("an unreadable locator is not searched for as text, unless an action names a label that is on the screen", async () => {
  const view = viewOf(
    android(widget("Button", { text: "Total=5" }), widget("Button", { text: "acessibility_id=go on" })),
  );
  assertEquals((await findTarget("acessibility_id=go", view, "start")).verdict, "invalid");
  assertEquals((await checkLocator("-image=AAAA", view)).verdict, "unchecked");
  assertEquals((await checkLocator("Total=5", view)).verdict, "invalid");
  assertEquals((await findTarget("Total=5", view, "start")).verdict, "unique");
});
