// appium/driver.js is a CommonJS re-export, so its names cannot be imported individually.
import driver from "appium/driver.js";

export const { BaseDriver, DeviceSettings, errors } = driver;
