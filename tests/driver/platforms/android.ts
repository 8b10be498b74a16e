import { APP_ID } from "../app/shop.ts";
import { errors } from "../appium.ts";
import { executeMethods } from "../driver.ts";
import { box, centre, scaled } from "../geometry.ts";
import { parseUiSelectors, selectUi } from "../locators/uiselector.ts";
import { selectXPath } from "../locators/xpath.ts";
import { cleanXml, descendants, postOrder, printXml, selfAndDescendants, withAttribute } from "../tree.ts";
import { AndroidShop } from "./android_shop.ts";
import { DENSITY, DEVICE, LAUNCHER, renderHierarchy, renderViews } from "./android_source.ts";
import { MobileDriver, verticalSign } from "./mobile.ts";

const QUALIFIED_ID = /^[a-zA-Z_][a-zA-Z0-9._]*:[^/]+\/\S+$/;
const AREA = "elementId? left? top? width? height? speed?";
const LONG_PRESS_MS = 500;

class AndroidDriver extends MobileDriver {
  static executeMethodMap = executeMethods({
    "mobile: scrollGesture": `scrollGesture direction percent ${AREA}`,
    "mobile: swipeGesture": `swipeGesture direction percent ${AREA}`,
    "mobile: scroll": "scrollUntil strategy selector maxSwipes? elementId?",
    "mobile: clickGesture": "clickGesture elementId? x? y?",
    "mobile: doubleClickGesture": "doubleClickGesture elementId? x? y?",
    "mobile: longClickGesture": "longClickGesture elementId? x? y? duration?",
    "mobile: pressKey": "pressKeyCode keycode metastate? flags? isLongPress?",
    "mobile: performEditorAction": "performEditorAction action",
    "mobile: type": "typeKeys text",
    "mobile: replaceElementValue": "replaceElementValue elementId text",
    "mobile: hideKeyboard": "hideKeyboard",
    "mobile: isKeyboardShown": "isKeyboardShown",
    "mobile: acceptAlert": "acceptAlert buttonLabel?",
    "mobile: dismissAlert": "dismissAlert buttonLabel?",
    "mobile: getCurrentPackage": "getCurrentPackage",
    "mobile: getCurrentActivity": "getCurrentActivity",
    "mobile: deepLink": "setUrl url package? waitForLaunch?",
    "mobile: activateApp": "activateApp appId",
    "mobile: terminateApp": "terminateApp appId timeout?",
  });

  App = AndroidShop;
  device = DEVICE;
  unit = DENSITY;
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
    // In a web context this route goes to ChromeDriver, which lacks it.
    if (this.inWeb) throw new errors.UnknownCommandError();
    return super.getSession();
  }

  printNative(root) {
    return cleanXml(`<?xml version='1.0' encoding='UTF-8' standalone='yes' ?>\n${printXml(root)}`, "?");
  }

  nativeText({ attrs }) {
    return attrs.text;
  }

  matchAttribute(pool, using, value) {
    if (using === "accessibility id") return withAttribute(pool, "content-desc", value);
    if (using === "class name") return withAttribute(pool, "class", value.replace(/^\./, "android.widget."));
    if (using === "text") return withAttribute(pool, "text", value);
    const asGiven = QUALIFIED_ID.test(value) || this.setting("disableIdLocatorAutocompletion");
    const appPackage = this.caps.appPackage ?? "io.appium.uiautomator2.server";
    return withAttribute(pool, "resource-id", asGiven ? value : `${appPackage}:id/${value}`);
  }

  /** An accessibility action: it appends, sends no key events, and so does not move the focus. */
  enterText(field, text) {
    this.app.setText(field, field.value + text);
    if (text.endsWith("\\n")) this.app.type("\n");
  }

  replaceElementValue(elementId, text) {
    this.enterText({ ...this.editable(elementId), value: "" }, text);
  }

  typeKeys(text) {
    this.app.type(text);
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

  clickGesture(elementId, x, y) {
    this.app.touch(this.pointOf(elementId, x, y));
  }

  doubleClickGesture(elementId, x, y) {
    this.app.touch(this.pointOf(elementId, x, y), "double");
  }

  longClickGesture(elementId, x, y, duration = LONG_PRESS_MS) {
    this.app.touch(this.pointOf(elementId, x, y), duration >= LONG_PRESS_MS ? "long" : "tap");
  }

  #move(sign, percent, elementId, ...edges) {
    const given = edges.slice(0, 4);
    if (!elementId && !given.every(Number.isFinite)) {
      throw new errors.InvalidArgumentError("The area coordinates must be provided if element is not set");
    }
    if (!(percent >= 0)) throw new errors.InvalidArgumentError("Percent must not be negative");
    const area = scaled(elementId ? this.node(elementId).rect : box(...given), 1 / DENSITY);
    return this.app.scroll(centre(area), sign * percent * area.height);
  }

  /** "down" reveals what is below. Returns whether there is more in that direction. */
  scrollGesture(direction, ...rest) {
    return this.#move(verticalSign(direction), ...rest);
  }

  /** The direction is the finger's: "up" reveals what is below. */
  swipeGesture(direction, percent, ...area) {
    if (percent > 1) throw new errors.InvalidArgumentError("Percent must be between 0.0f and 1.0f");
    this.#move(-verticalSign(direction), percent, ...area);
  }

  /** Like UiScrollable, it rewinds to the top before it searches downwards. */
  scrollIntoView(find, maxSwipes = 30) {
    const { width, height } = this.app.size;
    const middle = centre(box(0, 0, width, height));
    if (!find().length) this.app.scroll(middle, -Infinity);
    for (let swipes = 0; swipes < maxSwipes && !find().length; swipes++) this.app.scroll(middle, height / 2);
    return find();
  }

  scrollUntil(using, value, maxSwipes) {
    if (!["accessibility id", "class name", "-android uiautomator"].includes(using)) {
      throw new errors.InvalidArgumentError(`Cannot scroll by the '${using}' strategy`);
    }
    const found = this.scrollIntoView(() => this.matchNative({ using, value, root: this.renderNative() }), maxSwipes);
    if (!found.length) throw new errors.NoSuchElementError();
  }

  acceptAlert(buttonLabel) {
    this.answerPrompt(true, buttonLabel);
  }

  dismissAlert(buttonLabel) {
    this.answerPrompt(false, buttonLabel);
  }

  getCurrentPackage() {
    return this.app.state.screen === "home" ? LAUNCHER : APP_ID;
  }

  getCurrentActivity() {
    return this.app.state.screen === "home" ? ".Launcher" : ".MainActivity";
  }
}

