// The real clients send exactly the locator that our code was made from, whatever its strategy and value.
import { toClientCode } from "../../lib/locator/syntax/client_code.ts";
import { HALF_EMOJI, LOCATORS } from "../locator/code/locators.ts";
import { ANDROID } from "../support/apps.ts";
import { assertEquals } from "../support/assert.ts";
import { tempFolder } from "../support/folder.ts";
import { startMock } from "../support/mock.ts";
import { needsJavaClient, needsPythonClient, runJUnit, runPytest, runRobot } from "./suites.ts";

async function assertSends(locators, run, file, text) {
  await using mock = startMock();
  mock.finds({});
  using suite = tempFolder({ [file]: text });
  const { code, output } = await run(suite.path, { url: mock.url, capabilities: ANDROID });
  assertEquals(code, 0, output);
  assertEquals(mock.requests.filter(({ path }) => /\/elements?$/.test(path)).map(({ body }) => body), locators);
}

const WHOLE = LOCATORS.filter(({ value }) => value !== HALF_EMOJI);

const linesOf = (locators, syntax, wrap) => locators.map((each) => wrap(toClientCode(each, syntax))).join("\n");

Deno.test("the Python client sends every locator exactly", needsPythonClient, () => {
  const finds = linesOf(LOCATORS, "python", (code) => `    ${code}`);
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
        ${linesOf(WHOLE, "java", (code) => `${code};`)}
        driver.quit();
      }
    }`;
  return assertSends(WHOLE, runJUnit, "FindsTest.java", text);
});

Deno.test("Robot Framework sends every locator that AppiumLibrary can take, exactly", needsPythonClient, () => {
  const canTake = ({ using, value }) => !/tag name|link text/.test(using) && value === value.trim();
  const locators = WHOLE.filter(canTake);
  assertEquals(LOCATORS.filter((each) => !toClientCode(each, "robot").startsWith("# ")), locators);
  const text = [
    ...["*** Settings ***", "Resource    appium_session.resource", "*** Test Cases ***", "Finds", "    Open Session"],
    linesOf(locators, "robot", (cell) => `    Click Element    ${cell}`),
  ].join("\n");
  return assertSends(locators, runRobot, "finds.robot", text);
});
