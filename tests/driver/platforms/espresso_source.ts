// Renders widgets as Espresso does: UiAutomator2's nodes, with different attributes.
import { APP_ID } from "../app/shop.ts";
import { toNode, windowOf } from "./android_source.ts";

const COMPOSE_CLASSES = { text: "Text", button: "Button", field: "EditableText", checkbox: "Checkbox" };

/** Espresso runs inside the app, and sees no other process's window. */
function appWindow(app) {
  const layer = app.layers().findLast(({ appPackage }) => !appPackage);
  return toNode(windowOf(layer, "com.android.internal.policy.DecorView"), 0, { appPackage: APP_ID });
}

function pick(attrs, names) {
  return Object.fromEntries(names.split(" ").map((name) => [name, attrs[name]]));
}

export function renderViews(app) {
  let viewIndex = 0;
  function toView(node) {
    const { attrs: all, widget } = node;
    const attrs = {
      ...pick(all, "index package class content-desc checkable checked clickable enabled focusable"),
      // In Espresso's source, `focused` means the screen reader's focus, and not the keyboard's.
      focused: false,
      ...pick(all, "scrollable long-clickable password selected"),
      visible: all.displayed,
      bounds: all.bounds,
      ...all.text && { text: all.text, hint: all["showing-hint"] },
      ...widget.bareId ? { "view-tag": widget.id } : { "resource-id": all["resource-id"]?.replace(APP_ID, "app") },
      viewIndex: viewIndex++,
    };
    return { ...node, attrs, children: node.children.map(toView) };
  }
  return toView(appWindow(app));
}

export function renderComposeNodes(app) {
  let runTimeId = 0;
  function toComposeNode(node) {
    const { attrs: all, widget } = node;
    const tag = COMPOSE_CLASSES[widget.role] ?? "ComposeNode";
    const attrs = {
      class: tag,
      ...pick(all, "index clickable enabled focused scrollable selected checked"),
      "view-tag": widget.id?.includes(":") ? undefined : widget.id,
      ...pick(all, "content-desc bounds"),
      text: widget.value ?? widget.text,
      password: all.password,
      "resource-id": ++runTimeId,
    };
    return { ...node, tag, attrs, children: node.children.map(toComposeNode) };
  }
  return toComposeNode(appWindow(app));
}
