// Which requests may pass, and the little that changes in them.
import { isLoopback } from "../../webdriver/address.ts";
import type { Server } from "../../webdriver/server.ts";
import { BadMessage, type Head, type Header, headerOf } from "./wire.ts";

export interface Outbound extends Head {
  method: string;
  /** As the server will see it, without the query. */
  path: string;
}

/** The names by which Docker's and Podman's containers reach this machine. No public DNS can answer for them. */
const CONTAINER_HOST = /^(host|gateway)\.(docker|containers)\.internal$/i;

/** A page can make a browser send requests to loopback, by its address or by a name that resolves to it. */
export function isFromWebPage(head: Head): boolean {
  const [host = "", origin, site = "none"] = ["host", "origin", "sec-fetch-site"].map((name) => headerOf(head, name));
  // Some WebSocket clients give the address that they connect to as their origin.
  const isForeignOrigin = origin !== undefined && origin !== `http://${host}`;
  const name = host.replace(/:\d+$/, "");
  return !(isLoopback(name) || CONTAINER_HOST.test(name)) || isForeignOrigin || site !== "none";
}

/** Addresses the request to the server. The test's own base path and credentials win over the configured ones. */
export function readdress(head: Head, { url, basePath, authorization }: Server): Outbound {
  // A CONNECT, or a full URL that is not ours, would ask for some other host.
  const line = head.line.replace(` http://${headerOf(head, "host")}/`, " /");
  const parts = /^([A-Z]+) (\/\S*) (HTTP\/1\.[01])$/.exec(line);
  if (!parts) throw new BadMessage("only a path on the configured server may be asked for");
  const [, method, asked, version] = parts;
  const target = `${asked.split("?")[0]}/`.startsWith(`${basePath}/`) ? asked : basePath + asked;
  const headers = head.headers
    // The relay answers this one itself, as it needs the body first.
    .filter(([name]) => name.toLowerCase() !== "expect")
    .map(([name, value]): Header => [name, name.toLowerCase() === "host" ? url.host : value]);
  if (authorization && headerOf(head, "authorization") === undefined) headers.push(["Authorization", authorization]);
  return { line: `${method} ${target} ${version}`, headers, method, path: target.split("?")[0] };
}
