// How the patch edits code in each language, and when it leaves code alone.
import { planEdits } from "../../lib/audit/patch/plan.ts";
import { assertEquals } from "../support/assert.ts";
import { patches } from "./patch_support.ts";
import { android, CART, ios, suiteFrom, UPDATE } from "./support.ts";

patches("Java: the strategy changes only where it must, with its import", {
  "A.java": `[[|import io.appium.java_client.AppiumBy;\r\n]]import org.openqa.selenium.By;\r
    class A {\r
      By pay = By.id("shop:id/[[pay|checkout]]");\r
      By help = [[By.id("help")|AppiumBy.accessibilityId("help_button")]];\r
      @AndroidFindBy([[id = "help"|accessibility = "help_button"]]) WebElement annotated;\r
    }`,
  "Old.java": `import io.appium.java_client.MobileBy;
    class Old { By help = [[By.id("help")|MobileBy.AccessibilityId("help_button")]]; }`,
});

patches("Kotlin, C#, Python and Ruby each keep their own way to name a strategy", {
  "a.kt": `[[|import io.appium.java_client.AppiumBy\n]]import org.openqa.selenium.By
val app = "shop"
val pay = By.id("$app:id/[[pay|checkout]]")
val help = [[By.id("help")|AppiumBy.accessibilityId("help_button")]]\n`,
  "a.cs": `[[|using OpenQA.Selenium.Appium;\n]]using OpenQA.Selenium;
    class A { By Help => [[By.Id(@"help")|MobileBy.AccessibilityId(@"help_button")]]; }`,
  "a.py": `from appium.webdriver.common.appiumby import AppiumBy
PAY = (AppiumBy.ID, '[[pay|checkout]]')
HELP = (AppiumBy.[[ID, 'help'|ACCESSIBILITY_ID, 'help_button']])
PLAIN = ([["id", "help"|"accessibility id", "help_button"]])
QUERY = (AppiumBy.XPATH, '//*[@resource-id="shop:id/[[pay|checkout]]"]')
driver.find_element(*HELP)
driver.find_element_by_[[id("help")|accessibility_id("help_button")]]`,
  "a.rb": `HELP = { [[id: 'help'|accessibility_id: 'help_button']] }
find_element([[:id, "help"|:accessibility_id, "help_button"]])`,
});

patches("a prefix changes with the strategy, and data files are patched where they stand", {
  "a.js": "$('[[id=help|~help_button]]'); $(`id=[[pay|checkout]]`);",
  "a.robot": `*** Variables ***
\${HELP}    [[id=help|accessibility_id=help_button]]    # stays
*** Test Cases ***
Pays
    Click Element    [[pay|checkout]]`,
  "a.yaml": "pay: id=[[pay|checkout]]\nhelp: '[[id=help|accessibility_id=help_button]]'\nup: accessibility_id=up\n",
  "a.json": '{"pay": "shop:id/[[pay|checkout]]"}',
  "a.properties": "pay = shop:id/[[pay|checkout]]\n",
});

patches("a constant is changed once, and the strategy at each of its uses", {
  "ids.py": 'HELP = "[[help|help_button]]"',
  "a.py": `from ids import HELP
log.info("looking for " + HELP)
driver.find_element(AppiumBy.[[ID|ACCESSIBILITY_ID]], HELP)
driver.find_element(AppiumBy.[[ID|ACCESSIBILITY_ID]], HELP).click()
from appium.webdriver.common.appiumby import AppiumBy`,
});

patches("a helper's caller is changed, and never the helper", {
  "A.java": `import io.appium.java_client.AppiumBy;
    class A {
      void tap(String id) { driver.findElement(AppiumBy.id("shop:id/" + id)).click(); }
      void run() { tap("[[pay|checkout]]"); tap("help"); }
    }`,
}, { left: ["strategy_fixed"] });

patches("a strategy's name is not changed when only the team's own code reads it", {
  "a.rb": `go(xpath: "//*[@[[resource-id='shop:id/help']|content-desc=\\"help_button\\"]]]")`,
  "b.js": 'const HELP = { by: "id", value: "help" };',
}, { left: ["strategy_fixed"] });

patches("Python: an old client's class, or another name for Appium's, is kept", {
  "a.py":
    'from appium.webdriver.common.mobileby import MobileBy as By\nA = (By.[[ID, "help"|ACCESSIBILITY_ID, "help_button"]])',
});

