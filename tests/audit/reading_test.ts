import { printLocator } from "../../lib/locator/syntax/target.ts";
import { assertEquals } from "../support/assert.ts";
import { suiteFrom } from "./support.ts";

/** Prints a locator and its platform. `…` means dynamic, `*` that several matches are expected, `>` a scoped search. */
function describe({ locator, isDynamic, finds, platform }) {
  const [isMany, isScoped] = ["isMany", "isScoped"].map((flag) => finds.some(({ use }) => use?.[flag]));
  const flags = [isDynamic && "…", isMany && "*", isScoped && ">", platform].filter(Boolean);
  return [printLocator(locator), ...flags].join(" ");
}

/** Defines a test that the files hold exactly the expected locators, in order. */
function reads(name, files, expected) {
  Deno.test(name, async () => assertEquals((await suiteFrom(files)).locators.map(describe), expected));
}

reads("Java: factories, annotations, constants in other files, formats and text blocks", {
  "Ids.java": 'class Ids { static final String APP = "shop"; static final String PAY = APP + ":id/pay"; }',
  "Page.java": String.raw`
    class Page extends Base {
      @AndroidFindBy(accessibility = "cart") @iOSXCUITFindBy(accessibility = "Cart") WebElement cart;
      @FindBy(how = How.ID, using = "row") List<WebElement> rows;
      // By old = By.id("commented");
      By pay = By.id(Ids.PAY);
      By quoted = AppiumBy.accessibilityId("say \"h\u00e9\"");
      By block = By.xpath("""
          //*[@text="A"]""");
      static final String ROW = "//*[@text='%s']";
      void open(String name) {
        driver.findElement(By.xpath(String.format(ROW, name))).findElement(By.className("Icon"));
        driver.findElementsByName("Old");
        tapById("help");
        type("note", "not a locator");
      }
    }`,
  "Base.java": `
    class Base {
      void tapById(String id) { find(id).click(); }
      void type(String id, String text) { find(id).sendKeys(text); }
      WebElement find(String id) { return driver.findElement(By.id(id)); }
    }`,
}, [
  "id=shop:id/pay android",
  "accessibility_id=cart android",
  "accessibility_id=Cart ios",
  "id=row *",
  'accessibility_id=say "hé"',
  'xpath=//*[@text="A"]',
  "xpath=//*[@text='{name}'] …",
  "class_name=Icon >",
  "name=Old *",
  "id=help",
  "id=note",
]);

reads("Java: an enum of ids, and a helper that picks the strategy", {
  "Page.java": `
    enum Key { ONE("one"), TWO("two"); final String id; Key(String id) { this.id = id; } }
    class Page {
      By by(String how, String what) {
        switch (how) { case "label": return By.xpath("//*[@text='" + what + "']"); case "key": return By.id(what); }
      }
      void run() { By.id(Key.ONE.id); by("label", "Pay"); by("key", "pay"); }
    }`,
}, ["id=one", "xpath=//*[@text='Pay']", "id=pay"]);

reads("Kotlin: templates, getters, and a constructor that keeps the value", {
  "Page.kt": `
    const val APP = "shop"
    open class Field(val id: String) {
      fun find() = driver.findElement(By.id("$APP:id/$id"))
    }
    class Button(name: String) : Field(name)
    class Page {
      @AndroidFindBy(uiAutomator = """new UiSelector().text("A")""")
      lateinit var all: List<WebElement>
      val pay = Button("pay")
      val cost get() = driver.findElement(AppiumBy.accessibilityId("\\$5 for \${name()}"))
    }
  `,
}, ['uiautomator=new UiSelector().text("A") * android', "id=shop:id/pay android", "accessibility_id=$5 for {…} …"]);

