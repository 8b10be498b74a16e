import type { JsonObject } from "../../core/json.ts";
import { concat } from "../../core/streams.ts";
import { Sample, SAMPLE_BYTES } from "./sample.ts";
import { detectRequestFraming, encodeHead, type Framing, type Head, headerOf, type Piece, type Wire } from "./wire.ts";

/** The headers that reporters add for the recorder. They hold the paths of the user's files, so no server gets them. */
const OWN_HEADER = /^x-mcp-appium-/i;

/** The body of a request, still on the client's connection. It is streamed, and is kept only if the observer asks. */
export class RequestBody {
  readonly #framing: Framing;
  readonly #pieces: AsyncGenerator<Piece>;
  readonly #held: Uint8Array[] = [];
  #sample?: Sample;
  #hasSentContinue = false;

  /** Throws BadMessage if the headers do not say where the body ends. */
  constructor(readonly head: Head, readonly client: Wire) {
    this.#framing = detectRequestFraming(head);
    this.#pieces = client.readBody(this.#framing);
  }

  /** Reads the body now, before the server gets any of the request. A large body is left to be streamed, and gives {}. */
  async read(): Promise<JsonObject> {
    if (typeof this.#framing === "number" && this.#framing > SAMPLE_BYTES) return {};
    const sample = this.#sample ??= new Sample(this.head);
    if (headerOf(this.head, "expect") && !this.#hasSentContinue) {
      this.#hasSentContinue = true;
      await this.client.write(encodeHead({ line: "HTTP/1.1 100 Continue", headers: [] }));
    }
    while (!sample.isFull) {
      const { done, value } = await this.#pieces.next();
      if (done) break;
      sample.add(value);
      this.#held.push(value.raw);
    }
    return sample.json();
  }

  /** Holds nothing back. Returns a sample that fills as the body passes. */
  copy(maxBytes: number): Sample {
    return this.#sample = new Sample(this.head, maxBytes);
  }

  /** The request's head, and as much of the body as has been read. */
  encodeStart(): Uint8Array {
    const isDropped = (name: string) => OWN_HEADER.test(name) || (this.#hasSentContinue && /^expect$/i.test(name));
    const headers = this.head.headers.filter(([name]) => !isDropped(name));
    return concat([encodeHead({ line: this.head.line, headers }), ...this.#held]);
  }

  /** Streams what `encodeStart` left out. Without `server`, it is read and discarded. */
  async sendRest(server?: Wire): Promise<void> {
    for await (const piece of this.#pieces) {
      this.#sample?.add(piece);
      await server?.write(piece.raw);
    }
  }
}
