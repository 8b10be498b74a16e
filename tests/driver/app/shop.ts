// The state of the shop app and its device, and how touches and keys change that state.
import { box, contains, intersect } from "../geometry.ts";
import { selfAndDescendants } from "../tree.ts";
import { inNextRelease, withRenamedForm } from "./next_release.ts";
import { PRODUCTS } from "./products.ts";
import { dialog, DIALOGS, keyboard, listRect, PARENTS, ROW_HEIGHT, SCREENS } from "./screens.ts";

export const APP_ID = "com.example.shop";
const PERMISSION = { message: "Allow Shop to use your location?", accept: "Allow", dismiss: "Don't Allow" };
const ENTER = /[\n\uE006\uE007]/;
const BACKSPACE = "\uE003";

function freshState(screen) {
  return {
    screen,
    username: "",
    password: "",
    promo: "",
    remember: false,
    error: null,
    focus: null,
    keyboard: false,
    submitted: [],
    scroll: 0,
    cart: [],
    product: "Bike Light",
    favourite: false,
    gesture: "No gesture yet",
    dialog: null,
    alert: null,
    permission: null,
    search: "",
    searched: null,
  };
}

/** Gives each widget a key that survives re-rendering, and `shown`, the part of it that is not clipped away. */
function place(widget, key, clip) {
  const shown = intersect(widget.rect, clip);
  const children = (widget.children ?? []).filter(Boolean).map((child) =>
    place(child, `${key}/${child.item ?? child.id ?? child.label ?? child.role}`, shown)
  );
  return { ...widget, key, shown, children };
}

export class Shop {
  #navigation;
  #resumeAt = "login";

  /** `device` is { width, height, mobile?, drawsKeyboard? }. `onChange` is called after a delayed navigation. */
  constructor(
    device,
    { startScreen = "login", navigationDelay = 700, nextRelease = false, renamedForm = false },
    onChange,
  ) {
    if (!Object.hasOwn(SCREENS, startScreen)) throw new Error(`No screen is called "${startScreen}"`);
    Object.assign(this, { device, navigationDelay, nextRelease, renamedForm, onChange });
    this.state = { ...freshState(startScreen), orientation: "PORTRAIT", running: true, touches: [], keys: [] };
  }

  get size() {
    const { width, height } = this.device;
    return this.state.orientation === "PORTRAIT" ? { width, height } : { width: height, height: width };
  }

  get returnKey() {
    return this.state.focus === "password" ? "Go" : "Done";
  }

  /** Returns the windows on screen, back to front. A system alert is left out, as it belongs to another process. */
  layers() {
    const { screen } = this.state;
    const rect = box(0, 0, this.size.width, this.size.height);
    const widgets = this.renamedForm ? withRenamedForm(SCREENS[screen](this)) : SCREENS[screen](this);
    const children = this.nextRelease ? inNextRelease(widgets, this) : widgets;
    return [
      place({ role: "screen", rect, children }, screen, rect),
      this.state.keyboard && this.device.drawsKeyboard && place(keyboard(this), "keyboard", rect),
      this.state.dialog && place(dialog(this), this.state.dialog, rect),
    ].filter(Boolean);
  }

