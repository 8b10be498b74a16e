import { SYNTAXES, WIRE_NAMES } from "../../lib/core/locator.ts";
import { toClientCode } from "../../lib/locator/syntax/client_code.ts";
import { assertEquals, assertNotMatch } from "../support/assert.ts";
import { INTERPRETERS, isInstalled, run } from "./code/interpreters.ts";
import { readRobotCell } from "./code/readers.ts";

const AWKWARD = [
  "login",
  `l'offre "Pro"`,
  `say "hi"`,
  "it's",
  "C:\\new\\table\\",
  "\\u0022 \\u000a \\\\u0041 \\N{DASH} \\x41",
  "\\\ue000\\\n",
  "Total\u00a0:  12\n EUR\r\n\t.",
  " padded ",
  "three   spaces",
  "\u00001\u0007f\u001b\u007f\u0085\u2028\u2029.",
  "\u202eabc\u202c\u200b\u200d\u00ad\ufeff\u3164.",
  "\ue88a\u{f0001}",
  "👩‍👩‍👧 ❤️ 🙂1",
  "é e\u0301 漢字 שלום \ufffd",
  '#{exit} #$0 #@a \\#{b} "#{c}"\n.',
  "#{exit}",
  "${HOME} @{a} &{b} %{c} *{d} \\${e} $${f `g`",
  "# a | b ... c=d=",
  "logo.png",
  "line\nlogo.PNG",
  "id:x",
  "=x",
  "~x",
  "//a[@b='c']",
  "(//a)[1]",
  "*[1]",
  "#main",
  "#logo.svg",
  ".row",
  "a=b",
  "<b>",
  '[name="q"]',
  '[data-testid="pay"]',
  '[data-x="<b>"]',
  "android.widget.Button",
  "uiaView",
  "aria/x",
  ">>>x",
];
const HALF_EMOJI = "cut \ud83d";

/** Seeded runs of the characters that any of the languages treats specially. */
function mixtures(count) {
  const pieces = [..."\\\\\"'#${}@&%*=  \n\tunx0\u00a0\ue000é🙂"];
  let seed = 7;
  const next = () => pieces[(seed = seed * 48271 % 2147483647) % pieces.length];
  return Array.from({ length: count }, () => `a${Array.from({ length: 8 }, next).join("")}`);
}

const LOCATORS = [
  ...Object.values(WIRE_NAMES).flatMap((using) => AWKWARD.map((value) => ({ using, value }))),
  ...[HALF_EMOJI, ...mixtures(400)].map((value) => ({ using: "accessibility id", value })),
];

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

Deno.test("robot cells give back every locator that AppiumLibrary can take, by a model of its parsing", () => {
  for (const locator of LOCATORS) {
    const cell = toClientCode(locator, "robot");
    if (/tag name|link text/.test(locator.using) || locator.value !== locator.value.trim()) {
      assertEquals(cell.slice(0, 16), "# AppiumLibrary ");
    } else assertEquals(readRobotCell(cell), locator);
  }
});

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
    ["ruby", "id", HALF_EMOJI, "# Ruby cannot send half of a surrogate pair: use another locator"],
  ]
) {
  Deno.test(`${syntax} prints ${using} ${JSON.stringify(value)} in a way that cannot be misread`, () => {
    assertEquals(toClientCode({ using, value }, syntax), code);
  });
}
