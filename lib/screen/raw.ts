import { isSecret, MASK, type UiElement } from "../core/element.ts";
import type { Screen } from "./screen.ts";

/** Every attribute is consumed in turn, so that text inside one value cannot pass for another attribute. */
const ATTRIBUTE_OR_CONTENT = /\s([^\s"'<>=]+)\s*=\s*("[^"]*"|'[^']*'|[^\s>]+)|>[^<]+/g;

function maskTag(markup: string, element: UiElement): string {
  const hasText = element.content?.some((part) => typeof part === "string" && part.trim() !== "");
  return markup.replace(ATTRIBUTE_OR_CONTENT, (whole, name?: string, value?: string) => {
    if (name === undefined) return hasText ? `>${MASK}` : whole;
    return isSecret(element, name) && !/^(""|'')$/.test(value!) ? `${whole[0]}${name}="${MASK}"` : whole;
  });
}

/** The source text, or one element's part of it, with passwords masked. */
export function rawSource({ source, all }: Screen, top?: UiElement): string {
  const [start, end] = top ? [top.offset, top.endOffset] : [0, source.length];
  let text = "";
  let copied = start;
  for (const element of all) {
    const { secretAttr, offset, node } = element;
    if (!secretAttr || offset < start || offset >= end) continue;
    const tagEnd = Math.min(all[node + 1]?.offset ?? end, end);
    text += source.slice(copied, offset) + maskTag(source.slice(offset, tagEnd), element);
    copied = tagEnd;
  }
  return text + source.slice(copied, end);
}
