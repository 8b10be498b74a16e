import { ServerError } from "./errors.ts";

export const DEFAULT_URL = "http://127.0.0.1:4723";

export function isLoopback(hostname: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|\[?::1\]?)$/i.test(hostname);
}

/** The host name for opening a socket. An IPv6 address loses its brackets. */
export function socketHost(url: URL): string {
  return url.hostname.replace(/^\[|\]$/g, "");
}

export function portOf(url: URL): number {
  return Number(url.port) || (url.protocol === "https:" ? 443 : 80);
}

export function parseServerUrl(text: string): URL {
  const given = text.trim();
  const url = URL.parse(given.includes("://") ? given : `http://${given}`);
  // An "@" after the host means that an access key contains "/", "?" or "#" and was parsed as the host and path.
  if (!url || !/^https?:$/.test(url.protocol) || (url.pathname + url.search + url.hash).includes("@")) {
    // The URL is not shown, because credentials in a malformed URL cannot be redacted reliably.
    throw new ServerError({ code: "bad_url" });
  }
  // Appium prints 0.0.0.0 as the address that it listens on, but not every system can connect to that.
  if (url.hostname === "0.0.0.0") url.hostname = "127.0.0.1";
  return url;
}

/** The host and port, as `--allow-net` takes them. */
export function hostOf(serverUrl: string): string {
  const url = parseServerUrl(serverUrl);
  return `${url.hostname}:${portOf(url)}`;
}
