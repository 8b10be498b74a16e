// Decodes a report's XML into a small tree. The tests' console output, which is most of a large report, is cut short.
import { decodeText } from "../../core/decode.ts";
import { scanXml } from "../../screen/markup.ts";
import { type NotJUnit, RecorderError } from "../problems.ts";

export interface XmlElement {
  /** Without a namespace prefix. */
  tag: string;
  attrs: Record<string, string>;
  text: string;
  children: XmlElement[];
}

const MAX_TEXT_CHARS = 64_000;
/** Suites that are nested more deeply than this are read as if they were not. */
const MAX_DEPTH = 100;
/** The start of WebdriverIO's log of a test's commands. It comes in one part, and is kept whole. */
const COMMAND_LOG = /^\s*COMMAND: /;

/** The first tags of the runners' own formats, which are often given by mistake. */
const OTHER_FORMATS = new Map<string, NotJUnit>([
  ["robot", "robot_output"],
  ["testng-results", "testng_results"],
  ["TestRun", "trx"],
  ["test-run", "nunit"],
]);

const FIRST_TAG = /^(?:\s|<\?[^>]*>|<!--(?:[^-]|-(?!->))*-->|<!DOCTYPE[^>]*>)*<(?:[\w.-]+:)?([\w.-]+)/;

/** How much of a file `findRefusal` needs. */
export const HEAD_BYTES = 8192;

/** Says why a file that starts with these bytes is not a JUnit report. Returns undefined if it may be one. */
export function findRefusal(bytes: Uint8Array): NotJUnit | undefined {
  const { text } = decodeText(bytes.subarray(0, HEAD_BYTES));
  if (text.startsWith("<\0") || text.startsWith("\0<")) return "encoding";
  const tag = FIRST_TAG.exec(text)?.[1] ?? "";
  return /^test(suites?|case)$/.test(tag) ? undefined : OTHER_FORMATS.get(tag) ?? "no_tests";
}

/** A declared encoding is used only for bytes that are not UTF-8, since a declaration often outlives a conversion. */
export function decodeReport(bytes: Uint8Array, path: string): string {
  const { text, clean } = decodeText(bytes);
  const declared = /^\s*<\?xml[^>]*encoding=["']([^"']+)/.exec(text)?.[1];
  if (clean || declared === undefined || /^utf/i.test(declared)) return text;
  try {
    return new TextDecoder(declared).decode(bytes).replace(/\r\n?/g, "\n");
  } catch {
    throw new RecorderError({ code: "not_junit", path, why: "unknown_encoding" });
  }
}

/** Returns an element with no tag, which holds the document. */
export function readElements(text: string, path: string): XmlElement {
  const open: XmlElement[] = [{ tag: "", attrs: {}, text: "", children: [] }];
  const isWhole = scanXml(text, {
    open(tag, attrs) {
      const element = { tag: tag.slice(tag.indexOf(":") + 1), attrs, text: "", children: [] };
      open[Math.min(open.length - 1, MAX_DEPTH)].children.push(element);
      open.push(element);
    },
    text(part) {
      const element = open.at(-1)!;
      if (element.text.length < MAX_TEXT_CHARS) element.text += part;
    },
    close() {
      const element = open.pop()!;
      if (!COMMAND_LOG.test(element.text)) element.text = element.text.slice(0, MAX_TEXT_CHARS);
    },
  });
  // The missing part of a file that is cut short may hold the failures.
  if (!isWhole || open[0].children.length === 0) throw new RecorderError({ code: "not_junit", path, why: "cut_short" });
  return open[0];
}

export function childrenOf({ children }: XmlElement, ...tags: string[]): XmlElement[] {
  return children.filter(({ tag }) => tags.includes(tag));
}

export function textOf(element: XmlElement, tag: string): string {
  return childrenOf(element, tag).map(({ text }) => text).join("\n").trim();
}
