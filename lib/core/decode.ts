import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

/** The character that a decoder puts in the place of bytes that are not valid in the file's encoding. */
export const REPLACEMENT_CHARACTER = "\ufffd";

export interface Decoded {
  text: string;
  /** False when the file is in another encoding, so that some of its characters could not be read. */
  clean: boolean;
}

/** A file in Latin-1 decodes to replacement characters, and UTF-16 with no byte order mark to NUL characters. */
export const isCleanText = (text: string): boolean => !text.includes(REPLACEMENT_CHARACTER) && !text.includes("\0");

/**
 * Reads a text file by the "decode" algorithm of the WHATWG Encoding Standard: as UTF-16 if a byte order mark says so,
 * and otherwise as UTF-8. An XML declaration's encoding is ignored, since it often outlives a conversion.
 * Line ends become `\n`. A doubled byte order mark and the Ctrl-Z with which DOS tools end a file are dropped.
 */
export function decodeText(bytes: Uint8Array): Decoded {
  // deno-lint-ignore no-control-regex
  const text = legacyHookDecode(bytes).replace(/^\ufeff+|\x1a$/g, "").replace(/\r\n?/g, "\n");
  return { text, clean: isCleanText(text) };
}
