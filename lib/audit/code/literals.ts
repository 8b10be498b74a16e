// Reads and writes the escapes of string literals, for all languages.
import { type Escape, LAST_CODE_POINT, NAMED_ESCAPES } from "../../core/escapes.ts";
import type { Edit } from "../../locator/match/shared/parsed_query.ts";
import { sourceOf, type Text } from "./model.ts";

/** The escapes that most languages have. A backslash before a line break joins the lines. */
const LETTERS: Record<string, string> = { n: "\n", r: "\r", t: "\t", b: "\b", f: "\f", "\n": "" };

export interface Escapes {
  /**
   * A pattern for what follows the backslash in a numeric escape, in which `H` stands for a hexadecimal digit.
   * An escape that starts with a digit is octal.
   */
  numeric: string;
  /** The language's escapes other than `\n`, `\r`, `\t`, `\b`, `\f` and a line break. */
  letters?: Record<string, string>;
  /** If given, the backslash is dropped only before these characters: Python keeps it in `\d`. */
  dropsBefore?: string;
}

/** Returns a function that turns the text between a literal's quotes into its value. */
export function makeUnescape({ numeric, letters, dropsBefore }: Escapes): (body: string) => string {
  const escape = new RegExp(String.raw`\\(?:(${numeric.replaceAll("H", "[\\da-fA-F]")})|([^]))`, "g");
  const known = { ...LETTERS, ...letters };
  return (body) =>
    body.replace(escape, (whole, digits?: string, other = "") => {
      if (!digits) return known[other] ?? (dropsBefore?.includes(other) === false ? whole : other);
      const code = /^\d/.test(digits) ? parseInt(digits, 8) : parseInt(digits.replace(/^[uUx]+\{?/, ""), 16);
      return code <= LAST_CODE_POINT ? String.fromCodePoint(code) : whole;
    });
}

/** Removes a text block's first line break, and the indentation that its lines share. */
export function dedent(body: string): string {
  const lines = body.replace(/^[ \t]*\n/, "").split("\n");
  const indents = lines.filter((line, i) => line.trim() || i === lines.length - 1).map((line) => line.search(/\S|$/));
  const shared = Math.min(...indents);
  return lines.map((line) => line.slice(shared).trimEnd()).join("\n");
}

const INVISIBLE = /\p{C}|(?! )\p{Z}|\p{Default_Ignorable_Code_Point}/gu;
const BEYOND_ASCII = /[^ -~]/gu;

/** True when the file's encoding is unknown, or a comment such as `# coding: latin-1` declares another than UTF-8. */
function takesOnlyAscii(literal: Text): boolean {
  const { hasUnknownEncoding, text } = sourceOf(literal);
  return hasUnknownEncoding || /^(.*\r?\n)?\s*#.*coding[:=]\s*(?!utf-?8)\w/i.test(text);
}

/** True when no character of the value is invisible, or outside the encoding of the literal's file. */
export function needsNoEscapes(value: string, literal: Text): boolean {
  return value.search(takesOnlyAscii(literal) ? BEYOND_ASCII : INVISIBLE) < 0;
}

/**
 * Puts a backslash before each backslash and each match of `special`. Writes an escape for each character that is
 * invisible or outside the file's encoding.
 */
export function escapeLiteral(
  value: string,
  literal: Text,
  special: RegExp,
  escape: Escape,
  onlyAscii = false,
): string {
  return value.replace(new RegExp(`\\\\|${special.source}`, "g"), "\\$&").replace(
    onlyAscii || takesOnlyAscii(literal) ? BEYOND_ASCII : INVISIBLE,
    (character) => NAMED_ESCAPES[character] ?? escape(character),
  );
}

/** Replaces the text between a literal's quotes. */
export const replaceBody = ({ at, end }: Text, text: string): Edit => ({ at, end, text });

/**
 * Replaces a whole literal, when its own quotes cannot hold the value.
 * Returns undefined for a part of an interpolated literal, because the other parts depend on the quotes.
 */
export function replaceWithDoubleQuoted({ whole }: Text, body: string): Edit | undefined {
  return whole && { ...whole, text: `"${body}"` };
}
