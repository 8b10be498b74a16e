import { parseScreen } from "../screen/parse.ts";
import type { SavedScreen } from "./saved.ts";

const APP = "com.example.shop";

function view(type: string, bounds: string, attrs: Record<string, string>, ...children: string[]): string {
  const name = type.includes(".") ? type : `android.widget.${type}`;
  const { id, ...rest } = attrs;
  const all = {
    package: APP,
    class: name,
    text: "",
    ...id && { "resource-id": `${APP}:id/${id}` },
    enabled: "true",
    ...rest,
    bounds,
  };
  return `<${name} ${Object.entries(all).map(([key, value]) => `${key}="${value}"`).join(" ")}>${
    children.join("")
  }</${name}>`;
}

function product([name, price]: string[], index: number): string {
  const top = 480 + index * 240;
  return view(
    "LinearLayout",
    `[0,${top}][1080,${top + 240}]`,
    { id: "product" },
    view("TextView", `[48,${top + 40}][700,${top + 120}]`, { id: "name", text: name }),
    view("TextView", `[48,${top + 130}][700,${top + 200}]`, { id: "price", text: price }),
    view("Button", `[792,${top + 60}][1032,${top + 180}]`, { id: "add", text: "Add", clickable: "true" }),
  );
}

/**
 * The page source of a small Android shop. It has repeated rows, an id without a package, a content description that is
 * used as an id, and a button with no name.
 */
export function demoSource(): string {
  const products = [["Backpack", "$29.99"], ["Bike Light", "$9.99"], ["Water Bottle", "$14.50"]];
  const app = view(
    "FrameLayout",
    "[0,0][1080,2400]",
    {},
    view(
      "android.view.ViewGroup",
      "[0,80][1080,280]",
      {},
      view("ImageButton", "[24,116][152,244]", { clickable: "true" }),
      view("TextView", "[200,130][700,230]", { text: "Products" }),
      view("ImageButton", "[928,116][1056,244]", { "content-desc": "Open cart", "clickable": "true" }),
    ),
    view("EditText", "[48,310][1032,450]", { "content-desc": "search_field", "hint": "Search", "clickable": "true" }),
    view(
      "androidx.recyclerview.widget.RecyclerView",
      "[0,480][1080,2000]",
      { id: "products", scrollable: "true" },
      ...products.map(product),
    ),
    view("CheckBox", "[48,2020][600,2140]", {
      "resource-id": "gift_wrap",
      "text": "Gift wrap",
      "checkable": "true",
      "checked": "false",
    }),
    view("Button", "[48,2180][1032,2340]", {
      id: "btn_checkout",
      text: "Check out",
      clickable: "true",
      enabled: "false",
    }),
  );
  return `<hierarchy rotation="0" width="1080" height="2400">${app}</hierarchy>`;
}

export function demoScreen(): SavedScreen {
  return { origin: { kind: "sample" }, screen: parseScreen(demoSource()) };
}
