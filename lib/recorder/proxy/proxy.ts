import { type Clock, waitAtMost } from "../../core/clock.ts";
import { messageOf } from "../../core/errors.ts";
import { isLoopback, portOf } from "../../webdriver/address.ts";
import type { Server } from "../../webdriver/server.ts";
import { RecorderError } from "../problems.ts";
import { type Observer, Relay } from "./relay.ts";

export interface Proxy {
  /** The URL that a test uses in place of the server's URL. */
  url: string;
  /** Stops listening, and drops the open connections. */
  close(): void;
}

/** This limit bounds memory. It also ends the loop when two recorders are configured to forward to each other. */
const MAX_CONNECTIONS = 512;
const ACCEPT_RETRY_MS = 50;

function listen(port: number): Deno.TcpListener {
  try {
    return Deno.listen({ hostname: "127.0.0.1", port });
  } catch (error) {
    if (error instanceof Deno.errors.AddrInUse) throw new RecorderError({ code: "port_taken", port });
    const isPermitted = !(error instanceof Deno.errors.NotCapable);
    throw new RecorderError({ code: "cannot_listen", port, detail: messageOf(error), isPermitted });
  }
}

/** Listens on loopback, and forwards only to `server`. Port 0 chooses a free port. */
export function startProxy(port: number, server: Server, clock: Clock, observe: Observer): Proxy {
  if (isLoopback(server.url.hostname) && portOf(server.url) === port) {
    throw new RecorderError({ code: "forwards_to_itself", port, address: server.address });
  }
  const listener = listen(port);
  const relays = new Set<Relay>();
  let isClosed = false;

  async function accept(): Promise<void> {
    const conn = await listener.accept();
    if (isClosed || relays.size >= MAX_CONNECTIONS) return conn.close();
    const relay = new Relay(conn, server, clock, observe);
    relays.add(relay);
    relay.run().finally(() => relays.delete(relay));
  }

  (async () => {
    // Keep listening after a failed accept, such as a connection that was reset or a shortage of file descriptors.
    while (!isClosed) await accept().catch(() => isClosed || waitAtMost(ACCEPT_RETRY_MS, undefined));
  })();

  return {
    url: `http://127.0.0.1:${listener.addr.port}${server.basePath}`,
    close() {
      if (isClosed) return;
      isClosed = true;
      listener.close();
      for (const relay of relays) relay.close();
    },
  };
}
