// The shop on an Android device, with its keys and its permission window.
import { Shop } from "../app/shop.ts";
import { box, contains } from "../geometry.ts";

const PERMISSION_CONTROLLER = "com.android.permissioncontroller";
const WHEEL_INPUT = "android:id/numberpicker_input";
const KEY = { home: 3, back: 4, enter: 66, delete: 67, escape: 111 };

export class AndroidShop extends Shop {
  #isFlutter;
  /** For each field id, text that the page source shows although the app never received it. */
  #ignoredTexts = {};

  constructor(device, options, onChange) {
    super(device, options, onChange);
    this.#isFlutter = options.flutter;
  }

  /** Unlike on iOS, the system's alert is an ordinary window, so it appears in the page source. */
  layers() {
    const layers = super.layers();
    for (const widget of layers[0].children) {
      if (widget.role === "wheel") widget.children = [this.#wheelInput(widget)];
      else widget.value = this.#ignoredTexts[widget.id] ?? widget.value;
    }
    return this.state.alert ? [...layers, this.#permissionWindow()] : layers;
  }

  /** A NumberPicker shows its value in a field, and applies typed text only when the field loses focus. */
  #wheelInput({ key, rect, shown, value, set }) {
    const { state } = this;
    const commit = () => {
      set(state[WHEEL_INPUT]);
      Object.assign(state, { [WHEEL_INPUT]: undefined, focus: null, keyboard: false });
    };
    const field = { role: "field", id: WHEEL_INPUT, key: `${key}/input`, rect, shown, children: [], commit };
    const focused = state.focus === WHEEL_INPUT;
    return { ...field, value: state[WHEEL_INPUT] ?? value, focused, tap: () => this.focus(WHEEL_INPUT) };
  }

  /** Android's set-text action. A Flutter field ignores it unless focused, but its node reports the new text anyway. */
  setNodeText(field, text) {
    const isAccepted = !this.#isFlutter || field.focused;
    this.#ignoredTexts[field.id] = isAccepted ? undefined : text;
    if (isAccepted) this.setText(field, text);
  }

  /** An intent that names a package fails unless that app handles the URL. Other http URLs open in the browser. */
  openLink(url, appPackage) {
    if (url.startsWith("shop:")) return super.openLink(url);
    if (appPackage || !url.startsWith("http")) {
      throw new Error(
        "Error attempting to start URI. Original error: Error: Activity not started, unable to resolve Intent",
      );
    }
    this.state.browser = url;
    this.goHome();
  }

  #permissionWindow() {
    const { message, accept, dismiss } = this.prompt;
    const frame = box(this.size.width / 2 - 150, this.size.height / 2 - 90, 300, 180);
    const widget = (role, name, rect, more) => {
      const id = `${PERMISSION_CONTROLLER}:id/${name}`;
      return { role, id, key: id, rect, shown: rect, children: [], ...more };
    };
    const line = (n) => box(frame.x + 16, frame.y + 16 + n * 52, 268, 44);
    const children = [
      widget("text", "permission_message", line(0), { text: message }),
      widget("button", "permission_allow_button", line(1), { text: accept, tap: () => this.answer(true) }),
      widget("button", "permission_deny_button", line(2), { text: dismiss, tap: () => this.answer(false) }),
    ];
    return widget("dialog", "grant_dialog", frame, { children, appPackage: PERMISSION_CONTROLLER });
  }

  touch(point, gesture = "tap") {
    if (!this.state.alert) return super.touch(point, gesture);
    const button = this.#permissionWindow().children.find(({ rect, tap }) => tap && contains(rect, point));
    this.state.touches.push({ gesture, on: button?.id ?? null });
    button?.tap();
  }

  pressKey(keycode) {
    this.state.keys.push(keycode);
    if (keycode === KEY.back) this.pressBack();
    if (keycode === KEY.home) this.goHome();
    if (keycode === KEY.enter) this.type("\n");
    if (keycode === KEY.delete) this.type("\uE003");
    if (keycode === KEY.escape) this.hideKeyboard();
  }

  pressBack() {
    if (this.prompt) this.answer(false);
    else if (this.state.keyboard) this.hideKeyboard();
    else if (!this.back()) this.goHome();
  }
}
