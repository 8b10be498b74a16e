// Quotes, shortens and compares text. "Untrusted text" is any that comes from the app, the driver or the user's files.
import { asUnits, NAMED_ESCAPES } from "./escapes.ts";

/** Characters that cannot be seen or told apart: controls, format marks, icon-font glyphs and unusual spaces. */
const INVISIBLE =
  /[\p{Cc}\p{Cf}\p{Co}\p{Cs}\p{Zl}\p{Zp}\u00a0\u115f\u1160\u1680\u2000-\u200a\u202f\u205f\u3000\u3164]/gu;

/**
 * The character that makes a CI service take a line of its log for a command. GitHub Actions, Azure Pipelines and
 * TeamCity obey `##[error]`, `##vso[…]` and `##teamcity[…]` anywhere in a line, and GitHub obeys `::error::` at its start.
 */
const LOG_COMMAND = /(?<=#)#(?=(vso|teamcity)?\[)|:(?<=^[^\S\n]*:)(?=:.*::)/gim;

const escapeCharacter = (found: string) => NAMED_ESCAPES[found] ?? asUnits(found).toLowerCase();

/** Keeps text from acting as a command in a CI log. Inside JSON or a string literal, the result has the same value. */
export function escapeLogCommands(text: string): string {
  return text.includes("##") || text.includes("::") ? text.replace(LOG_COMMAND, escapeCharacter) : text;
}

/** Escapes the line breaks, invisible characters and CI log commands in untrusted text. */
export function escapeInvisible(text: string): string {
  return escapeLogCommands(text.replace(INVISIBLE, escapeCharacter));
}

/** Writes a JSON string literal, so that text from the screen cannot be mistaken for a line of our reply. */
export function quote(text: string): string {
  return `"${escapeInvisible(text.replace(/["\\]/g, "\\$&"))}"`;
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

/** The start of the text, at most `length` UTF-16 units long, without splitting a surrogate pair. */
export function headOf(text: string, length: number): string {
  return text.length <= length ? text : text.slice(0, length).replace(/[\ud800-\udbff]$/, "");
}

/**
 * Quotes the text, and shortens it if it is long. The ellipsis goes outside the quotes, since it is not part of the
 * text.
 */
export function quoteShort(text: string, length = 80): string {
  return text.length <= length + 8 ? quote(text) : `${quote(headOf(text, length))}…`;
}

/** Shortens untrusted text to one line, keeping its spacing. */
export function excerpt(text: string, length: number): string {
  return escapeInvisible(headOf(text, length)) + (text.length > length ? "…" : "");
}

/** Shortens untrusted text, such as a driver's message, to one line with single spaces. */
export function oneLine(text: string, length = 400): string {
  return escapeInvisible(headOf(text, length).replace(/\s+/g, " ").trim()) + (text.length > length ? "…" : "");
}

/** Normalises a text for comparison: removes differences in case, accents, spacing and curly quotes. */
export function fold(text: string): string {
  return text.normalize("NFKD").replace(/[\u0300-\u036f\p{Cf}]/gu, "").replace(/[‘’]/g, "'").replace(/[“”]/g, '"')
    .toLowerCase().replace(/\s+/g, " ").trim();
}

export function plural(count: number, noun: string, many = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : many}`;
}

/** The first `max` lines, followed by a line that counts the rest. */
export function firstOf(lines: string[], max: number, total = lines.length): string[] {
  return total <= max ? lines : [...lines.slice(0, max), `… and ${total - max} more`];
}

export const indent = (line: string): string => `  ${line}`;

/** Normalises a name by removing its case and separators: "Volume-Up" gives "volumeup". */
export function loose(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, "");
}

/** Finds `given` among `names`, ignoring case and separators. */
export function findNameLoosely(given: string, names: string[]): string | undefined {
  return names.find((name) => loose(name) === loose(given));
}

/** Works like XPath's `normalize-space`, for which a no-break space is not white space. */
export function normalizeSpace(text: string): string {
  return text.replace(/[ \t\r\n]+/g, " ").replace(/^ | $/g, "");
}

export function toBase64(text: string): string {
  return btoa(String.fromCharCode(...new TextEncoder().encode(text)));
}
