import { asUnits, NAMED_ESCAPES } from "./escapes.ts";

/** Characters that cannot be seen or told apart: controls, format marks, icon-font glyphs and unusual spaces. */
const UNSEEN = /[\p{Cc}\p{Cf}\p{Co}\p{Cs}\p{Zl}\p{Zp}\u00a0\u115f\u1160\u1680\u2000-\u200a\u202f\u205f\u3000\u3164]/gu;

/** Keeps outside text on one line and shows what is invisible in it. */
export function escapeUnseen(text: string): string {
  return text.replace(
    UNSEEN,
    (found) => NAMED_ESCAPES[found] ?? asUnits(found).toLowerCase(),
  );
}

/** A JSON string literal, so that screen text can never pass for a line or a notice of ours. */
export function quote(text: string): string {
  return `"${escapeUnseen(text.replace(/["\\]/g, "\\$&"))}"`;
}

/** The inverse of `quote`; undefined when `text` is not exactly one such literal. */
export function unquote(text: string): string | undefined {
  if (!text.startsWith('"')) return undefined;
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** At most `length` UTF-16 units, without splitting a character. */
export function headOf(text: string, length: number): string {
  return text.length <= length ? text : text.slice(0, length).replace(/[\ud800-\udbff]$/, "");
}

/** The mark of a cut stands outside the quotes, so that the shortened text is not taken for the whole. */
export function quoteShort(text: string, length = 80): string {
  return text.length <= length + 8 ? quote(text) : `${quote(headOf(text, length))}…`;
}

/** Outside text on one line, with its own spacing. */
export function excerpt(text: string, length: number): string {
  return escapeUnseen(headOf(text, length)) + (text.length > length ? "…" : "");
}

/** Outside text, such as a driver's message, made fit for one line of ours. */
export function oneLine(text: string, length = 400): string {
  return escapeUnseen(headOf(text, length).replace(/\s+/g, " ").trim()) + (text.length > length ? "…" : "");
}

/** Drops the differences that a person ignores: case, accents, spacing and typographic punctuation. */
export function fold(text: string): string {
  return text.normalize("NFKD").replace(/[\u0300-\u036f\p{Cf}]/gu, "").replace(/[‘’]/g, "'").replace(/[“”]/g, '"')
    .toLowerCase().replace(/\s+/g, " ").trim();
}

export function plural(count: number, noun: string, many = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : many}`;
}

/** The first `most` lines, then one that counts the rest. */
export function firstOf(lines: string[], most: number, total = lines.length): string[] {
  return total <= most ? lines : [...lines.slice(0, most), `… and ${total - most} more`];
}

export const indent = (line: string): string => `  ${line}`;

/** A name without its case and separators. */
export function loose(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, "");
}

/** The one of `names` that `given` spells, in whatever case and with whatever separators. */
export function nameMeant(given: string, names: string[]): string | undefined {
  return names.find((name) => loose(name) === loose(given));
}

/** As XPath's `normalize-space` does it: a no-break space is not white space. */
export function normalizeSpace(text: string): string {
  return text.replace(/[ \t\r\n]+/g, " ").replace(/^ | $/g, "");
}

export function toBase64(text: string): string {
  return btoa(String.fromCharCode(...new TextEncoder().encode(text)));
}
