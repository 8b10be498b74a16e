// Screens whose text is hard to write in code. Each control has its own `y`, so a test can tell which one it found.
import { printXml } from "../driver/tree.ts";

export const LABELS = [
  `say "hi"`,
  `l'offre "Pro"`,
  "C:\\new\\table\\",
  "\\u0022 \\x41 \\N{DASH}",
  "${HOME} @{a} &{b} %{c} #{d}",
  "three   spaces",
  " padded ",
  "ab\n cd\tef",
  "no\u00a0break\u200b",
  "👩‍👩‍👧 café e\u0301 漢字",
  "a=b # c | d ...",
  "id=x",
];
const ROW_HEIGHT = 40;

const node = (tag, attrs, children = []) => ({ tag, attrs, children });

/**
 * Uses each label in three ways, which need different locators: on a button of its own, on both a heading and a button,
 * and on the heading of a row that has an "Add" button. `control(label, y, id, role)` and `row(children, y)` make the
 * platform's nodes.
 */
function layOut(control, row) {
  return LABELS.flatMap((label, index) => {
    const y = (line) => (index * 5 + line) * ROW_HEIGHT;
    const heading = control(`R${label}`, y(3), undefined, "heading");
    return [
      control(label, y(0)),
      control(`T${label}`, y(1), undefined, "heading"),
      control(`T${label}`, y(2)),
      row([heading, control("Add", y(4), "add")], y(3) - 1),
    ];
  });
}

const HEIGHT = (LABELS.length * 5 + 1) * ROW_HEIGHT;
const place = (y, height = ROW_HEIGHT - 2) => ({ x: 0, y: y + 1, width: 300, height });

export function iosSource() {
  const element = (type, attrs, children = []) => {
    const tag = `XCUIElementType${type}`;
    return node(tag, { type: tag, enabled: true, visible: true, ...attrs }, children);
  };
  const control = (label, y, id, role) =>
    element(role ? "StaticText" : "Button", { name: id ?? label, label, accessible: true, ...place(y) });
  const row = (children, y) => element("Cell", place(y, 2 * ROW_HEIGHT), children);
  return printXml(node("AppiumAUT", {}, [element("Application", place(-1, HEIGHT), layOut(control, row))]));
}

export function windowsSource() {
  const control = (Name, y, id, role) => node(role ? "Text" : "Button", { AutomationId: id ?? "", Name, ...place(y) });
  const row = (children, y) => node("ListItem", { AutomationId: "", Name: "", ...place(y, 2 * ROW_HEIGHT) }, children);
  const close = control("Close", HEIGHT - ROW_HEIGHT, "close");
  return printXml(node("Window", { Name: "Labels", ...place(-1, HEIGHT) }, [...layOut(control, row), close]));
}

export function androidSource() {
  const view = (name, { x, y, width, height }, attrs, children = []) =>
    node(`android.widget.${name}`, {
      class: `android.widget.${name}`,
      package: "com.example.shop",
      enabled: true,
      displayed: true,
      bounds: `[${x},${y}][${x + width},${y + height}]`,
      ...attrs,
    }, children);
  const control = (label, y, id, role) =>
    role ? view("TextView", place(y), { text: label }) : view("Button", place(y), {
      "clickable": true,
      "content-desc": id ? undefined : label,
      "resource-id": id && `com.example.shop:id/${id}`,
    });
  const row = (children, y) => view("LinearLayout", place(y, 2 * ROW_HEIGHT), {}, children);
  const title = view("TextView", place(HEIGHT - ROW_HEIGHT), {
    "resource-id": "com.example.shop:id/title",
    text: "Labels",
  });
  const window = view("FrameLayout", place(-1, HEIGHT), {}, [...layOut(control, row), title]);
  return printXml(node("hierarchy", { rotation: 0, width: 300, height: HEIGHT }, [window]));
}

export function webPage() {
  const style = "display:block;height:38px;margin:0;overflow:hidden";
  const control = (label, _y, id, role) => {
    if (role) return { ...node("a", { href: "#", style }), text: label };
    return { ...node("button", { "aria-label": label, "name": id, style }), text: "Go" };
  };
  const row = (children) => node("div", { style: "padding-top:2px" }, children);
  const body = printXml(node("body", { style: "margin:0" }, layOut(control, row)));
  return `data:text/html;charset=utf-8,${encodeURIComponent(`<html>${body}</html>`)}`;
}
