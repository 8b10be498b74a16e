// Rearranges a web page's nodes from markup order into the order in which the browser draws them.
//
// Input: the nodes of our snapshot of the page, in markup order, which is how a find sees them. Output: a copy of the
// tree in which a shadow root's content is in its host, the host's own children are in their slots, and the positions
// of a frame's elements count from the top page.
//
// Example: `<my-button>Save</my-button>` with the shadow root `<button><slot></slot></button>` becomes a `my-button`
// that holds a `button` with the text "Save".
import { cached } from "../core/collections.ts";
import type { UiElement } from "../core/element.ts";
import { hasArea, intersection, type Rect } from "../core/geometry.ts";

type Content = (string | UiElement)[];

export interface Drawn {
  /** The original nodes, in markup order. */
  written: UiElement[];
  /** A copy of each node, in drawing order. The node of a shadow root itself has no copy. */
  all: UiElement[];
  /** Maps each original node to its copy. */
  copies: Map<UiElement, UiElement>;
}

/** The `live` attributes whose value is the index of another element. Rearranging the tree changes those indexes. */
const INDEX_ATTRS = ["covered", "behind", "labels", "namedby", "standin"];

export const isShadowRoot = ({ live }: UiElement): boolean => live?.shadowroot !== undefined;
export const isFramePage = ({ live, parent }: UiElement): boolean => Boolean(parent && live?.viewport);

const numbersIn = (text = ""): number[] => text.split(",").map((each) => Number(each) || 0);

/** Copies and renumbers the tree under `top`, taking each node's texts and children from `contentOf`. */
export function copyTree(top: UiElement, contentOf: (node: UiElement) => Content): Omit<Drawn, "written"> {
  const all: UiElement[] = [];
  const copies = new Map<UiElement, UiElement>();
  function visit(original: UiElement, parent?: UiElement): UiElement {
    const copy: UiElement = {
      ...original,
      node: all.length,
      depth: parent ? parent.depth + 1 : 0,
      parent,
      place: undefined,
    };
    all.push(copy);
    copies.set(original, copy);
    copy.content = contentOf(original).map((part) => typeof part === "string" ? part : visit(part, copy));
    copy.children = copy.content.filter((part) => typeof part !== "string");
    copy.lastNode = all.length - 1;
    return copy;
  }
  visit(top);
  return { all, copies };
}

/** Indexed by `node`: all elements of that node's page, in the order in which the snapshot script numbers them. */
function groupByPage(written: UiElement[]): UiElement[][] {
  const pages: UiElement[][] = [];
  for (const node of written) {
    pages.push(node.parent && !isFramePage(node) ? pages[node.parent.node] : []);
    if (!isShadowRoot(node)) pages[node.node].push(node);
  }
  return pages;
}

/** Makes the positions in a frame's page count from the top page, and returns the visible area of the frame. */
function placeInFrame(page: UiElement[], outerClip?: Rect): Rect {
  const frame = page[0].parent!.live!;
  const [left, top] = numbersIn(frame.origin);
  const [width, height] = numbersIn(page[0].live!.viewport);
  const window = { x: left, y: top, width, height };
  const clip = outerClip ? intersection(window, outerClip) : window;
  for (const { live } of page) {
    const [x, y, width, height] = numbersIn(live!.box);
    const box = { x: x + left, y: y + top, width, height };
    live!.box = [box.x, box.y, width, height].join();
    if (live!.origin) live!.origin = numbersIn(live!.origin).map((each, i) => each + [left, top][i]).join();
    if (frame.hidden) live!.hidden = "true";
    else if (frame.clipped || (hasArea(box) && !hasArea(intersection(box, clip)))) live!.clipped = "true";
    if (frame.buried) live!.buried = "true";
    // A modal dialog in a frame blocks only that frame, and not the whole page.
    delete live!.modal;
  }
  return clip;
}

/** Returns, for each shadow host and filled slot, the content that it draws in place of its own. */
function fillSlots(roots: UiElement[], pages: UiElement[][]): Map<UiElement, Content> {
  const drawn = new Map<UiElement, Content>();
  const assigned = new Map<UiElement, Content>();
  for (const root of roots) {
    const host = root.parent!;
    const undrawn: Content = [];
    for (const part of host.content!) {
      const slot = pages[host.node][Number(typeof part === "string" ? host.live!.textslot : part.live!.slot)];
      if (slot && slot.node > root.node && slot.node <= root.lastNode) {
        cached(assigned, slot, () => []).push(part);
      } else if (typeof part !== "string" && part !== root) undrawn.push(part);
    }
    drawn.set(host, [...root.content!, ...undrawn]);
  }
  // A filled slot does not draw its default children. They stay in the tree as hidden, since a find still sees them.
  for (const [slot, content] of assigned) {
    drawn.set(slot, [
      ...content,
      ...slot.children.filter((each) => !isShadowRoot(each)),
    ]);
  }
  return drawn;
}

/** Returns undefined for a source with no shadow root and no frame's page, which needs no rearranging. */
export function arrangeAsDrawn(written: UiElement[]): Drawn | undefined {
  if (!written[0]?.live) return undefined;
  const roots = written.filter((node) => node.parent && isShadowRoot(node));
  const framed = written.filter(isFramePage);
  if (roots.length + framed.length === 0) return undefined;
  const pages = groupByPage(written);
  const clips = new Map<UiElement[], Rect>();
  for (const { node, parent } of framed) {
    clips.set(pages[node], placeInFrame(pages[node], clips.get(pages[parent!.node])));
  }
  for (const { parent } of [...roots, ...framed]) parent!.live!.entered = "true";
  for (const node of written) {
    if (node.parent?.live?.internal ? !isFramePage(node) : isShadowRoot(node)) node.live!.internal = "true";
  }

  const drawn = fillSlots(roots, pages);
  // The text between a frame's tags is shown only by a browser that has no frames, so it is dropped.
  for (const { parent } of framed) drawn.set(parent!, parent!.children);
  // A slot with no box cannot be tapped, so its content moves up into its parent.
  const isBoxless = (part: Content[number]): part is UiElement =>
    typeof part !== "string" && Boolean(part.live!.boxless);
  const contentOf = (node: UiElement): Content =>
    (drawn.get(node) ?? node.content!).flatMap((part) => isBoxless(part) ? [part, ...contentOf(part)] : [part]);
  const { all, copies } = copyTree(written[0], (node) => node.parent && isBoxless(node) ? [] : contentOf(node));
  for (const { node, live } of written) {
    for (const attr of INDEX_ATTRS) {
      if (live![attr]) live![attr] = String(copies.get(pages[node][Number(live![attr])])?.node);
    }
  }
  return { written, all, copies };
}
