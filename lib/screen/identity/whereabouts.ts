// Where each element stands: in which window, dialog, row and scrolling area.
import { type Region, selfOrAncestor, type UiElement } from "../../core/element.ts";
import { perScreen, type Screen } from "../screen.ts";

export interface Whereabouts {
  /** A window of its own, a dialog or the keyboard. */
  layer: UiElement;
  /** The layer, or the nearest thing inside it that scrolls. */
  area: UiElement;
  dialog?: UiElement;
  row?: UiElement;
  /** The keyboard, a toast or a system bar: it comes and goes over any page. */
  isPassing: boolean;
  /** The nearest id above. */
  id: string;
}

/** A window that starts this far down the screen is a dialog, a sheet or a menu. */
const DIALOG_TOP = 0.08;
const PASSING = new Set<Region | undefined>(["keyboard", "toast", "status bar", "scroll bar"]);

export function idsOf({ fields }: UiElement): string {
  let ids = "";
  for (const { kind, value } of fields) if (kind === "id") ids += `${value}\n`;
  return ids;
}

/** By `node`. */
export const whereabouts: (screen: Screen) => Whereabouts[] = perScreen(({ all, elements, viewport }) => {
  const found: Whereabouts[] = [{ layer: all[0], area: all[0], isPassing: false, id: "" }];
  const keyboard = elements.find(({ region }) => region === "keyboard");
  // The keyboard's bar of suggestions stands beside it, in a window that the app's content is not in.
  const keyboardWindow = keyboard && selfOrAncestor(keyboard, ({ parent }) => parent === elements[0]);
  for (const parent of all) {
    const above = found[parent.node];
    const scrolls = parent.depth > 0 && (parent.scrollable || parent.region === "list");
    const id = idsOf(parent);
    const inner = scrolls || id ? { ...above, area: scrolls ? parent : above.area, id: id || above.id } : above;
    for (const child of parent.children) {
      const isWindow = parent === all[0] && parent !== elements[0];
      const isLow = isWindow && viewport && child.rect && child.rect.y > viewport.height * DIALOG_TOP;
      const isPassing = PASSING.has(child.region) || (child === keyboardWindow && child !== parent.children[0]);
      const isDialog = child.region === "modal" || (isLow && child.children.length > 0);
      found[child.node] = isWindow || isDialog || isPassing
        ? {
          layer: child,
          area: child,
          dialog: isDialog ? child : undefined,
          isPassing: isPassing || above.isPassing,
          id: "",
        }
        : parent.region === "list"
        ? { ...inner, row: child }
        : inner;
    }
  }
  return found;
});
