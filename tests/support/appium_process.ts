// Starts Appium as a child process on loopback. Tests call `startAppium` of appium.ts, which may reuse a server.
import { delimiter, join } from "node:path";
import { buildAndroidServer } from "../android/build/build.ts";
import { createHome } from "./appium_home.ts";
import { installServer } from "./install.ts";
import { followOutput } from "./output.ts";
import { ROOT } from "./paths.ts";
import { freePort } from "./ports.ts";

const START_TIMEOUT_MS = 240_000;

/**
 * Resolves once the server listens. See `startAppium` for the options. In the result, `journal` is the folder where the
 * test driver logs its commands, and `dispose` stops the server and removes its files.
 */
export async function spawnAppium({ major, discovery, basePath, realAndroid }) {
  const folder = await installServer(realAndroid ? "android" : `appium${major}`);
  const classPath = realAndroid ? await buildAndroidServer() : "";
  const home = await createHome(folder, major, realAndroid);
  const journal = join(home, "journal");
  const port = freePort();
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
    await kill();
    await dispose();
    throw new Error(`Appium ${major} did not start:\n${output.text()}`);
  }

  return { url, pid: child.pid, journal, kill, dispose };
}
