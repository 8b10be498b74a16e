// A file of test code as text that can be turned back into the very same bytes.
import { Buffer } from "node:buffer";
import { firstWhere } from "../core/collections.ts";
import { encodingOf } from "../core/decode.ts";

const LEGACY = "windows-1252";

function decode(bytes: Uint8Array): [text: string, encoding: string] {
  const encoding = encodingOf(bytes);
  try {
    return [new TextDecoder(encoding, { fatal: true, ignoreBOM: true }).decode(bytes), encoding];
  } catch {
    // Whatever the real encoding is, this one gives each byte a character of its own.
    return [new TextDecoder(LEGACY).decode(bytes), LEGACY];
  }
}

function encodeLegacy(text: string): Uint8Array {
  const characters = new TextDecoder(LEGACY).decode(Uint8Array.from({ length: 256 }, (_, byte) => byte));
  return Uint8Array.from(text, (character) => characters.indexOf(character));
}

export class SourceFile {
  #lineStarts?: number[];

  /** `path` is relative to the working directory, with forward slashes. `text` keeps its byte order mark and line ends. */
  constructor(readonly path: string, readonly text: string, private readonly encoding = "utf-8") {}

  static fromBytes(path: string, bytes: Uint8Array): SourceFile {
    return new SourceFile(path, ...decode(bytes));
  }

  /** True when the encoding is a guess, so that only ASCII can be trusted. */
  get isLegacy(): boolean {
    return this.encoding === LEGACY;
  }

  get lineEnd(): string {
    return /\r\n?|\n/.exec(this.text)?.[0] ?? "\n";
  }

  get bytes(): Uint8Array {
    if (this.isLegacy) return encodeLegacy(this.text);
    if (this.encoding === "utf-8") return new TextEncoder().encode(this.text);
    const units = Buffer.from(this.text, "utf16le");
    return this.encoding === "utf-16le" ? units : units.swap16();
  }

  withText(text: string): SourceFile {
    return new SourceFile(this.path, text, this.encoding);
  }

  /** Both count from 1. */
  positionOf(offset: number): { line: number; column: number } {
    const starts = this.#lineStarts ??= [
      this.text.startsWith("\ufeff") ? 1 : 0,
      ...this.text.matchAll(/\r\n?|\n/g).map((end) => end.index + end[0].length),
    ];
    const line = Math.max(1, firstWhere(starts, (start) => start > offset));
    return { line, column: offset - starts[line - 1] + 1 };
  }
}
