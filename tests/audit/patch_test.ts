import { assertEquals } from "../support/assert.ts";
import { android, audited, CART, ios, UPDATE } from "./support.ts";

/** In each text, `[[old|new]]` is what the patch must change. */
function patches(name, files, { screens = UPDATE, left = [], isStrict = false } = {}) {
  const side = (group) =>
    Object.entries(files).map(([file, text]) => [file, text.replace(/\[\[([^]*?)\|([^]*?)\]\](?!\])/g, `$${group}`)]);
  Deno.test(name, async () => {
    const before = Object.fromEntries(side(1));
    const result = await audited({ ...screens, ...before }, isStrict);
    assertEquals(result.patched, Object.fromEntries(side(2).filter(([file, text]) => text !== before[file])));
    assertEquals(result.left, left);
  });
}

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

patches("Kotlin, C#, Python and Ruby each keep their idiom", {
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
  "a.yaml": "pay: id=[[pay|checkout]]\nhelp: '[[id=help|accessibility_id=help_button]]'\n",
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

patches("a word that only the team's own code reads is not changed", {
  "a.rb": `go(xpath: "//*[@[[resource-id='shop:id/help|text='Help]]']")`,
  "b.js": 'const HELP = { by: "id", value: "help" };',
}, { left: ["strategy_fixed"] });

patches("Python: an old client's class, or another name for Appium's, is kept", {
  "a.py":
    'from appium.webdriver.common.mobileby import MobileBy as By\nA = (By.[[ID, "help"|ACCESSIBILITY_ID, "help_button"]])',
});

patches("a constant that anything else rests on is left alone", {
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
patches("a position is left as it is", { "a.py": positional }, { screens: { "new/a.xml": CART } });
patches("and gives way to a better locator when strict", {
  "a.py": positional.replace(/XPATH.*"/, '[[$&|ID, "shop:id/pay"]]'),
}, { screens: { "new/a.xml": CART }, isStrict: true });
