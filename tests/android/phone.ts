// What is under the server: a phone that runs the shop app, or holds a saved page source still.
// The stand-ins call `look`, `waitInVain`, `stroke`, `pinch`, `pressKey`, `setText`, `setProgress`, `rotate` and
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

  /** `onChange` hears of everything that may have changed the app's state. */
  constructor(capabilities, onChange) {
    this.app = new AndroidShop(DEVICE, capabilities, onChange);
    this.neverIdle = capabilities.neverIdle;
    this.onChange = onChange;
  }

  /** Covers the shop with a page source. Returns each element's node id, in the order of the source. */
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

  look() {}

  /** The wait is counted and not made, so that a test can move its own clock by it. */
  waitInVain(ms) {
    this.app.state.waitedMs = (this.app.state.waitedMs ?? 0) + ms;
  }

  /** A finger went down, and came up. If that moved the list, returns where the list stands. */
  stroke(down, up, restedMs) {
    const point = { x: down.x / DENSITY, y: down.y / DENSITY };
    if (this.#saved) return void this.app.state.touches.push({ gesture: "tap", on: this.#savedKeyAt(down) });
    const [across, upwards] = [(up.x - down.x) / DENSITY, (down.y - up.y) / DENSITY];
    if (Math.hypot(across, upwards) > TOUCH_SLOP) {
      const isTaken = stroke(this.app, point, { x: up.x / DENSITY, y: up.y / DENSITY }, restedMs >= LONG_PRESS_MS);
      return isTaken ? undefined : this.#drag(point, upwards);
    }
    const isSecond = down.time - this.#lastTapAt < DOUBLE_TAP_MS;
    this.#lastTapAt = up.time;
    if (up.time - down.time >= LONG_PRESS_MS) this.app.touch(point, "long");
    else this.app.touch(point, isSecond && this.#takesDoubleTaps(point) ? "double" : "tap");
  }

  /** Two fingers ended `scale` times as far apart as they began. */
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
