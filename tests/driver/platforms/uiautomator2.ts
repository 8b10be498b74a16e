// Simulates the UiAutomator2 driver, for Appium 2, web views, and machines with no Java.
// UiSelectors and XPath 2.0 need the real server of tests/android.
import { errors } from "../appium.ts";
import { executeMethods } from "../driver.ts";
import { box, centre, scaled } from "../geometry.ts";
import { postOrder, withAttribute } from "../tree.ts";
import { AndroidDriver, SHARED_METHODS } from "./android.ts";
import { DENSITY, renderHierarchy } from "./android_source.ts";
import { verticalSign } from "./mobile.ts";

const QUALIFIED_ID = /^[a-zA-Z_][a-zA-Z0-9._]*:[^/]+\/\S+$/;
const AREA = "elementId? left? top? width? height? speed?";
const LONG_PRESS_MS = 500;

export class UiAutomator2 extends AndroidDriver {
  static executeMethodMap = executeMethods({
    ...SHARED_METHODS,
    "mobile: scrollGesture": `scrollGesture direction percent ${AREA}`,
    "mobile: swipeGesture": `swipeGesture direction percent ${AREA}`,
    "mobile: clickGesture": "clickGesture elementId? x? y?",
    "mobile: doubleClickGesture": "doubleClickGesture elementId? x? y?",
    "mobile: longClickGesture": "longClickGesture elementId? x? y? duration?",
    "mobile: type": "typeKeys text",
    "mobile: replaceElementValue": "replaceElementValue elementId text",
    "mobile: acceptAlert": "acceptAlert buttonLabel?",
    "mobile: dismissAlert": "dismissAlert buttonLabel?",
    "mobile: deepLink": "deepLink url package? waitForLaunch?",
  });

  locatorStrategies = ["xpath", "id", "class name", "accessibility id"];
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

  matchNative({ using, value, root, scope }) {
    if (using === "xpath") return this.matchXPath(value, root, scope).filter((node) => node !== root);
    // These strategies walk the live nodes, children first.
    const pool = postOrder(scope ?? root).slice(0, -1).filter(({ widget }) => widget.shown);
    if (using === "accessibility id") return withAttribute(pool, "content-desc", value);
    if (using === "class name") return withAttribute(pool, "class", value.replace(/^\./, "android.widget."));
    const asGiven = QUALIFIED_ID.test(value) || this.setting("disableIdLocatorAutocompletion");
    const appPackage = this.caps.appPackage ?? "io.appium.uiautomator2.server";
    return withAttribute(pool, "resource-id", asGiven ? value : `${appPackage}:id/${value}`);
  }

  /**
   * The driver sends no key events, so the focus does not move. It appends to a field only if the field has no hint.
   */
  enterText(field, text) {
    this.app.setNodeText(field, (field.hint ? "" : field.value) + text);
    if (text.endsWith("\\n")) this.app.type("\n");
  }

  clear(elementId) {
    if (this.inWeb) super.clear(elementId);
    else this.app.setNodeText(this.editable(elementId), "");
  }

  replaceElementValue(elementId, text) {
    this.enterText({ ...this.editable(elementId), value: "" }, text);
  }

  typeKeys(text) {
    this.app.type(text);
  }

  deepLink(url, appPackage) {
    this.app.openLink(url, appPackage);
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

  acceptAlert(buttonLabel) {
    this.answerPrompt(true, buttonLabel);
  }

  dismissAlert(buttonLabel) {
    this.answerPrompt(false, buttonLabel);
  }
}
