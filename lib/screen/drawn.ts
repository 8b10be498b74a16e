// A web page as it is drawn: a shadow root's content in its host, the host's own children in their slots, and each
// frame's page in that frame. The source has them as the markup does, which is how a find sees them.
import { cached } from "../core/collections.ts";
import type { UiElement } from "../core/element.ts";
import { hasArea, intersection, type Rect } from "../core/geometry.ts";

type Content = (string | UiElement)[];

export interface Drawn {
  /** The source's own nodes. */
  written: UiElement[];
  /** A copy of each, in the order of drawing. A shadow root itself has none. */
  all: UiElement[];
  copies: Map<UiElement, UiElement>;
}

/** What the snapshot script writes as the place of another element. */
const LINKS = ["covered", "labels"];

export const isShadowRoot = ({ live }: UiElement): boolean => live?.shadowroot !== undefined;
export const isFramePage = ({ live, parent }: UiElement): boolean => Boolean(parent && live?.viewport);

const numbersIn = (text = ""): number[] => text.split(",").map((each) => Number(each) || 0);

/** Copies a tree in which each node holds what `contentOf` says, and numbers it afresh. */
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

/** For each node, the elements of its page in the order by which the script names them. */
function pagesOf(written: UiElement[]): UiElement[][] {
  const pages: UiElement[][] = [];
  for (const node of written) {
    pages.push(node.parent && !isFramePage(node) ? pages[node.parent.node] : []);
    if (!isShadowRoot(node)) pages[node.node].push(node);
  }
  return pages;
}

/** Moves a frame's page, which was measured by itself, to where the frame is. */
function placeInFrame(page: UiElement[], outerClip?: Rect): Rect {
  const frame = page[0].parent!.live!;
  const [[left, top], [width, height]] = [numbersIn(frame.origin), numbersIn(page[0].live!.viewport)];
  const window = { x: left, y: top, width, height };
  const clip = outerClip ? intersection(window, outerClip) : window;
  for (const { live } of page) {
    const [x, y, width, height] = numbersIn(live!.box);
    const box = { x: x + left, y: y + top, width, height };
    live!.box = [box.x, box.y, width, height].join();
    if (live!.origin) live!.origin = numbersIn(live!.origin).map((each, i) => each + [left, top][i]).join();
    if (frame.hidden) live!.hidden = "true";
    else if (frame.clipped || (hasArea(box) && !hasArea(intersection(box, clip)))) live!.clipped = "true";
    // It shuts off its own frame at most.
    delete live!.modal;
  }
  return clip;
}

/** What each host and slot draws in place of its own content. */
function distribute(roots: UiElement[], pages: UiElement[][]): Map<UiElement, Content> {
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
  // Elements that are not drawn stay, hidden, since a find still sees them.
  for (const [slot, content] of assigned) {
    drawn.set(slot, [
      ...content,
      ...slot.children.filter((each) => !isShadowRoot(each)),
    ]);
  }
  return drawn;
}

/** Undefined for a source with no shadow root and no frame's page, which is drawn as it is written. */
export function asDrawn(written: UiElement[]): Drawn | undefined {
  if (!written[0]?.live) return undefined;
  const [roots, framed] = [written.filter((node) => node.parent && isShadowRoot(node)), written.filter(isFramePage)];
  if (roots.length + framed.length === 0) return undefined;
  const pages = pagesOf(written);
  const clips = new Map<UiElement[], Rect>();
  for (const { node, parent } of framed) {
    clips.set(pages[node], placeInFrame(pages[node], clips.get(pages[parent!.node])));
  }
  for (const { parent } of [...roots, ...framed]) parent!.live!.entered = "true";
  for (const node of written) {
    if (node.parent?.live?.internal ? !isFramePage(node) : isShadowRoot(node)) node.live!.internal = "true";
  }

  const drawn = distribute(roots, pages);
  // A frame's own text is for a browser that has no frames.
  for (const { parent } of framed) drawn.set(parent!, parent!.children);
  // A slot with no box cannot be touched, so what it draws belongs to its parent.
  const isBoxless = (part: Content[number]): part is UiElement =>
    typeof part !== "string" && Boolean(part.live!.boxless);
  const contentOf = (node: UiElement): Content =>
    (drawn.get(node) ?? node.content!).flatMap((part) => isBoxless(part) ? [part, ...contentOf(part)] : [part]);
  const { all, copies } = copyTree(written[0], (node) => node.parent && isBoxless(node) ? [] : contentOf(node));
  for (const { node, live } of written) {
    for (const link of LINKS) if (live![link]) live![link] = String(copies.get(pages[node][Number(live![link])])?.node);
  }
  return { written, all, copies };
}
