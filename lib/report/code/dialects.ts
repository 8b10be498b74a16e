// The code for each part of a step, in each client language. Robot Framework has no expressions, and is in robot.ts.
import type { Syntax } from "../../core/locator.ts";
import { stringCode } from "../../locator/syntax/client_code.ts";
import { WEBDRIVER_KEYS } from "../../platform/requests.ts";

/**
 * Every `element` and `text` argument is already code. `find` is the code that finds one element, and `finds` is the
 * code that finds all matches.
 */
export interface Dialect {
  comment: string;
  /** The text that ends a statement, such as ";". */
  end: string;
  /** Calls the helper of openings.ts, which runs the statements on the element `e`, and returns that element. */
  whenReady(find: string, statements: string[]): string;
  assign(variable: string, value: string): string;
  environment(name: string): string;
  list(items: string[]): string;
  map(entries: [key: string, value: string][]): string;
  /** An expression that waits for the element to exist and returns it. */
  element(find: string): string;
  idOf(element: string): string;
  /** Awaits an element before it is passed as an argument. Only asynchronous clients need this. */
  settled?(element: string): string;
  click(element: string): string;
  clear(element: string): string;
  keys(element: string, text: string): string;
  /** The argument of `keys` that presses a special key, such as "enter", a number of times. */
  keyPress(key: string, times: number): string;
  select(element: string, text: string): string;
  setting(name: string, value: string): string;
  script(args: string): string;
  /** Absent if the client cannot send W3C actions as a plain list. */
  actions?(list: string): string;
  open(text: string): string;
  prompt(text: string): string;
  context(text: string): string;
  /** `orientation` is "PORTRAIT" or "LANDSCAPE". */
  rotate(orientation: string): string;
  /** `index` counts from 0, oldest window first. */
  window(index: number): string;
  back: string;
  accept: string;
  dismiss: string;
  /** A condition that is true if the element is displayed right now. It does not wait. */
  shows(find: string, finds: string): string;
  waitUntil(shows: string, isShown: boolean, find: string): string;
  repeat(max: number, shows: string, body: string[]): string[];
  /** Expressions that read a value from an element. */
  reads: {
    text(element: string): string;
    selected(element: string): string;
    property(element: string, name: string): string;
    attribute(element: string, name: string): string;
  };
  /** Waits until an expression equals a text. */
  waitForText(actual: string, text: string): string;
  /** Waits until an expression has this truth value. */
  waitForFlag(actual: string, isTrue: boolean): string;
}

const inBraces = (head: string, body: string[]) => [`${head} {`, ...body.map((line) => `  ${line}`), "}"];
/** The body of a lambda in a language with braces. */
const lambdaBody = (statements: string[]) => statements.length === 1 ? statements[0] : `{ ${statements.join("; ")}; }`;
const pairs = (entries: [string, string][], separator: string) =>
  entries.map((entry) => entry.join(separator)).join(", ");

