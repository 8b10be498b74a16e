// Parses XML or HTML into nodes. This is the only import of htmlparser2, so changing the parser touches one file.
import { Parser } from "htmlparser2";
import type { UiElement } from "../core/element.ts";
import { decodeXml } from "../core/escapes.ts";
import { addNode } from "./nodes.ts";

export interface Markup {
  /** The nodes in document order. Their role, state and fields have default values until a platform describes them. */
  nodes: UiElement[];
  /** The number of elements that were still open at the end of the text. */
  unclosed: number;
  /** The offset at which the first document ends. */
  end: number;
}

/** The prefix of the attributes that our snapshot script adds to a web page's elements. */
const LIVE_PREFIX = "mcp:";

/** Moves the snapshot script's attributes from `attrs` to `live`, so that locators see only the page's own. */
function separateLiveState(node: UiElement): void {
  const entries = Object.entries(node.attrs);
  const live = entries.filter(([name]) => name.startsWith(LIVE_PREFIX));
  node.live = Object.fromEntries(live.map(([name, value]) => [name.slice(LIVE_PREFIX.length), value]));
  node.attrs = Object.fromEntries(entries.filter(([name]) => !name.startsWith(LIVE_PREFIX)));
}

/** Decides by the first tag. A "snapshot" is a web page that our snapshot script wrote as XML. */
function detectDialect(text: string): "html" | "snapshot" | "xml" {
  const firstTag = /<(html|!doctype html|[a-z_])[^<>]*/i.exec(text);
  if (firstTag?.[0].includes(` ${LIVE_PREFIX}viewport=`)) return "snapshot";
  return firstTag && firstTag[1].length > 1 ? "html" : "xml";
}

/**
 * Finds where the usable part of a truncated document ends. A tag that was cut in two is dropped, since it may hold a
 * password and have lost the attribute that marks it as one.
 */
function findEndOfTruncated(text: string): number {
  const lastTag = text.lastIndexOf("<");
  return /<[^<]*>\s*$/.test(text.slice(lastTag)) ? text.length : Math.max(0, lastTag);
}

/** Reads the first document in `text`. Entity declarations are never expanded or fetched. */
export function readMarkup(text: string): Markup {
  const dialect = detectDialect(text);
  const isHtml = dialect === "html";
  const isSnapshot = dialect === "snapshot";
  const decode = isHtml ? (value: string) => value : decodeXml;
  const nodes: UiElement[] = [];
  let open: UiElement | undefined;
  let nextEntity = isHtml ? -1 : text.indexOf("&");
  let end: number | undefined;
  let textContinues = false;

  const parser = new Parser({
    onopentag(tag, attrs) {
      if (end !== undefined) return;
      // Straight after a declaration, the parser's `startIndex` is one character too early.
      const node = addNode(nodes, tag, attrs, text.indexOf("<", parser.startIndex), open);
      // Few tags hold an entity, and decoding the attributes of every tag would double the time of a read.
      if (nextEntity >= 0 && nextEntity <= parser.endIndex) {
        for (const name in attrs) attrs[name] = decodeXml(attrs[name]);
        nextEntity = text.indexOf("&", parser.endIndex);
      }
      if (isSnapshot) separateLiveState(node);
      if (isHtml || isSnapshot) node.content = [];
      open?.content?.push(node);
      open = node;
      textContinues = false;
    },
    ontext(part) {
      if (!open || (!open.content && part.trim() === "")) return;
      open.content ??= [...open.children];
      // The parser splits a text at each entity, so the pieces are joined again here.
      open.content.push((textContinues ? open.content.pop() : "") + decode(part));
      textContinues = true;
    },
    oncomment() {
      textContinues = false;
    },
    onclosetag() {
      if (!open) return;
      open.lastNode = nodes.length - 1;
      open.endOffset = text.indexOf(">", parser.endIndex) + 1 || text.length;
      open = open.parent;
      textContinues = false;
      if (open) return;
      end = nodes[0].endOffset;
      parser.pause();
    },
  }, { xmlMode: !isHtml, decodeEntities: isHtml });

  // XML reads a literal line break or tab in an attribute as a space. Drivers write real ones as character references.
  parser.write(isHtml ? text : text.replace(/[\n\t]/g, " "));
  const unclosed = open ? open.depth + 1 : 0;
  end ??= findEndOfTruncated(text);
  for (; open; open = open.parent) {
    open.lastNode = nodes.length - 1;
    open.endOffset = end;
  }
  return { nodes, unclosed, end };
}

export interface XmlVisitor {
  open(tag: string, attrs: Record<string, string>): void;
  /** One text may come in several parts. */
  text(part: string): void;
  close(): void;
}

/** Passes an XML document to `visitor` without building a tree. Returns false if the text ends inside an element. */
export function scanXml(text: string, visitor: XmlVisitor): boolean {
  let depth = 0;
  new Parser({
    onopentag(tag, attrs) {
      depth++;
      visitor.open(tag, attrs);
    },
    ontext: (part) => visitor.text(part),
    onclosetag() {
      depth--;
      visitor.close();
    },
  }, { xmlMode: true }).write(text);
  return depth === 0;
}
