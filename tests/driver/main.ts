// Appium drivers that simulate one shop app. Each class is named after the automationName that it stands in for.
// They run inside the servers of tests/servers, whose configs resolve "appium". They share no code with lib/.
export { Espresso } from "./platforms/espresso.ts";
export { Generic } from "./platforms/generic.ts";
export { XCUITest } from "./platforms/ios.ts";
export { UiAutomator2 } from "./platforms/uiautomator2.ts";
export { NovaWindows, Windows } from "./platforms/windows.ts";
