// Renders widgets as UiAutomator2 does.
import { APP_ID } from "../app/shop.ts";
import { box, scaled } from "../geometry.ts";

export const DENSITY = 3;
export const DEVICE = { width: 360, height: 800, scale: DENSITY, mobile: true };
export const LAUNCHER = "com.android.launcher3";

const CLASSES = {
  screen: "android.widget.LinearLayout",
  dialog: "android.widget.LinearLayout",
  toolbar: "android.view.ViewGroup",
  text: "android.widget.TextView",
  button: "android.widget.Button",
  field: "android.widget.EditText",
  checkbox: "android.widget.CheckBox",
  list: "androidx.recyclerview.widget.RecyclerView",
  row: "android.view.ViewGroup",
  slider: "android.widget.SeekBar",
  wheel: "android.widget.NumberPicker",
  map: "android.view.View",
  webview: "android.webkit.WebView",
};

/** The ids of the platform's own AlertDialog. */
const SYSTEM_IDS = {
  dialog_title: "android:id/alertTitle",
  dialog_message: "android:id/message",
  dialog_ok: "android:id/button1",
  dialog_cancel: "android:id/button2",
};

function resourceId({ id, bareId }, appPackage) {
  if (!id || bareId) return id;
  return SYSTEM_IDS[id] ?? (id.includes(":") ? id : `${appPackage}:id/${id}`);
}

export function toNode(widget, index, options) {
  const { role, shown } = widget;
  const isIcon = role === "button" && !widget.text;
  const className = widget.className ?? (isIcon ? "android.widget.ImageButton" : CLASSES[role]);
  const rect = scaled(shown ?? box(0, 0, 0, 0), DENSITY);
  const attrs = {
    index,
    package: options.appPackage,
    class: className,
    text: role === "field" ? widget.value || widget.hint : widget.range?.value.toFixed(1) ?? widget.text ?? "",
    "content-desc": role === "button" ? widget.label : undefined,
    "resource-id": resourceId(widget, options.appPackage),
    checkable: role === "checkbox",
    checked: !!widget.checked,
    clickable: !!widget.tap,
    enabled: !widget.disabled,
    focusable: !!widget.tap,
    focused: !!widget.focused,
    "long-clickable": !!widget.long || role === "field",
    password: !!widget.secret,
    scrollable: role === "list",
    selected: false,
    bounds: `[${rect.x},${rect.y}][${rect.x + rect.width},${rect.y + rect.height}]`,
    hint: widget.hint,
    "max-text-length": widget.maxLength,
    displayed: !!shown,
    "showing-hint": role === "field" && !widget.value,
  };
  // A RecyclerView holds no views for rows that are off screen, whatever the settings.
  const held = widget.children.filter((child) => role !== "list" || child.shown);
  const children = held.map((child, place) => toNode(child, place, options))
    .filter((child) => child.widget.shown || options.allowInvisibleElements);
  return { tag: className, attrs, children, key: widget.key, rect, widget };
}

export function windowOf(layer, className) {
  const wrap = (child, name, more) => ({
    rect: layer.rect,
    shown: layer.shown,
    key: `${layer.key}#${name}`,
    children: [child],
    ...more,
  });
  const content = wrap(layer, "content", { className: "android.widget.FrameLayout", id: "android:id/content" });
  return wrap(content, "window", { className });
}

function packageOf(app) {
  return app.state.screen === "home" ? LAUNCHER : APP_ID;
}

export function renderHierarchy(app, { enableMultiWindows, allowInvisibleElements }) {
  const topmostFirst = app.layers().reverse().slice(0, enableMultiWindows ? undefined : 1);
  const children = topmostFirst.map((layer, index) => {
    const options = { appPackage: layer.appPackage ?? packageOf(app), allowInvisibleElements };
    return toNode(windowOf(layer, "android.widget.FrameLayout"), index, options);
  });
  const attrs = {
    index: 0,
    class: "hierarchy",
    rotation: app.state.orientation === "PORTRAIT" ? 0 : 1,
    width: app.size.width * DENSITY,
    height: app.size.height * DENSITY,
  };
  return { tag: "hierarchy", attrs, children };
}
