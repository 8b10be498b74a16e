import { waitAtMost } from "../../core/clock.ts";
import { messageOf } from "../../core/errors.ts";
import { isLoopback, portOf } from "../../webdriver/address.ts";
import type { Server } from "../../webdriver/server.ts";
import { RecorderError } from "../problems.ts";
import type { UserProxies } from "./environment.ts";
import { Gate } from "./gate.ts";
import { Relay, type RelayContext } from "./relay.ts";

export interface Proxy {
  /** The URL that a test uses in place of the server's URL. */
  url: string;
  /** Stops listening, and drops the open connections. */
  close(): void;
}

export interface ProxyOptions extends Omit<RelayContext, "gate"> {
  /** Port 0 chooses a free port. */
  port: number;
  /** Where the requests to the proxy's own address go. */
  server: Server;
  /** Turns forward mode on, in which a request may name another host. */
  forward?: UserProxies;
}

/** This limit bounds memory. It also ends the loop when two recorders are configured to forward to each other. */
const MAX_CONNECTIONS = 512;
/** In forward mode, all of a suite's connections count, and those of the browsers that it starts. */
const MAX_FORWARD_CONNECTIONS = 4096;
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

/** Listens on loopback. */
export function startProxy({ port, server, forward, ...shared }: ProxyOptions): Proxy {
  if (isLoopback(server.url.hostname) && portOf(server.url) === port) {
    throw new RecorderError({ code: "forwards_to_itself", port, address: server.address });
  }
  const listener = listen(port);
  const context = { ...shared, gate: new Gate(server, listener.addr.port, forward) };
  const maxConnections = forward ? MAX_FORWARD_CONNECTIONS : MAX_CONNECTIONS;
  const relays = new Set<Relay>();
  let isClosed = false;

  async function accept(): Promise<void> {
    const conn = await listener.accept();
    if (isClosed || relays.size >= maxConnections) return conn.close();
    const relay = new Relay(conn, context);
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
