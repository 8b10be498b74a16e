// Carries the bytes of a CONNECT tunnel, or of an upgraded connection such as a WebSocket, without reading them.
import type { Wire } from "./wire.ts";

const PLAIN_REQUEST = /^[A-Z]+ \/\S* HTTP\/1\.[01]\r?\n/;

/**
 * Waits until either side of a new tunnel speaks, and resolves to true if the client opens with a plain HTTP request,
 * as WebdriverIO 9 does. In other protocols, such as SSH, the server speaks first.
 */
export async function carriesPlainHttp(client: Wire, server: Wire): Promise<boolean> {
  await Promise.race([client.hasMore(), server.hasMore()]);
  return !server.hasUnread && PLAIN_REQUEST.test(client.peek());
}

/** Resolves when both sides have finished sending. Rejects when either can take no more. */
export async function joinWires(client: Wire, server: Wire): Promise<void> {
  async function carry(from: Wire, to: Wire): Promise<void> {
    for await (const { raw } of from.readBody("until close")) await to.write(raw);
    await to.endSending();
  }
  await Promise.all([carry(client, server), carry(server, client)]);
}