const python: Dialect = {
  comment: "#",
  end: "",
  assign: (variable, value) => `${variable} = ${value}`,
  environment: (name) => `os.environ["${name}"]`,
  list: (items) => `[${items.join(", ")}]`,
  map: (entries) => `{${pairs(entries, ": ")}}`,
  element: (find) => `wait.until(lambda _: ${find})`,
  idOf: (element) => `${element}.id`,
  click: (element) => `${element}.click()`,
  clear: (element) => `${element}.clear()`,
  keys: (element, text) => `${element}.send_keys(${text})`,
  script: (args) => `driver.execute_script(${args})`,
  actions: (list) => `driver.execute("actions", {"actions": ${list}})`,
  open: (text) => `driver.get(${text})`,
  prompt: (text) => `driver.switch_to.alert.send_keys(${text})`,
  context: (text) => `driver.switch_to.context(${text})`,
  rotate: (orientation) => `driver.orientation = "${orientation}"`,
  window: (index) => `driver.switch_to.window(wait.until(lambda _: driver.window_handles[${index}:])[0])`,
  back: "driver.back()",
  accept: "driver.switch_to.alert.accept()",
  dismiss: "driver.switch_to.alert.dismiss()",
  shows: (_, finds) => `any(e.is_displayed() for e in ${finds})`,
  waitUntil: (shows, isShown, find) => `wait.until(lambda _: ${isShown ? `${find}.is_displayed()` : `not ${shows}`})`,
  repeat: (max, shows, body) => [
    `for _ in range(${max}):`,
    ...[`if ${shows}:`, "    break", ...body].map((line) => `    ${line}`),
  ],
  whenReady: (find, statements) =>
    `when_ready(lambda: ${find}, lambda e: ${statements.length === 1 ? statements[0] : `(${statements.join(", ")})`})`,
  keyPress: (key, times) => `Keys.${key.toUpperCase()}${times > 1 ? ` * ${times}` : ""}`,
  select: (element, text) => `Select(${element}).select_by_visible_text(${text})`,
  setting: (name, value) => `driver.update_settings({${name}: ${value}})`,
  reads: {
    text: (element) => `${element}.text`,
    selected: (element) => `${element}.is_selected()`,
    property: (element, name) => `${element}.get_property(${name})`,
    attribute: (element, name) => `${element}.get_dom_attribute(${name})`,
  },
  waitForText: (actual, text) => `wait.until(lambda _: ${actual} == ${text})`,
  waitForFlag: (actual, isTrue) => `wait.until(lambda _: ${isTrue ? "" : "not "}${actual})`,
};

// Class names are fully qualified, so that the code needs no imports other than By and AppiumBy.
const java: Dialect = {
  comment: "//",
  end: ";",
  assign: (variable, value) => `var ${variable} = ${value}`,
  environment: (name) => `System.getenv("${name}")`,
  list: (items) => `java.util.List.of(${items.join(", ")})`,
  map: (entries) => `java.util.Map.of(${pairs(entries, ", ")})`,
  element: (find) => `wait.until(d -> ${find})`,
  idOf: (element) => `((org.openqa.selenium.remote.RemoteWebElement) ${element}).getId()`,
  click: (element) => `${element}.click()`,
  clear: (element) => `${element}.clear()`,
  keys: (element, text) => `${element}.sendKeys(${text})`,
  script: (args) => `driver.executeScript(${args})`,
  actions: (list) => `driver.execute("actions", java.util.Map.of("actions", ${list}))`,
  open: (text) => `driver.get(${text})`,
  prompt: (text) => `driver.switchTo().alert().sendKeys(${text})`,
  context: (text) => `((io.appium.java_client.remote.SupportsContextSwitching) driver).context(${text})`,
  rotate: (orientation) =>
    `((io.appium.java_client.remote.SupportsRotation) driver).rotate(org.openqa.selenium.ScreenOrientation.${orientation})`,
  window: (index) =>
    `driver.switchTo().window(wait.until(d -> d.getWindowHandles().stream().skip(${index}).findFirst().orElse(null)))`,
  back: "driver.navigate().back()",
  accept: "driver.switchTo().alert().accept()",
  dismiss: "driver.switchTo().alert().dismiss()",
  shows: (_, finds) => `${finds}.stream().anyMatch(e -> e.isDisplayed())`,
  waitUntil: (shows, isShown, find) => `wait.until(d -> ${isShown ? `${find}.isDisplayed()` : `!${shows}`})`,
  repeat: (max, shows, body) => inBraces(`for (int i = 0; i < ${max} && !${shows}; i++)`, body),
  whenReady: (find, statements) => `whenReady.apply(() -> ${find}, e -> ${lambdaBody(statements)})`,
  keyPress: (key, times) =>
    `org.openqa.selenium.Keys.${key.toUpperCase()}${times > 1 ? `.toString().repeat(${times})` : ""}`,
  select: (element, text) => `new org.openqa.selenium.support.ui.Select(${element}).selectByVisibleText(${text})`,
  setting: (name, value) => `driver.setSetting(${name}, ${value})`,
  reads: {
    text: (element) => `${element}.getText()`,
    selected: (element) => `${element}.isSelected()`,
    property: (element, name) => `${element}.getDomProperty(${name})`,
    attribute: (element, name) => `${element}.getDomAttribute(${name})`,
  },
  waitForText: (actual, text) => `wait.until(d -> ${text}.equals(${actual}))`,
  waitForFlag: (actual, isTrue) => `wait.until(d -> ${isTrue ? "" : "!"}${actual})`,
};

