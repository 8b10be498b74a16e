// Reads a page source of UiAutomator2, or a dump of adb's, as a tree of source nodes (see ../driver/tree.ts).
import { XmlDocument } from "libxml2-wasm";
import { box } from "../driver/geometry.ts";

/**
 * A node's key is its `key` attribute, or else its path in the tree. In a later source, the same key means the same
 * view, and a new key means a new view.
 */
function toNode(element, place) {
  const attrs = Object.fromEntries(element.attrs.map(({ name, value }) => [name, value]));
  const [left, top, right, bottom] = attrs.bounds?.match(/-?\d+/g)?.map(Number) ?? [0, 0, 0, 0];
  return {
    tag: element.name,
    attrs: { class: element.name, ...attrs },
    key: attrs.key ?? place,
    rect: box(left, top, right - left, bottom - top),
    children: element.find("*").map((child, index) => toNode(child, `${place}/${index}`)),
  };
}

export function readSource(source) {
  const document = XmlDocument.fromString(source);
  try {
    return toNode(document.root, "");
  } finally {
    document.dispose();
  }
}
