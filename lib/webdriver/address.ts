import { ServerError } from "./errors.ts";

export const DEFAULT_URL = "http://127.0.0.1:4723";

export function isLoopback(hostname: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|\[?::1\]?)$/i.test(hostname);
}

/** The host as a socket takes it: an IPv6 address without its brackets. */
export function socketHost(url: URL): string {
  return url.hostname.replace(/^\[|\]$/g, "");
}

export function portOf(url: URL): number {
  return Number(url.port) || (url.protocol === "https:" ? 443 : 80);
}

export function parseServerUrl(text: string): URL {
  const given = text.trim();
  const url = URL.parse(given.includes("://") ? given : `http://${given}`);
  // A stray "@" means that a key with "/", "?" or "#" was read as the host and path.
  if (!url || !/^https?:$/.test(url.protocol) || (url.pathname + url.search + url.hash).includes("@")) {
    // The text is not shown: it may hold credentials that nothing can pick out of it.
    throw new ServerError({ code: "bad_url" });
  }
  // Appium prints the address that it listens on, which not every system can connect to.
  if (url.hostname === "0.0.0.0") url.hostname = "127.0.0.1";
  return url;
}

/** The host and port, as a permission names them. */
export function hostOf(serverUrl: string): string {
  const url = parseServerUrl(serverUrl);
  return `${url.hostname}:${portOf(url)}`;
}
