// Simulates the two Windows drivers. The app's window is not maximised, so window and screen coordinates differ.
// With the capability `behind`, another app's window has the keyboard focus.
import { errors } from "../appium.ts";
import { executeMethods, ShopDriver } from "../driver.ts";
import { box, centre, contains } from "../geometry.ts";
import { selectXPath } from "../locators/xpath.ts";
import { cleanXml, descendants, printXml, selfAndDescendants, withAttribute } from "../tree.ts";
import { readSavedSource } from "./saved_source.ts";
import { renderWindow } from "./windows_source.ts";

const ATTRIBUTES = { "accessibility id": "AutomationId", name: "Name", "class name": "ClassName", id: "RuntimeId" };
const VIRTUAL_KEY = { backspace: 0x08, enter: 0x0d, escape: 0x1b };
const WINDOW_ORIGIN = { x: 900, y: 260 };
const PIXELS_PER_NOTCH = 48;
const ESCAPE = "\uE00C";
const LONG_PRESS_MS = 500;

const METHODS = {
  "windows: click": "mouseClick elementId? x? y? times? durationMs? button?",
  "windows: scroll": "wheel elementId? x? y? deltaX? deltaY?",
  "windows: keys": "pressKeys actions",
};

class WindowsDriver extends ShopDriver {
  device = { width: 800, height: 700, scale: 1 };
  locatorStrategies = [...Object.keys(ATTRIBUTES), "tag name", "xpath"];

  reportedCapabilities() {
    return {};
  }

  render() {
    const { savedSource } = this.caps;
    return savedSource ? readSavedSource(savedSource) : renderWindow(this.app, { nova: this.isNova });
  }

  match({ using, value, root, scope }) {
    if (using !== "xpath") {
      const pool = this.searchable(scope ?? root);
      return using === "tag name"
        ? pool.filter(({ tag }) => tag === value)
        : withAttribute(pool, ATTRIBUTES[using], value);
    }
    try {
      return this.matchXPath(value, root, scope);
    } catch {
      throw new errors.InvalidSelectorError(`Invalid XPath expression: ${value}`);
    }
  }

  getText(elementId) {
    const { widget, attrs } = this.node(elementId);
    if (widget.role !== "field") return attrs.Name;
    return widget.secret ? "" : widget.value;
  }

  elementSelected(elementId) {
    return !!this.node(elementId).widget.checked;
  }

  getWindowRect() {
    return { ...super.getWindowRect(), ...WINDOW_ORIGIN };
  }

  getScreenshot() {
    return this.capture(super.getWindowRect());
  }

  /** Converts a mouse position from screen to window coordinates. Returns undefined if it falls outside the window. */
  #mousePoint(elementId, x, y) {
    const given = this.pointOf(elementId, x, y);
    if (elementId && this.isNova) return given;
    const point = { x: given.x - WINDOW_ORIGIN.x, y: given.y - WINDOW_ORIGIN.y };
    if (contains(box(0, 0, this.device.width, this.device.height), point)) return point;
    this.app.state.touches.push({ gesture: "mouse", on: "another app" });
  }

  mouseClick(elementId, x, y, times = 1, durationMs = 0) {
    const point = this.#mousePoint(elementId, x, y);
    if (!point) return;
    if (times === 2) return this.app.touch(point, "double");
    for (let done = 0; done < times; done++) this.app.touch(point, durationMs >= LONG_PRESS_MS ? "long" : "tap");
  }

  /** A positive deltaY reveals what is above. */
  wheel(elementId, x, y, deltaX, deltaY) {
    if (!this.isNova && (deltaX === undefined) === (deltaY === undefined)) {
      throw new errors.InvalidArgumentError("Exactly one of deltaX and deltaY must be provided");
    }
    const point = this.#mousePoint(elementId, x, y);
    if (point) this.app.scroll(point, -(deltaY ?? 0) / this.unitsPerNotch * PIXELS_PER_NOTCH);
  }

  /** Keys can be sent to any element. They always reach the app, since the driver brings its window to the front. */
  setValue(text, elementId) {
    const keys = [text].flat().join("");
    const { widget } = this.node(elementId);
    if (widget.role === "field") this.enterText(widget, keys);
    if (/^[\uE000-\uE05D]$/.test(keys)) this.app.state.keys.push(keys);
    if (keys === ESCAPE && this.app.prompt) this.app.answer(false);
  }

  /** These keys go to the window that is in front, which may belong to another app. */
  pressKeys(actions) {
    for (const { text, virtualKeyCode: code, down, pause } of [actions].flat()) {
      if ([text, code, pause].filter((part) => part !== undefined).length !== 1) {
        throw new errors.InvalidArgumentError("A key action needs exactly one of pause, text and virtualKeyCode");
      }
      if (this.caps.behind) {
        this.app.state.touches.push({ gesture: "key", on: "another app" });
        continue;
      }
      if (text) this.app.type(text);
      if (code === undefined || down === false) continue;
      this.app.state.keys.push(code);
      if (code === VIRTUAL_KEY.enter) this.app.type("\n");
      if (code === VIRTUAL_KEY.backspace) this.app.type("\uE003");
      if (code === VIRTUAL_KEY.escape && this.app.prompt) this.app.answer(false);
    }
  }
}

/** appium-windows-driver, which hands most routes to WinAppDriver. */
export class Windows extends WindowsDriver {
  static executeMethodMap = executeMethods(METHODS);

  isNova = false;
  unitsPerNotch = 1;

  print(root) {
    return cleanXml(`<?xml version="1.0" encoding="utf-16"?>${printXml(root).replace(/\n */g, "")}`, "");
  }

  searchable(root) {
    return selfAndDescendants(root);
  }

  matchXPath(query, root, scope) {
    return selectXPath(root, query, { scope });
  }

  getSession() {
    throw new errors.UnknownCommandError("Command not recognized");
  }

  getTimeouts() {
    throw new errors.UnknownCommandError("Command not recognized");
  }
}

export class NovaWindows extends WindowsDriver {
  static executeMethodMap = executeMethods({ ...METHODS, "windows: scrollIntoView": "scrollIntoView elementId" });

  isNova = true;
  unitsPerNotch = 120;

  print(root) {
    return cleanXml(printXml(root).replace(/\n */g, ""), "");
  }

  searchable(root) {
    return descendants(root);
  }

  waitImplicitly(probe) {
    return probe();
  }

  /**
   * NovaWindows has its own XPath engine, which differs from the standard for positions, the root, and x, y and size.
   */
  matchXPath(query, root, scope) {
    const [, grouped, position] = query.match(/^\((.*)\)\[(\d+)\]$/s) ?? [];
    if (grouped) return position === "1" ? this.matchXPath(grouped, root, scope) : [];
    const exposes = (name) => !["x", "y", "width", "height"].includes(name);
    const found = selectXPath(root, query.replace(/^(\/\/[\w*]+)(\[\d+\])/, "($1)$2"), { scope, exposes });
    return found.filter((node) => node !== root || !query.startsWith("//"));
  }

  scrollIntoView(elementId) {
    const middle = centre(box(0, 0, this.device.width, this.device.height));
    this.app.scroll(middle, this.pointOf(elementId).y - middle.y);
  }
}
