// Starts Appium as a child process on loopback. Tests call `startAppium` of appium.ts, which may reuse a server.
import { delimiter, join } from "node:path";
import { buildAndroidServer } from "../android/build/build.ts";
import { createHome } from "./appium_home.ts";
import { installServer } from "./install.ts";
import { followOutput } from "./output.ts";
import { ROOT } from "./paths.ts";
import { freePort } from "./ports.ts";

const START_TIMEOUT_MS = 120_000;
const START_ATTEMPTS = 3;
const LOG_FLAGS = ["--log-no-colors", "--log-level", "info"];

/**
 * Resolves once the server listens. See `startAppium` for the options; `logFlags` replaces the server's log flags. In
 * the result, `journal` is the folder where the test driver logs its commands, `output` returns what the server has
 * printed, and `dispose` stops the server and removes its files.
 */
export async function spawnAppium(options) {
  const folder = await installServer(options.realAndroid ? "android" : `appium${options.major}`);
  const classPath = options.realAndroid ? await buildAndroidServer() : "";
  // Under Deno, Appium has been seen to stall while it imports its drivers. That says nothing about our code.
  for (let attempt = 1;; attempt++) {
    try {
      return await startProcess(folder, classPath, options);
    } catch (error) {
      if (attempt === START_ATTEMPTS) throw error;
      console.warn(`${error.message}\nStarting it again.`);
    }
  }
}

async function startProcess(folder, classPath, { major, discovery, basePath, realAndroid, logFlags = LOG_FLAGS }) {
  const home = await createHome(folder, major, realAndroid);
  const journal = join(home, "journal");
  const port = freePort();
  const url = `http://127.0.0.1:${port}${basePath}`;

  const child = new Deno.Command(Deno.execPath(), {
    args: [
      ...["run", "-A", "--quiet", "--frozen", "--config", join(folder, "deno.json")],
      join(ROOT, "tests", "servers", "main.ts"),
      ...["--address", "127.0.0.1", "--port", String(port), ...logFlags],
      // Without this, idle keep-alive connections hold up every stop.
      ...["--shutdown-timeout", "0"],
      // The test drivers are one module with a top-level await, which Appium would import three times at once.
      ...["--drivers-import-chunk-size", "1"],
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

  /** tests/servers/main.ts shuts Appium down when its standard input closes. */
  async function stop() {
    await child.stdin.close().catch(() => {});
    await output.exited;
  }

  async function dispose() {
    await stop();
    await Deno.remove(home, { recursive: true }).catch(() => {});
  }

  // Wait for Appium's log line, since an answer on the port could come from another program.
  if (!await output.says("listener started on", START_TIMEOUT_MS)) {
    const how = output.isRunning() ? "did not start in time" : `exited with ${JSON.stringify(await child.status)}`;
    await kill();
    await dispose();
    throw new Error(`Appium ${major} ${how}:\n${output.text()}`);
  }

  return { url, pid: child.pid, journal, output: output.text, kill, dispose };
}
