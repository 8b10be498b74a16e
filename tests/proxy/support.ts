// Raw sockets around a recorder in forward mode.
import { request } from "node:http";
import { buffer } from "node:stream/consumers";
import { assertEquals } from "../support/assert.ts";
import { freePort } from "../support/ports.ts";
import { head, startSockets } from "../recorder/sockets.ts";

export const OK = head("HTTP/1.1 200 OK", "Content-Length: 2") + "{}";
export const ESTABLISHED = head("HTTP/1.1 200 Connection established");

/** Nothing listens at the recorder's --url, so only forward mode leads to the listener. */
export function startForward(environment = () => ({})) {
  return startSockets(() => `http://127.0.0.1:${freePort()}`, environment);
}

/** Sends a request on a new connection. Resolves to both ends, once the request has made the recorder connect. */
export async function sendThrough(sockets, request) {
  const test = await sockets.connect();
  await test.send(request);
  return { test, server: await sockets.accept() };
}

/** Opens a tunnel to the listener. */
export async function openTunnel(sockets) {
  const ends = await sendThrough(sockets, head(`CONNECT ${sockets.host} HTTP/1.1`));
  assertEquals(await ends.test.through(), ESTABLISHED);
  return ends;
}

/** A `fetch` that sends every request to the proxy. Deno's own would obey NO_PROXY, which other test files change. */
export function fetchThrough(proxyUrl) {
  return async (url, { method, headers, body }) => {
    const options = { method, path: url, headers: { ...headers, host: new URL(url).host }, agent: false };
    const reply = await new Promise((resolve, reject) =>
      request(proxyUrl, options, resolve).on("error", reject).end(body)
    );
    return new Response(await buffer(reply), { status: reply.statusCode });
  };
}
