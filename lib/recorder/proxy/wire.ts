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

/** A message that cannot be passed on. Its client gets an error with this HTTP status. */
export class BadMessage extends Error {
  constructor(message: string, readonly status: number = 400) {
    super(message);
  }
}

/** The limit that Chrome has. */
const MAX_HEAD_BYTES = 256 * 1024;
const LINE_FEED = 10;
const REQUEST_LINE = /^[\w-]+ [^ \r]+ HTTP\/1\.[01]$/;
const STATUS_LINE = /^HTTP\/1\.\d +(\d{3})\b/;
const READ_BYTES = 64 * 1024;

export function headerOf({ headers }: Head, name: string): string | undefined {
  const values = headers.filter(([key]) => key.toLowerCase() === name).map(([, value]) => value);
  return values.length > 0 ? values.join(", ") : undefined;
}

export function encodeHead({ line, headers }: Head): Uint8Array {
  return Buffer.from([line, ...headers.map(([name, value]) => `${name}: ${value}`), "", ""].join("\r\n"), "latin1");
}

/** Joins each folded header into one line. A line that is no header is skipped, unless `isStrict`. */
function parseHeaders(raw: Buffer[], isStrict: boolean): Header[] {
  const lines = Buffer.concat(raw).toString("latin1").replace(/\r?\n[ \t]+/g, " ").split(/\r?\n/).filter(Boolean);
  return lines.flatMap((line): Header[] => {
    const [, name, gap, value] = /^([^\s:]+)([ \t]*):[ \t]*([^\r]*)$/.exec(line) ?? [];
    if (isStrict && (!name || gap)) throw new BadMessage("a header is malformed");
    return name ? [[name, value]] : [];
  });
}

function isEmptyLine(line: Buffer): boolean {
  return line.length <= 2 && /^\r?\n$/.test(line.toString("latin1"));
}

/** The same length may be given more than once. */
function parseLength(header: string): number {
  const [length, ...others] = new Set(header.split(",").map((each) => each.trim()));
  if (others.length > 0 || !/^\d{1,15}$/.test(length)) throw new BadMessage("its Content-Length is not one number");
  return Number(length);
}

const CHUNKED = /chunked\s*$/i;

/** A request with two ways to end is refused, since the server might choose the other one. */
export function detectRequestFraming(head: Head): Framing {
  const coding = headerOf(head, "transfer-encoding");
  const length = headerOf(head, "content-length");
  if (coding === undefined) return parseLength(length ?? "0");
  if (length === undefined && CHUNKED.test(coding)) return "chunked";
  throw new BadMessage("the length of the body is unclear");
}

export function detectReplyFraming(head: Head): Framing {
  const coding = headerOf(head, "transfer-encoding") ?? "identity";
  const length = headerOf(head, "content-length");
  if (CHUNKED.test(coding)) return "chunked";
  return length !== undefined && /^identity\s*$/i.test(coding) ? parseLength(length) : "until close";
}

/** One end of a connection. It reads only on demand, so a slow receiver slows the sender, and no data piles up here. */
export class Wire {
  isClosed = false;
  readonly #scratch = new Uint8Array(READ_BYTES);
  #unread: Buffer = Buffer.alloc(0);
  #reading?: Promise<boolean>;

  constructor(readonly conn: Deno.Conn) {}

