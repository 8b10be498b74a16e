import { isSecret, MASK, type UiElement } from "../core/element.ts";
import { decodeXml } from "../core/escapes.ts";
import type { Screen } from "./screen.ts";

/** Every attribute is consumed in turn, so that text inside one value cannot pass for another attribute. */
const ATTRIBUTE_OR_CONTENT = /\s([^\s"'<>=]+)\s*=\s*("[^"]*"|'[^']*'|[^\s>]+)|>[^<]+/g;

/** What our snapshot of a web page adds of a field's content and a link's text. */
const LIVE_TEXT = /^mcp:(value|text)$/;

const escapeXml = (text: string) => text.replace(/[&<>"\n\t]/g, (found) => `&#${found.charCodeAt(0)};`);

/** `markup` runs from the element's opening tag to the next element's. */
function maskTag(markup: string, element: UiElement, { passwords }: Screen): string {
  const hasSecretText = element.secretAttr &&
    element.content?.some((part) => typeof part === "string" && part.trim() !== "");
  return markup.replace(ATTRIBUTE_OR_CONTENT, (whole, name?: string, value?: string) => {
    if (name !== undefined && LIVE_TEXT.test(name)) {
      const text = decodeXml(value!.slice(1, -1));
      const masked = element.secretAttr && text !== "" ? MASK : passwords?.mask(text) ?? text;
      return masked === text ? whole : `${whole[0]}${name}="${escapeXml(masked)}"`;
    }
    if (name !== undefined) {
      if (!isSecret(element, name) || /^(""|'')$/.test(value!)) return whole;
      return `${whole[0]}${name}="${escapeXml(element.maskedAttrs?.[name] ?? MASK)}"`;
    }
    if (hasSecretText) return `>${MASK}`;
    const text = decodeXml(whole.slice(1));
    const masked = passwords?.mask(text) ?? text;
    return masked === text ? whole : `>${escapeXml(masked)}`;
  });
}

/** The source text, or one element's part of it, with passwords masked. */
export function rawSource(screen: Screen, top?: UiElement): string {
  const { source, passwords } = screen;
  // A slot draws an element in another place than the source has it.
  const all = screen.scopes ? screen.all.toSorted((a, b) => a.offset - b.offset) : screen.all;
  const [start, end] = top ? [top.offset, top.endOffset] : [0, source.length];
  const textMayLeak = passwords && !passwords.isEmpty && all.some(({ content }) => content);
  let text = "";
  let copied = start;
  for (const [i, element] of all.entries()) {
    const { secretAttr, maskedAttrs, offset } = element;
    if (!(secretAttr || maskedAttrs || textMayLeak) || offset < start || offset >= end) continue;
    const tagEnd = Math.min(all[i + 1]?.offset ?? end, end);
    text += source.slice(copied, offset) + maskTag(source.slice(offset, tagEnd), element, screen);
    copied = tagEnd;
  }
  return text + source.slice(copied, end);
}
