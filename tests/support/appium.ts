// Gives a test a real Appium server on loopback, with the drivers of tests/driver and, on Appium 3, the Chromium
// driver.
import { readCommands, readState } from "../driver/journal.ts";
import { borrowAppium, POOL_VARIABLE } from "./appium_pool.ts";
import { spawnAppium } from "./appium_process.ts";
import { webDriverClient } from "./webdriver.ts";

export { needsAndroidServer } from "../android/build/build.ts";

/**
 * Resolves to a server that has no sessions and an empty command log. No other test uses the server until this one
 * disposes of it. Under tests/run.ts the server comes from a pool, and under plain `deno test` it is a new process.
 *
 * With `realAndroid`, UiAutomator2 sessions go to the real driver and server of tests/android, in place of the test
 * driver. That server is Appium 3, has no Chromium and no web contexts, and the test must use `needsAndroidServer`.
 */
export async function startAppium(
  { major = 3, discovery = true, basePath = "", realAndroid = false } = {},
  poolUrl = Deno.env.get(POOL_VARIABLE),
) {
  const options = { major, discovery, basePath, realAndroid };
  // The pool deletes the sessions that a test leaves behind, and it can list them only when discovery is on.
  const server = poolUrl && discovery ? await borrowAppium(poolUrl, options) : await spawnAppium(options);
  return {
    url: server.url,
    pid: server.pid,
    ...webDriverClient(server.url),
    /** The commands that reached the test driver, oldest first. */
    log: (sessionId = undefined) => readCommands(server.journal, sessionId),
    /** The latest state of a session's app and device. */
    state: (sessionId) => readState(server.journal, sessionId),
    /** Crashes the server. A browser would be left running, so use this with the test driver only. */
    kill: server.kill,
    [Symbol.asyncDispose]: server.dispose,
  };
}
