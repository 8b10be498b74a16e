// Decides which requests the proxy forwards, and rewrites their path, Host and Authorization for the server.
import { isLoopback } from "../../webdriver/address.ts";
import type { Server } from "../../webdriver/server.ts";
import { BadMessage, type Head, type Header, headerOf } from "./wire.ts";

export interface Outbound extends Head {
  method: string;
  /** The path that the server will see, without the query. */
  path: string;
  /** The server that the request goes to. */
  server: Server;
}

/** The names by which Docker and Podman containers reach this machine. Public DNS cannot resolve these names. */
const CONTAINER_HOST = /^(host|gateway)\.(docker|containers)\.internal$/i;

/**
 * True for a request that a web page may have sent. A page can make the user's browser send requests to loopback, by
 * its address or by a name that resolves to it, and must not be able to drive the device that way.
 */
export function isFromWebPage(head: Head): boolean {
  const host = headerOf(head, "host") ?? "";
  const origin = headerOf(head, "origin");
  const site = headerOf(head, "sec-fetch-site") ?? "none";
  // Some WebSocket clients give the address that they connect to as their origin.
  const isForeignOrigin = origin !== undefined && origin !== `http://${host}`;
  const name = host.replace(/:\d+$/, "");
  return !(isLoopback(name) || CONTAINER_HOST.test(name)) || isForeignOrigin || site !== "none";
}

/**
 * Addresses a request to the server. The configured base path and credentials are added only if the request has none.
 */
export function readdress(head: Head, server: Server): Outbound {
  const { url, basePath, authorization } = server;
  // A full URL is accepted only if it names the proxy itself. Any other, and a CONNECT, would ask for another host.
  const line = head.line.replace(` http://${headerOf(head, "host")}/`, " /");
  const parts = /^([A-Z]+) (\/\S*) (HTTP\/1\.[01])$/.exec(line);
  if (!parts) throw new BadMessage("only a path on the configured server may be asked for");
  const [, method, asked, version] = parts;
  const target = `${asked.split("?")[0]}/`.startsWith(`${basePath}/`) ? asked : basePath + asked;
  const headers = head.headers
    // The relay answers `Expect: 100-continue` itself, since it reads the body before it contacts the server.
    .filter(([name]) => name.toLowerCase() !== "expect")
    .map(([name, value]): Header => [name, name.toLowerCase() === "host" ? url.host : value]);
  if (authorization && headerOf(head, "authorization") === undefined) headers.push(["Authorization", authorization]);
  return { line: `${method} ${target} ${version}`, headers, method, path: target.split("?")[0], server };
}
