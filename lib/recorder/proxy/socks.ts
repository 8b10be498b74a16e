// Asks a SOCKS5 proxy for a connection to a server (RFC 1928), with a user name and a password if it wants them (RFC 1929).
import { portOf, socketHost } from "../../webdriver/address.ts";
import type { Wire } from "./wire.ts";

const VERSION = 5;
const NO_LOGIN = 0;
const PASSWORD_LOGIN = 2;
const LOGIN_VERSION = 1;
const CONNECT = 1;
const ADDRESS_TYPES = { ipv4: 1, name: 3, ipv6: 4 };

function withLength(text: string): number[] {
  const bytes = new TextEncoder().encode(text);
  return [bytes.length, ...bytes];
}

/** `login` is a user name and a password, or is empty. The proxy resolves the server's name. */
export async function openSocksTunnel(proxy: Wire, server: URL, login: string[]): Promise<void> {
  async function ask(message: number[], replyLength: number): Promise<Uint8Array> {
    await proxy.write(Uint8Array.from(message));
    return await proxy.readBytes(replyLength);
  }

  const methods = login.length > 0 ? [NO_LOGIN, PASSWORD_LOGIN] : [NO_LOGIN];
  const [, method] = await ask([VERSION, methods.length, ...methods], 2);
  if (!methods.includes(method)) throw new Error("your SOCKS proxy wants another kind of login");
  if (method === PASSWORD_LOGIN) {
    const [, status] = await ask([LOGIN_VERSION, ...login.flatMap(withLength)], 2);
    if (status !== 0) throw new Error("your SOCKS proxy refused the login");
  }
  const port = portOf(server);
  const address = [ADDRESS_TYPES.name, ...withLength(socketHost(server)), port >> 8, port & 255];
  const [, status, , type, firstByte] = await ask([VERSION, CONNECT, 0, ...address], 5);
  if (status !== 0) throw new Error(`your SOCKS proxy answered with error ${status}`);
  // The reply ends with the rest of the proxy's own address, and two bytes of port.
  await proxy.readBytes((type === ADDRESS_TYPES.ipv4 ? 3 : type === ADDRESS_TYPES.ipv6 ? 15 : firstByte) + 2);
}
