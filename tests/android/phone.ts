// The simulated phone that the UiAutomator2 server runs on. It runs the shop app, or shows a saved page source.
// The Java stand-ins call `look`, `recordIdleTimeout`, `stroke`, `pinch`, `pressKey`, `setText`, `setProgress`, `rotate` and
// `screenshot`.
import { PRODUCTS } from "../driver/app/products.ts";
import { listRect, ROW_HEIGHT } from "../driver/app/screens.ts";
import { pinch, stroke } from "../driver/app/workshop.ts";
import { box, contains } from "../driver/geometry.ts";
import { AndroidShop } from "../driver/platforms/android_shop.ts";
import { DENSITY, DEVICE, renderHierarchy } from "../driver/platforms/android_source.ts";
import { drawPng } from "../driver/screenshot.ts";
import { selfAndDescendants } from "../driver/tree.ts";
import { readSource } from "./saved_source.ts";
import { NodeIds, toScreen } from "./screen.ts";

// Android's defaults, in points and milliseconds.
const TOUCH_SLOP = 8;
const LONG_PRESS_MS = 400;
const DOUBLE_TAP_MS = 300;

export class Phone {
  #ids = new NodeIds();
  #saved;
  #savedScreen;
  #sent;
  #quarterTurns = 0;
  #lastTapAt = -Infinity;

  /** `onChange` is called after everything that may have changed the app's state. */
  constructor(capabilities, onChange) {
    this.app = new AndroidShop(DEVICE, capabilities, onChange);
    this.neverIdle = capabilities.neverIdle;
    this.onChange = onChange;
  }

  /** Shows a page source in place of the shop. Returns each element's node id, in the order of the source. */
  show(source) {
    this.#saved = readSource(source);
    this.#savedScreen = this.#describe(this.#saved);
    return selfAndDescendants(this.#saved).slice(1).map(({ key }) => this.#ids.of(key));
  }

  #describe(root) {
    return { ...toScreen(root, this.#ids), rotation: this.#quarterTurns, density: DENSITY, neverIdle: this.neverIdle };
  }

  #shopTree() {
    return renderHierarchy(this.app, { enableMultiWindows: true, allowInvisibleElements: true });
  }

  answer(method, args) {
    const result = this[method](...args);
    this.onChange();
    const screen = this.#savedScreen ?? this.#describe(this.#shopTree());
    const isNew = screen !== this.#sent;
    this.#sent = screen;
    return isNew ? { result, screen } : { result };
  }

  /** Does nothing. The stand-ins call it to get the current screen, which `answer` adds to every reply. */
  look() {}

  /** Records a wait for an idle screen that timed out. No real time passes; a test advances its own clock by it. */
  recordIdleTimeout(ms) {
    this.app.state.waitedMs = (this.app.state.waitedMs ?? 0) + ms;
  }

  /** Handles one finger's touch from `down` to `up`. If that scrolled the list, returns the list's position. */
  stroke(down, up, restedMs) {
    const point = { x: down.x / DENSITY, y: down.y / DENSITY };
    if (this.#saved) return void this.app.state.touches.push({ gesture: "tap", on: this.#savedKeyAt(down) });
    const across = (up.x - down.x) / DENSITY;
    const upwards = (down.y - up.y) / DENSITY;
    if (Math.hypot(across, upwards) > TOUCH_SLOP) {
      const isTaken = stroke(this.app, point, { x: up.x / DENSITY, y: up.y / DENSITY }, restedMs >= LONG_PRESS_MS);
      return isTaken ? undefined : this.#drag(point, upwards);
    }
    const isSecond = down.time - this.#lastTapAt < DOUBLE_TAP_MS;
    this.#lastTapAt = up.time;
    if (up.time - down.time >= LONG_PRESS_MS) this.app.touch(point, "long");
    else this.app.touch(point, isSecond && this.#takesDoubleTaps(point) ? "double" : "tap");
  }

  /** Handles a pinch whose fingers end `scale` times as far apart as they began. */
  pinch(down, scale) {
    pinch(this.app, { x: down.x / DENSITY, y: down.y / DENSITY }, scale);
  }

  #savedKeyAt(point) {
    const isHit = ({ rect }) => contains(rect, point);
    const window = this.#saved.children.find(isHit);
    return window ? selfAndDescendants(window).findLast(isHit).key : null;
  }

  #takesDoubleTaps(point) {
    return this.app.layers().flatMap(selfAndDescendants).some(({ double, shown }) => double && contains(shown, point));
  }

  #drag(point, distance) {
    const before = this.app.state.scroll;
    this.app.scroll(point, distance);
    const position = this.app.state.scroll;
    if (position !== before) return { position, end: PRODUCTS.length * ROW_HEIGHT - listRect(this.app.size).height };
  }

  pressKey(keycode) {
    this.app.pressKey(keycode);
  }

  #widgetOf(nodeId) {
    return selfAndDescendants(this.#shopTree()).find(({ key }) => this.#ids.of(key) === nodeId)?.widget;
  }

  setProgress(nodeId, value) {
    this.#widgetOf(nodeId).set(value);
  }

  /** Returns whether the node took the text. */
  setText(nodeId, text) {
    const widget = this.#widgetOf(nodeId);
    if (widget?.role === "field") this.app.setNodeText(widget, text);
    return widget?.role === "field";
  }

  rotate(quarterTurns) {
    this.#quarterTurns = quarterTurns;
    this.app.rotate(quarterTurns % 2 ? "LANDSCAPE" : "PORTRAIT");
  }

  screenshot() {
    const widgets = this.app.state.screen === "secure" ? [] : this.app.layers().flatMap(selfAndDescendants);
    return drawPng(widgets, box(0, 0, this.app.size.width, this.app.size.height), DENSITY);
  }
}
