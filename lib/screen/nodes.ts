import type { UiElement } from "../core/element.ts";
import { LIMITS } from "../core/limits.ts";
import { ScreenError } from "./problems.ts";

/** Appends a node to the document and to its parent. Throws when the document is over the size or depth limit. */
export function addNode(
  nodes: UiElement[],
  tag: string,
  attrs: Record<string, string>,
  offset: number,
  parent?: UiElement,
): UiElement {
  const depth = parent ? parent.depth + 1 : 0;
  if (nodes.length >= LIMITS.elements) throw new ScreenError({ code: "too_many_elements" });
  if (depth >= LIMITS.depth) throw new ScreenError({ code: "source_too_deep" });
  // Every property is set here, so that all elements share one shape in the JavaScript engine.
  const node: UiElement = {
    node: nodes.length,
    lastNode: nodes.length,
    depth,
    tag,
    attrs,
    parent,
    children: [],
    content: undefined,
    live: undefined,
    offset,
    endOffset: offset,
    role: tag,
    fields: [],
    rect: undefined,
    flaggedHidden: false,
    actionable: false,
    editable: false,
    enabled: true,
    checked: undefined,
    selected: false,
    focused: false,
    scrollable: false,
    contentUnknown: undefined,
    secretAttr: undefined,
    region: undefined,
    visible: false,
    maskedAttrs: undefined,
    place: undefined,
  };
  parent?.children.push(node);
  nodes.push(node);
  return node;
}
