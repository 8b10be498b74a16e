import { ancestorsOf } from "../core/element.ts";
import type { Rect } from "../core/geometry.ts";
import type { Screen } from "./screen.ts";

/** Where the on-screen keyboard lies, with the bar of suggestions that its panel holds above the keys. */
export function keyboardArea({ elements }: Screen): Rect | undefined {
  const keyboard = elements.find(({ region, visible, rect }) => region === "keyboard" && visible && rect);
  if (!keyboard) return undefined;
  // An ancestor twice as tall is a window, not the panel.
  const isPanel = (rect?: Rect) => rect && rect.y < keyboard.rect!.y && rect.height < keyboard.rect!.height * 2;
  return ancestorsOf(keyboard).map(({ rect }) => rect).findLast(isPanel) ?? keyboard.rect;
}
