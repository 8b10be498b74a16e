// What lies in front of what. Drivers list a page and the drawer, sheet or dialog over it side by side.
import { fieldOf, isInside, type UiElement } from "../core/element.ts";
import { areaOf, centreOf, holds, type Rect } from "../core/geometry.ts";
import { placeOf } from "./rows.ts";
import { perScreen, type Screen, subtreeOf } from "./screen.ts";

/** Shares of the window's area: the least of a layer or scrim, and the least and most of a panel on it. */
const SHARE = { layer: 0.8, leastPanel: 0.08, mostPanel: 0.75 };
/** Edges this close, as a share of the layer's side, are the same edge. */
const EDGE = 0.05;
/** A sheet or drawer reaches at least this far into the layer; a bar or a snackbar does not. */
const MIN_DEPTH = 0.25;
/** So many texts and controls of a page must lie under a panel to show that the two are stacked. */
const MIN_UNDER = 2;
/** Each layer is compared with all its siblings, so a parent of more than this many is taken for a list. */
const MAX_SIBLINGS = 40;
/** More windows than any device stacks. It keeps the work in step with the screen's size. */
const MAX_WINDOWS = 16;

/** A drawer, sheet or dialog, and what it keeps from being used. */
interface Overlay {
  front: UiElement;
  behind: UiElement[];
}

const withDescendants = (screen: Screen, tops: UiElement[]) => tops.flatMap((top) => subtreeOf(screen, top));
const isContent = (element: UiElement) => element.visible && (element.actionable || Boolean(fieldOf(element, "label")));
const isUnder = ({ rect }: UiElement, panel: Rect) => rect !== undefined && holds(panel, centreOf(rect));

function shapeOf(panel: Rect, layer: Rect): "dialog" | "sheet" | undefined {
  const [left, top] = [(panel.x - layer.x) / layer.width, (panel.y - layer.y) / layer.height];
  const [width, height] = [panel.width / layer.width, panel.height / layer.height];
  const [right, bottom] = [1 - left - width, 1 - top - height];
  const isCentred = Math.abs(left - right) < EDGE && holds(panel, centreOf(layer));
  if (isCentred && top > EDGE && bottom > EDGE) return "dialog";
  const isFromBelow = Math.max(left, right, bottom) < EDGE && height >= MIN_DEPTH;
  const isFromTheSide = Math.max(top, bottom, Math.min(left, right)) < EDGE && width >= MIN_DEPTH;
  return isFromBelow || isFromTheSide ? "sheet" : undefined;
}

/**
 * A panel with controls, alone on a layer or just after a scrim, that lies over a page's texts or controls. A dialog
 * or a scrim shuts off the whole page; a sheet without one, only what is under it.
 */
function overlayOn(screen: Screen, layer: UiElement, window: number): Overlay | undefined {
  const isLayer = ({ rect }: UiElement) => rect !== undefined && areaOf(rect) >= window * SHARE.layer;
  const isScrim = (element: UiElement) => element.children.length === 0 && isLayer(element);
  const siblings = layer.parent!.children;
  let hasScrim = isScrim(layer) || layer.actionable;
  let front: UiElement | undefined = isScrim(layer) ? siblings[placeOf(layer).index + 1] : layer;
  while (front && isLayer(front)) {
    const inside: UiElement[] = front.children.filter((child) => !isScrim(child));
    hasScrim ||= inside.length < front.children.length;
    front = inside.length === 1 ? inside[0] : undefined;
  }
  const panel = front?.rect;
  if (!front || !panel || areaOf(panel) < window * SHARE.leastPanel || areaOf(panel) > window * SHARE.mostPanel) return;
  const shape = shapeOf(panel, layer.rect!);
  const held = shape ? subtreeOf(screen, front) : [];
  if (!held.some((each) => each.visible && each.actionable) || held.some(({ region }) => region === "keyboard")) return;
  const pages = siblings.filter((each) => isScrim(layer) ? each.node < layer.node : each !== layer && !isScrim(each));
  const page = withDescendants(screen, pages);
  const content = page.filter((each) => isContent(each) && !isLayer(each));
  const under = content.filter((each) => isUnder(each, panel));
  // A page reaches beyond what covers it. Without that, the two may be stacked the other way.
  if (under.length < MIN_UNDER || under.length === content.length) return;
  return { front, behind: shape === "dialog" || hasScrim ? page : under };
}

/** Each window lies over what the later ones show in its rectangle. The topmost comes last. */
function windowOverlays(screen: Screen, windows: UiElement[]): Overlay[] {
  return windows.map((front, place) => {
    const later = withDescendants(screen, windows.slice(place + 1));
    return { front, behind: later.filter((each) => front.rect && isContent(each) && isUnder(each, front.rect)) };
  }).filter(({ behind }) => behind.length > 0).reverse();
}

function overlaysOf(screen: Screen): Overlay[] {
  const { elements, platform, viewport } = screen;
  const window = viewport ? areaOf(viewport) : Infinity;
  const windows = platform.windowsOf?.(screen.all[0]).slice(0, MAX_WINDOWS) ?? [];
  const overlays: Overlay[] = [];
  for (const element of elements) {
    const { parent, rect } = element;
    // A browser tells what is on top.
    if (!parent || parent.children.length < 2 || !rect || element.live || parent.scrollable) continue;
    if (parent.children.length > MAX_SIBLINGS) continue;
    if (parent === windows[0]?.parent) continue;
    if (element.visible && platform.isDrawer?.(element)) {
      overlays.push({
        front: element,
        behind: withDescendants(screen, parent.children.filter((each) => each !== element)),
      });
    } else if (areaOf(rect) >= window * SHARE.layer) {
      const overlay = overlayOn(screen, element, window);
      if (overlay) overlays.push(overlay);
    }
  }
  overlays.push(...windowOverlays(screen, windows));
  // What the driver itself calls a modal is over all but the windows above its own, and a later one over an earlier.
  const modals = elements.filter(({ region, visible }) => region === "modal" && visible);
  const own = windows.find((each) => modals.some((modal) => modal === each || isInside(modal, each)));
  const modal = modals.findLast((each) => !own || each.node <= own.lastNode);
  if (!modal) return overlays;
  const higher = windows.filter(({ node }) => own && node < own.node);
  const above = [modal, ...higher, ...elements.filter(({ region }) => /keyboard|toast|status bar/.test(region ?? ""))];
  const isApart = (each: UiElement) =>
    above.every((top) => each !== top && !isInside(each, top) && !isInside(top, each));
  const isAbove = ({ front }: Overlay) => higher.some((top) => front === top || isInside(front, top));
  const inside = overlays.filter(({ front }) => isInside(front, modal));
  return [{ front: modal, behind: elements.filter(isApart) }, ...inside, ...overlays.filter(isAbove)];
}

const layers = perScreen((screen) => {
  const overlays = overlaysOf(screen);
  const frontOf = new Map<UiElement, UiElement>();
  for (const { front, behind } of overlays) {
    for (const element of behind) frontOf.set(element, front);
    // Of two that lie over each other, the later is on top.
    for (const element of subtreeOf(screen, front)) frontOf.delete(element);
  }
  return { fronts: new Set(overlays.map(({ front }) => front)), frontOf };
});

/** The drawer, sheet or dialog behind which the element lies. */
export function overlayOver(screen: Screen, element: UiElement): UiElement | undefined {
  return layers(screen).frontOf.get(element);
}

/** True for a drawer, sheet or dialog. */
export function isOverlay(screen: Screen, element: UiElement): boolean {
  return element.region === "modal" || layers(screen).fronts.has(element);
}
