// Opens a connection to a server, directly or through the user's own proxy.
import { Buffer } from "node:buffer";
import { portOf, socketHost } from "../../webdriver/address.ts";
import { decodePart } from "../../webdriver/server.ts";
import { openSocksTunnel } from "./socks.ts";
import { BadMessage, encodeHead, type Head, type Header, headerOf, Wire } from "./wire.ts";

export interface Destination {
  /** The server's address. TLS is used if its scheme is https. */
  url: URL;
  /** The user's proxy, if the way to the server leads through it, and the headers that this proxy is sent. */
  proxy?: URL;
  proxyHeaders: Header[];
  /** The proxy is sent the requests themselves, each with a full URL. Otherwise it is asked for a tunnel. */
  takesFullUrl: boolean;
}

/** The user's proxy has answered CONNECT with an error. */
export class TunnelRefused extends Error {
  constructor(readonly head: Head) {
    super(`your proxy answered ${head.line}`);
  }
}

const SOCKS_PORT = 1080;

export function parseProxyUrl(text: string): URL {
  const url = URL.parse(text);
  if (url && /^(https?|socks5h?):$/.test(url.protocol)) return url;
  // The text is not shown, because it may hold credentials.
  throw new BadMessage("your proxy setting is not an http, https or socks5 URL", 502);
}

function readLogin({ username, password }: URL): string[] {
  return username || password ? [decodePart(username), decodePart(password)] : [];
}

/** The credentials in the proxy's URL are used, unless the client has answered the proxy's challenge itself. */
export function listProxyHeaders(proxy: URL, request: Head): Header[] {
  const login = Buffer.from(readLogin(proxy).join(":")).toString("base64");
  const authorization = headerOf(request, "proxy-authorization") ?? (login && `Basic ${login}`);
  return authorization ? [["Proxy-Authorization", authorization]] : [];
}

async function dial(hostname: string, port: number, ownPort: number): Promise<Deno.TcpConn> {
  const conn = await Deno.connect({ hostname, port }).catch(async (error) => {
    // The name may resolve to one kind of address, while the server listens on the other.
    for (const address of hostname === "localhost" ? ["127.0.0.1", "::1"] : []) {
      const other = await Deno.connect({ hostname: address, port }).catch(() => undefined);
      if (other) return other;
    }
    throw error;
  });
  if (port === ownPort && /^(::ffff:)?127\.0\.0\.1$/.test(conn.remoteAddr.hostname)) {
    conn.close();
    throw new BadMessage("that request would come back to the recorder", 502);
  }
  conn.setNoDelay(true);
  return conn;
}

async function startTls(conn: Deno.Conn, url: URL): Promise<Wire> {
  const secure = await Deno.startTls(conn as Deno.TcpConn, { hostname: socketHost(url) });
  await secure.handshake().catch((error) => {
    secure.close();
    throw error;
  });
  return new Wire(secure);
}

async function connectDirectly(url: URL, ownPort: number): Promise<Wire> {
  const port = url.protocol.startsWith("socks") ? Number(url.port || SOCKS_PORT) : portOf(url);
  const conn = await dial(socketHost(url), port, ownPort);
  return url.protocol === "https:" ? await startTls(conn, url) : new Wire(conn);
}

async function openHttpTunnel(proxy: Wire, { url, proxyHeaders }: Destination): Promise<void> {
  const address = `${url.hostname}:${portOf(url)}`;
  await proxy.write(encodeHead({ line: `CONNECT ${address} HTTP/1.1`, headers: [["Host", address], ...proxyHeaders] }));
  const head = await proxy.readReplyHead();
  if (head.status < 200 || head.status >= 300) throw new TunnelRefused(head);
}

/** Throws BadMessage if the way leads back to the recorder, which listens on `ownPort`. */
export async function connect(destination: Destination, ownPort: number): Promise<Wire> {
  const { url, proxy, takesFullUrl } = destination;
  const wire = await connectDirectly(proxy ?? url, ownPort);
  if (!proxy || takesFullUrl) return wire;
  try {
    if (proxy.protocol.startsWith("socks")) await openSocksTunnel(wire, url, readLogin(proxy));
    else await openHttpTunnel(wire, destination);
    return url.protocol === "https:" ? await startTls(wire.conn, url) : wire;
  } catch (error) {
    wire.close();
    throw error;
  }
}
