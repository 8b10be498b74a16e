// The code for each part of a step, in each client language. Robot Framework has no expressions, and is in robot.ts.
import type { Syntax } from "../../core/locator.ts";

/**
 * Every `element` and `text` argument is already code. `find` is the code that finds one element, and `finds` is the
 * code that finds all matches.
 */
export interface Dialect {
  comment: string;
  /** The text that ends a statement, such as ";". */
  end: string;
  /** The imports and set-up that come before the first step. */
  opening(seconds: number, hasSecrets: boolean): string[];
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
}

const inBraces = (head: string, body: string[]) => [`${head} {`, ...body.map((line) => `  ${line}`), "}"];
const pairs = (entries: [string, string][], separator: string) =>
  entries.map((entry) => entry.join(separator)).join(", ");

const python: Dialect = {
  comment: "#",
  end: "",
  opening: (seconds, hasSecrets) => [
    ...hasSecrets ? ["import os"] : [],
    "from appium.webdriver.common.appiumby import AppiumBy",
    "from selenium.common.exceptions import StaleElementReferenceException",
    "from selenium.webdriver.support.ui import WebDriverWait",
    `wait = WebDriverWait(driver, ${seconds}, ignored_exceptions=[StaleElementReferenceException])`,
  ],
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
  waitUntil: (_, isShown, find) => `wait.until${isShown ? "" : "_not"}(lambda _: ${find}.is_displayed())`,
  repeat: (max, shows, body) => [
    `for _ in range(${max}):`,
    ...[`if ${shows}:`, "    break", ...body].map((line) => `    ${line}`),
  ],
};

// Class names are fully qualified, so that the code needs no imports other than By and AppiumBy.
const java: Dialect = {
  comment: "//",
  end: ";",
  opening: (seconds) => [
    `var wait = new org.openqa.selenium.support.ui.WebDriverWait(driver, java.time.Duration.ofSeconds(${seconds}))`,
    "  .ignoring(org.openqa.selenium.StaleElementReferenceException.class);",
  ],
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
};

const webdriverio: Dialect = {
  comment: "//",
  end: ";",
  opening: (seconds) => [`const timeout = ${seconds * 1000};`],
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
  waitUntil: (_, isShown, find) => `await ${find}.waitForDisplayed({ timeout${isShown ? "" : ", reverse: true"} })`,
  repeat: (max, shows, body) => inBraces(`for (let i = 0; i < ${max} && !(${shows}); i++)`, body),
};

const csharp: Dialect = {
  comment: "//",
  end: ";",
  opening: (seconds) => [
    `var wait = new OpenQA.Selenium.Support.UI.WebDriverWait(driver, TimeSpan.FromSeconds(${seconds}));`,
    "wait.IgnoreExceptionTypes(typeof(StaleElementReferenceException));",
  ],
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
};

const ruby: Dialect = {
  comment: "#",
  end: "",
  opening: (seconds) => [`wait = Selenium::WebDriver::Wait.new(timeout: ${seconds})`],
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
};

export type Language = Exclude<Syntax, "robot">;

export const DIALECTS: Record<Language, Dialect> = { python, java, webdriverio, csharp, ruby };
