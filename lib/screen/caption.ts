// Finds the caption of a control that has no label or id, such as the text "Wi-Fi" beside a bare switch.
import { labelOf, type UiElement } from "../core/element.ts";
import { isLevel, type Rect } from "../core/geometry.ts";
import { type Control, controlAround, controlOf } from "./control.ts";
import { listControls } from "./outline.ts";
import { placeOf } from "./rows.ts";
import { type Screen, subtreeOf } from "./screen.ts";

/** How far to search for a caption: levels up, siblings to each side, and nodes within a sibling. */
const MAX_SEARCH = { levels: 2, siblings: 3, nodes: 6 };

const MAX_CAPTION_LENGTH = 70;

/** True for a short text with a word in it. A readout such as "0s" is not a caption. */
function isCaption(element: UiElement): boolean {
  const label = labelOf(element) ?? "";
  return label.length <= MAX_CAPTION_LENGTH && /\p{L}{3}|\p{Lo}|^\p{L}/u.test(label);
}

function horizontalGap(a: Rect, b: Rect): number {
  return Math.max(a.x - b.x - b.width, b.x - a.x - a.width);
}

/**
 * Collects the texts that are level with the control. `siblings` are nearest first, and the search stops at a control.
 */
function findTextsOnLine(screen: Screen, siblings: UiElement[], { rect }: Control): UiElement[] {
  const texts: UiElement[] = [];
  for (const sibling of siblings) {
    if (sibling.lastNode - sibling.node > MAX_SEARCH.nodes) break;
    const inside = subtreeOf(screen, sibling);
    if (inside.some(({ actionable }) => actionable)) break;
    const text = inside.find((each) => each.visible && isCaption(each));
    if (text && isLevel(text.rect, rect)) texts.push(text);
  }
  return texts;
}

/**
 * Returns the title of the row that the control is in, or else a text level with the control, on the nearer side. Of
 * several texts before the control, the leftmost is taken: in "Equalizer, Running, [switch]" the second is a status.
 */
export function findControlCaption(screen: Screen, control: Control): UiElement | undefined {
  let current = control.parts[0];
  const title = current.parent && controlAround(screen, current.parent)?.title;
  if (title && !title.actionable && isCaption(title) && isLevel(title.rect, control.rect)) return title;
  for (let level = 0; level <= MAX_SEARCH.levels && current.parent && current.parent.region !== "list"; level++) {
    const { children } = current.parent;
    const { index } = placeOf(current);
    const before = findTextsOnLine(
      screen,
      children.slice(Math.max(0, index - MAX_SEARCH.siblings), index).reverse(),
      control,
    );
    const [after] = findTextsOnLine(screen, children.slice(index + 1, index + 1 + MAX_SEARCH.siblings), control);
    const gapTo = (text?: UiElement) => text ? horizontalGap(text.rect!, control.rect!) : Infinity;
    if (gapTo(after) < gapTo(before[0])) return after;
    if (before.length > 0) return before.reduce((first, text) => text.rect!.x < first.rect!.x ? text : first);
    if (children.some((each) => each !== current && !each.live?.hidden)) return undefined;
    current = current.parent;
  }
  return undefined;
}

/** The switch, checkbox or other control beside a plain text that is its caption, if there is exactly one. */
export function findCaptionedControl(screen: Screen, text: UiElement): UiElement | undefined {
  if (controlOf(screen, text)) return undefined;
  const captioned = listControls(screen).filter((each) =>
    isLevel(each.rect, text.rect) && findControlCaption(screen, controlOf(screen, each)!) === text
  );
  return captioned.length === 1 ? captioned[0] : undefined;
}
