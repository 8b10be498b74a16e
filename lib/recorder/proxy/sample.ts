import { brotliDecompressSync, unzipSync } from "node:zlib";
import { asObject, type JsonObject } from "../../core/json.ts";
import { concat } from "../../core/streams.ts";
import { type Head, headerOf, type Piece } from "./wire.ts";

/** This is enough for any find, error or set of capabilities. A larger body is forwarded without being read. */
export const SAMPLE_BYTES = 256 * 1024;

function decompress(bytes: Uint8Array, encoding = "identity"): Uint8Array {
  if (/^identity$/i.test(encoding)) return bytes;
  return (/^br$/i.test(encoding) ? brotliDecompressSync : unzipSync)(bytes, { maxOutputLength: SAMPLE_BYTES });
}

/** A copy of a small body, for the recorder to read. */
export class Sample {
  readonly #parts: Uint8Array[] = [];
  #size = 0;

  constructor(readonly head: Head) {}

  get isFull(): boolean {
    return this.#size > SAMPLE_BYTES;
  }

  add({ raw, content }: Piece): void {
    this.#size += raw.length;
    if (content && !this.isFull) this.#parts.push(content);
  }

  /** Parses the body. Returns an empty object if the body is too large, or is not a JSON object. */
  json(): JsonObject {
    if (this.isFull || this.#parts.length === 0) return {};
    try {
      const plain = decompress(concat(this.#parts), headerOf(this.head, "content-encoding"));
      return asObject(JSON.parse(new TextDecoder().decode(plain)));
    } catch {
      return {};
    }
  }
}
