// Relays HTTP between one connection of a test and the server, and lets the recorder observe each exchange.
//
// For each request, the relay:
// 1. reads the headers, and refuses a request that is malformed or comes from a web page;
// 2. reads the body if it is small, and waits for the observer, which may capture the screen first;
// 3. sends the request to the server, exactly once;
// 4. passes the reply back byte for byte, and shows it to the observer just before the test has all of it.
// For example, `DELETE /session/1` waits at step 2 while the recorder captures the screen of a test that failed.
import { type Clock, waitAtMost } from "../../core/clock.ts";
import { messageOf } from "../../core/errors.ts";
import type { JsonObject } from "../../core/json.ts";
import { concat } from "../../core/streams.ts";
import { oneLine } from "../../core/text.ts";
import { portOf, socketHost } from "../../webdriver/address.ts";
import type { Server } from "../../webdriver/server.ts";
import { isFromWebPage, type Outbound, readdress } from "./gate.ts";
import { Sample, SAMPLE_BYTES } from "./sample.ts";
import {
  BadMessage,
  detectFraming,
  encodeHead,
  type Framing,
  type Header,
  headerOf,
  type Piece,
  Wire,
} from "./wire.ts";

export interface HttpReply {
  status: number;
  json(): JsonObject;
}

/** A reply that the recorder writes itself. */
export interface JsonReply {
  status: number;
  json: JsonObject;
}

/** What the observer wants done with one request. None of its functions may throw. */
export interface Handling {
  /** The request is for the recorder itself. It gets this reply, and is not forwarded. */
  answer?: JsonReply;
  /** Called with a small reply before the test gets any of it. It may resolve to another reply for the test. */
  amend?(reply: HttpReply): Promise<JsonReply | undefined>;
  /** Called once, with what the test gets, before the test has all of it. `reply` is absent if no whole reply came. */
  onReply?(reply?: HttpReply): void;
}

/** The request is forwarded only after this resolves. It may not throw. */
export type Observer = (request: Outbound, body: JsonObject) => Promise<Handling | undefined>;

/**
 * How long a refused client has to finish sending and read the error. Closing with unread input resets the connection.
 */
const LINGER_MS = 1000;
/**
 * A client that closes its side this soon after its request has probably only finished sending, and wants the reply.
 */
const HALF_CLOSE_MS = 1000;
/** Such a client may also have exited, which looks the same, so the server's reply is awaited only for this long. */
const HALF_CLOSED_REPLY_MS = 600_000;

const REASON_PHRASES: Record<number, string> = { 200: "OK", 400: "Bad Request", 403: "Forbidden", 502: "Bad Gateway" };

async function connect(url: URL): Promise<Wire> {
  const hostname = socketHost(url);
  const port = portOf(url);
  const conn = await Deno.connect({ hostname, port }).catch((error) => {
    // The name may resolve to IPv6 first, and Appium listens on IPv4.
    if (hostname === "localhost") return Deno.connect({ hostname: "127.0.0.1", port });
    throw error;
  });
  conn.setNoDelay(true);
  if (url.protocol !== "https:") return new Wire(conn);
  const secure = await Deno.startTls(conn, { hostname });
  await secure.handshake().catch((error) => {
    secure.close();
    throw error;
  });
  return new Wire(secure);
}

async function pump(pieces: AsyncIterable<Piece>, to?: Wire): Promise<void> {
  for await (const { raw } of pieces) await to?.write(raw);
}

/** The headers that describe a body, and so do not hold for another body. */
const BODY_HEADER = /^(content-(type|length|encoding|md5)|transfer-encoding|etag)$/i;

function encodeJsonReply({ status, json }: JsonReply, headers: Header[] = []): Uint8Array {
  const body = new TextEncoder().encode(JSON.stringify(json));
  const head = encodeHead({
    line: `HTTP/1.1 ${status} ${REASON_PHRASES[status] ?? "Error"}`,
    headers: [
      ["Content-Type", "application/json; charset=utf-8"],
      ["Content-Length", String(body.length)],
      ...headers.filter(([name]) => !BODY_HEADER.test(name)),
    ],
  });
  return concat([head, body]);
}

/** Relays one connection of a test over one connection to the server. No request is ever sent twice. */
export class Relay {
  readonly #client: Wire;
  #upstream?: Wire;
  #isAwaitingReply = false;
  #stopTimer = () => {};

  constructor(conn: Deno.TcpConn, readonly server: Server, readonly clock: Clock, readonly observe: Observer) {
    conn.setNoDelay(true);
    this.#client = new Wire(conn);
  }

