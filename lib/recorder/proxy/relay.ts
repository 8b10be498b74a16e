import { type Clock, waitAtMost } from "../../core/clock.ts";
import { messageOf } from "../../core/errors.ts";
import type { JsonObject } from "../../core/json.ts";
import { concat } from "../../core/streams.ts";
import { oneLine } from "../../core/text.ts";
import { portOf, socketHost } from "../../webdriver/address.ts";
import type { Server } from "../../webdriver/server.ts";
import { isFromWebPage, type Outbound, readdress } from "./gate.ts";
import { Sample, SAMPLE_BYTES } from "./sample.ts";
import { BadMessage, encodeHead, type Framing, framingOf, headerOf, type Piece, Wire } from "./wire.ts";

export interface HttpReply {
  status: number;
  json(): JsonObject;
}

/** Called once: before the test has the end of the reply, or with nothing when no whole reply came. */
export type OnReply = (reply?: HttpReply) => void;

/** The request waits until this resolves. Neither it nor its result may throw. */
export type Observer = (request: Outbound, body: JsonObject) => Promise<OnReply | undefined>;

/** For a sender to finish and read our last words; closing on unread input would reset the connection. */
const LINGER_MS = 1000;
/** A client that ends its side this soon after its request has only finished sending, and still wants the reply. */
const HALF_CLOSE_MS = 1000;
/** Or else it has gone, which cannot be told apart, so the reply is not awaited for ever. */
const HALF_CLOSED_REPLY_MS = 600_000;

async function connect(url: URL): Promise<Wire> {
  const [hostname, port] = [socketHost(url), portOf(url)];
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

/** Carries one connection of a test over one connection to the server, and sends each request once. */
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
      // One side broke off. The other sees a dropped connection, as it would without us.
    } finally {
      this.close();
    }
  }

  close(): void {
    this.#stopTimer();
    this.#client.close();
    this.#upstream?.close();
  }

  async #refuse(status: string, message: string): Promise<false> {
    const value = { error: "unknown error", message: `mcp-appium's recorder: ${message}`, stacktrace: "" };
    const body = new TextEncoder().encode(JSON.stringify({ value }));
    const head = encodeHead({
      line: `HTTP/1.1 ${status}`,
      headers: [
        ["Content-Type", "application/json; charset=utf-8"],
        ["Content-Length", String(body.length)],
        ["Connection", "close"],
      ],
    });
    await this.#client.write(concat([head, body]));
    await waitAtMost(LINGER_MS, pump(this.#client.readBody("until close")));
    return false;
  }

  /** Resolves to whether the connection can take another request. */
  async #exchange(): Promise<boolean> {
    let request: Outbound, framing: Framing;
    try {
      const head = await this.#client.readHead();
      if (isFromWebPage(head)) {
        return await this.#refuse("403 Forbidden", "a foreign Origin or Host is refused; use http://127.0.0.1");
      }
      [request, framing] = [readdress(head, this.server), framingOf(head, 0)];
      if (headerOf(head, "expect")) {
        await this.#client.write(encodeHead({ line: "HTTP/1.1 100 Continue", headers: [] }));
      }
    } catch (error) {
      if (error instanceof BadMessage) return await this.#refuse("400 Bad Request", error.message);
      throw error;
    }

    // The recorder must know a request before it runs, so a small body is read first. The rest is streamed.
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
    let onReply = await this.observe(request, sample.json());
    const tell: OnReply = (reply) => {
      onReply?.(reply);
      onReply = undefined;
    };
    try {
      return await this.#forward(request.method, concat(start), body, tell);
    } finally {
      tell();
    }
  }

  async #forward(method: string, start: Uint8Array, rest: AsyncIterable<Piece>, tell: OnReply): Promise<boolean> {
    const client = this.#client;
    try {
      if (!this.#upstream || this.#upstream.isClosed) this.#upstream = await connect(this.server.url);
    } catch (error) {
      const problem = `cannot reach ${this.server.address} (${oneLine(messageOf(error), 200)})`;
      return await this.#refuse("502 Bad Gateway", `${problem}; start the server, or correct --url`);
    }
    const upstream = this.#upstream;
    this.#isAwaitingReply = true;
    await upstream.write(start);
    // Sent while the reply is awaited, since a server may turn an upload down half way.
    const sent = pump(rest, upstream).then(() => true, (error) => {
      if (error instanceof BadMessage) this.close();
      return false;
    });
    sent.then(() => this.#hangUpWithClient(upstream));

    const framing = await this.#passReply(method, upstream, tell);
    if (framing === "upgraded") {
      const tunnel = (from: Wire, to: Wire) => pump(from.readBody("until close"), to).catch(() => {});
      await Promise.race([tunnel(client, upstream), tunnel(upstream, client)]);
      return false;
    }
    if (framing === "until close") return false;
    // Servers close idle connections, some with a last word. The next request then gets a new one.
    this.#isAwaitingReply = false;
    upstream.hasMore().then((isThere) => (isThere && this.#isAwaitingReply) || upstream.close());
    return await sent;
  }

  /** A test that gives up hangs up on the server too. */
  async #hangUpWithClient(upstream: Wire): Promise<void> {
    const sentAt = this.clock.now();
    if (await this.#client.hasMore()) return;
    if (upstream.isClosed || this.clock.now() - sentAt > HALF_CLOSE_MS) return upstream.close();
    this.#stopTimer();
    this.#stopTimer = this.clock.after(HALF_CLOSED_REPLY_MS, () => upstream.close());
  }

  async #passReply(method: string, upstream: Wire, tell: OnReply): Promise<Framing | "upgraded"> {
    for (;;) {
      const head = await upstream.readHead();
      const status = Number(head.line.split(" ")[1]);
      const framing = method === "HEAD" || status < 200 || status === 204 || status === 304
        ? 0
        : framingOf(head, "until close");
      const sample = new Sample(head);
      const reply = { status, json: () => sample.json() };
      if (framing === 0 && status >= 200) tell(reply);
      await this.#client.write(head.raw);
      if (status === 101) return "upgraded";
      if (status < 200) continue;
      for await (const piece of upstream.readBody(framing)) {
        sample.add(piece);
        if (piece.isLast) tell(reply);
        await this.#client.write(piece.raw);
      }
      const isFinal = /close/i.test(headerOf(head, "connection") ?? (head.line.startsWith("HTTP/1.0") ? "close" : ""));
      return isFinal ? "until close" : framing;
    }
  }
}
