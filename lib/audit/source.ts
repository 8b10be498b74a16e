// A file of test code, as text that can be turned back into exactly the bytes that it came from.
//
// A patch must keep every byte that it does not change, even in a file whose encoding is unknown, such as a comment in
// Latin-1. Such a file is read as UTF-8, which leaves all its ASCII characters intact. The bytes that could not be
// decoded are kept aside, and are put back when the text is encoded again.
import { Buffer } from "node:buffer";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { firstWhere } from "../core/collections.ts";
import { REPLACEMENT_CHARACTER } from "../core/decode.ts";

/** A run of characters or bytes beyond ASCII. In UTF-8, each such run of bytes decodes to one run of characters. */
const NON_ASCII_RUN = /[^\0-\x7f]+/g;

/** Returns the runs of non-ASCII bytes whose text has a replacement character, in order. */
function findUndecodedRuns(bytes: Uint8Array, text: string): Uint8Array[] {
  if (!text.includes(REPLACEMENT_CHARACTER)) return [];
  const textRuns = text.match(NON_ASCII_RUN)!;
  const byteRuns = Buffer.from(bytes).toString("latin1").match(NON_ASCII_RUN)!;
  return byteRuns.filter((_, i) => textRuns[i].includes(REPLACEMENT_CHARACTER)).map((run) =>
    Buffer.from(run, "latin1")
  );
}

/** Encodes `text` as UTF-8, with the original bytes in the place of each run that could not be decoded. */
function encodeWithUndecodedRuns(text: string, undecodedRuns: Uint8Array[]): Uint8Array {
  const parts = text.split(/([^\0-\x7f]+)/);
  const originals = undecodedRuns.values();
  const encoded = parts.map((part) =>
    part.includes(REPLACEMENT_CHARACTER) ? originals.next().value : Buffer.from(part)
  );
  if (encoded.includes(undefined) || !originals.next().done) {
    throw new Error("An edit changed text that could not be decoded");
  }
  return new Uint8Array(Buffer.concat(encoded as Uint8Array[]));
}

export class SourceFile {
  #lineStarts?: number[];

  /**
   * `path` is relative to the working directory, with forward slashes.
   * `text` keeps the file's byte order mark and line ends.
   */
  constructor(
    readonly path: string,
    readonly text: string,
    private readonly encoding = "utf-8",
    private readonly undecodedRuns: Uint8Array[] = [],
  ) {}

  /** Throws for damaged UTF-16, which could not be written back. */
  static fromBytes(path: string, bytes: Uint8Array): SourceFile {
    const encoding = getBOMEncoding(bytes) ?? "utf-8";
    const isUtf8 = encoding === "utf-8";
    const text = new TextDecoder(encoding, { ignoreBOM: true, fatal: !isUtf8 }).decode(bytes);
    return new SourceFile(path, text, encoding, isUtf8 ? findUndecodedRuns(bytes, text) : []);
  }

  /** True when some bytes are not UTF-8. Only the ASCII characters of such a file can be trusted. */
  get hasUnknownEncoding(): boolean {
    return this.undecodedRuns.length > 0;
  }

  get lineEnd(): string {
    return /\r\n?|\n/.exec(this.text)?.[0] ?? "\n";
  }

  get bytes(): Uint8Array {
    if (this.hasUnknownEncoding) return encodeWithUndecodedRuns(this.text, this.undecodedRuns);
    if (this.encoding === "utf-8") return new TextEncoder().encode(this.text);
    const units = Buffer.from(this.text, "utf16le");
    return this.encoding === "utf-16le" ? units : units.swap16();
  }

  /** The same file after an edit. The edit must leave the text that could not be decoded alone. */
  withText(text: string): SourceFile {
    return new SourceFile(this.path, text, this.encoding, this.undecodedRuns);
  }

  /** The line and the column both count from 1. */
  positionOf(offset: number): { line: number; column: number } {
    const starts = this.#lineStarts ??= [
      this.text.startsWith("\ufeff") ? 1 : 0,
      ...this.text.matchAll(/\r\n?|\n/g).map((end) => end.index + end[0].length),
    ];
    const line = Math.max(1, firstWhere(starts, (start) => start > offset));
    return { line, column: offset - starts[line - 1] + 1 };
  }
}
