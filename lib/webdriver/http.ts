// The only fetch.
import { isLoopback, portOf } from "./address.ts";

const directClients = new Map<string, Deno.HttpClient>();

/** `fetch` would send even loopback traffic, and the screen with it, to HTTP_PROXY or the system's proxy. */
function clientFor(url: URL): Deno.HttpClient | undefined {
  if (!isLoopback(url.hostname)) return undefined;
  if (!directClients.has(url.host)) {
    const proxy = { transport: "tcp" as const, hostname: url.hostname.replace(/^\[|\]$/g, ""), port: portOf(url) };
    directClients.set(url.host, Deno.createHttpClient({ proxy }));
  }
  return directClients.get(url.host);
}

/** Never follows a redirect: where one may lead is the caller's decision. */
export function request(url: URL, init: RequestInit): Promise<Response> {
  return fetch(url, { ...init, redirect: "manual", client: clientFor(url) });
}
