// Chooses a port for a server that cannot be told to listen on port 0.
//
// Seconds can pass before that server listens, and test files run in parallel. So the ports come from below the range
// that the system assigns to other sockets, and a counter in a locked file gives each caller a different one.
import { join } from "node:path";
import { CACHE } from "./paths.ts";

/** Linux assigns ports from 32768 up, and macOS and Windows from 49152 up. */
const FIRST_PORT = 20_000;
const PORT_COUNT = 10_000;

function takeNextPort() {
  const folder = join(CACHE, "mcp-appium-tests");
  Deno.mkdirSync(folder, { recursive: true });
  using file = Deno.openSync(join(folder, "port-counter"), { create: true, read: true, write: true });
  file.lockSync(true);
  // A new file is empty, which leaves the counter at 0.
  const counter = new Uint16Array(1);
  const bytes = new Uint8Array(counter.buffer);
  file.readSync(bytes);
  counter[0] = (counter[0] + 1) % PORT_COUNT;
  file.seekSync(0, Deno.SeekMode.Start);
  file.writeSync(bytes);
  return FIRST_PORT + counter[0];
}

function canListenOn(port) {
  try {
    Deno.listen({ hostname: "127.0.0.1", port }).close();
    return true;
  } catch (error) {
    if (error instanceof Deno.errors.AddrInUse) return false;
    throw error;
  }
}

/** Returns a loopback port that nothing listens on, and that no other running test has been given. */
export function freePort() {
  for (let tries = 0; tries < PORT_COUNT; tries++) {
    const port = takeNextPort();
    if (canListenOn(port)) return port;
  }
  throw new Error(`All ${PORT_COUNT} ports from ${FIRST_PORT} up are in use`);
}
