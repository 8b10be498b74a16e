// The shop's screens as widgets, laid out in points. Each platform renders them in its own source format.
// A widget is { role, id?, text?, label?, rect, children? } with its state and its handlers (tap, double, long).
import { box } from "../geometry.ts";
import { PRODUCTS } from "./products.ts";
import { workshop } from "./workshop.ts";

export const ROW_HEIGHT = 72;
const BAR_TOP = 48;
const CONTENT_TOP = 104;

const text = (id, content, rect, more = {}) => ({ role: "text", id, text: content, rect, ...more });
const button = (id, content, rect, tap, more = {}) => ({ role: "button", id, text: content, rect, tap, ...more });

/** Returns the rectangle of the nth line of a single-column form. */
function line({ width }, n) {
  return box(16, CONTENT_TOP + n * 52, width - 32, 44);
}

function halves(rect) {
  const width = rect.width / 2 - 4;
  return [{ ...rect, width }, { ...rect, x: rect.x + width + 8, width }];
}

function toolbar(app, title, extras = []) {
  const back = button("back", undefined, box(0, BAR_TOP, 56, 48), () => app.back(), { label: "Back" });
  const children = [back, text("title", title, box(64, BAR_TOP, 140, 48)), ...extras];
  return { role: "toolbar", id: "toolbar", rect: box(0, BAR_TOP, app.size.width, 48), children };
}

function cartCount({ size, state }) {
  return text("cart_count", `Cart: ${state.cart.length}`, box(size.width - 140, BAR_TOP, 80, 48));
}

function login(app) {
  const { size, state } = app;
  const field = (id, hint, n, more = {}) => {
    const focused = state.focus === id;
    return {
      role: "field",
      id,
      hint,
      value: state[id],
      focused,
      rect: line(size, n),
      tap: () => app.focus(id),
      ...more,
    };
  };
  const [titleRect, clockRect] = halves(line(size, -1));
  const [registerRect, forgotRect] = halves(line(size, 5));
  const toggle = () => state.remember = !state.remember;
  return [
    text("title", "Welcome", titleRect),
    text("clock", new Date().toISOString().slice(11, 19), clockRect),
    field("username", "Username", 0),
    field("password", "Password", 1, { secret: true }),
    field("promo", "Promo code", 2, { maxLength: 6 }),
    {
      role: "checkbox",
      id: "remember",
      text: "Remember me",
      checked: state.remember,
      rect: line(size, 3),
      tap: toggle,
    },
    button("sign_in", "Sign in", line(size, 4), () => app.signIn()),
    button("register", "Register", registerRect, () => {}, { disabled: true }),
    button("forgot", "Forgot password?", forgotRect, () => {}),
    button("guest_button", "Continue as guest", line(size, 6), () => app.navigate("products"), { bareId: true }),
    state.error && text("error", state.error, line(size, 7)),
    button("terms", "Terms", box(16, size.height - 70, size.width - 32, 44), () => state.dialog = "terms"),
  ];
}

export function listRect({ width, height }) {
  return box(0, CONTENT_TOP, width, height - CONTENT_TOP - 24);
}

function products(app) {
  const { size: { width }, state } = app;
  const rows = PRODUCTS.map(({ name, price }, index) => {
    const y = CONTENT_TOP + index * ROW_HEIGHT - state.scroll;
    const children = [
      text("product_name", name, box(16, y + 8, width - 140, 28)),
      text("product_price", price, box(16, y + 38, 100, 24)),
      button("add", "Add", box(width - 96, y + 14, 80, 44), () => state.cart.push(name)),
    ];
    const tap = () => app.navigate("detail", { product: name });
    return { role: "row", id: "product_row", item: index, rect: box(0, y, width, ROW_HEIGHT), tap, children };
  });
  const more = button("more", undefined, box(width - 56, BAR_TOP, 56, 48), () => app.navigate("more"), {
    label: "More",
  });
  return [
    toolbar(app, "Products", [cartCount(app), more]),
    { role: "list", id: "product_list", rect: listRect(app.size), children: rows },
  ];
}

