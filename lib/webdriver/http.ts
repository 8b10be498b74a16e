// The only fetch.
import { isLoopback, portOf } from "./address.ts";

const clients = new Map<string, Deno.HttpClient>();

function clientFor(url: URL, isRepeatable: boolean): Deno.HttpClient {
  const key = `${url.origin} ${isRepeatable}`;
  if (!clients.has(key)) {
    const direct = { transport: "tcp" as const, hostname: url.hostname.replace(/^\[|\]$/g, ""), port: portOf(url) };
    clients.set(
      key,
      Deno.createHttpClient({
        // Otherwise even loopback traffic, and the screen with it, would go to HTTP_PROXY or the system's proxy.
        proxy: isLoopback(url.hostname) ? direct : undefined,
        // When a reused connection closes with no reply, fetch sends the request again: a tap would land twice.
        poolMaxIdlePerHost: isRepeatable ? undefined : 0,
      }),
    );
  }
  return clients.get(key)!;
}

/** Never follows a redirect: where one may lead is the caller's decision. */
export function request(url: URL, init: RequestInit): Promise<Response> {
  return fetch(url, { ...init, redirect: "manual", client: clientFor(url, init.method === "GET") });
}
