// Its own capabilities: `savedSource`, `alertButtons` (those of the system's prompt, top to bottom) and
// `oldAgent` (WebDriverAgent before 9.7). The script "test: crash" crashes the app.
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
/** How far down an element the finger lands, to reveal what is below. */
const SCROLL_TOUCH = 0.75;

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

  /** Whatever needs the active app fails while the tested one should be running, and is not. */
  #needRunningApp() {
    const { state } = this.app;
    state.hasCrashed &&= !state.running;
    if (!state.hasCrashed) return;
    throw new errors.InvalidElementStateError(
      `The application under test with bundle id '${this.caps.bundleId}' is not running, possibly crashed`,
    );
  }

  renderNative() {
    this.#needRunningApp();
    return this.caps.savedSource ? readSavedSource(this.caps.savedSource) : renderApplication(this.app);
  }

  printNative(root) {
    const excluded = this.setting("pageSourceExcludedAttributes")?.split(",") ?? [];
    if (this.caps.oldAgent) excluded.push("placeholderValue");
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
    return this.waitImplicitly(() => ofType(this.renderNative(), type));
  }

  /** Taps the button whether it shows or not, and succeeds even when there is none. */
  async nativeBack() {
    const [bar] = await this.#waitFor("NavigationBar");
    const buttons = bar ? ofType(bar, "Button") : [];
    const button = buttons.find(({ attrs }) => attrs.label === "Back") ?? buttons[0];
    if (button) this.app.touch(centre(button.rect));
  }

  async isKeyboardShown() {
    return (await this.#waitFor("Keyboard")).length > 0;
  }

  /** Taps "done" or a key that is named, which submits the field. Only then does it try an iPad's last key. */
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

  /** WebDriverAgent has never heard of a web element. */
  #nativePoint(elementId, x, y) {
    if (elementId && this.inWeb) throw new errors.StaleElementReferenceError(`No element '${elementId}' is cached`);
    return this.pointOf(elementId, x, y);
  }

  doubleTap(elementId, x, y) {
    this.app.touch(this.#nativePoint(elementId, x, y), "double");
  }

  touchAndHold(seconds, elementId, x, y) {
    // A real device would hold for that long, which is what passing milliseconds would ask for.
    if (seconds > 60) throw new errors.InvalidArgumentError(`A duration of ${seconds} seconds would time out`);
    this.app.touch(this.#nativePoint(elementId, x, y), seconds >= LONG_PRESS_SECONDS ? "long" : "tap");
  }

  /** One finger. In a web view only an element is translated: a point is taken as one of the screen. */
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

  /** A finger that lands on the keyboard, or on the bar above it, types by sliding. */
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

  /** "down" reveals what is below; the distance is a share of the element's height. */
  scroll(direction, distance = 1, elementId) {
    const area = elementId ? this.node(elementId).rect : this.getWindowRect();
    const pixels = verticalSign(direction) * distance * area.height;
    const y = area.y + area.height * (pixels > 0 ? SCROLL_TOUCH : 1 - SCROLL_TOUCH);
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

  /** A slider takes a share, and reads what is no number as 0. */
  setValue(text, elementId) {
    const { role, set, range } = this.node(elementId).widget ?? {};
    const value = [text].flat().join("");
    if (role === "wheel") return void set(value);
    if (role !== "slider") return super.setValue(text, elementId);
    const share = parseFloat(value) || 0;
    if (share < 0 || share > 1) throw new errors.InvalidArgumentError("Value of slider should be in 0..1 range");
    set(share * range.max);
  }

  setPermission(access, bundleId) {
    this.app.state.granted = { bundleId, access };
  }

  scrollToElement(elementId) {
    const middle = centre(this.getWindowRect());
    this.app.scroll(middle, this.pointOf(elementId).y - middle.y);
  }

  openPrompt() {
    this.#needRunningApp();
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
