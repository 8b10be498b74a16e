// The real clients send exactly the locator that the printed code was made from, whatever its strategy and value.
import { toClientCode } from "../../lib/locator/syntax/client_code.ts";
import { parseWebdriverioSelector } from "../../lib/locator/syntax/shapes.ts";
import { HALF_EMOJI, LOCATORS } from "../locator/code/locators.ts";
import { ANDROID } from "../support/apps.ts";
import { assertEquals } from "../support/assert.ts";
import { tempFolder } from "../support/folder.ts";
import { startMock } from "../support/mock.ts";
import { STEP_CLIENTS } from "./step_suites.ts";
import { needsJavaClient, needsPythonClient, runJUnit, runPytest, runRobot } from "./suites.ts";

const findsSentTo = (mock) => mock.requests.filter(({ path }) => /\/elements?$/.test(path)).map(({ body }) => body);

async function assertSends(locators, run, file, text) {
  await using mock = startMock();
  mock.finds({});
  using suite = tempFolder({ [file]: text });
  const { code, output } = await run(suite.path, { url: mock.url, capabilities: ANDROID });
  assertEquals(code, 0, output);
  assertEquals(findsSentTo(mock), locators);
}

const WELL_FORMED = LOCATORS.filter(({ value }) => value !== HALF_EMOJI);

const printLines = (locators, syntax, wrap) => locators.map((each) => wrap(toClientCode(each, syntax))).join("\n");

Deno.test("the Python client sends every locator exactly", needsPythonClient, () => {
  const finds = printLines(LOCATORS, "python", (code) => `    ${code}`);
  const text = `from appium.webdriver.common.appiumby import AppiumBy\n\ndef test_finds(driver):\n${finds}\n`;
  return assertSends(LOCATORS, runPytest, "test_finds.py", text);
});

Deno.test("the Java client sends every locator exactly", needsJavaClient, () => {
  const text = `
    import io.appium.java_client.*;
    import org.openqa.selenium.By;
    class FindsTest {
      @org.junit.jupiter.api.Test void finds() throws Exception {
        AppiumDriver driver = support.AppiumSession.open();
        ${printLines(WELL_FORMED, "java", (code) => `${code};`)}
        driver.quit();
      }
    }`;
  return assertSends(WELL_FORMED, runJUnit, "FindsTest.java", text);
});

Deno.test("Robot Framework sends every locator that AppiumLibrary can take, exactly", needsPythonClient, () => {
  const canTake = ({ using, value }) => !/tag name|link text/.test(using) && value === value.trim();
  const locators = WELL_FORMED.filter(canTake);
  assertEquals(LOCATORS.filter((each) => !toClientCode(each, "robot").startsWith("# ")), locators);
  const text = [
    ...["*** Settings ***", "Resource    appium_session.resource", "*** Test Cases ***", "Finds", "    Open Session"],
    printLines(locators, "robot", (cell) => `    Click Element    ${cell}`),
  ].join("\n");
  return assertSends(locators, runRobot, "finds.robot", text);
});

async function sentByWebdriverio(lines, capabilities = ANDROID) {
  await using mock = startMock();
  mock.finds({});
  mock.on("GET ~/window", "first tab");
  const { code, output } = await STEP_CLIENTS.webdriverio.run(lines, { url: mock.url, capabilities });
  assertEquals(code, 0, output);
  return findsSentTo(mock);
}

Deno.test("WebdriverIO sends every locator exactly", async () => {
  assertEquals(await sentByWebdriverio(printLines(LOCATORS, "webdriverio", (code) => `await ${code};`)), LOCATORS);
});

const SELECTORS = [
  ...["shop:id/pay", "new UiSelector().text('Pay')", "**/XCUIElementTypeButton", "label == 'Pay'", "pay", "#pay"],
  ...['[name="save-draft"]', "[name='a b']", "[name=q]", 'input[name="q"]', '[name="a"][type="b"]', '[name=""]'],
  ...[
    "android.widget.Button",
    "android.view.View",
    "androidx.cardview.widget.CardView",
    "XCUIElementTypeCell",
    "UIAKey",
  ],
  ...["~pay", "~id:pay", "id=pay", "id:pay", "id:two\nlines", "android=new UiSelector()", "=Home", "*=Ho", "name:q"],
  ...["//a", "(//a)[1]", "./a", "../a", "*/a", "..", ".", "accessibility id:logo.png", "-ios class chain:**/*"],
  ...["css:#pay", "class:Button", "accessibility_id:pay", "predicate:name == 'a'"],
];

for (
  const [session, isMobile, capabilities] of [["mobile", true, ANDROID], ["browser", false, { browserName: "any" }]]
) {
  Deno.test(`a selector is read as WebdriverIO sends it in a ${session} session`, async () => {
    const lines = SELECTORS.map((selector) => `await driver.$(${JSON.stringify(selector)});`).join("\n");
    const sent = await sentByWebdriverio(lines, capabilities);
    assertEquals(SELECTORS.map((selector) => parseWebdriverioSelector(selector, isMobile)), sent);
  });
}

Deno.test("a selector that WebdriverIO turns into a query of its own is not read", async () => {
  const selectors = ["button=Save", "xpath=//a", ".row*=Bakery", 'a[href="x"]=Home', "<my-tag />", "[role=button]"];
  const sent = await sentByWebdriverio(selectors.map((each) => `await driver.$(${JSON.stringify(each)});`).join("\n"));
  assertEquals(selectors.filter((selector, i) => selector.endsWith(sent[i].value)), []);
  assertEquals(selectors.filter((selector) => parseWebdriverioSelector(selector)), []);
});