const webdriverio: Dialect = {
  comment: "//",
  end: ";",
  assign: (variable, value) => `const ${variable} = ${value}`,
  environment: (name) => `process.env.${name}`,
  list: (items) => `[${items.join(", ")}]`,
  map: (entries) => `{ ${pairs(entries, ": ")} }`,
  // WebdriverIO waits for an element by itself.
  element: (find) => find,
  idOf: (element) => `await ${element}.elementId`,
  settled: (element) => `await ${element}`,
  click: (element) => `await ${element}.click()`,
  clear: (element) => `await ${element}.clearValue()`,
  keys: (element, text) => `await ${element}.addValue(${text})`,
  script: (args) => `await driver.execute(${args})`,
  actions: (list) => `await driver.performActions(${list})`,
  open: (text) => `await driver.navigateTo(${text})`,
  prompt: (text) => `await driver.sendAlertText(${text})`,
  context: (text) => `await driver.switchAppiumContext(${text})`,
  rotate: (orientation) => `await driver.setOrientation("${orientation}")`,
  window: (index) =>
    `await driver.switchToWindow(await driver.waitUntil(async () => (await driver.getWindowHandles())[${index}]))`,
  back: "await driver.back()",
  accept: "await driver.acceptAlert()",
  dismiss: "await driver.dismissAlert()",
  shows: (find) => `await ${find}.isDisplayed()`,
  // The find is inside the wait, because it fails while a page that is leaving still has a second match.
  waitUntil: (shows, isShown) => `await driver.waitUntil(async () => ${isShown ? shows : `!(${shows})`}, { timeout })`,
  repeat: (max, shows, body) => inBraces(`for (let i = 0; i < ${max} && !(${shows}); i++)`, body),
  whenReady: (find, statements) =>
    `await whenReady(${find.includes("(await ") ? "async " : ""}() => ${find}, async (e) => ${lambdaBody(statements)})`,
  keyPress: (key, times) =>
    `${stringCode(WEBDRIVER_KEYS[key], "webdriverio")}${times > 1 ? `.repeat(${times})` : ""} /* ${key} key */`,
  select: (element, text) => `await ${element}.selectByVisibleText(${text})`,
  setting: (name, value) => `await driver.updateSettings({ ${name}: ${value} })`,
  reads: {
    text: (element) => `await ${element}.getText()`,
    selected: (element) => `await ${element}.isSelected()`,
    property: (element, name) => `await ${element}.getProperty(${name})`,
    attribute: (element, name) => `await ${element}.getAttribute(${name})`,
  },
  waitForText: (actual, text) => `await driver.waitUntil(async () => ${actual} === ${text}, { timeout })`,
  waitForFlag: (actual, isTrue) =>
    `await driver.waitUntil(async () => ${isTrue ? actual : `!(${actual})`}, { timeout })`,
};

