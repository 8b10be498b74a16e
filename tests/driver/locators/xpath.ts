// Evaluates XPath 1.0 with libxml2, the engine that WebDriverAgent uses.
import { XmlDocument, XmlElement } from "libxml2-wasm";
import { cleanXml, printXml, selfAndDescendants } from "../tree.ts";

/**
 * Relative paths start at `scope`, or else at the document node. `exposes` says which attributes the query can see,
 * and `illegal` replaces characters that XML cannot hold. Throws on a malformed query.
 */
export function selectXPath(root, query, { scope, exposes = () => true, illegal = "" } = {}) {
  const exposedAttributes = ({ attrs }) => Object.fromEntries(Object.entries(attrs).filter(([name]) => exposes(name)));
  const document = XmlDocument.fromString(cleanXml(printXml(root, exposedAttributes), illegal));
  try {
    // Each element is printed on a line of its own, so a match's line number identifies its node.
    const nodes = selfAndDescendants(root);
    const elements = document.find("//*");
    const nodeAtLine = new Map(elements.map((element, index) => [element.line, nodes[index]]));
    const start = scope ? elements[nodes.indexOf(scope)] : document.get("/");
    return start.find(query).filter((found) => found instanceof XmlElement).map(({ line }) => nodeAtLine.get(line));
  } finally {
    document.dispose();
  }
}