patches("a constant that other code depends on is left alone", {
  "a.py": 'PAY = "pay"\ndriver.find_element(By.ID, PAY)\nassert name == PAY',
  "b.py": 'STEM = "pay"\nA = (By.ID, STEM)\nB = (By.ID, STEM + "_later")',
  "c.py": 'def check(name):\n  assertEqual(driver.find_element(By.ID, name).text, name)\ncheck("pay")',
}, { left: ["shared", "shared", "shared"] });

patches("a locator that another screen still needs is left alone", { "a.js": '$("id=pay")' }, {
  screens: { ...UPDATE, "new/other.xml": android({ id: "pay", text: "Settle up" }, { text: "Bills" }) },
  left: ["works_elsewhere"],
});

patches("a locator that both platforms use is left alone when only one has changed", { "a.js": '$("id=pay")' }, {
  screens: { ...UPDATE, "new/ios.xml": ios(["pay", "Pay"]) },
  left: ["works_elsewhere"],
});

patches("a look-alike is never patched in", { "a.js": '$("id=pay")' }, {
  screens: { "old/a.xml": CART, "new/a.xml": CART.replace("id/pay", "id/cancel").replace('"Pay"', '"Cancel"') },
});

const positional = 'from selenium.webdriver.common.by import By\nPAY = (By.XPATH, "//android.widget.Button[1]")';
patches("a working locator that uses a position is not patched by default", { "a.py": positional }, {
  screens: { "new/a.xml": CART },
});
patches("--strict replaces a position with an id", {
  "a.py": positional.replace(/XPATH.*"/, '[[$&|ID, "shop:id/pay"]]'),
}, { screens: { "new/a.xml": CART }, isStrict: true });

patches("WebdriverIO gets the prefix that an id needs", {
  "a.js": `$('[[(//android.widget.ImageButton[@content-desc="Look up"])[1]|id=shop:id/lookup]]').click();`,
}, { screens: { "new/a.xml": android({ type: "ImageButton", id: "lookup", desc: "Look up" }) }, isStrict: true });

patches("a bare XPath stays an XPath when the code that uses it cannot be seen", {
  "a.py": `helpers.press('//[[android.widget.Button[1]|*[@resource-id="shop:id/pay"]]]')`,
  "b.js": `export const PAY = '//[[android.widget.Button[1]|*[@resource-id="shop:id/pay"]]]';`,
}, { screens: { "new/a.xml": CART }, isStrict: true });

patches("a data file gets no prefix that it does not already use", { "a.yaml": "help: id=help\n" }, {
  left: ["strategy_fixed"],
});

patches("in a file for two platforms, the strategy is not changed on the evidence of one", {
  "a.js": '$("id=help"); $("-ios predicate string:name == \'back\'");',
}, { left: ["other_platform"] });

patches("a find under an element gets no query that was written for the whole screen", {
  "a.py": `from appium.webdriver.common.appiumby import AppiumBy
form = driver.find_element(AppiumBy.ID, "title")
form.find_element(AppiumBy.ID, "pay")`,
}, { screens: { "old/a.xml": CART, "new/a.xml": CART.replace("shop:id/pay", "") }, left: ["unproven"] });

/** Asks for the first locator of a Python file to get a new id. Returns the new text, or the reason why there is none. */
async function patchFirstLocator(code, value) {
  const suite = await suiteFrom({ "a.py": code });
  const { files, left } = await planEdits(suite, new Map([[suite.locators[0], [{ using: "id", value }]]]));
  return files[0]?.after.text ?? left.get(suite.locators[0]).code;
}

Deno.test("an edit is dropped when the edited code would send another locator than was planned", async () => {
  const code = 'driver.find_element(By.ID, "shop:id/{}".format("pay").replace("-", "_"))';
  assertEquals(await patchFirstLocator(code, "shop:id/buy"), code.replace("pay", "buy"));
  assertEquals(await patchFirstLocator(code, "shop:id/buy-now"), "not_read_back");
});

Deno.test("a value that looks like a template is not written", async () => {
  assertEquals(await patchFirstLocator('driver.find_element(By.ID, "pay")', "pay_%s"), "unwritable");
});

const KEEP = "mcp-appium: keep";

patches("a line marked keep is not patched, in any language", {
  "a.py": `A = (By.ID, "pay")  # ${KEEP}\nB = (By.ID, "[[pay|checkout]]")`,
  "A.java": `class A { By a = By.id("pay"); /* ${KEEP} */\n By b = By.id("[[pay|checkout]]"); }`,
  "a.kt": `val a = By.id("pay") // ${KEEP}\n`,
  "a.cs": `class A { By a = By.Id("pay"); } // ${KEEP}, the old app still has it`,
  "a.rb": `find_element(:id, "pay") #${KEEP}`,
  "a.ts": `$("id=[[pay|checkout]]");\r\n$("id=pay"); // ${KEEP}\r\n$("id=[[pay|checkout]]");`,
  "a.robot": `*** Test Cases ***\nPays\n    Click Element    id=pay    # ${KEEP}`,
  "a.yaml": `pay: id=pay # ${KEEP}\n`,
  "a.jsonc": `{"pay": "shop:id/pay"} // ${KEEP}`,
  "a.properties": `# ${KEEP}\na = shop:id/pay\nb = shop:id/[[pay|checkout]]\n`,
}, { left: Array(10).fill("kept") });

patches("keep on the line of a find protects the locator, wherever it is defined", {
  "a.py": `A = "pay"\ndriver.find_element(By.ID, A)  # ${KEEP}`,
  "b.py": `B = (By.ID, "pay")\ndriver.find_element(*B)  # ${KEEP}`,
  "c.py": `driver.find_element(\n  By.ID,\n  "pay",\n)  # ${KEEP}`,
  "d.py": `D = (By.ID, "pay")\nhelpers.tap(\n  D\n)  # ${KEEP}`,
  "E.java": `class E { By e = By.id("pay");\n void run() { driver.findElement(e).click(); } // ${KEEP}\n}`,
  "f.js": `class F { get pay() { return $("id=pay"); }\n run() { this.pay.click(); } // ${KEEP}\n}`,
}, { left: Array(6).fill("kept") });

patches("a kept part of a locator is not edited, and the other parts may be", {
  "a.py": `PACKAGE = "shop:id/"  # ${KEEP}\nA = (By.ID, PACKAGE + "[[pay|checkout]]")`,
  "b.py": `STEM = "sh0p:id/"  # ${KEEP}\nB = (By.ID, STEM + "title")`,
}, { screens: { ...UPDATE, "old/a.xml": CART.replace("shop:id/title", "sh0p:id/title") }, left: ["kept"] });

Deno.test("an edit is dropped when it gives the file a syntax error", async () => {
  const suite = await suiteFrom({ "a.py": 'driver.find_element(By.ID, "pay")' });
  const [module] = suite.modules;
  // This faulty writer gets the locator right, and leaves a stray bracket on a line after it.
  const write = (value, { at }) => ({ at, end: module.source.text.length, text: `${value}")\n]\n` });
  module.language = { ...module.language, write };
  const { files, left } = await planEdits(suite, new Map([[suite.locators[0], [{ using: "id", value: "buy" }]]]));
  assertEquals([files, [...left.values()]], [[], [{ code: "not_read_back" }]]);
});

Deno.test("WebdriverIO gets the explicit form for a value that it would take for an image file", async () => {
  const suite = await suiteFrom({ "a.js": '$("~pay")' });
  const wanted = { using: "accessibility id", value: "pay.png" };
  const { files } = await planEdits(suite, new Map([[suite.locators[0], [wanted]]]));
  assertEquals(files[0]?.after.text, '$("accessibility id:pay.png")');
});

/** A Python file whose helper can find an element only by its id. */
const tapById = (id) => ({ "a.py": `def tap(name):\n  driver.find_element(By.ID, name).click()\ntap("${id}")` });

patches(
  "a helper's id is repaired to the new id, even if the old id was spelled like the label",
  tapById("[[pay|b2]]"),
  {
    screens: { "old/a.xml": CART, "new/a.xml": CART.replace("id/pay", "id/b2") },
  },
);

patches("a repair does not fall back on a numbered id, which is a position", tapById("pay"), {
  screens: { "old/a.xml": CART, "new/a.xml": CART.replace("id/pay", "id/item_3") },
  left: ["strategy_fixed"],
});

patches("--strict does not fall back on a generated id", tapById("shop:id/a1"), {
  screens: { "new/a.xml": CART.replace("id/help", "id/a1") },
  isStrict: true,
  left: ["strategy_fixed"],
});
