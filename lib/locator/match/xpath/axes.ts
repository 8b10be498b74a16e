import { cached } from "../../../core/collections.ts";
import { type Axis, isName, type Step } from "./ast.ts";
import type { Dialect } from "./dialect.ts";
import { makeNode, type XDocument, type XNode } from "./document.ts";

/** Returns true to stop the walk. */
export type Visitor = (node: XNode) => boolean | void;

export const REVERSE_AXES: ReadonlySet<Axis> = new Set([
  "ancestor",
  "ancestor-or-self",
  "preceding",
  "preceding-sibling",
]);

/** On these axes, the rest of a walk depends only on the current node, and not on where the walk began. */
export const CHAIN_AXES: ReadonlySet<Axis> = new Set([
  "ancestor",
  "ancestor-or-self",
  "following",
  "following-sibling",
  "preceding-sibling",
]);

/** Walks the axes of one document and tests node names, as the driver's XPath engine does. */
export class Navigator {
  readonly #visibleAttributes = new Map<string, boolean>();

  constructor(readonly document: XDocument, private readonly dialect: Dialect) {}

  /** Visits the nodes on the step's axis, nearest first. */
  walk({ axis, test }: Step, from: XNode, visit: Visitor): void {
    const { nodes } = this.document;
    let node: XNode | undefined;
    if ((axis === "self" || axis === "descendant-or-self" || axis === "ancestor-or-self") && visit(from)) return;
    switch (axis) {
      case "child":
        node = from.last > from.order ? nodes[from.order + 1] : undefined;
        while (node && !visit(node)) node = node.next;
        return;
      case "descendant":
      case "descendant-or-self": {
        const skipped = this.dialect.isPartial && from.kind === "document" ? 1 : 0;
        for (let i = from.order + 1 + skipped; i <= from.last; i++) if (visit(nodes[i])) return;
        return;
      }
      case "parent":
        if (from.parent) visit(from.parent);
        return;
      case "ancestor":
      case "ancestor-or-self":
        for (node = from.parent; node && !visit(node);) node = node.parent;
        return;
      case "following-sibling":
        for (node = from.next; node && !visit(node);) node = node.next;
        return;
      case "preceding-sibling":
        for (node = from.previous; node && !visit(node);) node = node.previous;
        return;
      case "following":
        for (let i = Math.floor(from.last) + 1; i < nodes.length; i++) if (visit(nodes[i])) return;
        return;
      case "preceding": {
        const start = Math.floor(from.order);
        for (let i = start - 1; i > 0; i--) if (nodes[i].last < start && visit(nodes[i])) return;
        return;
      }
      case "attribute":
        return this.#walkAttributes(test, from, visit);
    }
  }

  passes({ axis, test }: Step, node: XNode): boolean {
    if (test === "node()") return true;
    if (test === "text()") return node.kind === "text";
    // Names on the attribute axis were already tested by the walk.
    if (axis === "attribute") return !test.endsWith(")");
    if (node.kind !== "element") return false;
    if (test === "*") return true;
    return this.dialect.html ? !node.foreign && node.name === test.toLowerCase() : node.name === test;
  }

  attribute(node: XNode, name: string): string | undefined {
    const value = node.element?.attrs[this.#resolveName(node, name)];
    return typeof value === "string" && this.#isVisibleToXPath(name) ? value : undefined;
  }

  #walkAttributes(test: string, from: XNode, visit: Visitor): void {
    if (!from.element) return;
    const wanted = isName(test) ? this.#resolveName(from, test) : undefined;
    const names = Object.keys(from.element.attrs);
    for (const [i, name] of names.entries()) {
      if ((wanted !== undefined && name !== wanted) || !this.#isVisibleToXPath(name)) continue;
      const order = from.order + (i + 1) / (names.length + 1);
      if (visit(makeNode("attribute", order, name, from.element.attrs[name], from))) return;
    }
  }

  /** Attribute names are case-insensitive in HTML. */
  #resolveName(node: XNode, name: string): string {
    return this.dialect.html && node.element?.attrs[name] === undefined ? name.toLowerCase() : name;
  }

  #isVisibleToXPath(name: string): boolean {
    return cached(this.#visibleAttributes, name, this.dialect.hasAttribute);
  }
}

/** Sorts in place unless already sorted, and drops duplicates. */
export function sortInDocumentOrder(nodes: XNode[]): XNode[] {
  if (nodes.every((node, i) => i === 0 || nodes[i - 1].order < node.order)) return nodes;
  return nodes.sort((a, b) => a.order - b.order).filter((node, i) => i === 0 || nodes[i - 1].order !== node.order);
}
