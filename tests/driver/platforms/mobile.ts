// The base class of the Android and iOS test drivers: alerts, rotation, the app's lifecycle, and a web view's context.
import { Buffer } from "node:buffer";
import { APP_ID } from "../app/shop.ts";
import { errors } from "../appium.ts";
import { ShopDriver } from "../driver.ts";
import { matchWeb, printHtml, renderPage, WEB_STRATEGIES } from "./web.ts";

const NATIVE = "NATIVE_APP";

/** Returns 1 for "down", -1 for "up", and 0 for "left" or "right", since nothing in the app scrolls sideways. */
export function verticalSign(direction) {
  const sign = { down: 1, up: -1, left: 0, right: 0 }[String(direction).toLowerCase()];
  if (sign === undefined) throw new errors.InvalidArgumentError(`Unsupported direction '${direction}'`);
  return sign;
}

/**
 * Each subclass defines `webContext`, `renderNative()`, `printNative(root)`, `matchNative(…)` and `nativeText(node)`.
 */
export class MobileDriver extends ShopDriver {
  context = NATIVE;
  webStrategies = WEB_STRATEGIES;

  get inWeb() {
    return this.context !== NATIVE;
  }

  getCurrentContext() {
    return this.context;
  }

  getContexts() {
    return this.app.state.screen === "web" ? [NATIVE, this.webContext] : [NATIVE];
  }

  setContext(name) {
    const wanted = name === "WEBVIEW" ? this.webContext : name ?? NATIVE;
    if (!this.getContexts().includes(wanted)) throw new errors.NoSuchContextError();
    this.context = wanted;
  }

  validateLocatorStrategy(using) {
    if ((this.inWeb ? this.webStrategies : this.locatorStrategies).includes(using)) return;
    throw new errors.InvalidSelectorError(`Locator Strategy '${using}' is not supported for this session`);
  }

  render() {
    if (!this.inWeb) return this.renderNative();
    if (this.app.state.screen !== "web") throw new errors.NoSuchWindowError("The web view has been closed");
    return renderPage(this.app);
  }

  print(root) {
    return this.inWeb ? printHtml(root) : this.printNative(root);
  }

  match(query) {
    return this.inWeb ? matchWeb(query) : this.matchNative(query);
  }

  execute(script, args) {
    if (!this.inWeb || script.startsWith("mobile:")) return super.execute(script, args);
    throw new errors.JavaScriptError("The test driver runs no page scripts");
  }

  click(elementId) {
    if (this.inWeb) this.node(elementId).widget.tap?.();
    else super.click(elementId);
  }

  setValue(text, elementId) {
    if (!this.inWeb) return super.setValue(text, elementId);
    const field = this.editable(elementId);
    const [typed, ...afterEnter] = [text].flat().join("").split(/[\n\uE006\uE007]/);
    this.app.setText(field, field.value + typed);
    if (afterEnter.length) field.submit();
  }

  clear(elementId) {
    if (this.inWeb) this.app.setText(this.editable(elementId), "");
    else super.clear(elementId);
  }

  getText(elementId) {
    const node = this.node(elementId);
    return (this.inWeb ? node.text : this.nativeText(node)) ?? "";
  }

  getProperty(name, elementId) {
    if (!this.inWeb) throw new errors.NotYetImplementedError();
    const { widget, attrs } = this.node(elementId);
    return widget[name] ?? attrs[name] ?? null;
  }

  back() {
    if (this.inWeb) this.app.state.searched = null;
    else return this.nativeBack();
  }

  openPrompt() {
    if (!this.app.prompt) throw new errors.NoAlertOpenError();
    return this.app.prompt;
  }

  getAlertText() {
    const { title, message } = this.openPrompt();
    return title ? `${title}\n${message}` : message;
  }

  answerPrompt(accepted, buttonLabel) {
    const { accept, dismiss } = this.openPrompt();
    if (buttonLabel && ![accept, dismiss].includes(buttonLabel)) {
      throw new errors.InvalidElementStateError(`The alert has no button labelled '${buttonLabel}'`);
    }
    this.app.answer(buttonLabel ? buttonLabel === accept : accepted);
  }

  postAcceptAlert() {
    this.answerPrompt(true);
  }

  postDismissAlert() {
    this.answerPrompt(false);
  }

  getOrientation() {
    return this.app.state.orientation;
  }

  setOrientation(orientation) {
    const wanted = String(orientation).toUpperCase();
    if (wanted !== "PORTRAIT" && wanted !== "LANDSCAPE") {
      throw new errors.InvalidArgumentError(`Orientation value '${orientation}' is not supported`);
    }
    this.app.rotate(wanted);
  }

  activateApp(appId) {
    if (appId !== APP_ID) throw new Error(`Cannot activate '${appId}'. Is it installed?`);
    this.app.activate();
  }

  terminateApp(appId) {
    return appId === APP_ID && this.app.terminate();
  }

  queryAppState(appId) {
    return appId === APP_ID ? this.app.lifeState : 0;
  }

  background(seconds) {
    this.app.goHome();
    this.app.state.backgroundSeconds = seconds;
    if (seconds >= 0) this.app.activate();
  }

  setClipboard(base64) {
    this.app.state.clipboard = Buffer.from(base64, "base64").toString();
  }

  getClipboard() {
    return Buffer.from(this.app.state.clipboard ?? "").toString("base64");
  }

  setLocation(latitude, longitude) {
    this.app.state.location = [latitude, longitude];
  }

  setUrl(url) {
    this.app.openLink(url);
  }
}
