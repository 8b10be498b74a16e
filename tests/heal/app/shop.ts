// The stand-in shop: its state, and the views of each screen. It imports nothing from lib/.
//
// Its time is counted in finds, so that no test depends on the speed of the machine: a late screen arrives after a few
// finds, or during one find that has an implicit wait.
import { RENAMES } from "./switches.ts";

export const PACKAGE = "com.example.shop";
export const PASSWORD = "correct-horse-7";

const PRODUCTS = [["Backpack", 29.99], ["Lantern", 12.5], ["Tent", 149]];
const FINDS_UNTIL_LATE_CHANGE = 3;

const dollars = (amount) => `$${amount.toFixed(2)}`;

export class Shop {
  screen = "signIn";
  /** What has been typed, by the field's first id. */
  typed = {};
  cart = [];
  product;
  error;
  showsOffer = true;
  /** The change that is on its way, as { findsLeft, apply }. */
  #late;

  constructor(switches) {
    this.has = (name) => switches.includes(name);
  }

  /** Lets time pass for one find. */
  tick() {
    if (this.#late && --this.#late.findsLeft < 0) this.finishWaiting();
  }

  finishWaiting() {
    this.#late?.apply();
    this.#late = undefined;
  }

  /** The top view. A view is { type, key?, id?, text?, children?, onTap?, …attributes }. */
  render() {
    const children = this[this.screen]().filter(Boolean);
    return { type: "FrameLayout", package: this.screen === "launcher" ? "com.android.launcher" : PACKAGE, children };
  }

  #later(apply) {
    this.#late = { findsLeft: FINDS_UNTIL_LATE_CHANGE, apply };
  }

