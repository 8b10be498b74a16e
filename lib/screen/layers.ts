// Works out which elements lie behind a drawer, sheet or dialog. A native page source lists the page and the overlay
// side by side, and does not say which is in front.
//
// Input: a screen. Output: for each covered element, the overlay that covers it. Overlays are found in five ways:
//
// 1. The platform recognises a drawer.
// 2. A layer (a node that nearly fills the window) holds one panel with the shape of a dialog or a sheet.
// 3. The source has several windows, topmost first.
// 4. The driver marks an element as modal.
// 5. On a web page, the browser's hit test finds an element behind another. It overrules the markup.
//
// Example: the root has two full-screen children. One is the page, and the other holds only a centred box with an OK
// button. That box is a dialog, and every element of the page is covered.
import { fieldOf, isInside, type Region, type UiElement } from "../core/element.ts";
import { areaOf, centreOf, holds, type Rect } from "../core/geometry.ts";
import { placeOf } from "./rows.ts";
import { perScreen, type Screen, subtreeOf } from "./screen.ts";

/** A layer, or a scrim (the empty layer that dims a page), covers at least this share of the window's area. */
const MIN_LAYER_SHARE = 0.8;
/** The panel of a dialog or sheet covers between these shares of the window's area. */
const MIN_PANEL_SHARE = 0.08;
const MAX_PANEL_SHARE = 0.75;
/** Two edges count as aligned when they are closer than this share of the layer's width or height. */
const EDGE_TOLERANCE = 0.05;
/** A sheet or drawer extends over at least this share of the layer. A bar or a snackbar extends less. */
const MIN_SHEET_EXTENT = 0.25;
/** At least this many of the page's texts and controls must lie under a panel to show that the two overlap. */
const MIN_ELEMENTS_UNDER = 2;
/** A parent with more children is taken for a list and skipped, since each layer is compared with all its siblings. */
const MAX_SIBLINGS = 40;
/** No device stacks more windows. The limit keeps the work proportional to the size of the source. */
const MAX_WINDOWS = 16;
/** These regions are drawn over a modal dialog too. */
const ALWAYS_ON_TOP = new Set<Region | undefined>(["keyboard", "toast", "status bar"]);

/** A drawer, sheet or dialog, and the elements that it blocks. */
interface Overlay {
  front: UiElement;
  behind: UiElement[];
}

const withDescendants = (screen: Screen, tops: UiElement[]) => tops.flatMap((top) => subtreeOf(screen, top));
const isContent = (element: UiElement) => element.visible && (element.actionable || Boolean(fieldOf(element, "label")));
const isUnder = ({ rect }: UiElement, panel: Rect) => rect !== undefined && holds(panel, centreOf(rect));

/** A dialog is centred. A sheet is attached to the bottom or to one side. */
function classifyPanel(panel: Rect, layer: Rect): "dialog" | "sheet" | undefined {
  // The panel's size and its margins, as shares of the layer's size.
  const width = panel.width / layer.width;
  const height = panel.height / layer.height;
  const left = (panel.x - layer.x) / layer.width;
  const top = (panel.y - layer.y) / layer.height;
  const right = 1 - left - width;
  const bottom = 1 - top - height;
  const isCentred = Math.abs(left - right) < EDGE_TOLERANCE && holds(panel, centreOf(layer));
  if (isCentred && top > EDGE_TOLERANCE && bottom > EDGE_TOLERANCE) return "dialog";
  const isBottomSheet = Math.max(left, right, bottom) < EDGE_TOLERANCE && height >= MIN_SHEET_EXTENT;
  const isSideSheet = Math.max(top, bottom, Math.min(left, right)) < EDGE_TOLERANCE && width >= MIN_SHEET_EXTENT;
  return isBottomSheet || isSideSheet ? "sheet" : undefined;
}

/**
 * Looks for a panel that has controls, is alone on `layer` or follows it as its scrim, and overlaps the page's content.
 * A dialog, or a sheet with a scrim, blocks the whole page. A sheet without a scrim blocks only what is under it.
 */
function findOverlayOnLayer(screen: Screen, layer: UiElement, windowArea: number): Overlay | undefined {
  const isLayer = ({ rect }: UiElement) => rect !== undefined && areaOf(rect) >= windowArea * MIN_LAYER_SHARE;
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
  if (!front || !panel) return;
  if (areaOf(panel) < windowArea * MIN_PANEL_SHARE || areaOf(panel) > windowArea * MAX_PANEL_SHARE) return;
  const shape = classifyPanel(panel, layer.rect!);
  if (!shape) return;
  const inPanel = subtreeOf(screen, front);
  if (!inPanel.some(({ visible, actionable }) => visible && actionable)) return;
  if (inPanel.some(({ region }) => region === "keyboard")) return;

  const pages = siblings.filter((each) => isScrim(layer) ? each.node < layer.node : each !== layer && !isScrim(each));
  const page = withDescendants(screen, pages);
  const content = page.filter((each) => isContent(each) && !isLayer(each));
  const under = content.filter((each) => isUnder(each, panel));
  // A page has content outside the panel that covers it. If it has none, the supposed page may be the one in front.
  if (under.length < MIN_ELEMENTS_UNDER || under.length === content.length) return;
  return { front, behind: shape === "dialog" || hasScrim ? page : under };
}

