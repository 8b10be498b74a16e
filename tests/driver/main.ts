// Appium drivers that play one shop app, each class named after the automationName that it stands in for.
// They run inside the servers of tests/servers, whose configs resolve "appium". They share no code with lib/.
export { Espresso, UiAutomator2 } from "./platforms/android.ts";
export { Generic } from "./platforms/generic.ts";
export { XCUITest } from "./platforms/ios.ts";
export { NovaWindows, Windows } from "./platforms/windows.ts";
