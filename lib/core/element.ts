import { hasArea, type Rect } from "./geometry.ts";

/** One element of a page source, exactly as the driver wrote it. */
export interface SourceNode {
  /** Place among all of the source's elements in document order, the root being 0. */
  node: number;
  /** `node` of the last descendant, so that ancestry is a comparison of numbers. */
  lastNode: number;
  depth: number;
  tag: string;
  /** Unmasked, since locators must be counted as the driver would. Never print these directly. */
  attrs: Record<string, string>;
  parent?: this;
  children: this[];
  /** Text and child elements in order; absent in native sources, which have no text. */
  content?: (string | this)[];
  /** Web pages only: what the browser knows and the markup does not (box, value, checked, hidden…). */
  live?: Record<string, string>;
  /** Where the element starts and ends in the source text. */
  offset: number;
  endOffset: number;
}

/** A value together with the attribute that holds it, so that no strategy has to be guessed. */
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
  /** The driver's own flag. */
  flaggedHidden: boolean;
  actionable: boolean;
  editable: boolean;
  enabled: boolean;
  /** Undefined when the element cannot be ticked. */
  checked?: boolean;
  selected: boolean;
  focused: boolean;
  scrollable: boolean;
  /** The source does not show what this field holds. */
  contentUnknown?: boolean;
  /** The attribute that holds a password's content. */
  secretAttr?: string;
  /** Set on the top element of the region only. */
  region?: Region;
}

/** Where an element stands among its siblings. */
export interface Place {
  index: number;
  /** 1-based, among the siblings with the same tag. */
  amongTag: number;
  ofTag: { count: number };
}

export interface UiElement extends SourceNode, Facts {
  /** Not flagged hidden, not empty in size, and on the screen. */
  visible: boolean;
  /** The attributes that repeat a password, each with that masked. */
  maskedAttrs?: Record<string, string>;
  /** Filled in by `placeOf`. */
  place?: Place;
}

export const MASK = "••••";

/** True for an element that only a scroll keeps from being visible. */
export function isPastTheEdge({ visible, flaggedHidden, rect }: UiElement): boolean {
  return !visible && !flaggedHidden && rect !== undefined && hasArea(rect);
}

/** True for an attribute that may hold a password. */
export function isSecret({ secretAttr, maskedAttrs }: UiElement, attr: string): boolean {
  return maskedAttrs?.[attr] !== undefined ||
    (secretAttr !== undefined && (attr === secretAttr || /^(text|value)$/i.test(attr)));
}

/** An attribute as it may be shown. */
export function shownAttr(element: UiElement, attr: string): string {
  return element.maskedAttrs?.[attr] ?? (element.attrs[attr] && isSecret(element, attr) ? MASK : element.attrs[attr]);
}

export function isInside(element: SourceNode, ancestor: SourceNode): boolean {
  return element.node > ancestor.node && element.node <= ancestor.lastNode;
}

/** Nearest first. */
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

/** True for a control, and for what lies inside one. */
export function isInControl(element: UiElement): boolean {
  return selfOrAncestor(element, ({ actionable }) => actionable) !== undefined;
}
