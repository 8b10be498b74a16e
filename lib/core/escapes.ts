// Writes the escape sequences of string literals, and reads those of XML.

export type Escape = (character: string) => string;

export const LAST_CODE_POINT = 0x10ffff;

/** Java expands \u escapes before it parses, so a line break written that way would end the string literal. */
export const NAMED_ESCAPES: Record<string, string> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };

const hex = (code: number, digits: number) => code.toString(16).toUpperCase().padStart(digits, "0");

/** Writes one escape for each UTF-16 unit: 😀 becomes `\uD83D\uDE00`. */
export const asUnits: Escape = (character) =>
  character.split("").map((unit) => `\\u${hex(unit.charCodeAt(0), 4)}`).join("");

/** As in Python: 😀 becomes `\U0001F600`. */
export const asCodePoint: Escape = (character) =>
  character.length === 1 ? asUnits(character) : `\\U${hex(character.codePointAt(0)!, 8)}`;

/** As in JavaScript and Ruby: 😀 becomes `\u{1F600}`. */
export const asBraced: Escape = (character) =>
  character.length === 1 ? asUnits(character) : `\\u{${hex(character.codePointAt(0)!, 5)}}`;

const XML_ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

/**
 * Decodes XML's character references. Unlike htmlparser2, it joins the surrogate pairs in which Android writes emoji.
 */
export function decodeXml(text: string): string {
  if (!text.includes("&")) return text;
  return text.replace(/&(?:#x([\da-fA-F]{1,6})|#(\d{1,7})|(amp|lt|gt|quot|apos));/g, (_, hex, decimal, name) => {
    if (name) return XML_ENTITIES[name];
    const code = hex ? parseInt(hex, 16) : Number(decimal);
    return code > 0 && code <= LAST_CODE_POINT ? String.fromCodePoint(code) : "\ufffd";
  }).toWellFormed();
}