const csharp: Dialect = {
  comment: "//",
  end: ";",
  assign: (variable, value) => `var ${variable} = ${value}`,
  environment: (name) => `Environment.GetEnvironmentVariable("${name}")`,
  list: (items) => `new object[] { ${items.join(", ")} }`,
  map: (entries) =>
    `new Dictionary<string, object> { ${entries.map(([key, value]) => `[${key}] = ${value}`).join(", ")} }`,
  element: (find) => `wait.Until(_ => ${find})`,
  idOf: (element) => `${element}.Id`,
  click: (element) => `${element}.Click()`,
  clear: (element) => `${element}.Clear()`,
  keys: (element, text) => `${element}.SendKeys(${text})`,
  script: (args) => `driver.ExecuteScript(${args})`,
  open: (text) => `driver.Navigate().GoToUrl(${text})`,
  prompt: (text) => `driver.SwitchTo().Alert().SendKeys(${text})`,
  context: (text) => `driver.Context = ${text}`,
  rotate: (orientation) =>
    `driver.Orientation = ScreenOrientation.${orientation[0]}${orientation.slice(1).toLowerCase()}`,
  window: (index) => `driver.SwitchTo().Window(wait.Until(_ => driver.WindowHandles.ElementAtOrDefault(${index})))`,
  back: "driver.Navigate().Back()",
  accept: "driver.SwitchTo().Alert().Accept()",
  dismiss: "driver.SwitchTo().Alert().Dismiss()",
  shows: (_, finds) => `${finds}.Any(e => e.Displayed)`,
  waitUntil: (shows, isShown) => `wait.Until(_ => ${isShown ? "" : "!"}${shows})`,
  repeat: (max, shows, body) => inBraces(`for (var i = 0; i < ${max} && !${shows}; i++)`, body),
  whenReady: (find, statements) => `WhenReady(() => ${find}, e => ${lambdaBody(statements)})`,
  keyPress: (key, times) => {
    const name = `Keys.${key[0].toUpperCase()}${key.slice(1)}`;
    return times > 1 ? `string.Concat(Enumerable.Repeat(${name}, ${times}))` : name;
  },
  select: (element, text) => `new OpenQA.Selenium.Support.UI.SelectElement(${element}).SelectByText(${text})`,
  setting: (name, value) => `driver.SetSetting(${name}, ${value})`,
  reads: {
    text: (element) => `${element}.Text`,
    selected: (element) => `${element}.Selected`,
    property: (element, name) => `${element}.GetDomProperty(${name})`,
    attribute: (element, name) => `${element}.GetDomAttribute(${name})`,
  },
  waitForText: (actual, text) => `wait.Until(_ => ${actual} == ${text})`,
  waitForFlag: (actual, isTrue) => `wait.Until(_ => ${isTrue ? "" : "!"}${actual})`,
};

const ruby: Dialect = {
  comment: "#",
  end: "",
  assign: (variable, value) => `${variable} = ${value}`,
  environment: (name) => `ENV["${name}"]`,
  list: (items) => `[${items.join(", ")}]`,
  map: (entries) => `{ ${pairs(entries, " => ")} }`,
  element: (find) => `wait.until { ${find} }`,
  idOf: (element) => `${element}.id`,
  click: (element) => `${element}.click`,
  clear: (element) => `${element}.clear`,
  keys: (element, text) => `${element}.send_keys(${text})`,
  script: (args) => `driver.execute_script(${args})`,
  open: (text) => `driver.get(${text})`,
  prompt: (text) => `driver.switch_to.alert.send_keys(${text})`,
  context: (text) => `driver.set_context(${text})`,
  rotate: (orientation) => `driver.rotation = :${orientation.toLowerCase()}`,
  window: (index) => `driver.switch_to.window(wait.until { driver.window_handles[${index}] })`,
  back: "driver.navigate.back",
  accept: "driver.switch_to.alert.accept",
  dismiss: "driver.switch_to.alert.dismiss",
  shows: (_, finds) => `${finds}.any?(&:displayed?)`,
  waitUntil: (shows, isShown) => `wait.until { ${isShown ? "" : "!"}${shows} }`,
  repeat: (
    max,
    shows,
    body,
  ) => [`${max}.times do`, ...[`break if ${shows}`, ...body].map((line) => `  ${line}`), "end"],
  whenReady: (find, statements) => `when_ready.call(-> { ${find} }) { |e| ${statements.join("; ")} }`,
  keyPress: (key, times) => times > 1 ? `*[:${key}] * ${times}` : `:${key}`,
  select: (element, text) => `Selenium::WebDriver::Support::Select.new(${element}).select_by(:text, ${text})`,
  setting: (name, value) => `driver.update_settings({ ${name} => ${value} })`,
  reads: {
    text: (element) => `${element}.text`,
    selected: (element) => `${element}.selected?`,
    property: (element, name) => `${element}.property(${name})`,
    attribute: (element, name) => `${element}.dom_attribute(${name})`,
  },
  waitForText: (actual, text) => `wait.until { ${actual} == ${text} }`,
  waitForFlag: (actual, isTrue) => `wait.until { ${isTrue ? "" : "!"}${actual} }`,
};

export type Language = Exclude<Syntax, "robot">;

export const DIALECTS: Record<Language, Dialect> = { python, java, webdriverio, csharp, ruby };
