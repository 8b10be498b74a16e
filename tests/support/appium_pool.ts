// Lets test files reuse Appium servers, since starting one costs more than a second of CPU time.
//
// A child process ends with the test file that started it, so the pool lives in tests/run.ts, and the test files reach
// it over HTTP on loopback. Many tests expect their session to be the only one on the server. So the pool lends each
// server to one test at a time, and starts another server when all those with the same options are in use.
import { clearJournal } from "../driver/journal.ts";
import { spawnAppium } from "./appium_process.ts";
import { webDriverClient } from "./webdriver.ts";

/** The environment variable that holds the pool's URL. */
export const POOL_VARIABLE = "MCP_APPIUM_TEST_POOL";

const RESET_TIMEOUT_MS = 30_000;

/** Deletes the sessions and the command log that a test left behind. Rejects if the server does not answer. */
async function resetServer({ url, journal }) {
  const client = webDriverClient(url, { signal: AbortSignal.timeout(RESET_TIMEOUT_MS) });
  for (const { id } of await client.send("GET", "/appium/sessions")) await client.session(id).quit();
  clearJournal(journal);
}

/** Starts an empty pool. Disposing of it stops every server that it started. */
export function startAppiumPool() {
  /** Each entry is { key, server, isLent }. Servers with the same key were started with the same options. */
  const entries = new Set();
  const entryAt = (url) => entries.values().find(({ server }) => server.url === url);

  async function lend(options) {
    const key = JSON.stringify(options);
    const idle = entries.values().find((entry) => entry.key === key && !entry.isLent);
    const entry = idle ?? { key, server: await spawnAppium(options) };
    entry.isLent = true;
    entries.add(entry);
    const { url, pid, journal } = entry.server;
    return { url, pid, journal };
  }

  async function takeBack({ url }) {
    const entry = entryAt(url);
    try {
      await resetServer(entry.server);
      entry.isLent = false;
    } catch {
      // The test crashed the server or left it stuck, so the next test gets a new one.
      entries.delete(entry);
      await entry.server.dispose();
    }
  }

  const routes = { "/borrow": lend, "/return": takeBack, "/kill": ({ url }) => entryAt(url).server.kill() };
  const listener = Deno.serve({
    hostname: "127.0.0.1",
    port: 0,
    onListen() {},
    onError: (error) => new Response(error.message, { status: 500 }),
  }, async (request) => Response.json(await routes[new URL(request.url).pathname](await request.json()) ?? null));

  return {
    url: `http://127.0.0.1:${listener.addr.port}`,
    async [Symbol.asyncDispose]() {
      await listener.shutdown();
      await Promise.all(entries.values().map(({ server }) => server.dispose()));
    },
  };
}

/**
 * Borrows a server from the pool at `poolUrl`. The result is like `spawnAppium`'s, but `dispose` returns the server.
 */
export async function borrowAppium(poolUrl, options) {
  async function post(path, body) {
    const response = await fetch(poolUrl + path, { method: "POST", body: JSON.stringify(body) });
    if (!response.ok) throw new Error(await response.text());
    return await response.json();
  }

  const server = await post("/borrow", options);
  // A second return would take the server away from the next test that borrowed it.
  let returned;
  return { ...server, kill: () => post("/kill", server), dispose: () => returned ??= post("/return", server) };
}
