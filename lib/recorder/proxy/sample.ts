import { brotliDecompressSync, unzipSync } from "node:zlib";
import { asObject, type JsonObject } from "../../core/json.ts";
import { concat } from "../../core/streams.ts";
import { type Head, headerOf, type Piece } from "./wire.ts";

/** This is enough for any find or error. A larger body is forwarded without being read. */
export const SAMPLE_BYTES = 256 * 1024;

function decompress(bytes: Uint8Array, maxOutputLength: number, encoding = "identity"): Uint8Array {
  if (/^identity$/i.test(encoding)) return bytes;
  return (/^br$/i.test(encoding) ? brotliDecompressSync : unzipSync)(bytes, { maxOutputLength });
}

/** A copy of a body up to a limit, for the recorder to read. */
export class Sample {
  readonly #parts: Uint8Array[] = [];
  #size = 0;
  #parsed?: JsonObject;

  constructor(readonly head: Head, readonly maxBytes: number = SAMPLE_BYTES) {}

  get isFull(): boolean {
    return this.#size > this.maxBytes;
  }

  add({ raw, content }: Piece): void {
    this.#size += raw.length;
    this.#parsed = undefined;
    if (content && !this.isFull) this.#parts.push(content);
  }

  /** Parses the body. Returns an empty object if the body is too large, or is not a JSON object. */
  json(): JsonObject {
    return this.#parsed ??= this.#parse();
  }

  #parse(): JsonObject {
    if (this.isFull || this.#parts.length === 0) return {};
    try {
      const plain = decompress(concat(this.#parts), this.maxBytes, headerOf(this.head, "content-encoding"));
      return asObject(JSON.parse(new TextDecoder().decode(plain)));
    } catch {
      return {};
    }
  }
}