reads("Python: pairs, keywords, tables, joined strings and templates", {
  "ids.py": 'APP = "shop"\nHELP = "help"',
  "page.py": String.raw`
import ids
from ids import HELP as ASSIST
class Page:
    """(By.ID, "in a docstring")"""
    PAY = (AppiumBy.ID, f"{ids.APP}:id/pay")
    ROWS = AppiumBy.XPATH, ('//*[@text="a"]' r"[@b='\d']")
    TABLE = {"shop:id/key": ("id", "plain")}
    NAMED = (By.XPATH, "//*[@text='#NAME#']")
    CARD = (By.ID, "__CARD_0__")
    def all(self, locator): return self.driver.find_elements(*locator)
    def run(self, name):
        self.all(self.ROWS)
        self.driver.find_element(by=AppiumBy.ACCESSIBILITY_ID, value=ASSIST)
        self.driver.find_element_by_xpath("//*[@text='%s']" % name)
        element.get_attribute("name", "x")
        assert name == "shop:id/compared"
        tree.findall("//node[@a='b']")
`,
}, [
  "accessibility_id=help",
  "id=shop:id/pay android",
  String.raw`xpath=//*[@text="a"][@b='\d'] *`,
  "id=plain",
  "xpath=//*[@text='#NAME#'] …",
  "id=__CARD_0__",
  "xpath=//*[@text='{name}'] …",
]);

reads("a helper's condition on its argument is decided for each call", {
  "a.py": `
def by_id(name): return By.ID, name if ":" in name else f"shop:id/{name}"
by_id("pay"), by_id("android:id/button1")`,
  "b.js": `const find = (text) => text.startsWith("//") ? $(text) : $("~" + text);\nfind("Done"); find("//a");`,
}, ["id=shop:id/pay android", "id=android:id/button1 android", "accessibility_id=Done", "xpath=//a web"]);

reads("a variable has the value that it was last given", {
  "a.py": `
def run():
    key = "first"
    driver.find_element(By.ID, key)
    key = "second"
    if late: key = "third"
    driver.find_element(By.NAME, key)
    for how, what in [(By.ID, "a"), (By.NAME, "b")]:
        driver.find_element(how, what)
`,
}, ["id=first", "name=second", "name=third", "id=a", "name=b"]);

reads("TypeScript: WebdriverIO's selectors, platform switches and object pairs", {
  "selectors.ts":
    'export const S = { ANDROID: { ok: "~ok" }, IOS: { ok: "~OK" } } as const;\ntype Id = "shop:id/a" | "~b";',
  "page.ts": `
    import { S } from "./selectors";
    class Page {
      constructor(private root: string) {}
      get pay() { return $(driver.isAndroid ? "id=pay" : "-ios class chain:**/Button"); }
      async run(name: string) {
        const query = 'new UiSelector().text("A")';
        await $$(\`android=\${query}\`);
        await $(this.root).$("~child");
        await $(\`~row \${name}\`);
        await wait({ strategy: "accessibility id", selector: "done" });
        await import("//cdn.example.com/a.js");
      }
    }
    new Page("~home");`,
}, [
  "id=pay android",
  "class_chain=**/Button ios",
  'uiautomator=new UiSelector().text("A") * android',
  "accessibility_id=child >",
  "accessibility_id=row {name} …",
  "accessibility_id=done",
  "accessibility_id=home",
  "accessibility_id=ok android",
  "accessibility_id=OK ios",
]);

reads("JavaScript: jQuery's $ is not read as a find", {
  "report.js": '$(document).ready(() => $(".row").hide());',
  "spec.js": 'it("pays", async () => { await $("~pay").click(); });',
}, ["accessibility_id=pay"]);

reads("C#: properties, verbatim and interpolated strings, attributes and old methods", {
  "Page.cs": `
    class Page {
      const string App = "shop";
      By Pay => MobileBy.Id($"{App}:id/pay");
      [FindsBy(How = How.Name, Using = "Row")] IList<IWebElement> rows;
      static string path = @"/Pane[@Name=""Desk""]/Button";
      void Run() { session.FindElementByAccessibilityId("num1").FindElementsByName("One"); }
    }`,
}, [
  "id=shop:id/pay android",
  "name=Row *",
  'xpath=/Pane[@Name="Desk"]/Button windows',
  "accessibility_id=num1",
  "name=One * >",
]);

