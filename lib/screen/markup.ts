// The only import of htmlparser2, so that a swap touches this file alone.
import { Parser } from "htmlparser2";
import type { UiElement } from "../core/element.ts";
import { decodeXml } from "../core/escapes.ts";
import { addNode, type Markup } from "./nodes.ts";
import { readPlainXml } from "./plain_xml.ts";

const LIVE_PREFIX = "mcp:";

/** Moves what our snapshot script added out of the page's own attributes. */
function takeLiveState(node: UiElement): void {
  const entries = Object.entries(node.attrs);
  const live = entries.filter(([name]) => name.startsWith(LIVE_PREFIX));
  node.live = Object.fromEntries(live.map(([name, value]) => [name.slice(LIVE_PREFIX.length), value]));
  node.attrs = Object.fromEntries(entries.filter(([name]) => !name.startsWith(LIVE_PREFIX)));
}

type Dialect = "html" | "snapshot" | "xml";

function dialectOf(text: string): Dialect {
  const start = /<(html|!doctype html|[a-z_])[^<>]*/i.exec(text);
  if (start?.[0].includes(` ${LIVE_PREFIX}viewport=`)) return "snapshot";
  return start && start[1].length > 1 ? "html" : "xml";
}

/** Reads the first document in `text`. Entity declarations are never expanded or fetched. */
export function readMarkup(text: string): Markup {
  const dialect = dialectOf(text);
  return (dialect === "xml" && readPlainXml(text)) || readAnyMarkup(text, dialect);
}

function readAnyMarkup(text: string, dialect: Dialect): Markup {
  const [isHtml, isSnapshot] = [dialect === "html", dialect === "snapshot"];
  const decode = isHtml ? (value: string) => value : decodeXml;
  const nodes: UiElement[] = [];
  let open: UiElement | undefined;
  let nextEntity = isHtml ? -1 : text.indexOf("&");
  let end: number | undefined;
  let textContinues = false;

  const parser = new Parser({
    onopentag(tag, attrs) {
      if (end !== undefined) return;
      // Straight after a declaration, the parser starts a tag one character early.
      const node = addNode(nodes, tag, attrs, text.indexOf("<", parser.startIndex), open);
      // Few tags hold an entity, and walking every attribute would double the time of a read.
      if (nextEntity >= 0 && nextEntity <= parser.endIndex) {
        for (const name in attrs) attrs[name] = decodeXml(attrs[name]);
        nextEntity = text.indexOf("&", parser.endIndex);
      }
      if (isSnapshot) takeLiveState(node);
      if (isHtml || isSnapshot) node.content = [];
      open?.content?.push(node);
      [open, textContinues] = [node, false];
    },
    ontext(part) {
      if (!open || (!open.content && part.trim() === "")) return;
      open.content ??= [...open.children];
      // The parser reports one text in pieces, around each entity.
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
      [open, textContinues] = [open.parent, false];
      if (open) return;
      end = nodes[0].endOffset;
      parser.pause();
    },
  }, { xmlMode: !isHtml, decodeEntities: isHtml });

  // XML reads a literal line break or tab in an attribute as a space; drivers write real ones as references.
  parser.write(isHtml ? text : text.replace(/[\n\t]/g, " "));
  const unclosed = open ? open.depth + 1 : 0;
  // A tag that was cut in two is dropped: it may hold a password that nothing marks as one.
  end ??= /<[^<]*>\s*$/.test(text.slice(text.lastIndexOf("<"))) ? text.length : Math.max(0, text.lastIndexOf("<"));
  for (; open; open = open.parent) [open.lastNode, open.endOffset] = [nodes.length - 1, end];
  return { nodes, unclosed, end };
}