function asInvalidSelector(run) {
  try {
    return run();
  } catch (error) {
    throw new errors.InvalidSelectorError(error.message);
  }
}

export class UiAutomator2 extends AndroidDriver {
  locatorStrategies = ["xpath", "id", "class name", "accessibility id", "-android uiautomator"];
  defaultSettings = {
    allowInvisibleElements: false,
    disableIdLocatorAutocompletion: false,
    enableMultiWindows: false,
    enforceXPath1: false,
    ignoreUnimportantViews: false,
    normalizeTagNames: false,
    snapshotMaxDepth: 70,
    waitForIdleTimeout: 10000,
  };

  renderNative() {
    return renderHierarchy(this.app, this.settings.getSettings());
  }

  matchNative({ using, value, many, root, scope }) {
    if (using === "xpath") return asInvalidSelector(() => this.#matchXPath(value, root, scope));
    if (using === "-android uiautomator") return asInvalidSelector(() => this.#matchUi(value, many, root, scope));
    // These strategies walk the live nodes, children first.
    const pool = postOrder(scope ?? root).slice(0, -1).filter(({ widget }) => widget.shown);
    return this.matchAttribute(pool, using, value);
  }

  #matchXPath(query, root, scope) {
    if (query.includes('//*[@scrollable="true"]')) return withAttribute(descendants(root), "scrollable", true);
    // The default engine counts the preceding axes in document order.
    const swap = (_, step, place) => `${step}[${place === "1" ? "last()" : "1"}]`;
    const reversed = query.replace(/(preceding(?:-sibling)?::[\w.*]+)\[(1|last\(\))\]/g, swap);
    const exposes = (name) => name === "class" || query.includes(`@${name}`) || query.includes("@*");
    const options = { scope, exposes, illegal: "?" };
    return selectXPath(root, this.setting("enforceXPath1") ? query : reversed, options).filter((node) => node !== root);
  }

  #matchUi(text, many, root, scope) {
    const selectors = parseUiSelectors(text).slice(0, many ? undefined : 1);
    const inActiveWindow = (tree) => ({ children: tree.children.slice(0, 1) });
    const found = selectors.flatMap(({ calls, scrolls }) =>
      scrolls
        ? this.scrollIntoView(() => selectUi(inActiveWindow(this.renderNative()), calls))
        : selectUi(scope ?? inActiveWindow(root), calls)
    );
    return [...new Set(found)];
  }
}

export class Espresso extends AndroidDriver {
  locatorStrategies = ["xpath", "id", "class name", "accessibility id", "text"];

  renderNative() {
    return renderViews(this.app);
  }

  matchNative({ using, value, root, scope }) {
    if (using === "xpath") return asInvalidSelector(() => selectXPath(root, value, { scope, illegal: "?" }));
    return this.matchAttribute(scope ? descendants(scope) : selfAndDescendants(root), using, value);
  }
}
