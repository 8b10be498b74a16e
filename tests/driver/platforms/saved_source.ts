// Shows a fixed iOS or Windows page source in place of the shop. The capability `savedSource` names its file.
import { readFileSync } from "node:fs";
import { XmlDocument } from "libxml2-wasm";
import { box } from "../geometry.ts";

function toNode(element, key) {
  const attrs = Object.fromEntries(element.attrs.map(({ name, value }) => [name, value]));
  for (const flag of ["enabled", "visible", "accessible"]) if (flag in attrs) attrs[flag] = attrs[flag] === "true";
  const rect = box(...["x", "y", "width", "height"].map((name) => Number(attrs[name])));
  const children = element.find("*").map((child, index) => toNode(child, `${key}/${index}`));
  return { tag: element.name, attrs, children, key, rect, widget: { shown: attrs.visible === false ? null : rect } };
}

export function readSavedSource(path) {
  const document = XmlDocument.fromString(readFileSync(path, "utf8"));
  try {
    return toNode(document.get("/AppiumAUT/*") ?? document.root, "saved");
  } finally {
    document.dispose();
  }
}
