// Frames and shadow roots on a saved snapshot. tests/e2e/web_parts_test.ts tests them in a real browser.
import { SYNTAXES } from "../../lib/core/locator.ts";
import { checkLocator } from "../../lib/locator/check.ts";
import { codeLines } from "../../lib/locator/syntax/frame_code.ts";
import { parseTarget, printLocator } from "../../lib/locator/syntax/target.ts";
import { findingJson } from "../../lib/report/text/locators/finding.ts";
import { renderTree } from "../../lib/report/text/screen/tree.ts";
import { parseScreen } from "../../lib/screen/parse.ts";
import { rawSource } from "../../lib/screen/raw.ts";
import { RefRegistry } from "../../lib/screen/refs.ts";
import { Passwords } from "../../lib/core/passwords.ts";
import { assertEquals, assertMatch, assertNotMatch } from "../support/assert.ts";

const BOX = 'mcp:box="0,0,100,20"';
const PAGE = `<html mcp:box="0,0,800,600" mcp:viewport="800,600"><body mcp:box="0,0,800,600">
<button id="pay" ${BOX}>Pay</button>
<x-card id="card" mcp:box="0,0,400,90" mcp:shadow="true" mcp:textslot="6"><template mcp:shadowroot="true">
<slot name="title" ${BOX} mcp:boxless="true">Untitled</slot><p ${BOX}><slot ${BOX} mcp:boxless="true"></slot></p>
<input id="coupon" ${BOX} mcp:value=""></input></template>Sent to Tr0ub4dor<h2 ${BOX} mcp:slot="4">Basket</h2></x-card>
<iframe id="bank" mcp:box="50,100,300,150" mcp:origin="50,100"><html mcp:box="0,0,300,400" mcp:viewport="300,150">
<button id="pay" ${BOX}>Pay now</button><input id="number" mcp:box="5,30,100,20" mcp:value=""></input>
<p mcp:box="0,300,100,20">Small print</p></html></iframe></body></html>`;

const viewOf = (source, passwords = undefined) => new RefRegistry().view(parseScreen(source, { passwords }));

Deno.test("the tree follows slots, and a frame's elements lie where the frame is", () => {
  const view = viewOf(PAGE);
  const tree = renderTree(view).lines.join("\n");
  assertMatch(tree, /Basket[^]*Sent to[^]*coupon[^]*Pay now/);
  assertNotMatch(tree, /Untitled|Small print/);
  const number = view.screen.elements.find(({ attrs }) => attrs.id === "number");
  assertEquals(number.rect, { x: 55, y: 130, width: 100, height: 20 });
});

Deno.test("a password is masked in a slot's text", () => {
  const passwords = new Passwords();
  passwords.add("Tr0ub4dor");
  const view = viewOf(PAGE, passwords);
  for (const text of [renderTree(view).lines.join(), rawSource(view.screen)]) assertMatch(text, /Sent to ••••/);
});

Deno.test("a password that a page reveals or copies is masked in the raw snapshot", () => {
  const passwords = new Passwords();
  passwords.add("Tr0ub4dor");
  const copied = PAGE.replace('mcp:value=""', 'mcp:value="Tr0ub4dor"').replace(
    'mcp:value=""',
    'mcp:value="1/Tr0ub4dor"',
  );
  assertMatch(rawSource(viewOf(copied, passwords).screen), /mcp:value="••••"[^]*mcp:value="1\/••••"/);
});

Deno.test("a locator is judged where the driver would run it, and never repaired into another scope", async () => {
  const view = viewOf(PAGE);
  const cases = [
    ["css=#pay", "unique"],
    ["css=x-card > h2", "unique"],
    ["css=x-card p", "missing"],
    ["css=#number", "missing", "frame"],
    ["xpath=//input[@id='coupon']", "missing", "frame"],
    ["css=#Number", "missing", "wrong_case"],
    ["css=#nothing", "missing", "absent"],
    ["css=#bank >frame> css=#pay", "unique"],
    ["css=#Bank >frame> css=#pay", "missing", "wrong_case"],
    ["css=#card >shadow> css=#coupon", "unique"],
    ["css=#card >frame> css=#coupon", "missing"],
    ["css=#card >shadow> xpath=//input", "invalid", "unsupported_strategy"],
  ];
  for (const [input, verdict, kind] of cases) {
    const row = findingJson(await checkLocator(input, view), view);
    assertEquals([row.verdict, kind && row.kind, row.repair], [verdict, kind, undefined], input);
  }
  const { closest } = findingJson(await checkLocator("css=#number", view), view);
  assertEquals(closest[0].locators[0].via, [{ using: "css selector", value: "#bank", into: "frame" }]);
});

Deno.test("a snapshot that is cut short at any point is still read", () => {
  for (let length = PAGE.indexOf("<button"); length < PAGE.length - 20; length += 7) {
    assertEquals(parseScreen(PAGE.slice(0, length)).incomplete, true);
  }
});

Deno.test("a value that holds >frame> is printed so that it reads back as one value", () => {
  const value = '//a[.="x >frame> css=#y"]';
  for (
    const locator of [{ using: "xpath", value }, {
      using: "xpath",
      value,
      via: [{ using: "xpath", value, into: "frame" }],
    }]
  ) {
    assertEquals(parseTarget(printLocator(locator)).locator, locator);
  }
});

Deno.test("each client's code enters the frame and the shadow root", () => {
  const { locator } = parseTarget("css=#bank >frame> css=#card >shadow> css=#pin");
  assertEquals(SYNTAXES.map((syntax) => codeLines(locator, syntax)), [
    [
      'driver.switch_to.frame(driver.find_element(AppiumBy.CSS_SELECTOR, "#bank"))',
      'driver.find_element(AppiumBy.CSS_SELECTOR, "#card").shadow_root.find_element(AppiumBy.CSS_SELECTOR, "#pin")',
      "driver.switch_to.parent_frame()",
    ],
    [
      'driver.switchTo().frame(driver.findElement(By.cssSelector("#bank")));',
      'driver.findElement(By.cssSelector("#card")).getShadowRoot().findElement(By.cssSelector("#pin"))',
      "driver.switchTo().parentFrame();",
    ],
    [
      'await driver.switchFrame(driver.$("#bank")); // Version 10 needs wdio:enforceWebDriverClassic',
      'driver.$("#card").shadow$("#pin")',
      "await driver.switchToParentFrame();",
    ],
    [
      'driver.SwitchTo().Frame(driver.FindElement(By.CssSelector("#bank")));',
      'driver.FindElement(By.CssSelector("#card")).GetShadowRoot().FindElement(By.CssSelector("#pin"))',
      "driver.SwitchTo().ParentFrame();",
    ],
    [
      "driver.switch_to.frame(driver.find_element(:css, '#bank'))",
      "driver.find_element(:css, '#card').shadow_root.find_element(:css, '#pin')",
      "driver.switch_to.parent_frame",
    ],
    ["# AppiumLibrary cannot enter a shadow root: use Execute Script"],
  ]);
});
