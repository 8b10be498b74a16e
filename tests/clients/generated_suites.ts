// Wraps generated code, unedited, in a suite for each client. Each find, given as { using, code, y }, becomes one test.
// The test passes when the code finds an element whose top edge is at `y`.
import { needsJavaClient, needsPythonClient, runJUnit, runPytest, runRobot } from "./suites.ts";

const pytest = (finds) => `
import pytest
from appium.webdriver.common.appiumby import AppiumBy

@pytest.fixture
def driver(shared_driver):
    return shared_driver
${finds.map(({ code, y }, n) => `\ndef test_find${n}(driver):\n    assert ${code}.location["y"] == ${y}\n`).join("")}`;

const robot = (finds) => `
*** Settings ***
Resource          appium_session.resource
Suite Setup       Open Session
Suite Teardown    Close Application
Test Template     Element Should Be At

*** Test Cases ***
${finds.map(({ code, y }, n) => `find${n}\n    ${code}    ${y}`).join("\n")}

*** Keywords ***
Element Should Be At
    [Arguments]    \${locator}    \${y}
    \${location}=    Get Element Location    \${locator}
    Should Be Equal As Numbers    \${location}[y]    \${y}
`;

const junit = (members, setUp = "") => `
import static org.junit.jupiter.api.Assertions.assertEquals;
import io.appium.java_client.*;
import io.appium.java_client.pagefactory.*;
import org.junit.jupiter.api.*;
import org.openqa.selenium.*;
import org.openqa.selenium.support.*;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class FindsTest {
  AppiumDriver driver;
  @BeforeAll void open() throws Exception { driver = support.AppiumSession.open(); ${setUp} }
  @AfterAll void quit() { driver.quit(); }
  ${members.join("\n  ")}
}`;

const javaTest = (element, y, n) => `@Test void find${n}() { assertEquals(${y}, ${element}.getLocation().y); }`;

const ANNOTATIONS = { Android: "AndroidFindBy", iOS: "iOSXCUITFindBy" };
const ANNOTATION_KEYS = {
  "accessibility id": "accessibility",
  "id": "id",
  "xpath": "xpath",
  "-android uiautomator": "uiAutomator",
  "-ios predicate string": "iOSNsPredicate",
  "-ios class chain": "iOSClassChain",
  "css selector": "css",
  "link text": "linkText",
};

/** The product prints no annotations, so this copies the string literal into an annotation, as a user would. */
function pageFactory(finds, platformName) {
  const members = finds.map(({ using, code, y }, n) => {
    const annotation = `@${ANNOTATIONS[platformName] ?? "FindBy"}(${ANNOTATION_KEYS[using]} = ${/".*"/.exec(code)[0]})`;
    return `${annotation} WebElement element${n}; ${javaTest(`element${n}`, y, n)}`;
  });
  return junit(members, "PageFactory.initElements(new AppiumFieldDecorator(driver, java.time.Duration.ZERO), this);");
}

export const CLIENTS = {
  "the Python client": {
    syntax: "python",
    needed: needsPythonClient,
    run: runPytest,
    file: "test_finds.py",
    write: pytest,
  },
  "Robot Framework": { syntax: "robot", needed: needsPythonClient, run: runRobot, file: "finds.robot", write: robot },
  "the Java client": {
    syntax: "java",
    needed: needsJavaClient,
    run: runJUnit,
    file: "FindsTest.java",
    write: (finds) => junit(finds.map(({ code, y }, n) => javaTest(code, y, n))),
  },
  "PageFactory": { syntax: "java", needed: needsJavaClient, run: runJUnit, file: "FindsTest.java", write: pageFactory },
};