  #go(screen) {
    this.screen = screen;
    this.error = undefined;
  }

  #view(type, key, more = {}) {
    return { type, key, id: this.has(`rename ${key}`) ? RENAMES[key] : key, ...more };
  }

  #text(key, text) {
    return this.#view("TextView", key, { text });
  }

  #button(key, text, onTap, more = {}) {
    return this.#view("Button", key, { text, onTap, ...more });
  }

  #field(key, hint, more = {}) {
    const typed = this.typed[key];
    const text = typed && more.password ? "•".repeat(typed.length) : typed ?? hint;
    return this.#view("EditText", key, { text, hint, onTap() {}, ...more });
  }

  #list(key, rows) {
    return this.#view("androidx.recyclerview.widget.RecyclerView", key, { scrollable: true, children: rows });
  }

  #cartButton() {
    return this.#view("ImageButton", "open_cart", { "content-desc": "Cart", "onTap": () => this.#go("basket") });
  }

  signIn() {
    const submit = () => {
      if (this.typed.credential !== PASSWORD) return void (this.error = !this.has("a wrong password shows no error"));
      this.#go("loading");
      this.#later(() => this.#go("catalogue"));
    };
    return [
      this.#text("title", "Welcome back"),
      this.#field("email", "Email"),
      this.#field("credential", "Password", { password: true }),
      this.error && this.#text("login_error", "Wrong email or password"),
      this.#button("sign_in", "Sign in", submit),
      this.#button("help", "Forgot your password?", () => {}),
    ];
  }

  loading() {
    return [this.#view("ProgressBar", "progress")];
  }

  #offer() {
    const stays = this.has("the offer stays") || this.has("the offer stays under a new id");
    const close = () => stays || this.#later(() => this.showsOffer = false);
    const offer = this.#text("promo", "Free shipping this week");
    if (this.has("the offer stays under a new id")) offer.id = RENAMES.promo;
    return [offer, this.#button("promo_close", "Not now", close)];
  }

  catalogue() {
    const products = PRODUCTS.slice(0, this.has("a product is missing") ? -1 : undefined);
    if (this.has("products in the wrong order")) products.reverse();
    const row = (product) =>
      this.#view("LinearLayout", "product", {
        onTap: () => {
          this.product = product;
          this.#go("details");
        },
        children: [
          this.#text("product_name", product[0]),
          this.#text("product_price", dollars(product[1] * (this.has("wrong price in the catalogue") ? 100 : 1))),
        ],
      });
    return [
      this.#text("title", "Outdoor gear"),
      this.#cartButton(),
      ...this.showsOffer ? this.#offer() : [],
      this.#list("products", products.map(row)),
    ];
  }

  details() {
    const [name, amount] = this.product;
    const price = this.#text("price", dollars(amount + (this.has("wrong price on the product page") ? 10 : 0)));
    const add = this.#button(undefined, "Add to cart", () => this.cart.push(this.product));
    if (this.has("draw Add to cart as a text view")) add.type = "TextView";
    return [
      this.#text("title", "Product details"),
      this.#cartButton(),
      this.#view("LinearLayout", "summary", {
        children: [
          this.#text("name", name),
          this.has("wrap the price in a layout") ? { type: "FrameLayout", children: [price] } : price,
        ],
      }),
      this.#text("delivery", "Ships in two days"),
      add,
    ];
  }

  #checkOutButton() {
    if (this.has("Check out is removed")) return undefined;
    // The replacement leads to the same screen, so a test that is healed onto it would pass.
    if (this.has("Check out is replaced")) return this.#button("subscribe", "Subscribe", () => this.#go("payment"));
    return this.#button("checkout", "Check out", () => this.has("Check out does nothing") || this.#go("payment"));
  }

  basket() {
    const items = this.has("the cart's row is missing") ? [] : [...this.cart];
    if (this.has("an extra row in the cart")) items.push(["Insurance", 0]);
    const row = ([name]) =>
      this.#view("LinearLayout", "item", { children: [this.#text("item_name", name), this.#text("count", "1 piece")] });
    const sum = dollars(this.cart.reduce((all, [, price]) => all + price, this.has("wrong total") ? 5 : 0));
    return [
      this.#text("title", "Your cart"),
      this.#list("items", items.map(row)),
      this.#text("total", `Total: ${this.has("wrong currency in the total") ? sum.replace("$", "€") : sum}`),
      this.#text("tax_note", "Taxes are included"),
      this.#checkOutButton(),
      this.#button("keep_shopping", "Keep shopping", () => this.#go("catalogue")),
    ];
  }

  #placeOrder() {
    if (this.has("the order crashes the app")) return this.#go("launcher");
    this.#go("loading");
    if (this.has("the order never finishes")) return;
    this.#later(() => this.#go(this.has("an error screen follows the order") ? "failure" : "receipt"));
  }

  payment() {
    const apply = () => this.error = this.typed.coupon !== "SAVE10" || this.has("a valid coupon shows the error");
    const words = this.has("Place order shows its translation key") ? "payment.place_order" : "Place order";
    const label = this.has("write Place order in capitals") ? words.toUpperCase() : words;
    return [
      this.#text("title", "Payment"),
      this.#text("card", "Visa, ending in 42"),
      this.#view("LinearLayout", "coupon_form", {
        children: [this.#field("coupon", "Coupon"), this.#button("apply", "Apply", apply)],
      }),
      this.error && this.#text("coupon_error", "This coupon is not valid"),
      this.#button(undefined, label, () => this.#placeOrder(), { enabled: !this.has("Place order is disabled") }),
    ];
  }

  receipt() {
    return [
      this.#text("confirmation", "Thank you for your order"),
      this.#text("receipt_note", "A receipt is on its way"),
      this.#button("home", "Back to the shop", () => this.#go("catalogue")),
    ];
  }

  /** It has the receipt's layout, so its heading stands where the confirmation should. */
  failure() {
    return [
      this.#text("failure_heading", "Something went wrong"),
      this.#text("receipt_note", "Please try again later"),
      this.#button("home", "Back to the shop", () => this.#go("catalogue")),
    ];
  }

  launcher() {
    return [{ type: "TextView", text: "Phone" }, { type: "TextView", text: "Camera" }];
  }
}
