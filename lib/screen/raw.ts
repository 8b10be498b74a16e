import { MASK, type UiElement } from "../core/element.ts";
import type { Screen } from "./screen.ts";

/** Every attribute is consumed in turn, so that text inside one value cannot pass for another attribute. */
const ATTRIBUTE = /(\s[^\s"'<>=]+)\s*=\s*("[^"]*"|'[^']*'|[^\s>]+)/g;

/** The source text, or one element's part of it, with passwords masked. */
export function rawSource({ source, all }: Screen, top?: UiElement): string {
  const [start, end] = top ? [top.offset, top.endOffset] : [0, source.length];
  let text = "";
  let copied = start;
  for (const { secretAttr, offset, node } of all) {
    if (!secretAttr || offset < start || offset >= end) continue;
    const tagEnd = Math.min(all[node + 1]?.offset ?? end, end);
    text += source.slice(copied, offset) + source.slice(offset, tagEnd).replace(
      ATTRIBUTE,
      (whole, name: string, value: string) =>
        name.trim().toLowerCase() === secretAttr.toLowerCase() && !/^(""|'')$/.test(value)
          ? `${name}="${MASK}"`
          : whole,
    );
    copied = tagEnd;
  }
  return text + source.slice(copied, end);
}