  async run(): Promise<void> {
    try {
      while (await this.#client.hasMore() && await this.#exchange());
    } catch {
      // One side closed the connection. The other side sees a dropped connection, as it would without the proxy.
    } finally {
      this.close();
    }
  }

  close(): void {
    this.#stopTimer();
    this.#client.close();
    this.#upstream?.close();
  }

  async #refuse(status: number, message: string): Promise<false> {
    const value = { error: "unknown error", message: `mcp-appium's recorder: ${message}`, stacktrace: "" };
    await this.#client.write(encodeJsonReply({ status, json: { value } }, [["Connection", "close"]]));
    await waitAtMost(LINGER_MS, pump(this.#client.readBody("until close")));
    return false;
  }

  /** Relays one request and its reply. Resolves to whether the connection can take another request. */
  async #exchange(): Promise<boolean> {
    let request: Outbound;
    let framing: Framing;
    try {
      const head = await this.#client.readHead();
      if (isFromWebPage(head)) {
        return await this.#refuse(403, "a foreign Origin or Host is refused; use http://127.0.0.1");
      }
      request = readdress(head, this.server);
      framing = detectFraming(head, 0);
      if (headerOf(head, "expect")) {
        await this.#client.write(encodeHead({ line: "HTTP/1.1 100 Continue", headers: [] }));
      }
    } catch (error) {
      if (error instanceof BadMessage) return await this.#refuse(400, error.message);
      throw error;
    }

    // The recorder must see a request before the server runs it, so a small body is read first. A large body is
    // streamed.
    const body = this.#client.readBody(framing);
    const sample = new Sample(request);
    const start = [encodeHead(request)];
    const isLarge = typeof framing === "number" && framing > SAMPLE_BYTES;
    while (!isLarge && !sample.isFull) {
      const { done, value } = await body.next();
      if (done) break;
      sample.add(value);
      start.push(value.raw);
    }
    let { answer, amend, onReply } = await this.observe(request, sample.json()) ?? {};
    if (answer) {
      await pump(body);
      await this.#client.write(encodeJsonReply(answer));
      return !/close/i.test(headerOf(request, "connection") ?? "");
    }
    const reportReply = (reply?: HttpReply) => {
      onReply?.(reply);
      onReply = undefined;
    };
    try {
      return await this.#forward(request.method, concat(start), body, { amend, onReply: reportReply });
    } finally {
      reportReply();
    }
  }

  async #forward(method: string, start: Uint8Array, rest: AsyncIterable<Piece>, handling: Handling): Promise<boolean> {
    const client = this.#client;
    try {
      if (!this.#upstream || this.#upstream.isClosed) this.#upstream = await connect(this.server.url);
    } catch (error) {
      const problem = `cannot reach ${this.server.address} (${oneLine(messageOf(error), 200)})`;
      return await this.#refuse(502, `${problem}; start the server, or correct --url`);
    }
    const upstream = this.#upstream;
    this.#isAwaitingReply = true;
    await upstream.write(start);
    // The rest of the body is sent while the reply is awaited, since a server may refuse an upload halfway through.
    const sent = pump(rest, upstream).then(() => true, (error) => {
      if (error instanceof BadMessage) this.close();
      return false;
    });
    sent.then(() => this.#hangUpWithClient(upstream));

    const framing = await this.#passReply(method, upstream, handling);
    if (framing === "upgraded") {
      const tunnel = (from: Wire, to: Wire) => pump(from.readBody("until close"), to).catch(() => {});
      await Promise.race([tunnel(client, upstream), tunnel(upstream, client)]);
      return false;
    }
    if (framing === "until close") return false;
    // A server may close an idle connection, sometimes after an unrequested reply such as 408. Close our side too, so
    // that the next request opens a new connection.
    this.#isAwaitingReply = false;
    upstream.hasMore().then((hasData) => (hasData && this.#isAwaitingReply) || upstream.close());
    return await sent;
  }

  /** Closes the server's connection when the test closes its own, for example after a timeout in the client. */
  async #hangUpWithClient(upstream: Wire): Promise<void> {
    const sentAt = this.clock.now();
    if (await this.#client.hasMore()) return;
    if (upstream.isClosed || this.clock.now() - sentAt > HALF_CLOSE_MS) return upstream.close();
    this.#stopTimer();
    this.#stopTimer = this.clock.after(HALF_CLOSED_REPLY_MS, () => upstream.close());
  }

  async #passReply(method: string, upstream: Wire, { amend, onReply }: Handling): Promise<Framing | "upgraded"> {
    for (;;) {
      const head = await upstream.readHead();
      const status = Number(head.line.split(" ")[1]);
      const framing = method === "HEAD" || status < 200 || status === 204 || status === 304
        ? 0
        : detectFraming(head, "until close");
      const sample = new Sample(head);
      const reply = { status, json: () => sample.json() };
      if (status < 200) {
        await this.#client.write(head.raw);
        if (status === 101) return "upgraded";
        continue;
      }
      // A reply that may be amended is held back until it is whole, unless it turns out to be large.
      const held = [head.raw];
      if (framing !== 0 && !amend) await this.#client.write(held.pop()!);
      for await (const piece of upstream.readBody(framing)) {
        sample.add(piece);
        held.push(piece.raw);
        if (!piece.isLast && (!amend || sample.isFull)) await this.#client.write(concat(held.splice(0)));
      }
      const amended = sample.isFull ? undefined : await amend?.(reply);
      onReply?.(amended ? { status: amended.status, json: () => amended.json } : reply);
      await this.#client.write(amended ? encodeJsonReply(amended, head.headers) : concat(held));
      const isFinal = /close/i.test(headerOf(head, "connection") ?? (head.line.startsWith("HTTP/1.0") ? "close" : ""));
      return isFinal ? "until close" : framing;
    }
  }
}
