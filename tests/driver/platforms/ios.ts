// Simulates the XCUITest driver. Its extra capabilities are `savedSource`, `alertButtons` (the labels of the system
// alert's buttons, top to bottom) and `oldAgent` (WebDriverAgent before 9.7).
// The script "test: crash" crashes the app.
import { pinch, stroke } from "../app/workshop.ts";
import { errors } from "../appium.ts";
import { executeMethods } from "../driver.ts";
import { centre, contains } from "../geometry.ts";
import { cleanXml, descendants, printXml, withAttribute } from "../tree.ts";
import { crashlog, syslog } from "./device_logs.ts";
import { lookUp } from "./ios_find.ts";
import { renderApplication } from "./ios_source.ts";
import { MobileDriver, verticalSign } from "./mobile.ts";
import { readSavedSource } from "./saved_source.ts";
import { WEB_STRATEGIES } from "./web.ts";

const IPHONE = { width: 390, height: 844, scale: 3, mobile: true, drawsKeyboard: true };
const IPAD = { ...IPHONE, width: 820, height: 1180, scale: 2, hasHideKey: true };
const LONG_PRESS_SECONDS = 0.5;
/** A scroll down starts at this fraction of the element's height. */
const SCROLL_START_FRACTION = 0.75;

const ofType = (root, type) => withAttribute(descendants(root), "type", `XCUIElementType${type}`);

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
    "mobile: pinch": "pinch scale velocity elementId?",
    "mobile: dragFromToWithVelocity":
      "pressAndDrag pressDuration holdDuration velocity fromElementId? toElementId? fromX? fromY? toX? toY?",
    "mobile: queryAppState": "queryAppState bundleId",
    "mobile: backgroundApp": "background seconds?",
    "mobile: setClipboard": "setClipboard content contentType?",
    "mobile: getClipboard": "getClipboard contentType?",
    "mobile: setSimulatedLocation": "setLocation latitude longitude",
    "mobile: setPermission": "setPermission access bundleId",
    "test: crash": "crash",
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
  webStrategies = [...WEB_STRATEGIES, "id", "name", "class name"];
  supportedLogTypes = { syslog: { getter: () => syslog(this.app) }, crashlog: { getter: () => crashlog(this.app) } };

  get device() {
    return /ipad/i.test(this.caps.deviceName) ? IPAD : IPHONE;
  }

  reportedCapabilities() {
    const udid = `5A1E0000-0000-4000-8000-00000000000${this.device === IPAD ? 2 : 1}`;
    return { udid, deviceName: "iPhone 14", platformVersion: "17.5" };
  }

  crash() {
    this.app.crash();
  }

  /** Throws if the app under test has crashed and has not been started again, as WebDriverAgent does. */
  #assertAppIsRunning() {
    const { state } = this.app;
    state.hasCrashed &&= !state.running;
    if (!state.hasCrashed) return;
    throw new errors.InvalidElementStateError(
      `The application under test with bundle id '${this.caps.bundleId}' is not running, possibly crashed`,
    );
  }

  renderNative() {
    this.#assertAppIsRunning();
    return this.caps.savedSource ? readSavedSource(this.caps.savedSource) : renderApplication(this.app);
  }

  printNative(root) {
    const excluded = this.setting("pageSourceExcludedAttributes")?.split(",") ?? [];
    if (this.caps.oldAgent) excluded.push("placeholderValue");
    const kept = ({ attrs }) => Object.fromEntries(Object.entries(attrs).filter(([name]) => !excluded.includes(name)));
    return cleanXml(`<?xml version="1.0" encoding="UTF-8"?><AppiumAUT>${printXml(root, kept)}</AppiumAUT>`, "");
  }

  /** A malformed locator gives no error. It finds nothing, like a valid locator with no match. */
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
    return this.waitImplicitly(() => ofType(this.renderNative(), type));
  }

  /** Taps the navigation bar's back button, visible or not. The command succeeds even when there is no button. */
  async nativeBack() {
    const [bar] = await this.#waitFor("NavigationBar");
    const buttons = bar ? ofType(bar, "Button") : [];
    const button = buttons.find(({ attrs }) => attrs.label === "Back") ?? buttons[0];
    if (button) this.app.touch(centre(button.rect));
  }

  async isKeyboardShown() {
    return (await this.#waitFor("Keyboard")).length > 0;
  }

  /** Taps "done" or one of `keys`, which submits the field. If there is no such key, an iPad uses its hide key. */
  dismissKeyboard(keys = []) {
    if (!this.app.state.keyboard) return;
    const { returnKey } = this.app;
    if ([...keys, "done"].some((name) => name === returnKey || name === returnKey.toLowerCase())) this.app.type("\n");
    else if (this.device === IPAD) this.app.hideKeyboard();
    else throw new errors.InvalidElementStateError("Did not know how to dismiss the keyboard");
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

  /** WebDriverAgent does not know the ids of web elements, so it reports them as stale. */
  #nativePoint(elementId, x, y) {
    if (elementId && this.inWeb) throw new errors.StaleElementReferenceError(`No element '${elementId}' is cached`);
    return this.pointOf(elementId, x, y);
  }

  doubleTap(elementId, x, y) {
    this.app.touch(this.#nativePoint(elementId, x, y), "double");
  }

  touchAndHold(seconds, elementId, x, y) {
    // This catches a client that passes milliseconds. A real device would hold the touch for that many seconds.
    if (seconds > 60) throw new errors.InvalidArgumentError(`A duration of ${seconds} seconds would time out`);
    this.app.touch(this.#nativePoint(elementId, x, y), seconds >= LONG_PRESS_SECONDS ? "long" : "tap");
  }

  /** Supports one finger. In a web view, an element origin works, but x and y are read as native screen coordinates. */
  performActions([{ actions }]) {
    const ofKind = (kind) => actions.filter(({ type }) => type === kind);
    const [start, end] = ofKind("pointerMove");
    if (end) return this.#drag(start, start.y - end.y);
    const isHeld = ofKind("pause").some(({ duration }) => duration >= LONG_PRESS_SECONDS * 1000);
    const gesture = ofKind("pointerDown").length === 2 ? "double" : isHeld ? "long" : "tap";
    const [elementId] = typeof start.origin === "object" ? Object.values(start.origin) : [];
    if (elementId && this.inWeb) this.node(elementId).widget[gesture]?.();
    else this.app.touch(elementId ? this.pointOf(elementId) : start, gesture);
  }

  /** A drag that starts on the keyboard, or on the bar above it, does not scroll: iOS treats it as slide-to-type. */
  #drag(from, distance) {
    const root = this.renderNative();
    const covers = [
      ...ofType(root, "Keyboard"),
      ...withAttribute(descendants(root), "name", "SystemInputAssistantView"),
    ];
    const isOnKeyboard = covers.some(({ rect }) => contains(rect, from));
    this.app.state.touches.push({ gesture: "drag", on: isOnKeyboard ? "keyboard" : "content" });
    if (!isOnKeyboard) this.app.scroll(from, distance);
  }

  /** "down" reveals what is below; the distance is a fraction of the element's height. */
  scroll(direction, distance = 1, elementId) {
    const area = elementId ? this.node(elementId).rect : this.getWindowRect();
    const pixels = verticalSign(direction) * distance * area.height;
    const y = area.y + area.height * (pixels > 0 ? SCROLL_START_FRACTION : 1 - SCROLL_START_FRACTION);
    this.#drag({ x: centre(area).x, y }, pixels);
  }

  /** The direction is the finger's: "up" reveals what is below. */
  swipe(direction, elementId) {
    const area = elementId ? this.node(elementId).rect : this.getWindowRect();
    const from = centre(area);
    const to = { ...from, x: from.x + ({ left: -0.5, right: 0.5 }[direction] ?? 0) * area.width };
    if (to.x === from.x || !stroke(this.app, from, to, false)) this.scroll(direction, -0.6, elementId);
  }

  pressAndDrag(seconds, _holdSeconds, _velocity, _fromId, _toId, fromX, fromY, toX, toY) {
    stroke(this.app, { x: fromX, y: fromY }, { x: toX, y: toY }, seconds >= LONG_PRESS_SECONDS);
  }

  pinch(scale, velocity, elementId) {
    if (Math.sign(velocity) !== Math.sign(scale - 1)) throw new errors.UnknownError("The velocity has the wrong sign");
    pinch(this.app, this.pointOf(elementId), scale);
  }

  /** A slider takes a fraction from 0 to 1, and reads text that is not a number as 0. */
  setValue(text, elementId) {
    const { role, set, range } = this.node(elementId).widget ?? {};
    const value = [text].flat().join("");
    if (role === "wheel") return void set(value);
    if (role !== "slider") return super.setValue(text, elementId);
    const fraction = parseFloat(value) || 0;
    if (fraction < 0 || fraction > 1) throw new errors.InvalidArgumentError("Value of slider should be in 0..1 range");
    set(fraction * range.max);
  }

  setPermission(access, bundleId) {
    this.app.state.granted = { bundleId, access };
  }

  scrollToElement(elementId) {
    const middle = centre(this.getWindowRect());
    this.app.scroll(middle, this.pointOf(elementId).y - middle.y);
  }

  openPrompt() {
    this.#assertAppIsRunning();
    return super.openPrompt();
  }

  #alertButtons() {
    const { dismiss, accept } = this.openPrompt();
    return this.app.state.alert && this.caps.alertButtons || [dismiss, accept];
  }

  /** With no label, accepting presses the last button and dismissing the first, whatever they say. */
  answerPrompt(accepted, buttonLabel) {
    const buttons = this.#alertButtons();
    const pressed = buttonLabel ?? buttons.at(accepted ? -1 : 0);
    if (!buttons.includes(pressed)) {
      throw new errors.InvalidElementStateError(`Failed to find button with label '${pressed}' for alert`);
    }
    this.app.state.pressed = pressed;
    this.app.answer(pressed.replace("’", "'") !== this.app.prompt.dismiss);
  }

  alert(action, buttonLabel) {
    if (action === "accept" || action === "dismiss") return this.answerPrompt(action === "accept", buttonLabel);
    if (action !== "getButtons") throw new errors.InvalidArgumentError(`Unsupported alert action '${action}'`);
    return this.#alertButtons();
  }

  activeAppInfo() {
    const { name, bundleId, processId } = this.renderNative().attrs;
    return { name, bundleId, pid: processId, processArguments: { args: [], env: {} } };
  }
}
