// Relays HTTP between one connection of a test and the servers that it asks for, and lets the recorder observe it.
//
// For each request, the relay:
// 1. reads the headers, and asks the gate where the request goes, or refuses it;
// 2. waits for the observer, which may read the body and capture the screen first;
// 3. sends the request to the server, exactly once;
// 4. passes the reply back byte for byte, and shows it to the observer just before the test has all of it.
// For example, `DELETE /session/1` waits at step 2 while the recorder captures the screen of a test that failed.
//
// After a CONNECT, plain HTTP in the tunnel takes the same steps. Anything else, such as TLS, is carried unread.
import { type Clock, waitAtMost } from "../../core/clock.ts";
import { messageOf } from "../../core/errors.ts";
import { oneLine } from "../../core/text.ts";
import { connect, type Destination, TunnelRefused } from "./connect.ts";
import type { Gate, Outbound } from "./gate.ts";
import type { Handling, HttpReply, Observer } from "./handling.ts";
import { imitateDrop, imitateRefusal } from "./no_reply.ts";
import { encodeJsonReply, endsConnection, passReply } from "./reply.ts";
import { RequestBody } from "./request_body.ts";
import type { OtherTraffic } from "./traffic.ts";
import { carriesPlainHttp, joinWires } from "./tunnel.ts";
import { BadMessage, encodeHead, type Head, Wire } from "./wire.ts";

/** What all the relays of one proxy share. */
export interface RelayContext {
  gate: Gate;
  clock: Clock;
  traffic: OtherTraffic;
  observe: Observer;
}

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

const describeError = (error: unknown) => oneLine(messageOf(error), 200);

/** Relays one connection of a test over one connection to a server at a time. No request is ever sent twice. */
export class Relay {
  readonly #client: Wire;
  #upstream?: Wire;
  /** The server and the proxy that `#upstream` leads to. */
  #upstreamKey = "";
  /** Where the client's tunnel leads, once it has asked for one. */
  #tunnel?: Destination;
  #isAwaitingReply = false;
  #stopTimer = () => {};

  constructor(conn: Deno.TcpConn, readonly context: RelayContext) {
    conn.setNoDelay(true);
    this.#client = new Wire(conn);
  }