/** Each window covers what the later windows show inside its rectangle. The result has the topmost window last. */
function findWindowOverlays(screen: Screen, windows: UiElement[]): Overlay[] {
  return windows.map((front, place) => {
    const later = withDescendants(screen, windows.slice(place + 1));
    return { front, behind: later.filter((each) => front.rect && isContent(each) && isUnder(each, front.rect)) };
  }).filter(({ behind }) => behind.length > 0).reverse();
}

/** Finds the drawers, and the panels on layers, inside the windows. */
function findPanelOverlays(screen: Screen, windows: UiElement[]): Overlay[] {
  const { elements, platform, viewport } = screen;
  const windowArea = viewport ? areaOf(viewport) : Infinity;
  const overlays: Overlay[] = [];
  for (const element of elements) {
    const { parent, rect } = element;
    // A browser reports what is on top, so a web page needs no guess from its geometry.
    if (element.live) continue;
    if (!rect || !parent || parent.scrollable || parent === windows[0]?.parent) continue;
    if (parent.children.length < 2 || parent.children.length > MAX_SIBLINGS) continue;
    if (element.visible && platform.isDrawer?.(element)) {
      const siblings = parent.children.filter((each) => each !== element);
      overlays.push({ front: element, behind: withDescendants(screen, siblings) });
    } else if (areaOf(rect) >= windowArea * MIN_LAYER_SHARE) {
      const overlay = findOverlayOnLayer(screen, element, windowArea);
      if (overlay) overlays.push(overlay);
    }
  }
  return overlays;
}

/** Returns all overlays, the topmost last. */
function findOverlays(screen: Screen): Overlay[] {
  const { elements, platform } = screen;
  const windows = platform.windowsOf?.(screen.all[0]).slice(0, MAX_WINDOWS) ?? [];
  const overlays = [...findPanelOverlays(screen, windows), ...findWindowOverlays(screen, windows)];

  // The front modal is the last one in the topmost window that has any.
  const modals = elements.filter(({ region, visible }) => region === "modal" && visible);
  const modalWindow = windows.find((each) => modals.some((modal) => modal === each || isInside(modal, each)));
  const modal = modals.findLast((each) => !modalWindow || each.node <= modalWindow.lastNode);
  if (!modal) return overlays;

  // It covers everything except higher windows, the regions that are always on top, and its own ancestors.
  const higherWindows = windows.filter(({ node }) => modalWindow && node < modalWindow.node);
  const onTop = [modal, ...higherWindows, ...elements.filter(({ region }) => ALWAYS_ON_TOP.has(region))];
  const isBehindModal = (each: UiElement) =>
    !each.live?.ontop && onTop.every((top) => each !== top && !isInside(each, top) && !isInside(top, each));
  return [
    { front: modal, behind: elements.filter(isBehindModal) },
    ...overlays.filter(({ front }) => isInside(front, modal)),
    ...overlays.filter(({ front }) => higherWindows.some((top) => front === top || isInside(front, top))),
  ];
}

/** The overlays that the browser's hit test found. What covers a frame covers the frame's page too. */
function findBrowserOverlays(screen: Screen): Overlay[] {
  const blocked = screen.elements.filter(({ live, isBehindPage }) => live?.behind && !isBehindPage);
  return [...Map.groupBy(blocked, ({ live }) => screen.all[Number(live!.behind)])].filter(([front]) => front).map((
    [front, elements],
  ) => ({ front, behind: elements.flatMap((each) => each.live!.origin ? subtreeOf(screen, each) : [each]) }));
}

const layers = perScreen((screen) => {
  const overlays = findOverlays(screen);
  const frontOf = new Map<UiElement, UiElement>();
  for (const { front, behind } of overlays) {
    for (const element of behind) frontOf.set(element, front);
    // When two overlays each seem to cover the other, the later one is on top.
    for (const element of subtreeOf(screen, front)) frontOf.delete(element);
  }
  const confirmed = findBrowserOverlays(screen);
  for (const { front, behind } of confirmed) {
    for (const element of behind) frontOf.set(element, front);
  }
  return { fronts: new Set([...overlays, ...confirmed].map(({ front }) => front)), frontOf };
});

/** The drawer, sheet or dialog behind which the element lies. */
export function overlayOver(screen: Screen, element: UiElement): UiElement | undefined {
  return layers(screen).frontOf.get(element);
}

/** True for a drawer, sheet or dialog. */
export function isOverlay(screen: Screen, element: UiElement): boolean {
  return element.region === "modal" || layers(screen).fronts.has(element);
}
