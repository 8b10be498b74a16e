// Counts the traffic that is not recorded, so that a run with no session can say why that may be.
import { portOf } from "../../webdriver/address.ts";

const CLOUD_HOST = new RegExp(
  "(^|[.-])(browserstack|saucelabs|lambdatest|testingbot|perfectomobile|kobiton|headspin|bitbar|experitest|pcloudy|" +
    "testgrid|devicefarm|appium|selenium|webdriver|grid|hub)([.-]|$)",
);
const WEBDRIVER_PORTS = [4444, 4723];
const MAX_HOSTS = 10;

const formatHost = (url: URL) => `${url.hostname}:${portOf(url)}`;

function addHost(hosts: Set<string>, url: URL): void {
  if (hosts.size < MAX_HOSTS) hosts.add(formatHost(url));
}

/** This stays in memory, and names no host but those that look like WebDriver servers. */
export class OtherTraffic {
  /** How many plain-HTTP requests were passed on, WebDriver's included. None means that the client ignores the proxy. */
  requests = 0;
  /** How many tunnels carried something other than plain HTTP, which is mostly TLS. */
  tunnels = 0;
  /** Where such tunnels went, as HOST:PORT, if that looks like a device cloud or a WebDriver server. */
  readonly cloudHosts: Set<string> = new Set();
  /** The WebDriver servers that could not be connected to, as HOST:PORT. */
  readonly unreachableHosts: Set<string> = new Set();

  noteTunnel(url: URL): void {
    this.tunnels++;
    if (looksLikeWebDriverServer(url)) addHost(this.cloudHosts, url);
  }

  /** A suite that starts its own server cannot reach it at first. */
  noteReached(url: URL): void {
    this.unreachableHosts.delete(formatHost(url));
  }

  noteUnreachable(url: URL, isWebDriver: boolean): void {
    if (isWebDriver || looksLikeWebDriverServer(url)) addHost(this.unreachableHosts, url);
  }
}

function looksLikeWebDriverServer(url: URL): boolean {
  return CLOUD_HOST.test(url.hostname) || WEBDRIVER_PORTS.includes(portOf(url));
}
