// A node is one element of a page source: { tag, attrs, children, key, rect, widget, text? }.

/** Returns all the nodes under a node, in document order. */
export function descendants(parent) {
  return parent.children.flatMap((child) => [child, ...descendants(child)]);
}

export function selfAndDescendants(root) {
  return [root, ...descendants(root)];
}

export function postOrder(root) {
  return [...root.children.flatMap(postOrder), root];
}

export function withAttribute(nodes, name, value) {
  return nodes.filter(({ attrs }) => attrs[name] === value);
}

const ENTITIES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\n": "&#10;", "\r": "&#13;", "\t": "&#9;" };

export function escapeMarkup(value) {
  return String(value).replace(/[&<>"\n\r\t]/g, (character) => ENTITIES[character]);
}

export function printAttributes(attrs) {
  return Object.entries(attrs).filter(([, value]) => value !== undefined)
    .map(([name, value]) => ` ${name}="${escapeMarkup(value)}"`).join("");
}

/** Replaces the characters that XML 1.0 cannot hold. */
export function cleanXml(xml, replacement) {
  return xml.replace(/[^\t\n\r\x20-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu, replacement);
}

export function printXml(node, attributesOf = ({ attrs }) => attrs, indent = "") {
  const start = `${indent}<${node.tag}${printAttributes(attributesOf(node))}`;
  if (node.text) return `${start}>${escapeMarkup(node.text)}</${node.tag}>`;
  if (!node.children.length) return `${start}/>`;
  const children = node.children.map((child) => printXml(child, attributesOf, `${indent}  `));
  return `${start}>\n${children.join("\n")}\n${indent}</${node.tag}>`;
}