  async run(): Promise<void> {
    try {
      while (await this.#client.hasMore() && await this.#serveRequest());
    } catch (error) {
      // Any other error means that one side closed the connection. The other side then sees a dropped connection, as it
      // would without the proxy.
      if (error instanceof BadMessage) await this.#refuse(error).catch(() => {});
    } finally {
      this.close();
    }
  }

  close(): void {
    this.#stopTimer();
    this.#client.close();
    this.#upstream?.close();
  }

  async #refuse({ status, message }: BadMessage): Promise<void> {
    const value = { error: "unknown error", message: `mcp-appium's recorder: ${message}`, stacktrace: "" };
    await this.#client.write(encodeJsonReply({ status, json: { value } }, [["Connection", "close"]]));
    await waitAtMost(LINGER_MS, this.#client.discardInput());
  }

  /** Relays one request and its reply. Resolves to whether the connection can take another request. */
  async #serveRequest(): Promise<boolean> {
    const { gate, traffic, observe } = this.context;
    const head = await this.#client.readRequestHead();
    if (!this.#tunnel && gate.isTunnelRequest(head)) return await this.#openTunnel(head);
    const request = gate.route(head, this.#tunnel);
    const body = new RequestBody(request, this.#client);
    const handling = await observe(request, body);
    if (handling?.answer) {
      await body.sendRest();
      await this.#client.write(encodeJsonReply(handling.answer));
      // The answer has a body even for HEAD, which a client would take for the start of its next reply.
      return !endsConnection(request) && request.method !== "HEAD";
    }
    traffic.requests++;
    if (!handling) return await this.#forward(request, body);
    let isReported = false;
    const onReply = (reply?: HttpReply) => {
      if (!isReported) handling.onReply?.(reply);
      isReported = true;
    };
    try {
      return await this.#forward(request, body, { ...handling, onReply });
    } finally {
      onReply();
    }
  }

  async #connect(destination: Destination): Promise<Wire> {
    const { gate, traffic } = this.context;
    const key = `${destination.url.origin} ${destination.proxy}`;
    if (this.#upstream && !this.#upstream.isClosed && this.#upstreamKey === key) return this.#upstream;
    this.#upstream?.close();
    const upstream = await connect(destination, gate.port).catch((error) => {
      traffic.noteUnreachable(destination.url, false);
      throw error;
    });
    traffic.noteReached(destination.url);
    this.#upstream = upstream;
    this.#upstreamKey = key;
    // The recorder may have stopped in the meantime.
    if (this.#client.isClosed) upstream.close();
    return upstream;
  }

  async #openTunnel(head: Head): Promise<boolean> {
    const client = this.#client;
    const destination = this.context.gate.routeTunnel(head);
    this.#upstream?.close();
    let upstream: Wire | undefined;
    try {
      upstream = destination && await this.#connect(destination);
    } catch (error) {
      // A client reports a refused CONNECT as a failure to connect, and never as a reply of the server's.
      if (!(error instanceof TunnelRefused)) throw new BadMessage(`cannot connect (${describeError(error)})`, 502);
      const challenges = error.head.headers.filter(([name]) => /^proxy-authenticate$/i.test(name));
      await client.write(encodeHead({ line: error.head.line, headers: [...challenges, ["Content-Length", "0"]] }));
      return true;
    }
    await client.write(encodeHead({ line: "HTTP/1.1 200 Connection established", headers: [] }));
    if (!destination || !upstream) return true;
    if (await carriesPlainHttp(client, upstream)) {
      this.#tunnel = destination;
      return true;
    }
    if (client.hasUnread || upstream.hasUnread) this.context.traffic.noteTunnel(destination.url);
    await joinWires(client, upstream);
    return false;
  }

  /** Resolves to undefined if the server cannot be reached, and the client has been shown that. */
  async #connectFor(request: Outbound, body: RequestBody, handling?: Handling): Promise<Wire | undefined> {
    try {
      return await this.#connect(request.destination);
    } catch (error) {
      if (handling) await body.read();
      handling?.onUnreachable?.(describeError(error));
      handling?.onReply?.();
      if (request.isForRecorder) {
        const problem = `cannot reach ${this.context.gate.server.address} (${describeError(error)})`;
        throw new BadMessage(`${problem}; start the server, or correct --url`, 502);
      }
      if (!this.#tunnel) await this.#client.write(imitateRefusal(request));
      return undefined;
    }
  }

  async #forward(request: Outbound, body: RequestBody, handling?: Handling): Promise<boolean> {
    const upstream = await this.#connectFor(request, body, handling);
    if (!upstream) return false;
    this.#isAwaitingReply = true;
    await upstream.write(body.encodeStart());
    // The rest of the body is sent while the reply is awaited, since a server may refuse an upload halfway through.
    const sent = body.sendRest(upstream).then(() => true, (error) => {
      if (error instanceof BadMessage || error instanceof Deno.errors.UnexpectedEof) this.close();
      return false;
    });
    sent.then(() => this.#hangUpWithClient(upstream, !handling && !request.isForRecorder));

    const after = await passReply(request.method, upstream, this.#client, handling).catch(async (error) => {
      handling?.onReply?.();
      if (error instanceof BadMessage) {
        throw new BadMessage(`the reply from ${request.destination.url.host} cannot be read: ${error.message}`, 502);
      }
      if (!this.#tunnel) await this.#client.write(imitateDrop(request));
      throw error;
    });
    if (after === "upgraded") {
      this.#isAwaitingReply = false;
      if (await sent) await joinWires(this.#client, upstream);
    }
    if (after !== "reusable") return false;
    // A server may close an idle connection, sometimes after an unrequested reply such as 408. Close our side too, so
    // that the next request opens a new connection.
    this.#isAwaitingReply = false;
    upstream.hasMore().then((hasData) => (hasData && this.#isAwaitingReply) || upstream.close());
    return await sent && !endsConnection(request);
  }

  /**
   * Ends the server's connection when the test closes its own before the reply, for example after a timeout. With
   * `passesHalfClose`, the server sees just what it would see without the proxy.
   */
  async #hangUpWithClient(upstream: Wire, passesHalfClose: boolean): Promise<void> {
    const { clock } = this.context;
    const sentAt = clock.now();
    if (await this.#client.hasMore() || !this.#isAwaitingReply || upstream.isClosed) return;
    if (!passesHalfClose && clock.now() - sentAt > HALF_CLOSE_MS) return upstream.close();
    this.#stopTimer();
    this.#stopTimer = clock.after(HALF_CLOSED_REPLY_MS, () => upstream.close());
    if (passesHalfClose) await upstream.endSending();
  }
}