  #reachableAt(point) {
    if (this.state.alert) return [];
    const layers = this.state.dialog ? this.layers().slice(-1) : this.layers();
    return layers.flatMap(selfAndDescendants).filter(({ shown }) => contains(shown, point));
  }

  /** The topmost widget at the point gets the gesture, even if the client meant another element. */
  touch(point, gesture = "tap") {
    const widget = this.#reachableAt(point).findLast(({ tap }) => tap);
    this.state.touches.push({ gesture, on: widget?.id ?? widget?.label ?? widget?.role ?? null });
    if (!widget || widget.disabled) return;
    if (widget[gesture]) return void widget[gesture](point);
    widget.tap(point);
    if (gesture === "double") this.#reachableAt(point).findLast(({ tap }) => tap)?.tap(point);
  }

  /** A positive distance reveals what is below. Returns whether the list can go further that way. */
  scroll(point, distance) {
    if (!distance || !this.#reachableAt(point).some(({ role }) => role === "list")) return false;
    const end = PRODUCTS.length * ROW_HEIGHT - listRect(this.size).height;
    this.state.scroll = Math.max(0, Math.min(end, Math.round(this.state.scroll + distance)));
    return distance > 0 ? this.state.scroll < end : this.state.scroll > 0;
  }

  rotate(orientation) {
    Object.assign(this.state, { orientation, scroll: 0 });
  }

  /** The old screen stays until the delay is over, as when an app waits for its server. */
  navigate(screen, changes = {}, delay = this.navigationDelay) {
    this.cancelNavigation();
    if (!delay) return this.#show(screen, changes);
    this.#navigation = setTimeout(() => {
      this.#show(screen, changes);
      this.onChange();
    }, delay);
  }

  cancelNavigation() {
    clearTimeout(this.#navigation);
  }

  #show(screen, changes = {}) {
    this.cancelNavigation();
    Object.assign(this.state, { screen, focus: null, keyboard: false, dialog: null }, changes);
  }

  /** Returns false when there is nowhere to go back to. */
  back() {
    const parent = PARENTS[this.state.screen];
    if (parent) this.navigate(parent);
    return !!parent;
  }

  signIn() {
    this.state.error = this.state.password === "wrong" ? "Wrong username or password" : null;
    if (!this.state.error) this.navigate("products");
  }

  focus(id) {
    Object.assign(this.state, { focus: id, keyboard: !!this.device.mobile });
  }

  hideKeyboard() {
    this.state.keyboard = false;
    // On iOS the keyboard is up for exactly as long as a field has focus.
    if (this.device.drawsKeyboard) this.state.focus = null;
  }

  setText({ id, maxLength }, value) {
    this.state[id] = value.slice(0, maxLength);
  }

  /** Sends keystrokes to the focused field. */
  type(keys) {
    for (const key of keys) {
      const field = selfAndDescendants(this.layers()[0]).find(({ focused }) => focused);
      if (!field) return;
      if (ENTER.test(key)) this.#submit(field);
      else if (key === BACKSPACE) this.setText(field, [...field.value].slice(0, -1).join(""));
      else if (!/[\uE000-\uE05D]/.test(key)) this.setText(field, field.value + key);
    }
  }

  #submit({ id, commit }) {
    if (commit) return commit();
    this.state.submitted.push(id);
    if (id === "password") this.signIn();
    else this.hideKeyboard();
  }

  askPermission() {
    this.state.alert = PERMISSION.message;
  }

  /** The system alert or the app's dialog, as { title?, message, accept, dismiss }. */
  get prompt() {
    return this.state.alert ? PERMISSION : DIALOGS[this.state.dialog];
  }

  answer(accepted) {
    if (this.state.alert) {
      Object.assign(this.state, { alert: null, permission: accepted ? "allowed" : "denied" });
      return;
    }
    if (accepted && this.state.dialog === "emptyCart") this.state.cart = [];
    this.state.dialog = null;
  }

  goHome() {
    if (this.state.screen !== "home") this.#resumeAt = this.state.screen;
    this.#show("home");
  }

  activate() {
    if (this.state.screen === "home") this.#show(this.#resumeAt, { running: true });
  }

  /** Returns whether the app was running. */
  terminate() {
    const wasRunning = this.state.running;
    this.#resumeAt = "login";
    this.#show("home", { ...freshState("home"), running: false });
    return wasRunning;
  }

  crash() {
    this.state.crashes = (this.state.crashes ?? 0) + 1;
    this.state.hasCrashed = this.terminate();
  }

  /** The result of Appium's queryAppState: 1 is not running, 3 is in the background, and 4 is in the foreground. */
  get lifeState() {
    return !this.state.running ? 1 : this.state.screen === "home" ? 3 : 4;
  }

  /** Takes shop://<screen>, and shop://detail/<index of a product>. */
  openLink(url) {
    const [, screen, index = 1] = url.match(/^shop:\/\/(\w+)(?:\/(\d+))?$/) ?? [];
    if (!Object.hasOwn(SCREENS, screen) || !PRODUCTS[index]) throw new Error(`No app can open ${url}`);
    this.navigate(screen, { running: true, product: PRODUCTS[index].name });
  }
}
