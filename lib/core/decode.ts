export interface Decoded {
  text: string;
  /** False when some bytes were not valid in the file's encoding, and became U+FFFD. */
  clean: boolean;
}

export function encodingOf([first, second, third, fourth]: Uint8Array): string {
  if (first === 0xff && second === 0xfe) return "utf-16le";
  if (first === 0xfe && second === 0xff) return "utf-16be";
  // Without a byte order mark, UTF-16 shows by the zero half of its first ASCII characters.
  if (first !== 0 && second === 0 && fourth === 0) return "utf-16le";
  if (first === 0 && second !== 0 && third === 0) return "utf-16be";
  return "utf-8";
}

/** Reads a text file as people save it. A declared encoding is ignored: it often outlives a conversion. */
export function decodeText(bytes: Uint8Array): Decoded {
  const encoding = encodingOf(bytes);
  // DOS tools end a file with Ctrl-Z, and some editors add a second byte order mark.
  // deno-lint-ignore no-control-regex
  const tidy = (text: string) => text.replace(/^\ufeff+/, "").replace(/\r\n?/g, "\n").replace(/\x1a$/, "");
  try {
    return { text: tidy(new TextDecoder(encoding, { fatal: true }).decode(bytes)), clean: true };
  } catch {
    return { text: tidy(new TextDecoder(encoding).decode(bytes)), clean: false };
  }
}
