// Runs the class that `suggest_locators` prints for Android and iOS, unedited, with the real clients on both platforms.
// Ruby and C# run against a stand-in for the client.
import { pathToFileURL } from "node:url";
import { matchLocator } from "../../lib/locator/match/match.ts";
import { parseScreen } from "../../lib/screen/parse.ts";
import { INTERPRETERS, isInstalled, run as interpret } from "../locator/code/interpreters.ts";
import { needsAndroidServer, startAppium } from "../support/appium.ts";
import { ANDROID, IOS, withOptions } from "../support/apps.ts";
import { assertEquals, assertMatch } from "../support/assert.ts";
import { tempFolder } from "../support/folder.ts";
import { android, ios, widget, xcui } from "../support/screens.ts";
import { startTools } from "../support/tools.ts";
import { STEP_CLIENTS } from "./step_suites.ts";
import { needsJavaClient, needsPythonClient, runJUnit, runPytest, runRobot } from "./suites.ts";

/** A label in which every language has something to escape. */
const AWKWARD = 'Say "hi" ${a} #{b} \\ é';

const androidRow = (text, y) =>
  widget("LinearLayout", { y }, widget("TextView", { text, y }), widget("Button", { id: "add_item", text: "Add", y }));
const iosRow = (label, y) =>
  xcui(
    "Cell",
    { y },
    xcui("StaticText", { name: label, label, y }),
    xcui("Button", { name: "add_item", label: "Add", y }),
  );

const SOURCES = {
  Android: android(
    widget("EditText", { desc: "user_name", y: 100 }),
    widget("Button", { id: "login_button", text: "Log in", y: 200 }),
    widget("Button", { text: AWKWARD, y: 300 }),
    widget("Button", { text: "Exit", y: 400 }),
    widget("ListView", { bounds: "[0,500][1080,700]" }, androidRow("Tent", 500), androidRow("Bike Light", 600)),
  ),
  iOS: ios(
    xcui("Button", { name: "Done", label: "Done", y: 10 }),
    xcui("Button", { name: AWKWARD, label: AWKWARD, y: 110 }),
    xcui("Button", { name: "loginButton", label: "Log in", y: 210 }),
    xcui("TextField", { name: "user_name", y: 310 }),
    xcui("Table", { y: 410, height: 200 }, iosRow("Bike Light", 410), iosRow("Tent", 510)),
  ),
};

/** Each check is a member, the row that it is given, and the element's top edge or a part of the error's message. */
const listChecks = (platform) =>
  [
    ["userNameField", undefined, 100, 310],
    ["logInButton", undefined, 200, 210],
    ["sayHiABButton", undefined, 300, 110],
    ["exitButton", undefined, 400, "Android only"],
    ["doneButton", undefined, "iOS only", 10],
    ["addItemButton", "Bike Light", 600, 410],
    ["addItemButton", "Tent", 500, 510],
    ...['a"b', "a'b", "a\\b", "a$b", "a`b"].map((row) => ["addItemButton", row, "no quote", "no quote"]),
  ].map(([name, row, onAndroid, onIos]) => ({
    name,
    row,
    argument: row === undefined ? "" : JSON.stringify(row),
    expected: platform === "Android" ? onAndroid : onIos,
  }));

async function printClass(syntax) {
  using folder = tempFolder({ "android.xml": SOURCES.Android, "login.xml": SOURCES.iOS });
  await using tools = startTools({ flags: { screens: folder.path } });
  await tools.ok("connect_to_session", { saved: "android" });
  const reply = await tools.ok("suggest_locators", { with: "login", syntax });
  // Three lines come before the code, and one after it.
  return reply.split("\n").slice(3, -1).join("\n") + "\n";
}

const snakeCase = (name) => name.replace(/[A-Z]/g, "_$&").toLowerCase();
const isError = (expected) => typeof expected === "string";

function pytest(checks) {
  const lines = checks.map(({ name, argument, expected }) => {
    const element = `page.${snakeCase(name)}${argument && `(${argument})`}`;
    return isError(expected)
      ? `with pytest.raises(Exception, match="${expected}"): ${element}`
      : `assert ${element}.location["y"] == ${expected}`;
  });
  return `import pytest\nfrom login_page import LoginPage\n
def test_page(driver):\n    page = LoginPage(driver)\n    ${lines.join("\n    ")}\n`;
}

function junit(checks) {
  const lines = checks.map(({ name, argument, expected }) =>
    isError(expected)
      ? `assertTrue(assertThrows(RuntimeException.class, () -> page.${name}(${argument})).getMessage().contains("${expected}"));`
      : `assertEquals(${expected}, page.${name}(${argument}).getLocation().y);`
  );
  return `import static org.junit.jupiter.api.Assertions.*;
class PageTest {
  @org.junit.jupiter.api.Test void page() throws Exception {
    io.appium.java_client.AppiumDriver driver = support.AppiumSession.open();
    LoginPage page = new LoginPage(driver);
    try { ${lines.join("\n")} } finally { driver.quit(); }
  }
}`;
}

