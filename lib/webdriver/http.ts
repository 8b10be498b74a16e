// The only fetch.
import { isLoopback, portOf, socketHost } from "./address.ts";

type Options = Deno.CreateHttpClientOptions;

/** By default even loopback traffic, and the screen with it, would go to HTTP_PROXY or the system's proxy. */
function directClient(url: URL, options: Options): Deno.HttpClient {
  const hostname = socketHost(url);
  if (Deno.permissions.querySync({ name: "env", variable: "NO_PROXY" }).state !== "granted") {
    // Second best, because it puts the whole URL in the request line, which not every server routes.
    return Deno.createHttpClient({ ...options, proxy: { transport: "tcp", hostname, port: portOf(url) } });
  }
  // A client reads the variable once, as it is created.
  const users = Deno.env.get("NO_PROXY");
  Deno.env.set("NO_PROXY", hostname);
  try {
    return Deno.createHttpClient(options);
  } finally {
    if (users === undefined) Deno.env.delete("NO_PROXY");
    else Deno.env.set("NO_PROXY", users);
  }
}

const clients = new Map<string, Deno.HttpClient>();

function clientFor(url: URL, isRepeatable: boolean): Deno.HttpClient {
  const key = `${url.origin} ${isRepeatable}`;
  if (!clients.has(key)) {
    // When a reused connection closes with no reply, fetch sends the request again: a tap would land twice.
    const options: Options = isRepeatable ? {} : { poolMaxIdlePerHost: 0 };
    clients.set(key, isLoopback(url.hostname) ? directClient(url, options) : Deno.createHttpClient(options));
  }
  return clients.get(key)!;
}

/** Never follows a redirect: where one may lead is the caller's decision. */
export function request(url: URL, init: RequestInit): Promise<Response> {
  return fetch(url, { ...init, redirect: "manual", client: clientFor(url, init.method === "GET") });
}
