import { errors } from "../appium.ts";
import { executeMethods } from "../driver.ts";
import { centre } from "../geometry.ts";
import { selectClassChain } from "../locators/class_chain.ts";
import { compilePredicate } from "../locators/predicate.ts";
import { selectXPath } from "../locators/xpath.ts";
import { cleanXml, descendants, printXml, selfAndDescendants, withAttribute } from "../tree.ts";
import { renderApplication } from "./ios_source.ts";
import { MobileDriver, verticalSign } from "./mobile.ts";
import { readSavedSource } from "./saved_source.ts";

const IPHONE = { width: 390, height: 844, scale: 3, mobile: true, drawsKeyboard: true };
const IPAD = { ...IPHONE, width: 820, height: 1180, scale: 2 };
const LONG_PRESS_SECONDS = 0.5;

function matchXPath(query, root, scope) {
  if (query.includes('//*[@scrollable="true"]')) {
    return withAttribute(descendants(root), "type", "XCUIElementTypeTable");
  }
  const rewritten = query.replaceAll("XCUIElementTypeAny", "*").replaceAll("/UIA", "/XCUIElementType");
  const exposes = (name) =>
    name !== "bundleId" && name !== "processId" && (query.includes(`@${name}`) || query.includes("@*"));
  return selectXPath(root, rewritten, { scope: scope ?? root, exposes });
}

function lookUp({ using, value, root, scope }) {
  const pool = selfAndDescendants(scope ?? root);
  if (using === "xpath") return matchXPath(value, root, scope);
  if (using === "-ios predicate string") return pool.filter(compilePredicate(value));
  if (using === "-ios class chain") return selectClassChain(scope ?? root, value);
  if (using === "class name") {
    return withAttribute(pool, "type", value.replace(/^(XCUIElementType)?/, "XCUIElementType"));
  }
  return withAttribute(pool, "name", value);
}

export class XCUITest extends MobileDriver {
  static executeMethodMap = executeMethods({
    "mobile: scroll": "scroll direction? distance? elementId?",
    "mobile: swipe": "swipe direction elementId? velocity?",
    "mobile: scrollToElement": "scrollToElement elementId",
    "mobile: tap": "tap x y elementId?",
    "mobile: doubleTap": "doubleTap elementId? x? y?",
    "mobile: touchAndHold": "touchAndHold duration elementId? x? y?",
    "mobile: pressButton": "pressButton name durationSeconds?",
    "mobile: keys": "typeKeys keys elementId?",
    "mobile: hideKeyboard": "dismissKeyboard keys?",
    "mobile: isKeyboardShown": "isKeyboardShown",
    "mobile: alert": "alert action buttonLabel?",
    "mobile: activeAppInfo": "activeAppInfo",
    "mobile: deepLink": "setUrl url bundleId?",
    "mobile: activateApp": "activateApp bundleId",
    "mobile: terminateApp": "terminateApp bundleId",
  });

  locatorStrategies = [
    "xpath",
    "id",
    "name",
    "class name",
    "accessibility id",
    "-ios predicate string",
    "-ios class chain",
  ];
  defaultSettings = { nativeWebTap: false, useJSONSource: false, screenshotQuality: 3 };
  webContext = "WEBVIEW_4107.1";

  get device() {
    return /ipad/i.test(this.caps.deviceName) ? IPAD : IPHONE;
  }

  reportedCapabilities() {
    const udid = `5A1E0000-0000-4000-8000-00000000000${this.device === IPAD ? 2 : 1}`;
    return { udid, deviceName: "iPhone 14", platformVersion: "17.5" };
  }

  renderNative() {
    return this.caps.savedSource ? readSavedSource(this.caps.savedSource) : renderApplication(this.app);
  }

  printNative(root) {
    const excluded = this.setting("pageSourceExcludedAttributes")?.split(",") ?? [];
    const kept = ({ attrs }) => Object.fromEntries(Object.entries(attrs).filter(([name]) => !excluded.includes(name)));
    return cleanXml(`<?xml version="1.0" encoding="UTF-8"?><AppiumAUT>${printXml(root, kept)}</AppiumAUT>`, "");
  }