reads("Ruby: symbols, hashes, fields and shorthands", {
  "page.rb": `
    class Page
      PAY = { id: 'pay' }.freeze
      USER = { name: 'Ada' }
      @@help = "it's help"
      def run(name)
        $driver.find_elements(PAY)
        find_element accessibility_id: @@help
        driver.find_element(:xpath, "//*[@text='#{name}']")
        id('short').click
      end
    end`,
}, ["id=pay *", "accessibility_id=it's help", "xpath=//*[@text='{name}'] …", "id=short"]);

reads("Robot: variables, dictionaries, continued rows, bare ids and user keywords", {
  "a.robot": `*** Variables ***
\${APP}    shop
\${PAY BUTTON}    id=\${APP}:id/pay
&{CART}    total=accessibility_id=total
...    rows=//*[@text="a b"]    # a comment
\${USER}    ada

*** Test Cases ***
Pays
    [Documentation]    id=not_this
    Click Element    \${pay_button}
    Input Text    bare_id    \${USER}
    Wait Until Keyword Succeeds    3x    1s    Tap Label    Help
    \${all}=    Get Webelements    \${CART.rows}
#    Click Element    id=commented

*** Keywords ***
Tap Label
    [Arguments]    \${label}
    Click Element    xpath=//*[@text="\${label}"]
`,
}, [
  "id=shop:id/pay android",
  "accessibility_id=total",
  'xpath=//*[@text="a b"] *',
  "id=bare_id",
  'xpath=//*[@text="Help"]',
]);

reads("data files: by shape, by prefix, by a sibling key, and by the code that looks them up", {
  "a.properties": "# pay = //commented\npay = //*[@text='\\u00e9']\\\n    [@a='b']\nkey: plain_id\nhome=/usr/bin",
  "b.yaml": "cart: accessibility_id=cart\nsteps:\n  - by: id\n    locator: 'it''s'\nname: Ada",
  "c.json": '{"login": {"user": "user_field", "unused": "text"}, "version": "~1.2.3"}',
  "d.rb": 'find_element(id: @all["login"]["user"])',
  "E.java": 'class E { By by = By.id(props.getProperty("key")); }',
}, ["xpath=//*[@text='é'][@a='b']", "id=plain_id", "accessibility_id=cart", "id=it's", "id=user_field"]);

reads("circular definitions and recursion do not hang the reader", {
  "a.py":
    "A = B\nB = A\nclass C(C):\n  def f(self, x): return self.f(self.f(x) + x) or driver.find_element(By.ID, x)\nC().f(A)",
}, ["id={x} …"]);

reads("typed text is no locator, though a helper has the same name as the element's method", {
  "actions.js": `
    export const actions = { addValue: (where, words) => $(where).addValue(words) };
    export class Steps { moveTo(where) { return $(where); } enter(where, words) { $(where).setValue(words); } }
    export class Notes { setText(where) { return $(where); } }`,
  "spec.js": `
    const box = await $("~note");
    await box.addValue("typed into a found element");
    await box.moveTo("passed to a found element");
    await unknown.enter("too few arguments");
    await unknown.setText("a method of every element");
    await unknown.enter("~name", "Ada");
    await actions.addValue("~city", "Oslo");`,
}, ["accessibility_id=note", "accessibility_id=name", "accessibility_id=city"]);

reads("typed text is no locator in the other languages either", {
  "a.py": `
class Form:
    def enter(self, id, text=""): driver.find_element(By.ID, id)
driver.find_element(By.ID, "python").enter("typed")
unknown.enter("optional")`,
  "b.java": `
    class Form { void fill(String id, String text) { driver.findElement(By.id(id)); } }
    class Test { void run() { field.fill("typed"); field.fill("java", "typed"); } }`,
  "c.rb": 'class Form\n  def fill(id)\n    find_element(:id, id)\n  end\nend\nfind_element(:id, "ruby").fill("typed")',
}, ["id=python", "id=optional", "id=java", "id={id} …", "id=ruby"]);

reads("an extension method can be called on an element that was found", {
  "a.cs": `
    static class Extensions { public static void Child(this IWebElement of, string id) { of.FindElement(By.Id(id)); } }
    class Test { void Run() { driver.FindElement(row).Child("csharp"); } }`,
  "b.kt": 'fun WebElement.child(id: String) = By.id(id)\nfun run() { driver.findElement(row).child("kotlin") }\n',
}, ["id=csharp >", "id=kotlin"]);

