// Reading and writing the escapes of string literals.
import { type Escape, LAST_CODE_POINT, NAMED_ESCAPES } from "../../core/escapes.ts";
import type { Edit } from "../../locator/match/shared/parsed_query.ts";
import { sourceOf, type Text } from "./model.ts";

const LETTERS: Record<string, string> = { n: "\n", r: "\r", t: "\t", b: "\b", f: "\f", "\n": "" };

export interface Escapes {
  /** What follows the backslash of an escape by number. It is octal if it starts with a digit. */
  numeric: string;
  /** Beyond `\n`, `\r`, `\t`, `\b`, `\f` and a line break. */
  letters?: Record<string, string>;
  /** Before any other character, the backslash stays. Without this, it is always dropped. */
  dropsBefore?: string;
}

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

/** The text of a block, less its first line break and the indentation that its lines share. */
export function dedent(body: string): string {
  const lines = body.replace(/^[ \t]*\n/, "").split("\n");
  const indents = lines.filter((line, i) => line.trim() || i === lines.length - 1).map((line) => line.search(/\S|$/));
  const shared = Math.min(...indents);
  return lines.map((line) => line.slice(shared).trimEnd()).join("\n");
}

const UNSEEN = /\p{C}|(?! )\p{Z}|\p{Default_Ignorable_Code_Point}/gu;
const BEYOND_ASCII = /[^ -~]/gu;

/** True when the file has an encoding that we had to guess, or declares one other than UTF-8. */
function takesOnlyAscii(literal: Text): boolean {
  const { hasUnknownEncoding, text } = sourceOf(literal);
  return hasUnknownEncoding || /^(.*\r?\n)?\s*#.*coding[:=]\s*(?!utf-?8)\w/i.test(text);
}

/** True when every character can stand in the literal's file as itself. */
export function needsNoEscapes(value: string, literal: Text): boolean {
  return value.search(takesOnlyAscii(literal) ? BEYOND_ASCII : UNSEEN) < 0;
}

/** Puts a backslash before each match of `special`, and escapes what cannot stand as itself. */
export function escapeLiteral(
  value: string,
  literal: Text,
  special: RegExp,
  escape: Escape,
  onlyAscii = false,
): string {
  return value.replace(new RegExp(`\\\\|${special.source}`, "g"), "\\$&").replace(
    onlyAscii || takesOnlyAscii(literal) ? BEYOND_ASCII : UNSEEN,
    (character) => NAMED_ESCAPES[character] ?? escape(character),
  );
}

/** Replaces what stands between the quotes. */
export const replaceBody = ({ at, end }: Text, text: string): Edit => ({ at, end, text });

/** For a literal whose own quotes cannot hold the value. A part of a literal cannot change them. */
export function replaceWithDoubleQuoted({ whole }: Text, body: string): Edit | undefined {
  return whole && { ...whole, text: `"${body}"` };
}
