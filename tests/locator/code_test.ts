// The code that is printed for a locator. Ruby and C# are run here. Python, Java, WebdriverIO and Robot Framework are
// run by their real clients, in tests/clients.
import { SYNTAXES } from "../../lib/core/locator.ts";
import { toClientCode } from "../../lib/locator/syntax/client_code.ts";
import { assertEquals, assertNotMatch } from "../support/assert.ts";
import { INTERPRETERS, isInstalled, run } from "./code/interpreters.ts";
import { HALF_EMOJI, LOCATORS } from "./code/locators.ts";

const MUST_RUN = Deno.env.get("MCP_APPIUM_TEST_NO_SKIP") === "1";

for (const [syntax, interpreter] of Object.entries(INTERPRETERS)) {
  Deno.test({
    name: `${syntax} code gives back every locator exactly when it is run`,
    ignore: !MUST_RUN && !isInstalled(interpreter),
    async fn() {
      const locators = LOCATORS.filter(({ value }) => syntax !== "ruby" || value !== HALF_EMOJI);
      assertEquals(await run(interpreter, locators.map((locator) => toClientCode(locator, syntax))), locators);
    },
  });
}

Deno.test("code is one line, with nothing invisible and no run of spaces", () => {
  for (const syntax of SYNTAXES) {
    for (const locator of LOCATORS) assertNotMatch(toClientCode(locator, syntax), /\p{C}|[^\S ]| {2}|\u3164|\ufe0f/u);
  }
});

Deno.test("each client's usual spelling is used", () => {
  const all = (using, value) => SYNTAXES.map((syntax) => toClientCode({ using, value }, syntax));
  assertEquals(all("accessibility id", "Se connecter à"), [
    `driver.find_element(AppiumBy.ACCESSIBILITY_ID, "Se connecter à")`,
    `driver.findElement(AppiumBy.accessibilityId("Se connecter à"))`,
    `driver.$("~Se connecter à")`,
    `driver.FindElement(MobileBy.AccessibilityId("Se connecter à"))`,
    `driver.find_element(:accessibility_id, 'Se connecter à')`,
    `accessibility_id=Se connecter à`,
  ]);
  assertEquals(all("-ios predicate string", `name == "pay"`), [
    `driver.find_element(AppiumBy.IOS_PREDICATE, 'name == "pay"')`,
    `driver.findElement(AppiumBy.iOSNsPredicateString("name == \\"pay\\""))`,
    `driver.$('-ios predicate string:name == "pay"')`,
    `driver.FindElement(MobileBy.IosNSPredicate("name == \\"pay\\""))`,
    `driver.find_element(:predicate, 'name == "pay"')`,
    `predicate=name == "pay"`,
  ]);
});

for (
  const [syntax, using, value, code] of [
    ["webdriverio", "accessibility id", "logo.png", `driver.$("accessibility id:logo.png")`],
    ["webdriverio", "css selector", '[name="q"]', `driver.$('css selector:[name="q"]')`],
    ["webdriverio", "name", "a\nb", `driver.$(await driver.findElement("name", "a\\nb"))`],
    ["robot", "id", "a  ${b}\n c", "id=a \\x20\\${b}\\n\\x20c"],
    ["robot", "link text", "Home", "# AppiumLibrary has no link text strategy: use an XPath locator"],
    ["robot", "id", "a\u00a0", "# AppiumLibrary trims the space around this value: use an XPath locator"],
    ["java", "id", HALF_EMOJI, "// The Java client cannot send half of a surrogate pair: use another locator"],
    ["robot", "id", HALF_EMOJI, "# AppiumLibrary cannot send half of a surrogate pair: use another locator"],
    ["ruby", "id", HALF_EMOJI, "# Ruby cannot send half of a surrogate pair: use another locator"],
  ]
) {
  Deno.test(`${syntax} prints ${using} ${JSON.stringify(value)} in a way that cannot be misread`, () => {
    assertEquals(toClientCode({ using, value }, syntax), code);
  });
}
