// Finds the containers of each element: its window, dialog, scrolling area and list row.
import { type Region, selfOrAncestor, type UiElement } from "../../core/element.ts";
import { perScreen, type Screen } from "../screen.ts";

export interface Containers {
  /** The nearest window, dialog or transient region around the element, or else the root. */
  layer: UiElement;
  /** The nearest list or scrolling view inside the layer, or else the layer. */
  area: UiElement;
  dialog?: UiElement;
  row?: UiElement;
  /** True inside the keyboard, a toast, the status bar or a scroll bar, which can appear over any page. */
  isTransient: boolean;
  /** The ids of the nearest ancestor in the layer that has any. */
  ancestorId: string;
}

/** A window whose top edge is lower than this share of the screen's height is a dialog, a sheet or a menu. */
const MIN_DIALOG_TOP = 0.08;
const TRANSIENT_REGIONS = new Set<Region | undefined>(["keyboard", "toast", "status bar", "scroll bar"]);

/** All of the element's ids, one on each line. */
export function idsOf({ fields }: UiElement): string {
  let ids = "";
  for (const { kind, value } of fields) if (kind === "id") ids += `${value}\n`;
  return ids;
}

/** Each element's containers, indexed by `node`. */
export const findContainers: (screen: Screen) => Containers[] = perScreen(({ all, elements, viewport }) => {
  const root = all[0];
  const containers: Containers[] = [{ layer: root, area: root, isTransient: false, ancestorId: "" }];
  const keyboard = elements.find(({ region }) => region === "keyboard");
  // On iOS the suggestion bar is outside the keyboard element, but shares a window with it. That whole window is
  // transient, unless it is the first window, which holds the app's content.
  const keyboardWindow = keyboard && selfOrAncestor(keyboard, ({ parent }) => parent === elements[0]);
  for (const parent of all) {
    const outer = containers[parent.node];
    const scrolls = parent.depth > 0 && (parent.scrollable || parent.region === "list");
    const ids = idsOf(parent);
    const inner = scrolls || ids
      ? { ...outer, area: scrolls ? parent : outer.area, ancestorId: ids || outer.ancestorId }
      : outer;
    for (const child of parent.children) {
      const isWindow = parent === root && parent !== elements[0];
      const isLowWindow = isWindow && viewport && child.rect && child.rect.y > viewport.height * MIN_DIALOG_TOP;
      const isDialog = child.region === "modal" || (isLowWindow && child.children.length > 0);
      const isTransient = TRANSIENT_REGIONS.has(child.region) ||
        (child === keyboardWindow && child !== parent.children[0]);
      if (isWindow || isDialog || isTransient) {
        containers[child.node] = {
          layer: child,
          area: child,
          dialog: isDialog ? child : undefined,
          isTransient: isTransient || outer.isTransient,
          ancestorId: "",
        };
      } else {
        containers[child.node] = parent.region === "list" ? { ...inner, row: child } : inner;
      }
    }
  }
  return containers;
});
