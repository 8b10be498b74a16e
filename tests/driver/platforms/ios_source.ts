// Renders widgets as WebDriverAgent does.
import { APP_ID } from "../app/shop.ts";
import { scaled } from "../geometry.ts";

export const SPRINGBOARD = "com.apple.springboard";

const TYPES = {
  application: "Application",
  window: "Window",
  screen: "Other",
  dialog: "Alert",
  toolbar: "NavigationBar",
  text: "StaticText",
  button: "Button",
  field: "TextField",
  checkbox: "Switch",
  list: "Table",
  row: "Cell",
  webview: "WebView",
  keyboard: "Keyboard",
  key: "Key",
  slider: "Slider",
  wheel: "PickerWheel",
  map: "Map",
};

function formatValue({ role, text, value, hint, secret, checked, range }) {
  if (role === "slider") return `${Math.round(100 * range.value / range.max)}%`;
  if (role === "wheel") return value;
  if (role === "field") return (secret ? "•".repeat([...value].length) : value) || hint;
  if (role === "checkbox") return checked ? "1" : "0";
  return role === "text" ? text : undefined;
}

function toNode(widget, index) {
  const tag = `XCUIElementType${widget.secret ? "SecureTextField" : TYPES[widget.role]}`;
  const label = widget.label ?? widget.text;
  // The system's own controls have no identifier, so their name is their label.
  const identifier = /^(dialog_|back$|app_icon$)/.test(widget.id) ? undefined : widget.id;
  const rect = scaled(widget.rect, 1);
  const attrs = {
    type: tag,
    value: formatValue(widget),
    name: identifier ?? label,
    label: widget.role === "field" ? "" : label,
    enabled: !widget.disabled,
    visible: !!widget.shown,
    accessible: !widget.children.length,
    ...rect,
    index,
    placeholderValue: widget.hint,
    traits: { button: "Button", text: "StaticText", key: "KeyboardKey" }[widget.role] ?? "",
  };
  return { tag, attrs, children: widget.children.map(toNode), key: widget.key, rect, widget };
}

export function renderApplication(app) {
  const layers = app.layers();
  const { rect } = layers[0];
  const atHome = app.state.screen === "home";
  const frame = (role, key, children, label) => ({ role, key, children, label, rect, shown: rect });
  const windows = layers.map((layer) => frame("window", `${layer.key}#window`, [layer]));
  const root = toNode(frame("application", "application", windows, atHome ? "SpringBoard" : "Shop"), 0);
  Object.assign(root.attrs, { processId: atHome ? 61 : 4107, bundleId: atHome ? SPRINGBOARD : APP_ID });
  return root;
}
