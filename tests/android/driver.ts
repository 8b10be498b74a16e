// The real UiAutomator2 driver, with only the start and end of a session replaced. Each session gets its own simulated
// phone and its own JVM.
import { AndroidUiautomator2Driver } from "appium-uiautomator2-driver";
import { BaseDriver } from "../driver/appium.ts";
import { recordCommand, recordExecution, recordState } from "../driver/journal.ts";
import { createFakeAdb } from "./adb.ts";
import { startJvm } from "./jvm.ts";
import { Phone } from "./phone.ts";

let nextEmulatorPort = 5554;

export class UiAutomator2 extends AndroidUiautomator2Driver {
  static executeMethodMap = {
    ...AndroidUiautomator2Driver.executeMethodMap,
    "mobile: showSource": { command: "showSource", params: { required: ["source"] } },
  };

  #id;
  #phone;
  #jvm;
  #lastState;

  // The real driver defines these commands as fields, so they must be overridden as fields and not as methods.
  getDeviceInfoFromCaps = () => ({ udid: this.opts.udid ?? `emulator-${nextEmulatorPort += 2}` });
  prepareSessionApp = () => {};
  performSessionPreExecSetup = () => {};
  performSessionPostExecSetup = () => {};
  getDeviceDetails = async () => ({ pixelRatio: await this.getDevicePixelRatio(), platformVersion: "14" });

  createADB = () => {
    this.#id = this.sessionId;
    recordCommand(this.#id, "createSession", [this.caps]);
    this.#phone = new Phone(this.caps, () => this.#saveState());
    return createFakeAdb(this.#phone.app, this.opts.udid);
  };

  performSessionExecution = async (capabilities) => {
    this.#jvm = await startJvm((method, args) => this.#phone.answer(method, args));
    this.systemPort = this.#jvm.port;
    this.opts.skipServerInstallation = true;
    const { jwproxy } = await this.initUiAutomator2Server();
    await jwproxy.command("/session", "POST", { capabilities: { firstMatch: [capabilities], alwaysMatch: {} } });
  };

  async deleteSession() {
    const jvm = this.#jvm;
    this.#jvm = undefined;
    if (jvm) {
      recordCommand(this.#id, this.shutdownUnexpectedly ? "unexpectedShutdown" : "deleteSession");
      this.#phone.app.cancelNavigation();
      this.#saveState();
      await jvm.stop();
    }
    await BaseDriver.prototype.deleteSession.call(this);
  }

  async executeCommand(name, ...args) {
    if (name === "createSession" || name === "deleteSession") return await super.executeCommand(name, ...args);
    // Appium passes some requests, such as reading the source, straight to the server.
    const recorded = name === "proxyReqRes" ? [args[0].method, args[0].originalUrl] : args;
    try {
      return await recordExecution(this.#id, name, recorded, () => super.executeCommand(name, ...args));
    } finally {
      this.#saveState();
    }
  }

  #saveState() {
    const state = { ...this.#phone.app.state, alive: !!this.#jvm, implicitWait: this.implicitWaitMs };
    const text = JSON.stringify(state);
    if (text !== this.#lastState) recordState(this.#id, state);
    this.#lastState = text;
  }

  showSource(source) {
    return this.#phone.show(source);
  }
}
