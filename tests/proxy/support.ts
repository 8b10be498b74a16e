// Raw sockets around a recorder in forward mode.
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

/** A `fetch` client that sends every request to the proxy at `url`. With a proxy URL, Deno would obey NO_PROXY. */
export function clientThrough(url) {
  const { hostname, port } = new URL(url);
  return Deno.createHttpClient({ proxy: { transport: "tcp", hostname, port: Number(port) } });
}