function detail(app) {
  const { size, state } = app;
  const { name, price } = PRODUCTS.find((product) => product.name === state.product);
  return [
    toolbar(app, "Details", [cartCount(app)]),
    text("detail_name", name, line(size, 0)),
    text("detail_price", price, line(size, 1)),
    button("add_to_cart", "Add to cart", line(size, 2), () => state.cart.push(name)),
    button(undefined, undefined, { ...line(size, 3), width: 44 }, () => state.favourite = !state.favourite),
    state.favourite && text("favourite", "Saved to favourites", line(size, 4)),
  ];
}

function more(app) {
  const { size, state } = app;
  const report = (gesture) => () => state.gesture = gesture;
  return [
    toolbar(app, "More options"),
    button("double_target", "Double tap me", line(size, 0), () => {}, { double: report("Double tapped") }),
    button("long_target", "Hold me", line(size, 1), () => {}, { long: report("Long pressed") }),
    text("gesture", state.gesture, line(size, 2)),
    button("empty_cart", "Empty cart", line(size, 3), () => state.dialog = "emptyCart"),
    button("help", "Help", line(size, 4), () => app.navigate("web")),
    button("payment", "Payment", line(size, 5), () => app.navigate("secure")),
    app.device.mobile && button("locate", "Find a store", line(size, 6), () => app.askPermission()),
    state.permission && text("permission", `Location ${state.permission}`, line(size, 7)),
  ];
}

function web(app) {
  return [toolbar(app, "Help"), { role: "webview", id: "help_page", rect: listRect(app.size) }];
}

function secure(app) {
  return [toolbar(app, "Payment"), text("card", "Card ending 4242", line(app.size, 0))];
}

function home(app) {
  return [button("app_icon", "Shop", box(24, CONTENT_TOP, 72, 72), () => app.activate())];
}

export const SCREENS = { login, products, detail, more, web, secure, home, workshop };

export const PARENTS = { products: "login", detail: "products", more: "products", web: "more", secure: "more" };

export const DIALOGS = {
  terms: { title: "Terms of use", message: "Be kind to your bike.", accept: "Agree", dismiss: "Close" },
  emptyCart: { title: "Empty the cart?", message: "This cannot be undone.", accept: "Empty", dismiss: "Cancel" },
};

export function dialog(app) {
  const { title, message, accept, dismiss } = DIALOGS[app.state.dialog];
  const rect = box(app.size.width / 2 - 150, app.size.height / 2 - 90, 300, 180);
  const inner = (n) => box(rect.x + 16, rect.y + 16 + n * 52, 268, 44);
  const [left, right] = halves(inner(2));
  const children = [
    text("dialog_title", title, inner(0)),
    text("dialog_message", message, inner(1)),
    button("dialog_cancel", dismiss, left, () => app.answer(false)),
    button("dialog_ok", accept, right, () => app.answer(true)),
  ];
  return { role: "dialog", label: title, rect, children };
}

export function keyboard(app) {
  const { width, height } = app.size;
  const keyHeight = width > height ? 40 : 72;
  const top = height - 4 * keyHeight;
  const key = (name, rect, typed = name) => ({ role: "key", label: name, rect, tap: () => app.type(typed) });
  const letters = ["qwertyuiop", "asdfghjkl", "zxcvbnm"].flatMap((row, n) =>
    [...row].map((letter, i) => key(letter, box(i * width / 10, top + n * keyHeight, width / 10, keyHeight)))
  );
  const last = top + 3 * keyHeight;
  const space = key("space", box(0, last, width * 0.7, keyHeight), " ");
  const enter = { ...key(app.returnKey, box(width * 0.7, last, width * 0.3, keyHeight), "\n"), role: "button" };
  const hideRect = box(width * 0.9, top + 2 * keyHeight, width * 0.1, keyHeight);
  const hide = { role: "button", label: "Hide keyboard", rect: hideRect, tap: () => app.hideKeyboard() };
  const rect = box(0, top, width, 4 * keyHeight);
  return { role: "keyboard", rect, tap: () => {}, children: [...letters, space, enter, app.device.hasHideKey && hide] };
}
