// Turns a screen into the tree that the driver's XPath engine sees. The nodes are in one array in document order, so a
// node's descendants are the nodes from `order + 1` to `last`.
import { cached } from "../../../core/collections.ts";
import type { UiElement } from "../../../core/element.ts";
import { perScreen, type Screen } from "../../../screen/screen.ts";
import { internName } from "./ast.ts";

export interface XNode {
  kind: "document" | "element" | "text" | "attribute";
  /**
   * The index in `XDocument.nodes`. An attribute has its element's index plus a fraction, so that it sorts correctly.
   */
  order: number;
  /** `order` of the last descendant. */
  last: number;
  name: string;
  parent?: XNode;
  previous?: XNode;
  next?: XNode;
  element?: UiElement;
  /** True inside the SVG or MathML of a web page, where a plain name test does not match. */
  foreign: boolean;
  /** The string value. */
  value: string;
}

/** The tree that the driver's XPath engine sees. */
export interface XDocument {
  /** In document order, without attributes. */
  nodes: XNode[];
  /** Where an absolute path starts. */
  root: XNode;
  /** Where a relative path starts. */
  context: XNode;
  /** An element that paths can go through but that a find never returns, such as Android's `hierarchy`. */
  neverReturned?: UiElement;
}

const INDENT = "\n  ";

export const documentOf: (screen: Screen) => XDocument = perScreen((screen) => {
  const { root, context, html = false, isIndented = false } = screen.platform.locators.xpath;
  const wrapper = screen.all[0] === screen.elements[0] ? undefined : screen.all[0];
  const tops = screen.all.filter((element) => element.parent === (root === "source" ? undefined : wrapper));
  const nodes = flatten(tops, html, isIndented);
  const top = nodes[1] ?? nodes[0];
  return {
    nodes,
    root: root === "below" ? top : nodes[0],
    context: context === "element" ? top : nodes[0],
    neverReturned: root === "below" ? top.element : wrapper,
  };
});

export function makeNode(kind: XNode["kind"], order: number, name: string, value: string, parent?: XNode): XNode {
  // Every field is set, so that all nodes share one shape in the JavaScript engine.
  return {
    kind,
    order,
    last: order,
    name,
    parent,
    previous: undefined,
    next: undefined,
    element: undefined,
    foreign: false,
    value,
  };
}

/** Lists the nodes in document order. It keeps its own stack, since a screen may be too deep for recursion. */
function flatten(tops: UiElement[], html: boolean, isIndented: boolean): XNode[] {
  const nodes = [makeNode("document", 0, "", "")];
  const names = new Map<string, string>();
  const nameOf = ({ tag }: UiElement) => cached(names, tag, internName);
  const open = [{
    node: nodes[0],
    rest: (tops as (string | UiElement)[]).values(),
    lastChild: undefined as XNode | undefined,
  }];
  while (open.length > 0) {
    const frame = open.at(-1)!;
    const { node: parent, lastChild } = frame;
    const item = frame.rest.next().value;
    if (item === undefined) {
      parent.last = nodes.length - 1;
      open.pop();
    } else if (item !== "") {
      const node = typeof item === "string"
        ? makeNode("text", nodes.length, "", item, parent)
        : makeNode("element", nodes.length, nameOf(item), "", parent);
      nodes.push(node);
      node.previous = lastChild;
      if (lastChild) lastChild.next = node;
      frame.lastChild = node;
      if (typeof item === "string") continue;
      node.element = item;
      node.foreign = html && isForeign(item.tag, parent);
      // A template's content is in the page source, but it is not part of the page.
      const content = html && item.tag === "template"
        ? []
        : item.content ?? (isIndented ? addIndentation(item) : item.children);
      open.push({ node, rest: content.values(), lastChild: undefined });
    }
  }
  fillStringValues(nodes);
  return nodes;
}

/** Some drivers run XPath on indented XML, in which the white space between elements makes text nodes. */
function addIndentation({ children }: UiElement): (string | UiElement)[] {
  return children.length === 0 ? [] : [...children.flatMap((child) => [INDENT, child]), INDENT];
}

function isForeign(tag: string, parent: XNode): boolean {
  return tag === "svg" || tag === "math" || (parent.foreign && parent.name.toLowerCase() !== "foreignobject");
}

/** Sets each node's string value to a slice of the document's text, so that a deep tree does not copy the text. */
function fillStringValues(nodes: XNode[]): void {
  const text = nodes.map((node) => node.value).join("");
  if (!text) return;
  const starts = [0];
  for (const node of nodes) starts.push(starts.at(-1)! + node.value.length);
  for (const node of nodes) node.value = text.slice(starts[node.order], starts[node.last + 1]);
}
