// Passes a server's reply on to the client, and writes the replies that the recorder gives itself.
import { concat } from "../../core/streams.ts";
import type { Handling, JsonReply } from "./handling.ts";
import { Sample } from "./sample.ts";
import { BadMessage, detectReplyFraming, encodeHead, type Head, type Header, headerOf, type Wire } from "./wire.ts";

/** What becomes of the connection after a reply. */
export type AfterReply = "reusable" | "closed" | "upgraded";

const REASON_PHRASES: Record<number, string> = { 400: "Bad Request", 403: "Forbidden", 502: "Bad Gateway" };
/** The headers that describe a body, and so do not hold for another body. */
const BODY_HEADER = /^(content-(type|length|encoding|md5)|transfer-encoding|trailer|etag)$/i;

export function encodeJsonReply({ status, json }: JsonReply, headers: Header[] = []): Uint8Array {
  const body = new TextEncoder().encode(JSON.stringify(json));
  const head = encodeHead({
    line: `HTTP/1.1 ${status} ${REASON_PHRASES[status] ?? (status < 300 ? "OK" : "Error")}`,
    headers: [
      ["Content-Type", "application/json; charset=utf-8"],
      ["Content-Length", String(body.length)],
      ...headers.filter(([name]) => !BODY_HEADER.test(name)),
    ],
  });
  return concat([head, body]);
}

/** True if a request or a reply says that its connection ends after the reply. */
export function endsConnection(head: Head): boolean {
  const connection = headerOf(head, "connection") ?? "";
  return /close/i.test(connection) || (/^HTTP\/1\.0|HTTP\/1\.0$/.test(head.line) && !/keep-alive/i.test(connection));
}

/**
 * Passes one reply on, byte for byte unless the observer amends it. Throws BadMessage if the reply cannot be read and
 * the client has had none of it, so that the client can still be told why.
 */
export async function passReply(method: string, server: Wire, client: Wire, handling?: Handling): Promise<AfterReply> {
  let head = await server.readReplyHead();
  for (; head.status < 200; head = await server.readReplyHead()) {
    await client.write(head.raw);
    if (head.status === 101) return "upgraded";
  }
  const { status } = head;
  const framing = method === "HEAD" || status === 204 || status === 304 ? 0 : detectReplyFraming(head);
  const sample = handling && new Sample(head, handling.maxReplyBytes);
  const amend = handling?.mayAmend?.() === false ? undefined : handling?.amend;

  // The last piece is always held back, so that the observer has seen the reply before the client can act on it.
  const held = [head.raw];
  let hasStarted = false;
  const flush = () => {
    hasStarted = true;
    return client.write(concat(held.splice(0)));
  };
  // A client may be waiting for the headers of a stream whose first event is still to come.
  if (framing !== 0 && !amend && !server.hasUnread) await flush();
  try {
    for await (const piece of server.readBody(framing)) {
      sample?.add(piece);
      held.push(piece.raw);
      if (!piece.isLast && (!amend || sample!.isFull)) await flush();
    }
  } catch (error) {
    if (error instanceof BadMessage && !hasStarted) throw error;
    // The client gets what the server sent, and then the same dropped connection.
    if (held.length > 0) await flush();
    return "closed";
  }
  const reply = { status, json: () => sample!.json() };
  const amended = sample?.isFull ? undefined : await amend?.(reply);
  handling?.onReply?.(amended ? { status: amended.status, json: () => amended.json } : reply);
  const isFinal = framing === "until close" || endsConnection(head);
  const headers = head.headers.filter(([name]) => !isFinal || !/^connection$/i.test(name));
  if (!amended) await flush();
  else await client.write(encodeJsonReply(amended, isFinal ? [...headers, ["Connection", "close"]] : headers));
  return isFinal ? "closed" : "reusable";
}