  /** A malformed locator looks like any other miss. */
  matchNative(query) {
    try {
      return lookUp(query);
    } catch {
      return [];
    }
  }

  nativeText({ attrs }) {
    return attrs.value ?? attrs.label;
  }

  #waitFor(type) {
    return this.waitImplicitly(() => withAttribute(descendants(this.renderNative()), "type", `XCUIElementType${type}`));
  }

  /** Succeeds even when there is no navigation bar to tap. */
  async nativeBack() {
    const [bar] = await this.#waitFor("NavigationBar");
    if (bar) this.app.touch(centre(bar.children[0].rect));
  }

  async isKeyboardShown() {
    return (await this.#waitFor("Keyboard")).length > 0;
  }

  /** An iPhone's keyboard has no key that only hides it: the driver taps "done" or one of the keys named. */
  dismissKeyboard(keys = []) {
    if (!this.app.state.keyboard) return;
    if (this.device === IPAD) return this.app.hideKeyboard();
    if (![...keys, "done"].some((name) => name.toLowerCase() === this.app.returnKey.toLowerCase())) {
      throw new errors.InvalidElementStateError("Did not know how to dismiss the keyboard");
    }
    this.app.type("\n");
  }

  hideKeyboard(_strategy, key, _keyCode, keyName) {
    this.dismissKeyboard([key, keyName].filter(Boolean));
  }

  typeKeys(keys) {
    if (!Array.isArray(keys)) throw new errors.InvalidArgumentError("keys must be an array");
    const named = { XCUIKeyboardKeyReturn: "\n", XCUIKeyboardKeyEnter: "\n", XCUIKeyboardKeyDelete: "\uE003" };
    for (const key of keys.map((item) => item.key ?? item)) {
      this.app.state.keys.push(key);
      this.app.type(named[key] ?? (key.startsWith("XCUIKeyboardKey") ? "" : key.replace("\r", "\n")));
    }
  }

  pressButton(name) {
    if (!/^(home|volumeup|volumedown)$/i.test(name)) {
      throw new errors.InvalidArgumentError(`The button '${name}' is unknown. Supported: home, volumeUp, volumeDown`);
    }
    this.app.state.keys.push(name);
    if (name.toLowerCase() === "home") this.app.goHome();
  }

  tap(x, y, elementId) {
    this.app.touch(this.pointOf(elementId, x, y));
  }

  doubleTap(elementId, x, y) {
    this.app.touch(this.pointOf(elementId, x, y), "double");
  }

  touchAndHold(seconds, elementId, x, y) {
    // A real device would hold for that long, which is what passing milliseconds would ask for.
    if (seconds > 60) throw new errors.InvalidArgumentError(`A duration of ${seconds} seconds would time out`);
    this.app.touch(this.pointOf(elementId, x, y), seconds >= LONG_PRESS_SECONDS ? "long" : "tap");
  }

  /** "down" reveals what is below; the distance is a share of the element's height. */
  scroll(direction, distance = 0.5, elementId) {
    const area = elementId ? this.node(elementId).rect : this.getWindowRect();
    this.app.scroll(centre(area), verticalSign(direction) * distance * area.height);
  }

  /** The direction is the finger's: "up" reveals what is below. */
  swipe(direction, elementId) {
    this.scroll(direction, -0.6, elementId);
  }

  scrollToElement(elementId) {
    const middle = centre(this.getWindowRect());
    this.app.scroll(middle, this.pointOf(elementId).y - middle.y);
  }

  alert(action, buttonLabel) {
    if (action === "accept" || action === "dismiss") return this.answerPrompt(action === "accept", buttonLabel);
    if (action !== "getButtons") throw new errors.InvalidArgumentError(`Unsupported alert action '${action}'`);
    const { dismiss, accept } = this.openPrompt();
    return [dismiss, accept];
  }

  activeAppInfo() {
    const { name, bundleId, processId } = this.renderNative().attrs;
    return { name, bundleId, pid: processId, processArguments: { args: [], env: {} } };
  }
}
