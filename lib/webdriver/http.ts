// The only place that calls `fetch`.
import { isLoopback, portOf, socketHost } from "./address.ts";

type Options = Deno.CreateHttpClientOptions;

/** The URL of the proxy to use, or "direct" for none. */
export type ProxyChoice = URL | "direct";

/**
 * A client that uses no proxy. By default even loopback requests, and the screens in their replies, would pass through
 * HTTP_PROXY or the system's proxy.
 */
function directClient(url: URL, options: Options): Deno.HttpClient {
  const hostname = socketHost(url);
  if (Deno.permissions.querySync({ name: "env", variable: "NO_PROXY" }).state !== "granted") {
    // This is only a fallback, because it puts the whole URL in the request line, which some servers cannot route.
    return Deno.createHttpClient({ ...options, proxy: { transport: "tcp", hostname, port: portOf(url) } });
  }
  // A client reads NO_PROXY once, when it is created, so the user's value can be restored straight afterwards.
  const usersNoProxy = Deno.env.get("NO_PROXY");
  Deno.env.set("NO_PROXY", hostname);
  try {
    return Deno.createHttpClient(options);
  } finally {
    if (usersNoProxy === undefined) Deno.env.delete("NO_PROXY");
    else Deno.env.set("NO_PROXY", usersNoProxy);
  }
}

/** A cache, so that GET requests reuse their connections. */
const clients = new Map<string, Deno.HttpClient>();

function createClient(url: URL, options: Options, proxy?: ProxyChoice): Deno.HttpClient {
  if (proxy === "direct" || isLoopback(url.hostname)) return directClient(url, options);
  return Deno.createHttpClient({ ...options, proxy: proxy && { url: proxy.href } });
}

function clientFor(url: URL, isRepeatable: boolean, proxy?: ProxyChoice): Deno.HttpClient {
  const key = `${url.origin} ${isRepeatable} ${proxy}`;
  if (!clients.has(key)) {
    // If a reused connection closes without a reply, fetch sends the request again, so a tap could land twice. Only GET
    // requests may therefore reuse a connection.
    const options: Options = isRepeatable ? {} : { poolMaxIdlePerHost: 0 };
    clients.set(key, createClient(url, options, proxy));
  }
  return clients.get(key)!;
}

/**
 * Sends a request without following redirects. The caller decides whether a redirect is safe. Without `proxy`, this
 * process's proxy variables apply.
 */
export function request(url: URL, init: RequestInit, proxy?: ProxyChoice): Promise<Response> {
  return fetch(url, { ...init, redirect: "manual", client: clientFor(url, init.method === "GET", proxy) });
}