  /** Reads more input, and resolves to false at the end of input. Concurrent callers share one read. */
  #fill(): Promise<boolean> {
    return this.#reading ??= this.conn.read(this.#scratch).catch(() => null).then((size) => {
      if (size === null) return false;
      this.#reading = undefined;
      this.#unread = Buffer.concat([this.#unread, this.#scratch.subarray(0, size)]);
      return true;
    });
  }

  get hasUnread(): boolean {
    return this.#unread.length > 0;
  }

  /** Returns the input that has arrived, as Latin-1 text, without consuming it. */
  peek(): string {
    return this.#unread.toString("latin1");
  }

  /** Waits for input without consuming it. Resolves to false if the peer has closed the connection. */
  async hasMore(): Promise<boolean> {
    return this.hasUnread || await this.#fill();
  }

  #take(maxBytes: number): Buffer {
    const taken = this.#unread.subarray(0, maxBytes);
    this.#unread = this.#unread.subarray(taken.length);
    return taken;
  }

  /** A line may end in a bare line feed, which every common client accepts. */
  async #readLine(maxBytes = MAX_HEAD_BYTES): Promise<Buffer> {
    for (;;) {
      const at = this.#unread.indexOf(LINE_FEED);
      if ((at < 0 ? this.#unread.length : at) > maxBytes) throw new BadMessage("the headers are too long");
      if (at >= 0) return this.#take(at + 1);
      if (!await this.#fill()) throw new Deno.errors.UnexpectedEof();
    }
  }

  async readBytes(length: number): Promise<Uint8Array> {
    while (this.#unread.length < length) if (!await this.#fill()) throw new Deno.errors.UnexpectedEof();
    return this.#take(length);
  }

  /** Reads the first line, which must match `pattern`. Another protocol may never send the empty line that follows. */
  async #readFirstLine(pattern: RegExp, problem: string): Promise<{ line: string; raw: Buffer }> {
    let raw = await this.#readLine();
    // Some programs send a line break after the previous body.
    while (isEmptyLine(raw)) raw = await this.#readLine();
    const line = raw.toString("latin1").replace(/\r?\n$/, "");
    if (!pattern.test(line)) throw new BadMessage(problem);
    return { line, raw };
  }

  /** Reads up to and including the empty line that ends the headers. */
  async #readHeaderLines(): Promise<Buffer[]> {
    const lines: Buffer[] = [];
    for (let left = MAX_HEAD_BYTES;;) {
      const line = await this.#readLine(left);
      lines.push(line);
      left -= line.length;
      if (isEmptyLine(line)) return lines;
    }
  }

  async readRequestHead(): Promise<Head> {
    const { line } = await this.#readFirstLine(REQUEST_LINE, "this is not an HTTP/1 request");
    return { line, headers: parseHeaders(await this.#readHeaderLines(), true) };
  }

  /** `raw` is the bytes as received. */
  async readReplyHead(): Promise<Head & { status: number; raw: Uint8Array }> {
    const { line, raw } = await this.#readFirstLine(STATUS_LINE, "it does not start with an HTTP/1 status line");
    const lines = await this.#readHeaderLines();
    const status = Number(STATUS_LINE.exec(line)![1]);
    return { line, status, headers: parseHeaders(lines, false), raw: Buffer.concat([raw, ...lines]) };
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
      const raw = await this.#readLine();
      const digits = /^[\da-f]{1,12}(?=[;\s])/i.exec(raw.toString("latin1"));
      if (!digits) throw new BadMessage("a chunk has no size");
      yield { raw, isLast: false };
      const size = parseInt(digits[0], 16);
      if (size === 0) break;
      yield* this.#readCounted(size, false);
      yield { raw: await this.#readLine(), isLast: false };
    }
    // Trailer headers may follow the last chunk, and end with an empty line.
    for (let isLast = false; !isLast;) {
      const raw = await this.#readLine();
      isLast = isEmptyLine(raw);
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

  write(data: Uint8Array | string): Promise<void> {
    return writeAll(this.conn, data);
  }

  async discardInput(): Promise<void> {
    while (await this.hasMore()) this.#take(Infinity);
  }

  /** Tells the peer that no more will be sent. The peer can still send. */
  async endSending(): Promise<void> {
    if (!this.isClosed) await this.conn.closeWrite().catch(() => {});
  }

  close(): void {
    if (this.isClosed) return;
    this.isClosed = true;
    try {
      this.conn.close();
    } catch {
      // A failed TLS handshake has closed the connection already.
    }
  }
}
