// Cases where the XCUITest driver's commands do something other than their names suggest.
import { startAppium } from "../support/appium.ts";
import { IOS, IPAD } from "../support/apps.ts";
import { assertEquals, assertMatch, assertNotMatch } from "../support/assert.ts";
import { tempFolder } from "../support/folder.ts";
import { ios, xcui } from "../support/screens.ts";
import { attach } from "./attached.ts";

const button = (label, attrs = {}) => xcui("Button", { name: label, label, width: 60, ...attrs });

/** As on a phone, the keyboard's panel holds a bar of suggestions above its keys. */
function keyboardWindow(...accessories) {
  const keys = xcui("Keyboard", { y: 560, height: 230 }, button("Done", { label: "done", x: 300, y: 730 }));
  const bar = xcui("Other", { name: "SystemInputAssistantView", y: 500, height: 60 });
  return xcui("Window", { y: 0, height: 844 }, accessories, xcui("Other", { y: 500, height: 344 }, bar, keys));
}

Deno.test("iOS", async (t) => {
  await using appium = await startAppium();
  using folder = tempFolder();
  const showing = (...nodes) => attach(appium, IOS, { savedSource: folder.write("screen.xml", ios(...nodes)) });

  await t.step("a scroll starts where the keyboard does not cover the list", async () => {
    for (const list of [{ y: 0, height: 784 }, { y: 420, height: 300 }]) {
      await using app = await showing(xcui("ScrollView", list, button("Login", { y: 430 })), keyboardWindow());
      for (const direction of ["down", "up"]) await app.ok("scroll", { direction });
      assertEquals(app.state().touches.map(({ on }) => on), ["content", "content"]);
    }
  });

  await t.step("a list that is wholly under the keyboard is not scrolled", async () => {
    await using app = await showing(xcui("Table", { y: 600, height: 200 }), keyboardWindow());
    assertMatch(await app.fails("scroll"), /under the keyboard\nNext: .*hide_keyboard/);
    assertEquals(app.state().touches, []);
  });

  await t.step("an iPad's keyboard is hidden with its own key, which submits nothing", async () => {
    await using app = await attach(appium, IPAD);
    await app.session.click("id", "username");
    assertNotMatch(await app.control("hide_keyboard"), /submit/);
    assertEquals([app.state().keyboard, app.state().submitted], [false, []]);
  });

  await t.step("a Done button on the keyboard's toolbar is preferred to the keyboard's Done key", async () => {
    const toolbar = xcui("Toolbar", { y: 456 }, button("Done", { x: 320, y: 456 }));
    await using app = await showing(keyboardWindow(toolbar));
    assertNotMatch(await app.control("hide_keyboard"), /submit/);
    const [{ args: [id] }] = appium.log(app.session.id).filter(({ name }) => name === "click");
    assertEquals((await app.session.get(`/element/${id}/rect`)).y, 456);
  });

  await t.step("pressing an iPhone's Done key warns that it may submit, and its Go key is not pressed", async () => {
    await using app = await attach(appium, IOS);
    assertMatch(await app.control("hide_keyboard"), /Effect: unchanged\n.*no keyboard/i);
    await app.session.click("id", "username");
    assertMatch(await app.control("hide_keyboard"), /"Done"[^]*may .*submit/);
    await app.session.click("id", "password");
    assertMatch(await app.refused("hide_keyboard"), /no key that only hides it/);
    assertEquals(app.state().submitted, ["username"]);
  });

  const bar = (visible, ...buttons) => xcui("NavigationBar", { y: 50, visible }, buttons);

  await t.step("back taps no button that is hidden, disabled or under a sheet", async () => {
    for (
      const nodes of [
        [bar(false, button("Lists", { y: 50, visible: false }))],
        [bar(true, button("Back", { y: 50, enabled: false }))],
        [bar(true, button("Back", { y: 50 })), xcui("Sheet", { y: 500, height: 300 })],
      ]
    ) {
      await using app = await showing(...nodes);
      assertMatch((await app.call("go_back")).text, /^(Could not|Cannot) go back/);
      assertEquals(app.state().touches, []);
    }
  });

  await t.step("back clicks the button that shows, though a hidden bar comes first", async () => {
    await using app = await showing(
      bar(false, button("Back", { y: 50, visible: false })),
      bar(true, button("Inbox", { y: 60 })),
    );
    assertMatch(await app.ok("go_back"), /^.*"Inbox"/);
    const [{ args: [id] }] = appium.log(app.session.id).filter(({ name }) => name === "click");
    assertEquals(await app.session.get(`/element/${id}/attribute/label`), "Inbox");
  });

  await t.step("an app that has crashed can be brought back", async () => {
    await using app = await attach(appium, IOS);
    for (const [action, value] of [["activate_app"], ["open_url", "shop://more"]]) {
      await app.session.execute("test: crash");
      assertMatch(await app.fails("get_page_source"), /possibly crashed\nNext: .*activate_app/);
      assertMatch(await app.control(action, value), /Effect: changed[^]*(Welcome|More options)/);
      assertEquals(app.state().running, true);
    }
  });

  await t.step("a web view takes id, name and class name, and gestures reach the element", async () => {
    await using app = await attach(appium, IOS, { startScreen: "web" });
    await app.control("switch_context", "WEBVIEW");
    const locators = ["id=search", "name=q", "class_name=large", "id=nothing", "accessibility_id=search"];
    const verdicts = (await app.ok("check_locators", { locators })).match(/^\w+(?=: \w+=)/gm);
    assertEquals(verdicts, ["unique", "unique", "unique", "missing", "invalid"]);
    for (const [gesture, result] of [["double", "Double tapped"], ["long", "Long pressed"]]) {
      await app.ok("tap_element", { target: "Help centre", gesture });
      assertEquals(app.state().gesture, result);
    }
  });

  await t.step("an old WebDriverAgent's empty password field is not shown as filled", async () => {
    await using app = await attach(appium, IOS, { oldAgent: true });
    assertNotMatch(await app.ok("get_page_source"), /•/);
    await app.ok("type_text", { target: "~password", text: "CANARY" });
    assertMatch(await app.ok("get_page_source"), /SecureTextField .*•/);
  });

  await t.step("UIAutomation class names and predicate keys get the same verdicts as on the driver", async () => {
    await using app = await attach(appium, IOS, { startScreen: "products" });
    // With a long implicit wait the locators are not sent to the driver, so the verdicts are our own engines'.
    await app.session.post("/timeouts", { implicit: 2000 });
    for (
      const [using, value, verdict, printed = using.replace(" ", "_")] of [
        ["class name", "UIAButton", "ambiguous"],
        ["class name", "UIATableView", "unique"],
        ["class name", "TableView", "unique"],
        ["class name", "UIANavigationBar", "unique"],
        ["xpath", '//UIAButton[@name="more"]', "unique"],
        ["xpath", "//UIATableView/UIACell[2]", "unique"],
        ["xpath", "//XCUIElementTypeAny[@name='more']", "unique"],
        ["xpath", "//*[@scrollable = 'true']", "unique"],
        ["-ios predicate string", 'name == "more" AND wdVisible == 1', "unique", "predicate"],
        ["-ios predicate string", 'name == "more" AND isVisible == 1', "invalid", "predicate"],
        ["-ios predicate string", 'name == "more" AND isWDEnabled == 1', "invalid", "predicate"],
        ["-ios class chain", "**/*[`isEnabled == 1`]", "invalid", "class_chain"],
      ]
    ) {
      assertMatch(
        await app.ok("check_locators", { locators: [`${printed}=${value}`] }),
        new RegExp(`^${verdict}[ :]`, "m"),
      );
      if (verdict === "invalid") continue;
      assertEquals((await app.session.findAll(using, value)).length === 1, verdict === "unique", value);
    }
  });
});
