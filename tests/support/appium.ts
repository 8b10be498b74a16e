// A real Appium server on loopback, with the drivers of tests/driver and, on Appium 3, the Chromium driver.
import { delimiter, join } from "node:path";
import { buildAndroidServer } from "../android/build/build.ts";
import { readCommands, readState } from "../driver/journal.ts";
import { createHome } from "./appium_home.ts";
import { installServer } from "./install.ts";
import { followOutput } from "./output.ts";
import { ROOT } from "./paths.ts";
import { freePort } from "./ports.ts";
import { webDriverClient } from "./webdriver.ts";

const START_TIMEOUT_MS = 240_000;

export { needsAndroidServer } from "../android/build/build.ts";

/**
 * With `realAndroid`, UiAutomator2 sessions go to the real driver and server of tests/android, in place of the test
 * driver. That takes Appium 3, has no Chromium and no web contexts, and `needsAndroidServer`.
 */
export async function startAppium(
  { major = 3, discovery = true, basePath = "", port = undefined, realAndroid = false } = {},
) {
  const folder = await installServer(realAndroid ? "android" : `appium${major}`);
  const classPath = realAndroid ? await buildAndroidServer() : "";
  const home = await createHome(folder, major, realAndroid);
  const journal = join(home, "journal");
  port ??= freePort();
  const url = `http://127.0.0.1:${port}${basePath}`;

  const child = new Deno.Command(Deno.execPath(), {
    args: [
      ...["run", "-A", "--quiet", "--frozen", "--config", join(folder, "deno.json")],
      join(ROOT, "tests", "servers", "main.ts"),
      ...["--address", "127.0.0.1", "--port", String(port), "--log-no-colors", "--log-level", "info"],
      // Without this, idle keep-alive connections hold up every stop.
      ...["--shutdown-timeout", "0"],
      ...(basePath ? ["--base-path", basePath] : []),
      ...(discovery ? ["--allow-insecure=*:session_discovery"] : []),
    ],
    cwd: home,
    env: {
      APPIUM_HOME: home,
      SHOP_DRIVER_JOURNAL: journal,
      ANDROID_SERVER_CLASS_PATH: classPath,
      PATH: join(home, "bin") + delimiter + (Deno.env.get("PATH") ?? ""),
      NO_PROXY: "127.0.0.1,localhost",
      NO_COLOR: "1",
    },
    stdin: "piped",
    stdout: "piped",
    stderr: "piped",
  }).spawn();

  const output = followOutput(child);

  async function kill() {
    try {
      child.kill("SIGKILL");
    } catch {
      // It has already exited.
    }
    await stop();
  }

  async function stop() {
    await child.stdin.close().catch(() => {});
    await output.exited;
  }

  async function dispose() {
    await stop();
    await Deno.remove(home, { recursive: true }).catch(() => {});
  }

  // Appium's own word, since an answer on the port could come from whoever else took it.
  if (!await output.says("listener started on", START_TIMEOUT_MS)) {
    await kill();
    await dispose();
    throw new Error(`Appium ${major} did not start:\n${output.text()}`);
  }

  return {
    url,
    port,
    pid: child.pid,
    ...webDriverClient(url),
    /** The commands that reached the test driver, oldest first. */
    log: (sessionId = undefined) => readCommands(journal, sessionId),
    state: (sessionId) => readState(journal, sessionId),
    /** "METHOD /path" of each HTTP request in Appium's own log, whichever driver served it. */
    requests: () => [...output.text().matchAll(/\[HTTP\] --> (\w+ \S+)/g)].map(([, request]) => request),
    output: output.text,
    stop,
    /** A crash. It leaves a browser behind, so use it with the test driver only. */
    kill,
    [Symbol.asyncDispose]: dispose,
  };
}
