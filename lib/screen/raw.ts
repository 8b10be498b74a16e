// Prints the page source as the driver wrote it, except that passwords are masked.
import { isSecret, MASK, type UiElement } from "../core/element.ts";
import { decodeXml } from "../core/escapes.ts";
import type { Screen } from "./screen.ts";

/** Matches an attribute with its whole value, so that text inside a value is never taken for another attribute. */
const ATTRIBUTE_OR_CONTENT = /\s([^\s"'<>=]+)\s*=\s*("[^"]*"|'[^']*'|[^\s>]+)|>[^<]+/g;

/** The attributes in which our snapshot of a web page stores a field's content and a link's text. */
const LIVE_TEXT = /^mcp:(value|text)$/;

const escapeXml = (text: string) => text.replace(/[&<>"\n\t]/g, (found) => `&#${found.charCodeAt(0)};`);

/** Masks one element's markup, which runs from its opening tag to the next element's opening tag. */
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
  // On a page with slots, `screen.all` is in drawing order, which differs from the order in the source text.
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
