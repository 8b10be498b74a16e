// The text that tells what a nameless control is for.
import { labelOf, type UiElement } from "../core/element.ts";
import { isLevel, type Rect } from "../core/geometry.ts";
import { type Control, controlAround } from "./control.ts";
import { placeOf } from "./rows.ts";
import { type Screen, subtreeOf } from "./screen.ts";

/** How far a caption is sought: in levels up, in siblings to each side, and in nodes within a sibling. */
const REACH = { levels: 2, siblings: 3, nodes: 6 };

const LONGEST_CAPTION = 70;

/** A readout such as "0s" is no caption. */
function isCaption(element: UiElement): boolean {
  const label = labelOf(element) ?? "";
  return label.length <= LONGEST_CAPTION && /\p{L}{3}|\p{Lo}|^\p{L}/u.test(label);
}

function gapBetween(a: Rect, b: Rect): number {
  return Math.max(a.x - b.x - b.width, b.x - a.x - a.width);
}

/** The texts on the control's line, going outwards until another control comes. */
function textsAlong(screen: Screen, siblings: UiElement[], { rect }: Control): UiElement[] {
  const texts: UiElement[] = [];
  for (const sibling of siblings) {
    if (sibling.lastNode - sibling.node > REACH.nodes) break;
    const inside = subtreeOf(screen, sibling);
    if (inside.some(({ actionable }) => actionable)) break;
    const text = inside.find((each) => each.visible && isCaption(each));
    if (text && isLevel(text.rect, rect)) texts.push(text);
  }
  return texts;
}

/**
 * The title of the row that the control is in, or else a text on its line, on the nearer side. Of several before it
 * the first counts, since a status or a value stands between a title and its switch.
 */
export function captionOf(screen: Screen, control: Control): UiElement | undefined {
  let holder = control.parts[0];
  const title = holder.parent && controlAround(screen, holder.parent)?.title;
  if (title && !title.actionable && isCaption(title) && isLevel(title.rect, control.rect)) return title;
  for (let level = 0; level <= REACH.levels && holder.parent && holder.parent.region !== "list"; level++) {
    const [{ children }, { index }] = [holder.parent, placeOf(holder)];
    const before = textsAlong(screen, children.slice(Math.max(0, index - REACH.siblings), index).reverse(), control);
    const [after] = textsAlong(screen, children.slice(index + 1, index + 1 + REACH.siblings), control);
    const gapTo = (text?: UiElement) => text ? gapBetween(text.rect!, control.rect!) : Infinity;
    if (gapTo(after) < gapTo(before[0])) return after;
    if (before.length > 0) return before.reduce((first, text) => text.rect!.x < first.rect!.x ? text : first);
    if (children.length > 1) return undefined;
    holder = holder.parent;
  }
  return undefined;
}
