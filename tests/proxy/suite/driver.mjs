// An Appium driver that talks to the server on its device as the UiAutomator2 driver does. It deletes a stale session
// with plain axios, which obeys the proxy variables, and then passes every command on with Appium's own proxy class.
import { createRequire } from "node:module";
import process from "node:process";

const require = createRequire(process.env.APPIUM_MAIN);
const { BaseDriver, WebDriverProxy } = require("@appium/base-driver");
const axios = require("axios");

const port = Number(process.env.DEVICE_PORT);

export class Driver extends BaseDriver {
  async createSession(...args) {
    const created = await super.createSession(...args);
    await axios.delete(`http://127.0.0.1:${port}/session/s1`);
    const device = new WebDriverProxy({ server: "127.0.0.1", port });
    await device.command("/session", "POST", { capabilities: { alwaysMatch: {} } });
    this.proxyReqRes = device.proxyReqRes.bind(device);
    return created;
  }

  canProxy() {
    return true;
  }

  proxyActive() {
    return true;
  }
}
