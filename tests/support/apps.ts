// Capabilities for the shop app of tests/driver, on each platform that it simulates.

export const APP_ID = "com.example.shop";

const android = { platformName: "Android", "appium:appPackage": APP_ID, "appium:appActivity": ".MainActivity" };
const ios = { platformName: "iOS", "appium:automationName": "XCUITest", "appium:bundleId": APP_ID };
const windows = { platformName: "Windows", "appium:app": "C:\\Shop\\Shop.exe" };

export const ANDROID = { ...android, "appium:automationName": "UiAutomator2" };
export const ESPRESSO = { ...android, "appium:automationName": "Espresso" };
export const IOS = { ...ios, "appium:deviceName": "iPhone 14" };
export const IPAD = { ...ios, "appium:deviceName": "iPad Air" };
export const WINDOWS = { ...windows, "appium:automationName": "Windows" };
export const NOVA_WINDOWS = { ...windows, "appium:automationName": "NovaWindows" };
export const GENERIC = { platformName: "Generic", "appium:automationName": "Generic" };

/**
 * Adds `options` to the capabilities, each with the prefix `appium:`. The test driver accepts `startScreen`,
 * `navigationDelay` (ms, default 700) and `startDelay` (ms, default 0). On Android, `flutter` makes the text fields
 * behave like Flutter's. The real Android server does not support `startDelay`, and also accepts `neverIdle`.
 */
export function withOptions(capabilities, options) {
  const prefixed = Object.entries(options).map(([name, value]) => [`appium:${name}`, value]);
  return { ...capabilities, ...Object.fromEntries(prefixed) };
}
