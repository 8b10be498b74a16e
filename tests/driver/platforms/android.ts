// The base class of the UiAutomator2 and Espresso test drivers.
import { APP_ID } from "../app/shop.ts";
import { errors } from "../appium.ts";
import { selectXPath } from "../locators/xpath.ts";
import { cleanXml, printXml } from "../tree.ts";
import { AndroidShop } from "./android_shop.ts";
import { DENSITY, DEVICE, LAUNCHER } from "./android_source.ts";
import { logcat } from "./device_logs.ts";
import { MobileDriver } from "./mobile.ts";

export const SHARED_METHODS = {
  "mobile: pressKey": "pressKeyCode keycode metastate? flags? isLongPress?",
  "mobile: performEditorAction": "performEditorAction action",
  "mobile: hideKeyboard": "hideKeyboard",
  "mobile: isKeyboardShown": "isKeyboardShown",
  "mobile: getCurrentPackage": "getCurrentPackage",
  "mobile: getCurrentActivity": "getCurrentActivity",
  "mobile: activateApp": "activateApp appId",
  "mobile: terminateApp": "terminateApp appId timeout?",
  "mobile: queryAppState": "queryAppState appId",
  "mobile: backgroundApp": "background seconds?",
  "mobile: setClipboard": "setClipboard content contentType? label?",
  "mobile: getClipboard": "getClipboard",
  "mobile: setGeolocation": "setLocation latitude longitude altitude?",
};

export class AndroidDriver extends MobileDriver {
  App = AndroidShop;
  device = DEVICE;
  unit = DENSITY;
  supportedLogTypes = { logcat: { getter: () => logcat(this.app) } };
  webContext = `WEBVIEW_${APP_ID}`;

  reportedCapabilities() {
    const udid = this.caps.udid ?? "emulator-5554";
    return {
      udid,
      deviceName: udid,
      deviceUDID: udid,
      platformVersion: "14",
      deviceApiLevel: 34,
      deviceManufacturer: "Google",
      deviceModel: "Pixel 8",
      deviceScreenSize: "1080x2400",
      deviceScreenDensity: 480,
      pixelRatio: "3",
      statBarHeight: 144,
      viewportRect: { left: 0, top: 144, width: 1080, height: 2256 },
    };
  }

  getSession() {
    // In a web context this route goes to ChromeDriver, which does not implement it.
    if (this.inWeb) throw new errors.UnknownCommandError();
    return super.getSession();
  }

  printNative(root) {
    return cleanXml(`<?xml version='1.0' encoding='UTF-8' standalone='yes' ?>\n${printXml(root)}`, "?");
  }

  nativeText({ attrs }) {
    return attrs.text;
  }

  /** Evaluates XPath 1.0 on a document that has only `class` and the attributes that the query names. */
  matchXPath(query, root, scope) {
    const exposes = (name) => name === "class" || query.includes(`@${name}`) || query.includes("@*");
    try {
      return selectXPath(root, query, { scope, exposes, illegal: "?" });
    } catch (error) {
      throw new errors.InvalidSelectorError(error.message);
    }
  }

  setUrl(url) {
    this.app.openLink(url, this.caps.appPackage);
  }

  performEditorAction() {
    this.app.type("\n");
  }

  pressKeyCode(keycode) {
    if (!Number.isInteger(keycode)) throw new errors.InvalidArgumentError("keycode must be an integer");
    this.app.pressKey(keycode);
  }

  nativeBack() {
    this.app.pressBack();
  }

  isKeyboardShown() {
    return this.app.state.keyboard;
  }

  hideKeyboard() {
    const wasShown = this.isKeyboardShown();
    this.app.hideKeyboard();
    return wasShown;
  }

  getCurrentPackage() {
    return this.app.state.screen === "home" ? LAUNCHER : APP_ID;
  }

  getCurrentActivity() {
    return this.app.state.screen === "home" ? ".Launcher" : ".MainActivity";
  }
}
