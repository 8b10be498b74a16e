// Renders widgets as WinAppDriver and NovaWindows do. Neither source has a field's value or a checkbox's state.
import { scaled } from "../geometry.ts";

/** Maps each role to its control type and class name. */
const CONTROLS = {
  screen: ["Pane", "Frame"],
  window: ["Window", "Window"],
  dialog: ["Window", "Window"],
  toolbar: ["ToolBar", "ToolBar"],
  text: ["Text", "TextBlock"],
  button: ["Button", "Button"],
  field: ["Edit", "TextBox"],
  checkbox: ["CheckBox", "CheckBox"],
  list: ["List", "ListView"],
  row: ["ListItem", "ListViewItem"],
  webview: ["Pane", "WebView2"],
};

const NOVA_SPELLINGS = {
  HasKeyboardFocus: "HasKeyboardfocus",
  IsContentElement: "IsContentelement",
  IsControlElement: "IsControlelement",
  IsKeyboardFocusable: "IsKeyboardfocusable",
  IsRequiredForForm: "IsRequiredforform",
};

const flag = (value) => value ? "True" : "False";

function runtimeId(key) {
  return `42.${[...key].reduce((hash, character) => (hash * 31 + character.codePointAt(0)) % 99_999_989, 7)}`;
}

function toNode(widget, nova) {
  const [tag, className] = CONTROLS[widget.role];
  const rect = scaled(widget.rect, 1);
  const standard = {
    AcceleratorKey: "",
    AccessKey: "",
    AutomationId: widget.id ?? "",
    ClassName: widget.secret ? "PasswordBox" : className,
    FrameworkId: "WPF",
    HasKeyboardFocus: flag(widget.focused),
    HelpText: "",
    IsContentElement: "True",
    IsControlElement: "True",
    IsEnabled: flag(!widget.disabled),
    IsKeyboardFocusable: flag(widget.tap),
    IsOffscreen: flag(!widget.shown),
    IsPassword: flag(widget.secret),
    IsRequiredForForm: "False",
    ItemStatus: "",
    ItemType: "",
    LocalizedControlType: tag.replace(/\B[A-Z]/g, " $&").toLowerCase(),
    Name: widget.label ?? widget.text ?? widget.hint ?? "",
    Orientation: "None",
    ProcessId: "5120",
    RuntimeId: runtimeId(widget.key),
    ...rect,
    ...tag === "Window" && { IsModal: flag(widget.role === "dialog"), WindowVisualState: "Normal" },
  };
  const spell = (name) => nova && NOVA_SPELLINGS[name] || name;
  const attrs = Object.fromEntries(Object.entries(standard).map(([name, value]) => [spell(name), value]));
  return { tag, attrs, children: widget.children.map((child) => toNode(child, nova)), key: widget.key, rect, widget };
}

export function renderWindow(app, { nova }) {
  const children = app.layers();
  const { rect } = children[0];
  return toNode({ role: "window", key: "window", label: "Shop", rect, shown: rect, children }, nova);
}