reads("Ruby: appium_lib's text shorthands are read as the query that each platform gets", {
  "page.rb": 'text("Pay")\n$driver.buttons_exact "OK"\ntext(2)\nbutton(:pay)\nrow.text("no find")\nfind("#css")',
}, [
  'uiautomator=new UiSelector().className("android.widget.TextView").descriptionContains("Pay");' +
  'new UiSelector().className("android.widget.TextView").textContains("Pay"); android',
  'predicate=type == "XCUIElementTypeStaticText" && ' +
  '(name contains[c] "Pay" || label contains[c] "Pay" || value contains[c] "Pay") ios',
  'uiautomator=new UiSelector().className("android.widget.Button").description("OK");' +
  'new UiSelector().className("android.widget.Button").text("OK");' +
  'new UiSelector().className("android.widget.ImageButton").description("OK");' +
  'new UiSelector().className("android.widget.ImageButton").text("OK"); * android',
  'predicate=type == "XCUIElementTypeButton" && (name == "OK" || label == "OK" || value == "OK") * ios',
]);

reads("Ruby: a shorthand is read for the platform of its folder, or else of the suite", {
  "a.rb": 'find_exact("A")\ntags("android.widget.Button")',
  "ios/b.rb": 'find_exact("B")',
}, [
  'uiautomator=new UiSelector().description("A");new UiSelector().text("A"); android',
  "class_name=android.widget.Button * android",
  'predicate=name == "B" || label == "B" || value == "B" ios',
]);

reads("Ruby: a method of the suite hides the shorthand of the same name", {
  "a.rb": 'def button(name)\n  find_element(:id, name)\nend\nbutton("pay")',
}, ["id=pay"]);

reads("a member of an unknown object is not followed when unrelated classes define it", {
  "a.py": 'class Cart:\n  KEY = "cart"\nclass Help:\n  KEY = "help"\n(By.ID, load().KEY)',
}, ["id={KEY} …"]);

reads("of two constants with one name, the imported one is read", {
  "pages/cart.py": 'KEY = "cart"',
  "pages/help.py": 'KEY = "help"',
  "test.py": "from pages.help import KEY\n(By.ID, KEY)",
}, ["id=help"]);

reads("a condition on a setting is not decided, since another run may set it differently", {
  "a.py": 'BUILD = "beta"\ndef tap(name): (By.ID, "beta_" + name if BUILD == "beta" else "main_" + name)\ntap("pay")',
}, ["id=beta_pay", "id=main_pay"]);

Deno.test("a strategy that a variable or a helper holds is marked as one that a patch must not change", async () => {
  const cases = {
    '(By.ID, "pay")': "name",
    'def tap(how, what): find_element(how, what)\ntap(By.ID, "pay")': "name",
    'HOW = By.ID\nfind_element(HOW, "pay")': "fixed",
    'def tap(what): find_element(By.ID, what)\ntap("pay")': "fixed",
    'def tap(what): find_element_by_id(what)\ntap("pay")': "fixed",
  };
  for (const [code, kind] of Object.entries(cases)) {
    const { locators: [{ finds }] } = await suiteFrom({ "a.py": code });
    assertEquals([...new Set(finds.map(({ spelling }) => spelling.kind))], [kind], code);
  }
});

Deno.test("a fully qualified By is not renamed to a class that its package lacks", async () => {
  const editsFor = async (by) => {
    const code = `import io.appium.java_client.AppiumBy;\nclass A { Object pay = ${by}.id("pay"); }`;
    const { modules: [{ language }], locators: [{ finds: [{ spelling }] }] } = await suiteFrom({ "A.java": code });
    return language.changeStrategy(spelling.expr, "accessibility id")?.map(({ text }) => text);
  };
  assertEquals(await editsFor("By"), ["AppiumBy", "accessibilityId"]);
  assertEquals(await editsFor("org.openqa.selenium.By"), undefined);
});

reads("WebdriverIO: a name attribute alone is the strategy name", {
  "a.ts": `const SAVE = '[name="save"]';\n$(SAVE);\n$('input[name="city"]');`,
}, ["name=save", 'css=input[name="city"] web']);
