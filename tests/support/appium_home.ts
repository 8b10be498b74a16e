// Installs a pinned Appium and lays out a private APPIUM_HOME for one server.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { ROOT } from "./paths.ts";

/** The platform names of each automationName that tests/driver plays; it exports a class under each name. */
const TEST_DRIVERS = {
  UiAutomator2: ["Android"],
  Espresso: ["Android"],
  XCUITest: ["iOS"],
  Windows: ["Windows"],
  NovaWindows: ["Windows"],
  Generic: ["Generic"],
};

const installs = new Map();

/** Resolves to the folder that holds this major version. */
export function installAppium(major) {
  if (!installs.has(major)) installs.set(major, install(join(ROOT, "tests", "servers", `appium${major}`)));
  return installs.get(major);
}

async function install(folder) {
  await Deno.mkdir(join(folder, "node_modules"), { recursive: true });
  // Another test process may be installing too.
  using lock = await Deno.open(join(folder, "node_modules", ".install.lock"), { create: true, write: true });
  await lock.lock(true);
  const args = ["install", "--frozen", "--quiet"];
  const { success, stderr } = await new Deno.Command(Deno.execPath(), { args, cwd: folder }).output();
  if (!success) throw new Error(`Cannot install ${folder}:\n${new TextDecoder().decode(stderr)}`);
  return folder;
}

/** Appium rewrites its list of drivers as it starts, so servers that shared a home would race. */
export async function createHome(folder, major) {
  const home = await Deno.makeTempDir({ prefix: "mcp-appium-test-" });
  const write = async (path, text, mode = 0o644) => {
    await Deno.mkdir(join(home, path, ".."), { recursive: true });
    await Deno.writeTextFile(join(home, path), text, { mode });
  };

  const entry = pathToFileURL(join(ROOT, "tests", "driver", "main.ts"));
  await write("driver/package.json", JSON.stringify({ name: "shop-driver", main: "index.mjs" }));
  await write("driver/index.mjs", `export * from ${JSON.stringify(entry)};\n`);

  const drivers = {};
  const register = (automationName, platformNames, mainClass, installPath) => {
    const pkgName = automationName.toLowerCase();
    const origin = { pkgName, version: "1.0.0", installType: "local", installSpec: installPath, installPath };
    drivers[pkgName] = { automationName, platformNames, mainClass, appiumVersion: `^${major}.0.0`, ...origin };
  };
  for (const [name, platforms] of Object.entries(TEST_DRIVERS)) register(name, platforms, name, join(home, "driver"));
  if (major === 3) {
    const path = await Deno.realPath(join(folder, "node_modules", "appium-chromium-driver"));
    const { appium } = JSON.parse(await Deno.readTextFile(join(path, "package.json")));
    register(appium.automationName, appium.platformNames, appium.mainClass, path);
  }
  await write("node_modules/.cache/appium/extensions.yaml", JSON.stringify({ drivers, plugins: {}, schemaRev: 4 }));

  // The Chromium driver runs `pkill -f` at each start, which could end processes that are not ours.
  await write("bin/pkill", "#!/bin/sh\nexit 0\n", 0o755);
  await Deno.mkdir(join(home, "journal"));
  return home;
}
