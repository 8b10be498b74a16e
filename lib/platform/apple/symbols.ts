// SwiftUI names a button that has no identifier after its SF Symbol.
import type { SourceNode } from "../../core/element.ts";

/** How the commonest symbols' names start, and how many others end. */
const FIRST_WORD =
  /^(arrow\w*|bell|bookmark|calendar|checkmark|chevron|circle|ellipsis|envelope|eye|gear(shape)?|heart|house|line|list\.bullet|magnifyingglass|minus|paperplane|pencil|plus|rectangle|slider\.horizontal|square|star|trash|xmark)(\.|$)/;
const LAST_WORD = /\.(fill|circle|slash|square|badge\.\w+)$/;
/** A developer's dotted id, such as `calendar.button`, says what kind of thing it names. */
const KIND_OF_THING = /button|field|label|view|screen|item|title|tab|cell|\.row$/;

export function isSymbolName(name: string, { children }: SourceNode): boolean {
  if (!/^[a-z][a-z\d.]*$/.test(name)) return false;
  const isItsImage = ({ tag, attrs }: SourceNode) =>
    tag.endsWith("Image") && attrs.name?.replace(/\.fill$/, "") === name;
  return children.some(isItsImage) || ((FIRST_WORD.test(name) || LAST_WORD.test(name)) && !KIND_OF_THING.test(name));
}
