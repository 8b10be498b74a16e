// Builders for small page sources in each driver's format.
import { parseScreen } from "../../lib/screen/parse.ts";
import { RefRegistry } from "../../lib/screen/refs.ts";
import { renderTree } from "../../lib/report/text/screen/tree.ts";
import { androidSource } from "./mock.ts";

export function xml(tag, attrs, ...children) {
  const escape = (value) => String(value).replace(/[&<"\n\r\t]/g, (c) => `&#${c.charCodeAt(0)};`);
  const written = Object.entries(attrs).filter(([, value]) => value !== undefined)
    .map(([name, value]) => ` ${name}="${escape(value)}"`);
  return `<${tag}${written.join("")}>${children.flat().join("")}</${tag}>`;
}

/**
 * An Android element, full width and 100 pixels high, at `y`. `id` gets the package com.demo. `desc` is content-desc.
 */
export function widget(type, { id, desc, y = 200, ...attrs } = {}, ...children) {
  const name = type.includes(".") ? type : `android.widget.${type}`;
  return xml(name, {
    "class": name,
    "package": "com.demo",
    "resource-id": id && `com.demo:id/${id}`,
    "content-desc": desc,
    "clickable": /Button|Edit|Check/.test(type),
    "bounds": `[0,${y}][1080,${y + 100}]`,
    ...attrs,
  }, ...children);
}

/** The rectangle of a widget at `y`, as the driver reports it. */
export const strip = (y = 200) => ({ x: 0, y, width: 1080, height: 100 });

export const android = (...nodes) => androidSource(widget("FrameLayout", { bounds: "[0,0][1080,2400]" }, ...nodes));

export function productList(names) {
  const row = (name, i) =>
    widget("LinearLayout", { id: "row", y: i * 100 }, [
      widget("TextView", { id: "name", text: name, y: i * 100 }),
      widget("Button", { id: "add", text: "Add", y: i * 100 }),
    ]);
  const list = { id: "list", scrollable: true, bounds: "[0,0][1080,2400]" };
  return widget("androidx.recyclerview.widget.RecyclerView", list, names.map(row));
}

/** An iOS element. */
export function xcui(type, attrs = {}, ...children) {
  const name = `XCUIElementType${type}`;
  return xml(
    name,
    { type: name, enabled: true, visible: true, x: 0, y: 100, width: 390, height: 44, ...attrs },
    ...children,
  );
}

export const ios = (...nodes) => `<AppiumAUT>${xcui("Application", { y: 0, height: 844 }, ...nodes)}</AppiumAUT>`;

/** A Windows element. */
export function control(type, attrs = {}, ...children) {
  return xml(
    type,
    { AutomationId: "", Name: "", IsEnabled: "True", x: 0, y: 50, width: 200, height: 30, ...attrs },
    ...children,
  );
}

export const windows = (...nodes) => control("Window", { y: 0, width: 800, height: 600 }, ...nodes);

export const viewOf = (source, options = undefined) => new RefRegistry().view(parseScreen(source, options));
export const treeOf = (source) => renderTree(viewOf(source)).lines;

/** Returns the last element that has this value in any attribute. */
export const having = ({ screen }, value) =>
  screen.elements.findLast(({ attrs }) => Object.values(attrs).includes(value));
