// Raw sockets on both sides of the recorder's proxy. An HTTP client or server would hide bytes that the proxy changed.
import { Buffer } from "node:buffer";
import { readUserProxies } from "../../lib/recorder/proxy/environment.ts";
import { Recorder } from "../../lib/recorder/recorder.ts";
import { assertEquals } from "../support/assert.ts";
import { fakeClock } from "../support/clock.ts";

/** Wraps a connection to send and receive text. The text is Latin-1, so each character is one byte. */
function wrapConnection(conn) {
  let unread = "";
  const buffer = new Uint8Array(65536);
  async function fill() {
    const size = await conn.read(buffer).catch(() => null);
    if (size !== null) unread += Buffer.from(buffer.subarray(0, size)).toString("latin1");
    return size !== null;
  }
  function take(length) {
    const taken = unread.slice(0, length);
    unread = unread.slice(length);
    return taken;
  }
  return {
    async send(text) {
      const bytes = Buffer.from(text, "latin1");
      for (let at = 0; at < bytes.length;) at += await conn.write(bytes.subarray(at));
    },
    /** Reads up to and including `ending`, which by default is the end of the HTTP headers. */
    async through(ending = "\r\n\r\n") {
      while (!unread.includes(ending)) if (!await fill()) throw new Error(`Closed after: ${unread}`);
      return take(unread.indexOf(ending) + ending.length);
    },
    /** Reads `length` bytes, or fewer if the connection closes first. */
    async read(length = Infinity) {
      while (unread.length < length && await fill());
      return take(length);
    },
    endSending: () => conn.closeWrite(),
    close: () => conn[Symbol.dispose](),
  };
}

/**
 * Starts a recorder and one listener. `serverUrl` gives the recorder's --url, and `environment` gives the user's proxy
 * variables, which turn forward mode on. Both are passed the listener's host and port.
 */
export function startSockets(serverUrl = (host) => `http://${host}`, environment = undefined) {
  const listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  const host = `127.0.0.1:${listener.addr.port}`;
  const clock = fakeClock();
  const recorder = new Recorder(serverUrl(host), 0, {
    clock,
    forward: environment && readUserProxies(environment(host)),
  });
  const { port } = new URL(recorder.listen());
  const peers = [];
  const keep = (conn) => peers[peers.push(wrapConnection(conn)) - 1];
  return {
    /** The host and port of the server behind the proxy. */
    host,
    clock,
    recorder,
    /** The host and port of the recorder itself. */
    ownHost: `127.0.0.1:${port}`,
    connect: async () => keep(await Deno.connect({ hostname: "127.0.0.1", port: Number(port) })),
    accept: async () => keep(await listener.accept()),
    stopServer: () => listener.close(),
    [Symbol.dispose]() {
      recorder.close();
      listener[Symbol.dispose]();
      for (const peer of peers) peer.close();
    },
  };
}

export function head(line, ...headers) {
  return [line, ...headers, "", ""].join("\r\n");
}

/** A request or a reply with a JSON body. */
export function withJson(json, line, ...headers) {
  const body = JSON.stringify(json);
  return head(line, ...headers, `Content-Length: ${body.length}`) + body;
}

/** Sends a text from one end, and checks what arrives at the other. */
export async function assertPasses(from, to, sent, expected = sent) {
  const [, arrived] = await Promise.all([from.send(sent), to.read(expected.length)]);
  assertEquals(arrived, expected);
}
