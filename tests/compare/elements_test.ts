// One case for each matcher and each veto. The element in question has k="old", and the others are named by `k` too.
import { matchElement } from "../../lib/compare/elements.ts";
import { findLookAlikes } from "../../lib/compare/look_alikes.ts";
import { parseScreen } from "../../lib/screen/parse.ts";
import { assertEquals } from "../support/assert.ts";
import { android, widget } from "../support/screens.ts";

const text = (label, attrs = {}) => widget("TextView", { k: label, text: label, y: 900, ...attrs });
const button = (k, attrs = {}, ...children) => widget("Button", { k, y: 1200, ...attrs }, ...children);
const icon = (k, attrs = {}) => widget("ImageButton", { k, y: 1200, ...attrs });
const box = (...children) => widget("LinearLayout", { y: 900 }, ...children);
const tappable = (k, attrs, ...children) =>
  widget("FrameLayout", { k, clickable: true, y: 1200, ...attrs }, ...children);
const list = (...rows) => widget("ListView", { y: 900 }, rows.map((row) => box(row)));
const link = (k, label, href) => `<a k="${k}" href="${href}">${label}</a>`;

/** Unchanged controls around the case make the two sources one screen. */
const native = (nodes) =>
  android(
    ["Back", "Help", "Terms"].map((each) => button(each, { text: each })),
    nodes,
    button("Close", { text: "Close" }),
  );
const page = (html) =>
  `<html><body><button>Back</button><button>Help</button>${html}<button>Close</button></body></html>`;

function screensOf(before, after) {
  const [baseline, screen] = [before, after].map((each) =>
    parseScreen(typeof each === "string" ? page(each) : native(each))
  );
  return [baseline.elements.find(({ attrs }) => attrs.k === "old"), baseline, screen];
}

for (
  const [name, before, after, expected] of [
    [
      "a renamed id",
      [button("old", { id: "pay", text: "Pay" })],
      [button("new", { id: "finish", text: "Pay" })],
      "new same_label",
    ],
    [
      "a new label",
      [button("old", { id: "pay", text: "Pay" })],
      [button("new", { id: "pay", text: "Order" })],
      "new same_id",
    ],
    [
      "a control around the same text",
      [tappable("old", {}, text("Pay"))],
      [box(tappable("new", {}, box(text("Pay"))))],
      "new same_contents",
    ],
    ["a layout and its text that become one button", [tappable("old", {}, text("Pay"))], [
      button("new", { text: "Pay" }),
    ], "new same_label"],
    [
      "a button that rows repeat, after the rows are sorted",
      [list([text("Tent"), button("old", { text: "Add" })], [text("Lamp"), button("b", { text: "Add" })])],
      [list([text("Lamp"), button("b", { text: "Add" })], [text("Tent"), button("new", { text: "Add" })])],
      "new same_neighbours",
    ],
    ["the second of two equal buttons", [button("a", { text: "Go" }), button("old", { text: "Go" })], [
      box(button("a", { text: "Go" }), button("new", { text: "Go" })),
    ], "new same_neighbours"],
    ["a reworded button", [button("old", { text: "Track a package" })], [
      button("new", { text: "Package tracking" }),
      button("other", { text: "Share" }),
    ], "new reworded"],
    [
      "the only text between two neighbours",
      [text("Approved", { k: "old" })],
      [text("Declined", { k: "new" })],
      "new same_neighbours",
    ],
    ["nameless icons, in their order", [icon("a"), icon("old")], [box(icon("a"), icon("new"))], "new same_neighbours"],
    ["an icon whose id is obfuscated again", [icon("old", { id: "a7" }), icon("b", { id: "a8" })], [
      icon("new", { id: "a8" }),
      icon("b", { id: "a9" }),
    ], "new same_neighbours"],
    [
      "a link that is reworded and keeps its address",
      link("old", "Rates", "http://post.test/prices/"),
      link("new", "What it costs", "https://www.post.test/prices"),
      "new same_link",
    ],
    [
      "one of two links with the same label",
      link("a", "More", "/a") + link("old", "More", "/b"),
      link("new", "More", "/b") + link("a", "More", "/a"),
      "new same_label",
    ],

    [
      "an icon whose id is respelled",
      [icon("old", { id: "share" })],
      [icon("new", { id: "btn_share" })],
      "new same_neighbours",
    ],
    ["an icon whose id names another state", [icon("old", { id: "payment_success" })], [
      icon("new", { id: "payment_error" }),
    ], undefined],
    ["a button that becomes a plain text", [button("old", { text: "Pay" })], [text("Pay")], undefined],
    ["a button that becomes a field", [button("old", { id: "code" })], [widget("EditText", { id: "code" })], undefined],
    ["an id and a label that part", [button("old", { id: "pay", text: "Pay" })], [
      button("id", { id: "pay", text: "Share" }),
      button("label", { text: "Pay" }),
    ], undefined],
    ["a slot's id", [button("old", { "resource-id": "android:id/button2", "text": "Cancel" })], [
      button("new", { "resource-id": "android:id/button2", "text": "Delete account" }),
    ], undefined],
    ["another id and another label", [button("old", { id: "trial", text: "Start free trial" })], [
      button("new", { id: "pay", text: "Pay $99 now" }),
    ], undefined],
    ["the same button in another row", [list([button("old", { id: "add", text: "Add" }), text("Tent")])], [
      list([button("new", { id: "add", text: "Add" }), text("Rope")]),
    ], undefined],
    ["the same button in the row of another order", [list([text("Order 1002"), button("old", { text: "Cancel" })])], [
      list([text("Order 1003"), button("new", { text: "Cancel" })]),
    ], undefined],
    ["the title of another row", [list([text("Tent", { k: "old", id: "name" })])], [
      list([text("Rope", { id: "name" })]),
    ], undefined],
    [
      "the same label under another heading",
      [text("Photo"), button("old", { id: "delete_photo", text: "Delete" }), text("Account")],
      [text("Photo"), text("Account"), button("new", { id: "delete_account", text: "Delete" })],
      undefined,
    ],
    [
      "the same id and label under another heading",
      [box(text("Photo"), button("old", { id: "delete", text: "Delete" }))],
      [box(text("Photo")), box(text("Account"), button("new", { id: "delete", text: "Delete" }))],
      undefined,
    ],
    [
      "a link with another label and another address",
      link("old", "Web building", "/build"),
      link("new", "Web templates", "/templates"),
      undefined,
    ],
    [
      "a link that now has two copies",
      `<h2>CSS</h2><button>Menu</button>${link("old", "Learn", "/css")}`,
      `<h2>CSS</h2>${link("a", "Learn", "/css")}<button>Menu</button>${link("b", "Learn", "/css")}`,
      undefined,
    ],
    ["a text that shares one word of many", [text("Your order has shipped", { k: "old" })], [
      text("Rate this order now"),
      text("Thanks"),
    ], undefined],
    ["another menu item with the same icon", [
      tappable("old", { id: "shared" }, widget("ImageView", { id: "icon" }), text("Shared")),
      tappable("b", {}, widget("ImageView", { id: "icon" }), text("Tags")),
    ], [
      tappable("new", { id: "cloud" }, widget("ImageView", { id: "icon" }), text("Cloud")),
      tappable("b", {}, widget("ImageView", { id: "icon" }), text("Tags")),
    ], undefined],
    [
      "an icon with an unrelated id in the same place",
      [icon("old", { id: "share" })],
      [icon("new", { id: "delete" })],
      undefined,
    ],
    ["an icon that slides into a removed icon's place", [icon("old"), icon("b", { y: 1300 })], [icon("b")], undefined],
    ["one of two equal buttons, when one is removed", [button("old", { text: "Go" }), button("b", { text: "Go" })], [
      button("b", { text: "Go" }),
    ], undefined],
  ]
) {
  Deno.test(`${name} is ${expected ? "matched" : "not matched"}`, () => {
    const match = matchElement(...screensOf(before, after));
    assertEquals(match && `${match.element.attrs.k} ${match.evidence}`, expected);
  });
}

