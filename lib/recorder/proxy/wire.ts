// Reads and writes HTTP/1.1 messages on a socket. The proxy cannot use `fetch`, which unzips replies, joins repeated
// headers, adds headers of its own, and sends a request a second time when a reused connection drops.
import { Buffer } from "node:buffer";
import { writeAll } from "../../core/streams.ts";

export type Header = [name: string, value: string];

export interface Head {
  /** The request line or the status line. */
  line: string;
  headers: Header[];
}

/**
 * Part of a body. `raw` is the bytes as received. `content` is absent if they are only framing, such as a chunk's size.
 */
export interface Piece {
  raw: Uint8Array;
  content?: Uint8Array;
  isLast: boolean;
}

/** How the end of a body is found: by its length in bytes, by its last chunk, or by the connection closing. */
export type Framing = number | "chunked" | "until close";

export class BadMessage extends Error {}

const MAX_HEAD_BYTES = 64 * 1024;
const READ_BYTES = 64 * 1024;

export function headerOf({ headers }: Head, name: string): string | undefined {
  const values = headers.filter(([key]) => key.toLowerCase() === name).map(([, value]) => value);
  return values.length > 0 ? values.join(", ") : undefined;
}

export function encodeHead({ line, headers }: Head): Uint8Array {
  return Buffer.from([line, ...headers.map(([name, value]) => `${name}: ${value}`), "", ""].join("\r\n"), "latin1");
}

function parseHead(text: string): Head {
  const [line, ...fields] = text.trim().split("\r\n");
  const headers = fields.map((field): Header => {
    const parts = /^([^\s:]+):[ \t]*([^\r\n]*)$/.exec(field);
    if (!parts) throw new BadMessage("a header is malformed");
    return [parts[1], parts[2]];
  });
  return { line, headers };
}

/** Reads from the headers how the body ends. `fallback` applies if no header says so. */
export function detectFraming(head: Head, fallback: Framing): Framing {
  const coding = headerOf(head, "transfer-encoding");
  const length = headerOf(head, "content-length");
  if (coding === undefined && length === undefined) return fallback;
  if (coding === undefined && /^\d{1,15}\s*$/.test(length!)) return Number(length);
  if (length === undefined && /chunked\s*$/i.test(coding!)) return "chunked";
  throw new BadMessage("the length of the body is unclear");
}

/** One end of a connection. It reads only on demand, so a slow receiver slows the sender, and no data piles up here. */
export class Wire {
  isClosed = false;
  readonly #conn: Deno.Conn;
  readonly #scratch = new Uint8Array(READ_BYTES);
  #unread: Buffer = Buffer.alloc(0);
  #reading?: Promise<boolean>;

  constructor(conn: Deno.Conn) {
    this.#conn = conn;
  }

  /** Reads more input, and resolves to false at the end of input. Concurrent callers share one read. */
  #fill(): Promise<boolean> {
    return this.#reading ??= this.#conn.read(this.#scratch).catch(() => null).then((size) => {
      if (size === null) return false;
      this.#reading = undefined;
      this.#unread = Buffer.concat([this.#unread, this.#scratch.subarray(0, size)]);
      return true;
    });
  }

  /** Waits for input without consuming it. Resolves to false if the peer has closed the connection. */
  async hasMore(): Promise<boolean> {
    return this.#unread.length > 0 || await this.#fill();
  }

  #take(maxBytes: number): Buffer {
    const taken = this.#unread.subarray(0, maxBytes);
    this.#unread = this.#unread.subarray(taken.length);
    return taken;
  }

  async #readThrough(ending: string): Promise<Buffer> {
    for (;;) {
      const at = this.#unread.indexOf(ending);
      if (at >= 0) return this.#take(at + ending.length);
      if (this.#unread.length > MAX_HEAD_BYTES) throw new BadMessage("the headers are too long");
      if (!await this.#fill()) throw new Deno.errors.UnexpectedEof();
    }
  }

  async readHead(): Promise<Head & { raw: Uint8Array }> {
    const raw = await this.#readThrough("\r\n\r\n");
    return { ...parseHead(raw.toString("latin1")), raw };
  }

  async *#readCounted(length: number, endsBody: boolean): AsyncGenerator<Piece> {
    for (let left = length; left > 0;) {
      if (!await this.hasMore()) throw new Deno.errors.UnexpectedEof();
      const raw = this.#take(left);
      left -= raw.length;
      yield { raw, content: raw, isLast: endsBody && left === 0 };
    }
  }

  async *#readChunked(): AsyncGenerator<Piece> {
    for (;;) {
      const raw = await this.#readThrough("\r\n");
      const digits = /^[\da-f]{1,12}(?=[;\s])/i.exec(raw.toString("latin1"));
      if (!digits) throw new BadMessage("a chunk has no size");
      yield { raw, isLast: false };
      const size = parseInt(digits[0], 16);
      if (size === 0) break;
      yield* this.#readCounted(size, false);
      yield { raw: await this.#readThrough("\r\n"), isLast: false };
    }
    // Trailer headers may follow the last chunk, and end with an empty line.
    for (let isLast = false; !isLast;) {
      const raw = await this.#readThrough("\r\n");
      isLast = raw.length === 2;
      yield { raw, isLast };
    }
  }

  async *#readUntilClose(): AsyncGenerator<Piece> {
    while (await this.hasMore()) {
      const raw = this.#take(Infinity);
      yield { raw, content: raw, isLast: false };
    }
    yield { raw: new Uint8Array(), isLast: true };
  }

  readBody(framing: Framing): AsyncGenerator<Piece> {
    if (typeof framing === "number") return this.#readCounted(framing, true);
    return framing === "chunked" ? this.#readChunked() : this.#readUntilClose();
  }

  write(bytes: Uint8Array): Promise<void> {
    return writeAll(this.#conn, bytes);
  }

  close(): void {
    if (this.isClosed) return;
    this.isClosed = true;
    this.#conn.close();
  }
}
