import { hasArea, type Rect } from "./geometry.ts";

/** One element of a page source, exactly as the driver wrote it. */
export interface SourceNode {
  /** The element's index in document order. The root is 0. */
  node: number;
  /** The `node` of the last descendant, so that ancestry can be tested by comparing numbers. */
  lastNode: number;
  depth: number;
  tag: string;
  /** Not masked, since a locator must match here as it does in the driver. Print them only through `shownAttr`. */
  attrs: Record<string, string>;
  parent?: this;
  children: this[];
  /** Text and child elements in order; absent in native sources, which have no text. */
  content?: (string | this)[];
  /**
   * Web pages only: state that the browser knows and the markup lacks, such as `box`, `value`, `checked` and `hidden`.
   */
  live?: Record<string, string>;
  /** Where the element starts and ends in the source text. */
  offset: number;
  endOffset: number;
}

/** A value with the name of its attribute, which says what locator strategy can find it. */
export interface Field {
  attr: string;
  value: string;
  /** `id` is set by a developer, `label` is read by a person, `value` is a control's current content. */
  kind: "id" | "label" | "value";
}

export type Region = "keyboard" | "status bar" | "scroll bar" | "toast" | "modal" | "web view" | "frame" | "list";

/** What an element means, in the same terms on every platform. */
export interface Facts {
  role: string;
  /** A password's content appears here as a mask. */
  fields: Field[];
  rect?: Rect;
  /** True when the driver reports the element as hidden. `UiElement.visible` also considers size and position. */
  flaggedHidden: boolean;
  /** True on a web page that lies under another, opaque page. The driver still reports the element as displayed. */
  isBehindPage?: boolean;
  /** True for an element that can be tapped or typed into. */
  actionable: boolean;
  editable: boolean;
  enabled: boolean;
  /** Undefined for an element that has no checked state. */
  checked?: boolean;
  selected: boolean;
  focused: boolean;
  scrollable: boolean;
  /** True when the source does not show what this input field holds. */
  contentUnknown?: boolean;
  /** The attribute that holds a password's content. */
  secretAttr?: string;
  /** Set on the top element of the region only. */
  region?: Region;
}

/** An element's position among its siblings. */
export interface Place {
  index: number;
  /** The 1-based position among the siblings with the same tag. */
  amongTag: number;
  /** The number of siblings with the same tag, including this one. */
  ofTag: { count: number };
}

export interface UiElement extends SourceNode, Facts {
  /** Not flagged hidden, not empty in size, and on the screen. */
  visible: boolean;
  /** The masked value of each attribute that contains a password. */
  maskedAttrs?: Record<string, string>;
  /** Filled in by `placeOf`. */
  place?: Place;
}

export const MASK = "••••";

/** True for an element that is off the screen, but would be visible after scrolling. */
export function isOffScreen({ visible, flaggedHidden, isBehindPage, rect }: UiElement): boolean {
  return !visible && !flaggedHidden && !isBehindPage && rect !== undefined && hasArea(rect);
}

/** True for an attribute that may hold a password. */
export function isSecret({ secretAttr, maskedAttrs }: UiElement, attr: string): boolean {
  return maskedAttrs?.[attr] !== undefined ||
    (secretAttr !== undefined && (attr === secretAttr || /^(text|value)$/i.test(attr)));
}

/** The attribute's value with any password masked, so that it is safe to print. */
export function shownAttr(element: UiElement, attr: string): string {
  return element.maskedAttrs?.[attr] ?? (element.attrs[attr] && isSecret(element, attr) ? MASK : element.attrs[attr]);
}

export function isInside(element: SourceNode, ancestor: SourceNode): boolean {
  return element.node > ancestor.node && element.node <= ancestor.lastNode;
}

/** The element's ancestors, nearest first. */
export function ancestorsOf<T extends SourceNode>(element: T): T[] {
  const found: T[] = [];
  for (let up = element.parent; up; up = up.parent) found.push(up);
  return found;
}

/** The element itself or its nearest ancestor that passes the test. */
export function selfOrAncestor<T extends SourceNode>(element: T, test: (candidate: T) => boolean): T | undefined {
  let candidate: T | undefined = element;
  while (candidate && !test(candidate)) candidate = candidate.parent;
  return candidate;
}

export function fieldOf(element: Facts, kind: Field["kind"]): Field | undefined {
  return element.fields.find((field) => field.kind === kind);
}

export function labelOf(element: Facts): string | undefined {
  return fieldOf(element, "label")?.value;
}

/** True for a control, and for any element inside a control. */
export function isInControl(element: UiElement): boolean {
  return selfOrAncestor(element, ({ actionable }) => actionable) !== undefined;
}