Deno.test("nothing is matched on another screen", () => {
  const [baseline, screen] = ["Basket Delivery Total", "Profile Photo Name"].map((words) =>
    parseScreen(android(button("Next", { text: "Next" }), words.split(" ").map((word) => text(word))))
  );
  assertEquals(matchElement(baseline.elements[1], baseline, screen), undefined);
});

Deno.test("a present element is given to one baseline element at most", () => {
  const [, baseline, screen] = screensOf(
    [button("old", { text: "Log in" }), button("b", { text: "Sign up" })],
    [button("both", { text: "Log in / Sign up" })],
  );
  const partners = baseline.elements.flatMap((each) => matchElement(each, baseline, screen)?.element.attrs.k ?? []);
  assertEquals(partners, ["Back", "Help", "Terms", "Close"]);
});

const lookAlikes = (before, after) =>
  findLookAlikes(...screensOf(before, after), 3).map(({ attrs }) => attrs.k).join(" ");

Deno.test("an exact label ranks before a near spelling", () => {
  const after = link("near", "Learn XQuery", "/x") + link("exact", "LEARN JQUERY", "/a") +
    link("copy", "Learn jQuery", "/b");
  assertEquals(lookAlikes(link("old", "Learn jQuery", "/j"), after), "exact copy");
});

Deno.test("an element that the baseline already had is not a look-alike", () => {
  assertEquals(
    lookAlikes([
      button("old", { text: "Checkout now!", id: "pay" }),
      button("other", { text: "Check out now", id: "skip" }),
    ], [button("other", { text: "Check out now", id: "skip" })]),
    "",
  );
});

Deno.test("a button in another row is not a look-alike", () => {
  const row = (name, k) => [text(name), button(k, { text: "Add" })];
  assertEquals(
    lookAlikes([list(row("Tent", "old"), row("Lamp", "b"))], [list(row("Rope", "a"), row("Lamp", "b"))]),
    "",
  );
});
