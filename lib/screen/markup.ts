// The only import of htmlparser2, so that a swap touches this file alone.
import { Parser } from "htmlparser2";
import type { UiElement } from "../core/element.ts";
import { LAST_CODE_POINT } from "../core/escapes.ts";
import { LIMITS } from "../core/limits.ts";
import { ScreenError } from "./problems.ts";

export interface Markup {
  /** In document order, with neutral facts until a platform describes them. */
  nodes: UiElement[];
  /** Elements still open when the text ran out. */
  unclosed: number;
  /** Where the first document ends. */
  end: number;
}

const LIVE_PREFIX = "mcp:";
const XML_ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

/** Unlike the parser's own decoder, this joins the surrogate pairs in which Android writes emoji. */
export function decodeXml(text: string): string {
  if (!text.includes("&")) return text;
  return text.replace(/&(?:#x([\da-fA-F]{1,6})|#(\d{1,7})|(amp|lt|gt|quot|apos));/g, (_, hex, decimal, name) => {
    if (name) return XML_ENTITIES[name];
    const code = hex ? parseInt(hex, 16) : Number(decimal);
    return code > 0 && code <= LAST_CODE_POINT ? String.fromCodePoint(code) : "\ufffd";
  }).toWellFormed();
}

function newNode(
  node: number,
  tag: string,
  attrs: Record<string, string>,
  offset: number,
  parent?: UiElement,
): UiElement {
  // Every property is set here, so that all elements share one shape in the JavaScript engine.
  return {
    node,
    lastNode: node,
    depth: parent ? parent.depth + 1 : 0,
    tag,
    attrs,
    parent,
    children: [],
    content: undefined,
    live: undefined,
    offset,
    endOffset: offset,
    role: tag,
    fields: [],
    rect: undefined,
    flaggedHidden: false,
    actionable: false,
    editable: false,
    enabled: true,
    checked: undefined,
    selected: false,
    focused: false,
    scrollable: false,
    contentUnknown: undefined,
    secretAttr: undefined,
    region: undefined,
    visible: false,
    maskedAttrs: undefined,
  };
}

/** Moves what our snapshot script added out of the page's own attributes. */
function takeLiveState(node: UiElement): void {
  const entries = Object.entries(node.attrs);
  const live = entries.filter(([name]) => name.startsWith(LIVE_PREFIX));
  node.live = Object.fromEntries(live.map(([name, value]) => [name.slice(LIVE_PREFIX.length), value]));
  node.attrs = Object.fromEntries(entries.filter(([name]) => !name.startsWith(LIVE_PREFIX)));
}

/** Reads the first document in `text`. Entity declarations are never expanded or fetched. */
export function readMarkup(text: string): Markup {
  const start = /<(html|!doctype html|[a-z_])[^<>]*/i.exec(text);
  const isSnapshot = start?.[0].includes(` ${LIVE_PREFIX}viewport=`) ?? false;
  const isHtml = !isSnapshot && (start?.[1].length ?? 0) > 1;
  const decode = isHtml ? (value: string) => value : decodeXml;
  const nodes: UiElement[] = [];
  let open: UiElement | undefined;
  let nextEntity = isHtml ? -1 : text.indexOf("&");
  let end: number | undefined;
  let textContinues = false;

  const parser = new Parser({
    onopentag(tag, attrs) {
      if (end !== undefined) return;
      if (nodes.length >= LIMITS.elements) throw new ScreenError({ code: "too_many_elements" });
      const node = newNode(nodes.length, tag, attrs, parser.startIndex, open);
      if (node.depth >= LIMITS.depth) throw new ScreenError({ code: "source_too_deep" });
      // Few tags hold an entity, and walking every attribute would double the time of a read.
      if (nextEntity >= 0 && nextEntity <= parser.endIndex) {
        for (const name in attrs) attrs[name] = decodeXml(attrs[name]);
        nextEntity = text.indexOf("&", parser.endIndex);
      }
      if (isSnapshot) takeLiveState(node);
      if (isHtml || isSnapshot) node.content = [];
      open?.children.push(node);
      open?.content?.push(node);
      nodes.push(node);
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
