// Reads XML as the native drivers write it, in half of htmlparser2's time: whole, and nothing but tags.
import type { UiElement } from "../core/element.ts";
import { decodeXml } from "../core/escapes.ts";
import { addNode, type Markup } from "./nodes.ts";

const DECLARATION = /^\s*<\?xml [^<>]*\?>/;
/** The count of attributes is bounded, since each takes room on the pattern's stack. */
const TAG = /(\s*)<(?:\/([\w.:-]+)|([A-Za-z_][\w.:-]*)((?: [\w.:-]+="[^"\n\t]*"){0,200}) *(\/)?)>/y;

function attrsOf(text: string): Record<string, string> {
  const attrs: Record<string, string> = {};
  const hasEntity = text.includes("&");
  for (let at = 0; at < text.length;) {
    const equals = text.indexOf("=", at);
    const quote = text.indexOf('"', equals + 2);
    const name = text.slice(at + 1, equals);
    const value = text.slice(equals + 2, quote);
    if (!Object.hasOwn(attrs, name)) attrs[name] = hasEntity ? decodeXml(value) : value;
    at = quote + 1;
  }
  return attrs;
}

/** Undefined for a document with anything else in it, such as text, a comment or a tag that is never closed. */
export function readPlainXml(text: string): Markup | undefined {
  const nodes: UiElement[] = [];
  let open: UiElement | undefined;
  TAG.lastIndex = DECLARATION.exec(text)?.[0].length ?? 0;
  for (let found = TAG.exec(text); found; found = TAG.exec(text)) {
    // An array pattern would make an iterator for each tag.
    const { 1: space, 2: closed, 3: tag, 4: attrs, 5: isEmpty } = found;
    if (tag) open = addNode(nodes, tag, attrsOf(attrs), found.index + space.length, open);
    if (tag && !isEmpty) continue;
    if (!open || open.tag !== (tag ?? closed)) return undefined;
    open.lastNode = nodes.length - 1;
    open.endOffset = TAG.lastIndex;
    if (!open.parent) return { nodes, unclosed: 0, end: open.endOffset };
    open = open.parent;
  }
  return undefined;
}
