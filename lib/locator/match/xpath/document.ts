import { cached } from "../../../core/collections.ts";
import type { UiElement } from "../../../core/element.ts";
import { perScreen, type Screen } from "../../../screen/screen.ts";
import { interned } from "./ast.ts";

export interface XNode {
  kind: "document" | "element" | "text" | "attribute";
  /** Index in `XDocument.nodes`. An attribute has a fraction after its element's, so order is a subtraction. */
  order: number;
  /** `order` of the last descendant. */
  last: number;
  name: string;
  parent?: XNode;
  previous?: XNode;
  next?: XNode;
  element?: UiElement;
  /** In an SVG or MathML island of a web page, where plain name tests do not match. */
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
  /** An element of the document that a find never returns. */
  unreturned?: UiElement;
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
    unreturned: root === "below" ? top.element : wrapper,
  };
});

export function makeNode(kind: XNode["kind"], order: number, name: string, value: string, parent?: XNode): XNode {
  // Every field is set, so that all nodes share one shape in the JavaScript engine.
  const [previous, next, element] = [undefined, undefined, undefined];
  return { kind, order, last: order, name, parent, previous, next, element, foreign: false, value };
}

function flatten(tops: UiElement[], html: boolean, isIndented: boolean): XNode[] {
  const nodes = [makeNode("document", 0, "", "")];
  const names = new Map<string, string>();
  const nameOf = ({ tag }: UiElement) => cached(names, tag, interned);
  const open = [{
    node: nodes[0],
    rest: (tops as (string | UiElement)[]).values(),
    latest: undefined as XNode | undefined,
  }];
  while (open.length > 0) {
    const frame = open.at(-1)!;
    const { node: parent, latest } = frame;
    const item = frame.rest.next().value;
    if (item === undefined) {
      parent.last = nodes.length - 1;
      open.pop();
    } else if (item !== "") {
      const node = typeof item === "string"
        ? makeNode("text", nodes.length, "", item, parent)
        : makeNode("element", nodes.length, nameOf(item), "", parent);
      nodes.push(node);
      node.previous = latest;
      if (latest) latest.next = node;
      frame.latest = node;
      if (typeof item === "string") continue;
      node.element = item;
      node.foreign = html && isForeign(item.tag, parent);
      // A template's content is in the markup and not in the page.
      const content = html && item.tag === "template"
        ? []
        : item.content ?? (isIndented ? indented(item) : item.children);
      open.push({ node, rest: content.values(), latest: undefined });
    }
  }
  fillStringValues(nodes);
  return nodes;
}

function indented({ children }: UiElement): (string | UiElement)[] {
  return children.length === 0 ? [] : [...children.flatMap((child) => [INDENT, child]), INDENT];
}

function isForeign(tag: string, parent: XNode): boolean {
  return tag === "svg" || tag === "math" || (parent.foreign && parent.name.toLowerCase() !== "foreignobject");
}

/** Each value is a slice of one string, so that depth does not multiply the cost of the text. */
function fillStringValues(nodes: XNode[]): void {
  const text = nodes.map((node) => node.value).join("");
  if (!text) return;
  const starts = [0];
  for (const node of nodes) starts.push(starts.at(-1)! + node.value.length);
  for (const node of nodes) node.value = text.slice(starts[node.order], starts[node.last + 1]);
}
