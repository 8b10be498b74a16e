// Patches every form of find to every strategy, and runs the patched code with the real client. A server on loopback
// logs each request, which must hold exactly the locator that the patch was planned for.
import { planEdits } from "../../lib/audit/patch/plan.ts";
import { WIRE_NAMES } from "../../lib/core/locator.ts";
import { suiteFrom } from "../audit/support.ts";
import { ANDROID, IOS, WINDOWS } from "../support/apps.ts";
import { assertEquals } from "../support/assert.ts";
import { tempFolder } from "../support/folder.ts";
import { startMock } from "../support/mock.ts";
import { STEP_CLIENTS } from "./step_suites.ts";
import { needsJavaClient, needsPythonClient, runJUnit, runPytest, runRobot } from "./suites.ts";

const STRATEGIES = Object.values(WIRE_NAMES);

/** Each value has the shape of some strategy, or of a prefix, so a client that guesses could misread it. */
const VALUES = [
  "shop:id/pay",
  "pay",
  '//*[@text="a=b"]',
  "(//a)[1]",
  'new UiSelector().text("Pay")',
  'label == "Pay"',
  "android.widget.Button",
  '[name="q"]',
  "#pay",
  "logo.png",
  "id=x",
  "two\nlines",
];
// No element has a class name with a space, so the patch never writes one. Selenium's Java client would refuse it.
const TARGETS = STRATEGIES.flatMap((using) => VALUES.map((value) => ({ using, value })))
  .filter(({ using, value }) => using !== "class name" || !/\s/.test(value));

const sorted = (strategies) => [...new Set(strategies)].sort();

/**
 * `forms` are ways to write one find, each with the strategies that the patch can give it. `write` makes a file of a
 * list of finds, and `run` runs that file. Every form is patched to every target.
 */
async function assertPatchedCodeSends({ file, forms, write, run, capabilities = ANDROID }) {
  const cases = forms.flatMap(([form]) => TARGETS.map((target) => ({ form, target })));
  const suite = await suiteFrom({ [file]: write(cases.map(({ form }) => form)) });
  assertEquals(suite.locators.length, cases.length);
  const plan = await planEdits(suite, new Map(suite.locators.map((each, i) => [each, [cases[i].target]])));
  const isPatched = (i) => plan.replacements.has(suite.locators[i]);
  for (const [form, strategies] of forms) {
    const patched = cases.filter((each, i) => each.form === form && isPatched(i));
    assertEquals(sorted(patched.map(({ target }) => target.using)), sorted(strategies), form);
  }

  await using mock = startMock();
  mock.finds({});
  mock.on("POST ~/timeouts", null);
  // The Java client asks with `firstMatch`, and PageFactory picks an annotation by the capabilities in the answer.
  mock.on("POST /session", { sessionId: mock.sessions[0].id, capabilities });
  const { code, output } = await run(plan.files[0].after.text, { url: mock.url, capabilities });
  assertEquals(code, 0, output.slice(-3000));
  const sent = mock.requests.filter(({ path }) => /\/elements?$/.test(path)).map(({ body }) => body);
  assertEquals(sent, cases.map(({ target }, i) => isPatched(i) ? target : suite.locators[i].locator));
}

const inFolder = (run, file) => async (text, session) => {
  using folder = tempFolder({ [file]: text });
  return await run(folder.path, session);
};

Deno.test("the Python client sends what the patch planned", needsPythonClient, () =>
  assertPatchedCodeSends({
    file: "test_finds.py",
    forms: [
      ['driver.find_element(By.XPATH, "//old")', STRATEGIES],
      ["driver.find_elements(by=By.ID, value='old')", STRATEGIES],
      ['driver.find_element("id", "old")', STRATEGIES],
      ['driver.find_element(*(By.ID, r"old"))', STRATEGIES],
    ],
    // The patch has to add the import of AppiumBy.
    write: (finds) =>
      `from selenium.webdriver.common.by import By\n\ndef test_finds(driver):\n  ${finds.join("\n  ")}\n`,
    run: inFolder(runPytest, "test_finds.py"),
  }));

const javaClass = (imports, members, statements) => `
${imports.map((name) => `import ${name};`).join("\n")}
class FindsTest {
  ${members.join("\n  ")}
  @org.junit.jupiter.api.Test void finds() throws Exception {
    var driver = support.AppiumSession.open();
    ${statements.join("\n    ")}
    driver.quit();
  }
}`;

Deno.test("the Java client sends what the patch planned", needsJavaClient, () =>
  assertPatchedCodeSends({
    file: "FindsTest.java",
    forms: [
      ['driver.findElement(By.xpath("//old"));', STRATEGIES],
      ['driver.findElement(By.id("old"));', STRATEGIES],
      ['driver.findElements(AppiumBy.accessibilityId("old"));', STRATEGIES],
    ],
    write: (finds) => javaClass(["org.openqa.selenium.By", "io.appium.java_client.AppiumBy"], [], finds),
    run: inFolder(runJUnit, "FindsTest.java"),
  }));

const ANNOTATIONS = [
  ["AndroidFindBy", ANDROID, ["accessibility id", "-android uiautomator"]],
  ["iOSXCUITFindBy", IOS, ["accessibility id", "-ios predicate string", "-ios class chain"]],
  ["FindBy", ANDROID, ["name", "css selector"]],
];

for (const [annotation, capabilities, ownStrategies] of ANNOTATIONS) {
  const imports = ["org.openqa.selenium.*", "org.openqa.selenium.support.*", "io.appium.java_client.pagefactory.*"];
  const init = "PageFactory.initElements(new AppiumFieldDecorator(driver, java.time.Duration.ZERO), this);";
  Deno.test(`Java's @${annotation} sends what the patch planned`, needsJavaClient, () =>
    assertPatchedCodeSends({
      file: "FindsTest.java",
      forms: [[`@${annotation}(xpath = "//old")`, ["id", "xpath", "class name", ...ownStrategies]]],
      write: (finds) =>
        javaClass(
          imports,
          finds.map((find, i) => `${find} WebElement element${i};`),
          [init, ...finds.map((_, i) => `element${i}.click();`)],
        ),
      run: inFolder(runJUnit, "FindsTest.java"),
      capabilities,
    }));
}

const ROBOT_STRATEGIES = STRATEGIES.filter((using) => !["tag name", "link text", "partial link text"].includes(using));

Deno.test("Robot Framework sends what the patch planned", needsPythonClient, () =>
  assertPatchedCodeSends({
    file: "finds.robot",
    forms: ["old", "//old", "id=old", "xpath = //old", "locator=accessibility_id=old"]
      .map((cell) => [`    Click Element    ${cell}`, ROBOT_STRATEGIES]),
    write: (finds) =>
      ["*** Settings ***", "Resource    appium_session.resource", "*** Test Cases ***", "Finds", "    Open Session"]
        .concat(finds).join("\n"),
    run: inFolder(runRobot, "finds.robot"),
  }));

for (const capabilities of [ANDROID, WINDOWS]) {
  const selectors = ["'(//old)[1]'", '"~old"', "`id=old`", "'#old'", `'[name="old"]'`, "'android.widget.Old'"];
  Deno.test(`WebdriverIO sends what the patch planned, on ${capabilities.platformName}`, () =>
    assertPatchedCodeSends({
      file: "finds.js",
      forms: selectors.map((selector) => [`await driver.$(${selector});`, STRATEGIES]),
      write: (finds) => finds.join("\n"),
      run: STEP_CLIENTS.webdriverio.run,
      capabilities,
    }));
}
