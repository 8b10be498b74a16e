// Chooses what a client gets, before its connection is closed, when the server that it asked for has given no reply.
//
// A proxy cannot refuse a connection that it has already accepted. Most clients get nothing, which they report as a
// network error, as they would with no proxy. A 502 would be worse: a script that waits for its server to start may take
// any reply for a sign of life, and java-client gives up waiting at the first error status. These clients differ.
import type { Outbound } from "./gate.ts";
import { headerOf } from "./wire.ts";

const badGateway = (length: number) =>
  `HTTP/1.1 502 Bad Gateway\r\nConnection: close\r\nContent-Length: ${length}\r\n\r\n`;
const PYTHON_URLLIB = /^Python-urllib\//;

/** The server cannot be connected to. */
export function imitateRefusal(request: Outbound): string {
  const userAgent = headerOf(request, "user-agent") ?? "";
  // A refusal raises URLError in urlopen. So does a 502, but a dropped connection does not.
  if (PYTHON_URLLIB.test(userAgent)) return badGateway(0);
  // `curl --fail --retry` tries again after a 502, and the missing body makes curl fail without --fail too.
  return userAgent.startsWith("curl/") && request.method !== "HEAD" ? badGateway(1) : "";
}

/** The server has closed the connection after it got the request. */
export function imitateDrop(request: Outbound): string {
  const userAgent = headerOf(request, "user-agent") ?? "";
  // When a proxy closes in silence, urllib3 assumes that nothing was sent and tries again, so a tap could land twice.
  // Half a status line gives the error that it raises with no proxy.
  return /python/i.test(userAgent) && !PYTHON_URLLIB.test(userAgent) ? "HTTP/1.1" : "";
}
