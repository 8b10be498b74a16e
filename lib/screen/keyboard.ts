import { ancestorsOf } from "../core/element.ts";
import type { Rect } from "../core/geometry.ts";
import type { Screen } from "./screen.ts";

/** The rectangle of the on-screen keyboard, including the suggestion bar above the keys. */
export function keyboardArea({ elements }: Screen): Rect | undefined {
  const keyboard = elements.find(({ region, visible, rect }) => region === "keyboard" && visible && rect);
  if (!keyboard) return undefined;
  // The panel that holds the keys and the bar starts above the keys. An ancestor twice their height is a window.
  const isPanel = (rect?: Rect) => rect && rect.y < keyboard.rect!.y && rect.height < keyboard.rect!.height * 2;
  return ancestorsOf(keyboard).map(({ rect }) => rect).findLast(isPanel) ?? keyboard.rect;
}
