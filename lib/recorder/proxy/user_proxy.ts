// Decides whether a request would have gone through a proxy of the user's, had the recorder not taken its place.
import { isLoopback, portOf, socketHost } from "../../webdriver/address.ts";
import type { ProxySettings, UserProxies } from "./environment.ts";

const JAVA_CLIENT = /java|okhttp|gradle|ktor/i;
const OTHER_CLIENT = /python|node|undici|axios|curl|wget|ruby|go-http|\.net|^webdriver\//i;

/** Appium prints 0.0.0.0 as its address, and some suites connect to that. */
export function isLocal({ hostname }: URL): boolean {
  return isLoopback(hostname) || hostname === "0.0.0.0";
}

/** Java reads only its system properties, and other clients read only the variables. */
function chooseSettings({ variables, java }: UserProxies, userAgent: string): ProxySettings {
  if (JAVA_CLIENT.test(userAgent)) return java;
  return variables.http || variables.https || OTHER_CLIENT.test(userAgent) ? variables : java;
}

/** Returns an IP address as a text of 32 or 128 binary digits, or undefined if it is no IP address. */
function toBits(address: string): string | undefined {
  const pad = (value: number, length: number) => value.toString(2).padStart(length, "0");
  if (/^\d+(\.\d+){3}$/.test(address)) return address.split(".").map((part) => pad(Number(part), 8)).join("");
  const normalized = URL.parse(`http://[${address}]`);
  if (!normalized) return undefined;
  const [start, end = ""] = socketHost(normalized).split("::")
    .map((half) => half.split(":").filter(Boolean).map((group) => pad(parseInt(group, 16), 16)).join(""));
  return start.padEnd(128 - end.length, "0") + end;
}

/**
 * NO_PROXY has no standard, so every form that some client reads is accepted: `corp.test` and `.corp.test` (with their
 * subdomains), `grid.test:4444`, `http://grid.test`, `10.0.0.0/8`, and a `*` at either end, as in Java's `10.*`.
 */
function isExempt(url: URL, entry: string): boolean {
  const host = socketHost(url).replace(/\.$/, "");
  const bare = entry.toLowerCase().replace(/^\w+:\/\/|\/$/g, "");
  const [, withPort, port] = /^(\[.*\]|[^:]*):(\d+)$/.exec(bare) ?? [];
  if (port && Number(port) !== portOf(url)) return false;
  const [name, prefixLength] = (withPort ?? bare).replace(/[[\]]/g, "").split("/");
  const range = toBits(name);
  if (range) {
    const bits = toBits(host);
    return bits?.length === range.length && bits.startsWith(range.slice(0, Number(prefixLength ?? range.length)));
  }
  if (name.endsWith("*")) {
    return name.startsWith("*") ? host.includes(name.slice(1, -1)) : host.startsWith(name.slice(0, -1));
  }
  if (name.startsWith("*")) return host.endsWith(name.slice(1));
  return `.${host}`.endsWith(`.${name.replace(/^\.|\.$/g, "")}`);
}

/** Returns the URL of the user's proxy for this request, or undefined if it goes directly, as loopback always does. */
export function chooseProxy(proxies: UserProxies, url: URL, userAgent = "", isTunnel = false): string | undefined {
  const { http, https, exempt } = chooseSettings(proxies, userAgent);
  const forScheme = isTunnel || url.protocol === "https:" ? https : http;
  // WebdriverIO uses whichever of the two proxies is set, and does not name itself when it asks for a tunnel.
  const proxy = isTunnel || userAgent.startsWith("webdriver/") ? forScheme ?? http ?? https : forScheme;
  return !proxy || isLocal(url) || exempt.some((entry) => isExempt(url, entry)) ? undefined : proxy;
}
