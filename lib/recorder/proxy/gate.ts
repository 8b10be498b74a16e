// Decides where each request goes, and rewrites its first line and its headers for that destination.
//
// - A request to the recorder's own address goes to the configured server, with that server's Host, base path and
//   credentials. `GET /status` becomes `GET /wd/hub/status`. A web page's request is refused.
// - In forward mode only, a request may name another host, by a full URL or by CONNECT. It goes there as its client
//   would have sent it: `GET http://shop.test/cart` becomes `GET /cart`, or stays as it is for the user's own proxy.
import { isLoopback, portOf } from "../../webdriver/address.ts";
import type { Server } from "../../webdriver/server.ts";
import { type Destination, listProxyHeaders, parseProxyUrl } from "./connect.ts";
import type { UserProxies } from "./environment.ts";
import { chooseProxy } from "./user_proxy.ts";
import { BadMessage, type Head, type Header, headerOf } from "./wire.ts";

/** A request as it will be sent, except that it still has the headers that reporters add for the recorder. */
export interface Outbound extends Head {
  method: string;
  /** The path that the server will see, without the query. */
  path: string;
  destination: Destination;
  /** The client sent it to the recorder's own address, and not through the recorder to another host. */
  isForRecorder: boolean;
}

/** The names by which Docker and Podman containers reach this machine. Public DNS cannot resolve these names. */
const CONTAINER_HOST = /^(host|gateway)\.(docker|containers)\.internal$/i;
const FULL_URL = /^(?:http|ws)(s?):\/\/(?:[^/?#]*@)?([^/?#]+)\/?(.*)$/is;
const PROXY_HEADER = /^proxy-(authorization|connection)$/i;
const ONLY_A_PATH = "only a path on the configured server may be asked for";

/** True for a request that a browser has marked as a web page's. */
export function hasPageOrigin(head: Head): boolean {
  const origin = headerOf(head, "origin");
  // Some WebSocket clients give the address that they connect to as their origin.
  const isForeignOrigin = origin !== undefined && origin !== `http://${headerOf(head, "host")}`;
  return isForeignOrigin || (headerOf(head, "sec-fetch-site") ?? "none") !== "none";
}

/**
 * A page can make the user's browser send requests to loopback, by its address or by a name that resolves to it, and
 * must not be able to drive the device that way.
 */
function refuseWebPage(head: Head): void {
  const name = (headerOf(head, "host") ?? "").replace(/:\d+$/, "");
  if ((isLoopback(name) || CONTAINER_HOST.test(name)) && !hasPageOrigin(head)) return;
  throw new BadMessage("a foreign Origin or Host is refused; use http://127.0.0.1", 403);
}

function parseAddress(text: string): URL {
  const url = URL.parse(text);
  if (!url) throw new BadMessage("the request names no valid host");
  return url;
}

export class Gate {
  /** `port` is the recorder's own. `userProxies` turns forward mode on. */
  constructor(readonly server: Server, readonly port: number, readonly userProxies?: UserProxies) {}

  isTunnelRequest({ line }: Head): boolean {
    return this.userProxies !== undefined && line.startsWith("CONNECT ");
  }

  /** Returns where a CONNECT request leads, or undefined if it leads to the recorder itself. */
  routeTunnel(head: Head): Destination | undefined {
    const [, address = ""] = /^CONNECT ([^\s/@?#]+:\d+) HTTP\/1\.[01]$/.exec(head.line) ?? [];
    const url = parseAddress(`http://${address}`);
    return this.#isOwnAddress(url) ? undefined : this.#findDestination(url, head, true);
  }

  /** `tunnel` is where the tunnel leads that the request came through, if any. Throws BadMessage to refuse. */
  route(head: Head, tunnel?: Destination): Outbound {
    const [method, target, version] = head.line.split(" ");
    if (tunnel) return { ...head, method, path: target.split("?")[0], destination: tunnel, isForRecorder: false };

    const [, secure, address, rest] = FULL_URL.exec(target) ?? [];
    if (address === undefined) return this.#routeToServer(head, method, target, version);
    const url = parseAddress(`http${secure.toLowerCase()}://${address}`);
    // Outside forward mode, a full URL is accepted only if it names the host that the client says it is talking to.
    if (this.userProxies ? this.#isOwnAddress(url) : !secure && address === headerOf(head, "host")) {
      return this.#routeToServer(head, method, `/${rest}`, version);
    }
    if (!this.userProxies) throw new BadMessage(ONLY_A_PATH);
    const destination = this.#findDestination(url, head, false);
    const { takesFullUrl, proxyHeaders } = destination;
    return {
      line: takesFullUrl ? head.line : `${method} /${rest} ${version}`,
      headers: [...head.headers.filter(([name]) => !PROXY_HEADER.test(name)), ...(takesFullUrl ? proxyHeaders : [])],
      method,
      path: `/${rest.split("?")[0]}`,
      destination,
      isForRecorder: false,
    };
  }

  #isOwnAddress(url: URL): boolean {
    return portOf(url) === this.port && ["127.0.0.1", "localhost"].includes(url.hostname);
  }

  #findDestination(url: URL, head: Head, isTunnel: boolean): Destination {
    const chosen = this.userProxies && chooseProxy(this.userProxies, url, headerOf(head, "user-agent"), isTunnel);
    if (chosen === undefined) return { url, proxyHeaders: [], takesFullUrl: false };
    const proxy = parseProxyUrl(chosen);
    const takesFullUrl = !isTunnel && proxy.protocol.startsWith("http");
    return { url, proxy, proxyHeaders: listProxyHeaders(proxy, head), takesFullUrl };
  }

  /** The configured base path and credentials are added only if the request has none. */
  #routeToServer(head: Head, method: string, asked: string, version: string): Outbound {
    refuseWebPage(head);
    if (!asked.startsWith("/")) throw new BadMessage(ONLY_A_PATH);
    const { url, basePath, authorization } = this.server;
    const target = `${asked.split("?")[0]}/`.startsWith(`${basePath}/`) ? asked : basePath + asked;
    const destination = this.#findDestination(url, head, url.protocol === "https:");
    const headers = head.headers.filter(([name]) => !PROXY_HEADER.test(name))
      .map(([name, value]): Header => [name, name.toLowerCase() === "host" ? url.host : value]);
    if (authorization && headerOf(head, "authorization") === undefined) headers.push(["Authorization", authorization]);
    if (destination.takesFullUrl) headers.push(...destination.proxyHeaders);
    const line = `${method} ${destination.takesFullUrl ? url.origin : ""}${target} ${version}`;
    return { line, headers, method, path: target.split("?")[0], destination, isForRecorder: true };
  }
}