function robot(checks) {
  const lines = checks.flatMap(({ name, row, expected }) => {
    const keyword = `${name} Locator${row ? `    ${row.replace("\\", "\\\\")}` : ""}`;
    return isError(expected) ? `Run Keyword And Expect Error    *${expected}*    ${keyword}` : [
      `\${locator}=    ${keyword}`,
      "${location}=    Get Element Location    ${locator}",
      `Should Be Equal As Numbers    \${location}[y]    ${expected}`,
    ];
  });
  return `*** Settings ***
Resource         appium_session.resource
Resource         login_page.resource
Test Setup       Open Session
Test Teardown    Close Application

*** Test Cases ***
Page\n    ${lines.join("\n    ")}\n`;
}

async function runWebdriverio(code, checks, session) {
  using folder = tempFolder();
  const module = pathToFileURL(folder.write("login_page.mjs", code));
  const lines = checks.map(({ name, argument, expected }) => {
    const element = `page.${name}${argument && `(${argument})`}`;
    return isError(expected)
      ? `assert.throws(() => ${element}, /${expected}/);`
      : `assert.equal(await ${element}.getLocation("y"), ${expected});`;
  });
  const show = session.androidSource
    ? [`await driver.execute("mobile: showSource", { source: ${JSON.stringify(session.androidSource)} });`]
    : [];
  const opening = `const assert = await import("node:assert"), { LoginPage } = await import("${module}");
    const page = new LoginPage(driver);`;
  return await STEP_CLIENTS.webdriverio.run([...show, opening, ...lines].join("\n"), session);
}

const inSuite = (run, classFile, testFile, writeTest) => async (code, checks, session) => {
  using suite = tempFolder({ [classFile]: code, [testFile]: writeTest(checks) });
  return await run(suite.path, session);
};

const CLIENTS = {
  python: { needed: needsPythonClient, run: inSuite(runPytest, "login_page.py", "test_page.py", pytest) },
  java: { needed: needsJavaClient, run: inSuite(runJUnit, "LoginPage.java", "PageTest.java", junit) },
  webdriverio: { run: runWebdriverio },
  robot: { needed: needsPythonClient, run: inSuite(runRobot, "login_page.resource", "page.robot", robot) },
};

async function runInEachClient(t, platform, session) {
  for (const [syntax, { needed, run }] of Object.entries(CLIENTS)) {
    await t.step({
      name: syntax,
      ...needed,
      async fn() {
        const printed = await printClass(syntax);
        const { code, output } = await run(printed, listChecks(platform), session);
        assertEquals(code, 0, `${printed}\n${output.slice(-3000)}`);
      },
    });
  }
}

Deno.test("the page class finds its elements on the real Android server", needsAndroidServer, async (t) => {
  await using appium = await startAppium({ realAndroid: true });
  await runInEachClient(t, "Android", { url: appium.url, capabilities: ANDROID, androidSource: SOURCES.Android });
});

Deno.test("the page class finds its elements on iOS", async (t) => {
  await using appium = await startAppium();
  using folder = tempFolder();
  const capabilities = withOptions(IOS, { savedSource: folder.write("screen.xml", SOURCES.iOS) });
  await runInEachClient(t, "iOS", { url: appium.url, capabilities });
});

/** Each program prints the locator of a member that finds an element, and the error of one that fails as an id. */
const STAND_INS = {
  ruby: (code, checks, platform) => (
    INTERPRETERS.ruby.program([
      code,
      `driver.define_singleton_method(:capabilities) { { platform_name: '${platform}' } }`,
      ...checks.map(({ name, argument }) =>
        `LoginPage.new(driver).${snakeCase(name)}(${argument}) rescue driver.find_element(:id, $!.message)`
      ),
    ])
  ),
  csharp: (code, checks, platform) => {
    const calls = checks.map(({ name, argument }) =>
      `try { new LoginPage(new AppiumDriver()).${name[0].toUpperCase()}${name.slice(1)}(${argument}); }
       catch (Exception error) { driver.FindElement(MobileBy.Id(error.Message)); }`
    );
    return `${code}${INTERPRETERS.csharp.program(calls).replace("void FindElement", "public void FindElement")}
      namespace OpenQA.Selenium { public interface IWebElement {} }
      namespace OpenQA.Selenium.Appium {
        public class AppiumDriver {
          public AppiumDriver Capabilities { get { return this; } }
          public object GetCapability(string name) { return name == "platformName" ? "${platform}" : null; }
          public IWebElement FindElement(string[] by) { new Program().FindElement(by); return null; }
        }
      }`;
  },
};

for (const [syntax, write] of Object.entries(STAND_INS)) {
  const interpreter = INTERPRETERS[syntax];
  Deno.test(
    `the page class sends each platform's locators in ${syntax}`,
    { ignore: !isInstalled(interpreter) },
    async () => {
      const code = await printClass(syntax);
      for (const [platform, source] of Object.entries(SOURCES)) {
        const checks = listChecks(platform);
        const sent = await interpret({ ...interpreter, program: () => write(code, checks, platform) }, []);
        const screen = parseScreen(source);
        for (const [i, { name, expected }] of checks.entries()) {
          if (isError(expected)) assertMatch(sent[i].value, new RegExp(expected));
          else assertEquals((await matchLocator(sent[i], screen)).map(({ rect }) => rect.y), [expected], name);
        }
      }
    },
  );
}
