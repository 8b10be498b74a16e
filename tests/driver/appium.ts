// A CommonJS re-export, whose names cannot be imported one by one.
import driver from "appium/driver.js";

export const { BaseDriver, DeviceSettings, errors } = driver;
