// The imports, the wait and the helper that come before the first step, in each client language.
//
// The helper waits until an element is enabled and has stopped moving, acts on it, and returns it. A click on a disabled
// button does nothing, and a click on a sheet that is still sliding in may land on another button. The action is inside
// the wait, which ignores the errors that a driver gives before it touches the app, so a stale element is found again.
import type { Language } from "./dialects.ts";
import type { WriterOptions } from "./writer.ts";

const PURPOSE = "Acts once the element is enabled and still. A stale or covered element is tried again.";

type Opening = (options: WriterOptions) => string[];

const python: Opening = ({ seconds, secrets, actsOnElements, pressesKeys, selects }) => [
  ...secrets > 0 ? ["import os"] : [],
  ...actsOnElements ? ["import time"] : [],
  "from appium.webdriver.common.appiumby import AppiumBy",
  "from selenium.common import exceptions",
  ...pressesKeys ? ["from selenium.webdriver.common.keys import Keys"] : [],
  `from selenium.webdriver.support.ui import ${selects ? "Select, " : ""}WebDriverWait`,
  `wait = WebDriverWait(driver, ${seconds}, 0.1, ignored_exceptions=[`,
  "    exceptions.StaleElementReferenceException, exceptions.ElementClickInterceptedException,",
  "    exceptions.ElementNotInteractableException, exceptions.NoSuchShadowRootException])",
  ...actsOnElements
    ? [
      `# ${PURPOSE}`,
      "def when_ready(find, action):",
      "    def attempt(_):",
      "        element = find()",
      "        place = element.location",
      "        time.sleep(0.1)",
      "        if element.location == place and element.is_enabled():",
      "            action(element)",
      "            return element",
      "    return wait.until(attempt)",
    ]
    : [],
];

// ElementClickInterceptedException extends ElementNotInteractableException, in Java and in C#.
const java: Opening = ({ seconds, actsOnElements }) => [
  `var wait = new org.openqa.selenium.support.ui.WebDriverWait(driver, java.time.Duration.ofSeconds(${seconds}))`,
  "  .pollingEvery(java.time.Duration.ofMillis(100))",
  "  .ignoring(org.openqa.selenium.StaleElementReferenceException.class)",
  "  .ignoring(org.openqa.selenium.ElementNotInteractableException.class);",
  ...actsOnElements
    ? [
      `// ${PURPOSE}`,
      "java.util.function.BiFunction<java.util.function.Supplier<org.openqa.selenium.WebElement>,",
      "  java.util.function.Consumer<org.openqa.selenium.WebElement>, org.openqa.selenium.WebElement> whenReady =",
      "  (find, action) -> {",
      "    var lastPlace = new java.util.concurrent.atomic.AtomicReference<org.openqa.selenium.Point>();",
      "    return wait.until(d -> {",
      "      var element = find.get();",
      "      var place = element.getLocation();",
      "      if (!place.equals(lastPlace.getAndSet(place)) || !element.isEnabled()) return null;",
      "      action.accept(element);",
      "      return element;",
      "    });",
      "  };",
    ]
    : [],
];

// WebdriverIO's waitUntil tries again after any error.
const webdriverio: Opening = ({ seconds, actsOnElements }) => [
  `const timeout = ${seconds * 1000};`,
  ...actsOnElements
    ? [
      `// ${PURPOSE}`,
      "const whenReady = (find, action) => driver.waitUntil(async () => {",
      "  const element = await find();",
      "  const place = await element.getLocation();",
      "  await driver.pause(100);",
      "  const { x, y } = await element.getLocation();",
      "  if (x !== place.x || y !== place.y || !(await element.isEnabled())) return false;",
      "  await action(element);",
      "  return element;",
      "}, { timeout, interval: 100 });",
    ]
    : [],
];

const csharp: Opening = ({ seconds, actsOnElements }) => [
  `var wait = new OpenQA.Selenium.Support.UI.WebDriverWait(driver, TimeSpan.FromSeconds(${seconds}));`,
  "wait.IgnoreExceptionTypes(typeof(StaleElementReferenceException), typeof(ElementNotInteractableException));",
  ...actsOnElements
    ? [
      `// ${PURPOSE}`,
      "T WhenReady<T>(Func<T> find, Action<T> action) where T : class, IWebElement => wait.Until(_ => {",
      "  var element = find();",
      "  var place = element.Location;",
      "  System.Threading.Thread.Sleep(100);",
      "  if (element.Location != place || !element.Enabled) return null;",
      "  action(element);",
      "  return element;",
      "});",
    ]
    : [],
];

// The `ignore` list replaces the default one, so it names NoSuchElementError too.
const ruby: Opening = ({ seconds, actsOnElements }) => [
  "errors = Selenium::WebDriver::Error",
  `wait = Selenium::WebDriver::Wait.new(timeout: ${seconds}, ignore: [`,
  "  errors::NoSuchElementError, errors::StaleElementReferenceError, errors::ElementClickInterceptedError,",
  "  errors::ElementNotInteractableError, errors::NoSuchShadowRootError])",
  ...actsOnElements
    ? [
      `# ${PURPOSE}`,
      "when_ready = lambda do |find, &action|",
      "  wait.until do",
      "    element = find.call",
      "    place = element.location",
      "    sleep 0.1",
      "    next unless element.location == place && element.enabled?",
      "    action.call(element)",
      "    element",
      "  end",
      "end",
    ]
    : [],
];

export const OPENINGS: Record<Language, Opening> = { python, java, webdriverio, csharp, ruby };
