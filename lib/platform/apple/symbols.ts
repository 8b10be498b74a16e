// SwiftUI names a button that has no identifier after its SF Symbol.
import type { SourceNode } from "../../core/element.ts";

/** The first words of the commonest symbol names, and then the last words of many others. */
const FIRST_WORD =
  /^(arrow\w*|bell|bookmark|calendar|checkmark|chevron|circle|ellipsis|envelope|eye|gear(shape)?|heart|house|line|list\.bullet|magnifyingglass|minus|paperplane|pencil|plus|rectangle|slider\.horizontal|square|star|trash|xmark)(\.|$)/;
const LAST_WORD = /\.(fill|circle|slash|square|badge\.\w+)$/;
/** A dotted id that a developer chose usually includes the kind of element, as in `calendar.button`. */
const ELEMENT_KIND = /button|field|label|view|screen|item|title|tab|cell|\.row$/;

export function isSymbolName(name: string, { children }: SourceNode): boolean {
  if (!/^[a-z][a-z\d.]*$/.test(name)) return false;
  const isSymbolImage = ({ tag, attrs }: SourceNode) =>
    tag.endsWith("Image") && attrs.name?.replace(/\.fill$/, "") === name;
  return children.some(isSymbolImage) || ((FIRST_WORD.test(name) || LAST_WORD.test(name)) && !ELEMENT_KIND.test(name));
}
