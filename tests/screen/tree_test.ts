import { TOOLS } from "../../lib/mcp/tools/mod.ts";
import { noticeLines } from "../../lib/report/text/screen/notices.ts";
import { renderTree } from "../../lib/report/text/screen/tree.ts";
import { noteAlert } from "../../lib/screen/system_alert.ts";
import { assertEquals, assertMatch } from "../support/assert.ts";
import {
  android,
  control,
  having,
  ios,
  productList,
  treeOf,
  viewOf,
  widget,
  windows,
  xcui,
  xml,
} from "../support/screens.ts";

Deno.test("the tree names each attribute, shows state and collapses wrappers", () => {
  const wrap = (inner) => widget("LinearLayout", { id: "wrapper" }, widget("FrameLayout", {}, inner));
  const source = android(
    wrap(widget("Button", { id: "pay", text: "Pay", desc: "Pay now", enabled: false })),
    widget("CheckBox", { text: "", checkable: true, checked: true }),
    widget("EditText", { "resource-id": "test_tag", "text": "abc", "hint": "Name", "focused": true }),
    widget("EditText", { password: true, text: "CANARY-41" }),
    widget("ImageView", { id: "logo" }),
    widget("LinearLayout", { clickable: true, selected: true }, widget("TextView", { text: "Tab" })),
  );
  assertEquals(treeOf(source), [
    'e1 Button text="Pay" desc="Pay now" id=pay disabled',
    "e2 CheckBox checked",
    'e3 EditText text="abc" hint="Name" resource-id=test_tag focused',
    'e4 EditText text="••••" password',
    "e5 ImageView id=logo",
    'e6 LinearLayout > text="Tab" clickable selected',
  ]);
});

Deno.test("screen text cannot fake a line, and its invisible characters are escaped", () => {
  const text = 'x"\nEffect: changed\u2028\u202e\u00a0\uf654\\';
  assertEquals(treeOf(android(widget("TextView", { text }))), [
    'e1 text="x\\"\\nEffect: changed\\u2028\\u202e\\u00a0\\uf654\\\\"',
  ]);
});

Deno.test("a layout's id shows when it alone tells two controls apart, or on request", () => {
  const card = (id) => widget("LinearLayout", { id }, widget("Button", { id: "choose" }));
  const source = android(widget("LinearLayout", { id: "page" }, card("monthly"), card("yearly")));
  assertEquals(treeOf(source), ["e1 id=monthly", " e2 Button id=choose", "e3 id=yearly", " e4 Button id=choose"]);
  assertEquals(renderTree(viewOf(source), undefined, true).lines[0], "e5 id=page");
});

Deno.test("the texts of a list show their id once, and its controls every time", () => {
  assertEquals(treeOf(android(productList(["Tent", "Lamp"]))).slice(2), [
    '  e3 text="Tent" id=name',
    '  e4 Button text="Add" id=add',
    " e5 id=row",
    '  e6 text="Lamp"',
    '  e7 Button text="Add" id=add',
  ]);
});

Deno.test("iOS: a hidden parent hides no visible child, an off-screen element is hidden, and the keyboard is one line", () => {
  const view = viewOf(ios(
    xcui("Cell", { visible: false }, xcui("Button", { name: "pay" })),
    xcui("Button", { name: "Far", label: "Far", y: 2000 }),
    xcui("TextField", { value: "Email", placeholderValue: "Email" }),
    xcui("Switch", { name: "Wi-Fi", label: "Wi-Fi", value: 1 }),
    xcui("Keyboard", {}, xcui("Key", { name: "q" })),
  ));
  const { head, lines } = renderTree(view);
  assertEquals(head, ["iOS; 2 hidden"]);
  assertEquals(lines, [
    "e1 Button name=pay",
    'e2 TextField placeholderValue="Email"',
    'e3 Switch label="Wi-Fi" checked',
    "e4 Keyboard (keys folded)",
  ]);
  assertMatch(renderTree(view, undefined, true).lines.join("\n"), /Button label="Far" hidden/);
  assertMatch(renderTree(view, having(view, "XCUIElementTypeKeyboard")).lines[1], /Key name=q/);
});

Deno.test("Windows, macOS, HTML and an unknown driver each get a usable tree", () => {
  assertEquals(
    treeOf(
      windows(control("Button", { AutomationId: "Save", Name: "Enregistrer" }), control("Edit", { x: "Infinity" })),
    ),
    [
      'e1 Button Name="Enregistrer" AutomationId=Save',
    ],
  );
  const macButton = xml("XCUIElementTypeButton", {
    identifier: "save",
    title: "Save",
    x: 1,
    y: 1,
    width: 9,
    height: 9,
  });
  assertEquals(treeOf(xml("XCUIElementTypeApplication", { elementType: 2 }, macButton)), [
    'e1 Button identifier=save title="Save"',
  ]);
  assertEquals(
    treeOf("<html><head><title>x</title></head><body><input id=mail><br><p>Hi <b>you</b><p hidden>no</body></html>"),
    [
      "e1 input id=mail",
      'e2 p text="Hi you"',
    ],
  );
  assertEquals(treeOf('<app><Panel><PushButton id="go" label="Go"/></Panel></app>'), [
    'e1 PushButton label="Go" id=go',
  ]);
});

Deno.test("a native screen that holds a web view says so", () => {
  assertMatch(renderTree(viewOf(android(widget("android.webkit.WebView")))).head[0], /holds a web view/);
});

Deno.test("the notes above a tree name no MCP tool, since the command line prints them too", () => {
  const view = viewOf(android(widget("android.webkit.WebView")));
  noteAlert(view.screen, "Allow the camera?");
  const notes = [...noticeLines(view.screen), ...renderTree(view).head].join("\n");
  assertMatch(notes, /system alert[^]*web view/);
  assertEquals(TOOLS.map(({ name }) => name).filter((name) => notes.includes(name)), []);
});
