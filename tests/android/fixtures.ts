// Invented Android screens, as UiAutomator2 writes them.
import { printXml } from "../driver/tree.ts";
import { APP_ID } from "../support/apps.ts";

const WIDTH = 1080;
const HEIGHT = 2400;
const LINE = 60;

/** `type` is a class in android.widget, or a whole class name. The attribute `id` is completed to a resource-id. */
export function view(type, { id, ...attrs } = {}, ...children) {
  const className = type.includes(".") ? type : `android.widget.${type}`;
  const defaults = { package: APP_ID, class: className, text: "", "resource-id": id && `${APP_ID}:id/${id}` };
  return { tag: className.replaceAll("$", "."), attrs: { ...defaults, enabled: true, ...attrs }, children };
}

/** Writes a page source. Each leaf without bounds is placed on its own line, below the previous leaf. */
export function hierarchy(...windows) {
  let y = 0;
  function place(node, index) {
    const top = y;
    const children = node.children.map(place);
    if (!children.length) y += LINE;
    return { ...node, attrs: { index, bounds: `[0,${top}][${WIDTH},${y}]`, ...node.attrs }, children };
  }
  const attrs = { index: 0, class: "hierarchy", rotation: 0, width: WIDTH, height: HEIGHT };
  return printXml({ tag: "hierarchy", attrs, children: windows.map(place) });
}

export const label = (text, attrs = {}) => view("TextView", { text, ...attrs });
export const button = (text, attrs = {}) => view("Button", { text, clickable: true, focusable: true, ...attrs });
export const list = (...rows) =>
  view("androidx.recyclerview.widget.RecyclerView", { id: "list", scrollable: true }, ...rows);
export const row = (...children) => view("LinearLayout", { id: "row", clickable: true }, ...children);

const person = (name, followers, action) =>
  row(
    view("ImageView", { id: "avatar", "content-desc": `Photo of ${name}` }),
    view("LinearLayout", {}, label(name, { id: "name" }), label(followers, { id: "followers" })),
    button(action, { id: "follow" }),
  );

export const SCREENS = {
  people: hierarchy(view(
    "FrameLayout",
    {},
    view(
      "android.view.ViewGroup",
      { id: "toolbar" },
      view("ImageButton", { "content-desc": "Back", clickable: true }),
      label("People"),
    ),
    view("HorizontalScrollView", { scrollable: true }, button("All", { selected: true }), button("Near me")),
    list(person("Ada", "12", "Follow"), person("ada", "7", "Follow"), person("Noor O'Hara", "120", "Following")),
  )),

  form: hierarchy(
    view(
      "FrameLayout",
      {},
      view(
        "ScrollView",
        { scrollable: true },
        label("Email"),
        view("EditText", { text: "you@example.com", hint: "you@example.com", "showing-hint": true, clickable: true }),
        label("PIN", { index: 3 }),
        view("EditText", { index: 4, id: "pin", password: true, clickable: true, focused: true }),
        view("SeekBar", { index: 5, id: "volume", text: "40.0" }),
        view("CheckBox", { index: 7, text: "Remember me", checkable: true, checked: true, clickable: true }),
        view("android.view.View", { index: 8, "resource-id": "submit", clickable: true }, label("Send")),
        button("Send", { index: 9, enabled: false, "long-clickable": true }),
      ),
    ),
    view("Toast", { text: "Saved", bounds: undefined }),
  ),

  awkward: hierarchy(view(
    "FrameLayout",
    {},
    ...[
      `Say "hi"`,
      `It's "ours"`,
      "Two\nlines",
      " padded ",
      "a, (b); c",
      "C:\\temp\\",
      "5 < 6 & 7",
      "日本語 🙂",
      "İ ß",
      "$1.50*",
    ]
      .map((text) => row(label(text), button("Open"))),
    view(
      "com.example.Tabs$Tab",
      { "content-desc": "Tab" },
      view("com.example.Tabs$Tab", { "content-desc": "Tab", clickable: true }),
    ),
    button('//*[@scrollable = "true"]'),
  )),

  windows: hierarchy(
    view(
      "FrameLayout",
      {},
      view("LinearLayout", { "resource-id": "android:id/parentPanel" }, label("Delete?"), button("OK")),
    ),
    view(
      "FrameLayout",
      {},
      list(row(label("Draft"), button("OK"))),
      view("FrameLayout", { displayed: false }, button("Hidden")),
    ),
  ),
};
