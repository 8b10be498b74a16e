// Decides which element of a web page each piece of text belongs to.
import { type Field, selfOrAncestor, type SourceNode } from "../../core/element.ts";
import { normalizeSpace } from "../../core/text.ts";
import { fieldsOf } from "../attributes.ts";
import type { LocatorRules } from "../locator_rules.ts";

export const TEST_IDS = ["data-testid", "data-test-id", "data-test", "data-qa", "data-cy"];
const INLINE = /^(b|i|u|s|em|strong|span|small|sub|sup|mark|code|abbr|wbr|time|font)$/;
export const NEVER_SHOWN = /^(head|script|style|template|noscript)$/;
const MAX_LOCATOR_TEXT_LENGTH = 200;
const MAX_TEXTS = 6;

/** The text of the element and its descendants, with spaces normalised. Reading stops soon after `limit` characters. */
export function wholeText(node: SourceNode, limit = Infinity): string {
  let text = "";
  let endsInSpace = true;
  const visit = ({ content = [] }: SourceNode): void => {
    for (const part of content) {
      if (text.length > limit + 2) return;
      if (typeof part === "string") {
        const collapsed = part.replace(/[ \t\r\n]+/g, " ");
        text += collapsed.startsWith(" ") && endsInSpace ? collapsed.slice(1) : collapsed;
        endsInSpace = collapsed === "" ? endsInSpace : collapsed.endsWith(" ");
      } else visit(part);
    }
  };
  visit(node);
  return normalizeSpace(text);
}

function ownTexts({ content = [] }: SourceNode): string[] {
  return content.filter((part) => typeof part === "string").map(normalizeSpace).filter(Boolean);
}

function isPlainInline(node: SourceNode): boolean {
  if (node.live?.boxless) return true;
  const isNamed = ["id", "role", "onclick", "hidden", ...TEST_IDS].some((attr) => attr in node.attrs);
  return INLINE.test(node.tag) && !isNamed && !node.live?.hidden && !node.live?.pointer &&
    node.children.every(isPlainInline);
}

const readsAsOneCache = new WeakMap<SourceNode, boolean>();

/** True when the element and its formatting read as one text, such as `<p>Hello <b>you</b></p>`. */
function readsAsOne(node: SourceNode): boolean {
  if (!readsAsOneCache.has(node)) {
    const hasText = /^(a|button|label|h\d)$/.test(node.tag) || ownTexts(node).length > 0;
    readsAsOneCache.set(node, hasText && node.children.every(isPlainInline));
  }
  return readsAsOneCache.get(node)!;
}

/**
 * The element's text as label fields. Formatting such as `<b>` has none, since its text belongs to the element around
 * it.
 */
export function textFields(node: SourceNode): Field[] {
  if (node.tag === "textarea" || selfOrAncestor(node, ({ tag }) => NEVER_SHOWN.test(tag))) return [];
  for (let inner = node; INLINE.test(inner.tag) && inner.parent; inner = inner.parent) {
    if (readsAsOne(inner.parent)) return [];
  }
  if (readsAsOne(node)) return fieldsOf(["#text", wholeText(node), "label"]);
  const texts = ownTexts(node);
  const shown = texts.length > MAX_TEXTS
    ? [...texts.slice(0, MAX_TEXTS - 1), texts.slice(MAX_TEXTS - 1).join(" ")]
    : texts;
  return shown.map((value) => ({ attr: "#own-text", value, kind: "label" }));
}

export const TEXT_TESTS: LocatorRules["computed"] = {
  "#text": {
    values: (node) =>
      [wholeText(node, MAX_LOCATOR_TEXT_LENGTH)].filter((text) => text.length <= MAX_LOCATOR_TEXT_LENGTH),
    xpath: (literal) => `normalize-space()=${literal}`,
  },
  "#own-text": { values: ownTexts, xpath: (literal) => `text()[normalize-space()=${literal}]` },
};
