// The base class of the test drivers: the session, its command log, finds, elements and screenshots.
// Each subclass defines `device`, `reportedCapabilities()`, `render()`, `print(root)`, `match(…)` and `enterText(…)`.
import { setTimeout as sleep } from "node:timers/promises";
import { Shop } from "./app/shop.ts";
import { BaseDriver, DeviceSettings, errors } from "./appium.ts";
import { box, centre, scaled } from "./geometry.ts";
import { recordCommand, recordExecution, recordState } from "./journal.ts";
import { drawPng } from "./screenshot.ts";
import { selfAndDescendants } from "./tree.ts";

const ELEMENT_KEY = "element-6066-11e4-a52e-4f735466cecf";
const liveDrivers = new Set();

export class ShopDriver extends BaseDriver {
  desiredCapConstraints = {
    startScreen: { isString: true },
    navigationDelay: { isNumber: true },
    renamedForm: { isBoolean: true },
    nextRelease: { isBoolean: true },
    startDelay: { isNumber: true },
  };
  defaultSettings = {};
  App = Shop;
  /** The number of page source units, such as Android's pixels, in one of the app's layout points. */
  unit = 1;
  #id;
  #elementKeys = [];
  #lastState;

  async createSession(...args) {
    const [id, requested] = await super.createSession(...args);
    this.#id = id;
    recordCommand(id, "createSession", [requested]);
    this.caps = { ...this.reportedCapabilities(), ...requested };
    this.settings = new DeviceSettings({ ...this.defaultSettings }, () => {});
    this.implicitWaitMs = requested.timeouts?.implicit ?? 0;
    this.app = new this.App(this.device, requested, () => this.#saveState());
    // A new session ends the old session on its device only if it asks for a udid. So tests can run many sessions with
    // the same capabilities.
    const previous = requested.udid && [...liveDrivers].find(({ caps }) => caps.udid === requested.udid);
    if (previous) await previous.startUnexpectedShutdown(new Error("Another session has claimed the device"));
    liveDrivers.add(this);
    await sleep(requested.startDelay ?? 0);
    this.#saveState();
    return [id, this.caps];
  }

  async deleteSession(...args) {
    if (liveDrivers.delete(this)) {
      // Log a timeout or a takeover under another name than a client's DELETE, so that tests can tell them apart.
      recordCommand(this.#id, this.shutdownUnexpectedly ? "unexpectedShutdown" : "deleteSession");
      this.app.cancelNavigation();
      this.#saveState();
    }
    await super.deleteSession(...args);
  }

  async executeCommand(name, ...args) {
    if (name === "createSession" || name === "deleteSession") return await super.executeCommand(name, ...args);
    try {
      return await recordExecution(this.#id, name, args, () => super.executeCommand(name, ...args));
    } finally {
      this.#saveState();
    }
  }

  #saveState() {
    const state = {
      ...this.app.state,
      alive: liveDrivers.has(this),
      context: this.context,
      implicitWait: this.implicitWaitMs,
      settings: this.settings.getSettings(),
      elementsFound: this.#elementKeys.length,
    };
    const text = JSON.stringify(state);
    if (text !== this.#lastState) recordState(this.#id, state);
    this.#lastState = text;
  }

  setting(name) {
    return this.settings.getSettings()[name];
  }

  execute(script, args) {
    return this.executeMethod(script.replace(/^(\w+):\s*/, "$1: "), args);
  }

  getPageSource() {
    return this.print(this.render());
  }

  /**
   * Polls until `probe` returns an element or the implicit wait is over. The session's other commands wait meanwhile.
   */
  async waitImplicitly(probe) {
    const deadline = Date.now() + this.implicitWaitMs;
    for (;;) {
      const found = probe();
      if (found.length || Date.now() >= deadline || !liveDrivers.has(this)) return found;
      await sleep(Math.min(100, deadline - Date.now()));
    }
  }

  async findElOrEls(using, value, many, scopeId) {
    const found = await this.waitImplicitly(() => {
      const root = this.render();
      return this.match({ using, value, many, root, scope: scopeId && this.node(scopeId, root) });
    });
    if (many) return found.map((node) => this.reference(node));
    if (!found.length) throw new errors.NoSuchElementError();
    return this.reference(found[0]);
  }

  /** Returns a node's element reference. The id is the same whichever locator found the node. */
  reference({ key }) {
    if (!this.#elementKeys.includes(key)) this.#elementKeys.push(key);
    const id = `00000000-0000-0000-0000-${String(this.#elementKeys.indexOf(key)).padStart(12, "0")}`;
    return { [ELEMENT_KEY]: id, ELEMENT: id };
  }

  node(elementId, root = this.render()) {
    const key = this.#elementKeys[Number(String(elementId).match(/^[0-]{24}(\d{12})$/)?.[1])];
    if (!key) throw new errors.NoSuchElementError(`The element '${elementId}' is not known`);
    const node = selfAndDescendants(root).find((candidate) => candidate.key === key);
    if (!node) throw new errors.StaleElementReferenceError(`The element '${elementId}' does not exist anymore`);
    return node;
  }

  /**
   * Returns an element's centre in layout points. If given, x and y (in source units) are an offset from its corner.
   */
  pointOf(elementId, x, y) {
    const hasOffset = x !== undefined && y !== undefined;
    if (!elementId && !hasOffset) throw new errors.InvalidArgumentError("Either an element or x and y must be given");
    const rect = elementId ? this.node(elementId).rect : box(0, 0, 0, 0);
    const point = hasOffset ? { x: rect.x + x, y: rect.y + y } : centre(rect);
    return { x: point.x / this.unit, y: point.y / this.unit };
  }

  click(elementId) {
    this.app.touch(this.pointOf(elementId));
  }

  editable(elementId) {
    const { widget } = this.node(elementId);
    if (widget?.role === "field") return widget;
    throw new errors.InvalidElementStateError(
      "Cannot set the element's text. Did you interact with the correct element?",
    );
  }

  setValue(text, elementId) {
    this.enterText(this.editable(elementId), [text].flat().join(""));
  }

  /** Most drivers focus the field and type at its end. */
  enterText(field, text) {
    this.app.focus(field.id);
    this.app.type(text);
  }

  clear(elementId) {
    const field = this.editable(elementId);
    this.enterText(field, "");
    this.app.setText(field, "");
  }

  getElementRect(elementId) {
    return this.node(elementId).rect;
  }

  getAttribute(name, elementId) {
    return this.node(elementId).attrs[name]?.toString() ?? null;
  }

  getName(elementId) {
    return this.node(elementId).tag;
  }

  elementEnabled(elementId) {
    return !this.node(elementId).widget?.disabled;
  }

  elementDisplayed(elementId) {
    return !!this.node(elementId).widget?.shown;
  }

  active() {
    const node = selfAndDescendants(this.render()).find(({ widget }) => widget?.focused);
    if (!node) throw new errors.NoSuchElementError();
    return this.reference(node);
  }

  getWindowRect() {
    return scaled(box(0, 0, this.app.size.width, this.app.size.height), this.unit);
  }

  capture(rect) {
    const widgets = this.app.state.screen === "secure" ? [] : this.app.layers().flatMap(selfAndDescendants);
    return drawPng(widgets, scaled(rect, 1 / this.unit), this.device.scale);
  }

  getScreenshot() {
    return this.capture(this.getWindowRect());
  }

  getElementScreenshot(elementId) {
    return this.capture(this.node(elementId).rect);
  }

  back() {
    if (!this.app.prompt) this.app.back();
  }
}

/** Builds an executeMethodMap from { script: "command required optional?" }. */
export function executeMethods(signatures) {
  return Object.fromEntries(
    Object.entries(signatures).map(([script, signature]) => {
      const [command, ...names] = signature.split(" ");
      const required = names.filter((name) => !name.endsWith("?"));
      const optional = names.filter((name) => name.endsWith("?")).map((name) => name.slice(0, -1));
      return [script, { command, params: { required, optional } }];
    }),
  );
}
