// Creates a private APPIUM_HOME folder for one server.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { ROOT } from "./paths.ts";

/**
 * Maps each automationName that tests/driver simulates to its platform names. tests/driver exports a class for each.
 */
const TEST_DRIVERS = {
  UiAutomator2: ["Android"],
  Espresso: ["Android"],
  XCUITest: ["iOS"],
  Windows: ["Windows"],
  NovaWindows: ["Windows"],
  Generic: ["Generic"],
};

/** Appium rewrites its list of drivers as it starts, so each server needs a home of its own. */
export async function createHome(folder, major, realAndroid) {
  const home = await Deno.makeTempDir({ prefix: "mcp-appium-test-" });
  const write = async (path, text, mode = 0o644) => {
    await Deno.mkdir(join(home, path, ".."), { recursive: true });
    await Deno.writeTextFile(join(home, path), text, { mode });
  };

  const quoteUrl = (path) => JSON.stringify(pathToFileURL(join(ROOT, "tests", path)));
  const realDriver = realAndroid ? `export { UiAutomator2 } from ${quoteUrl("android/driver.ts")};\n` : "";
  await write("driver/package.json", JSON.stringify({ name: "shop-driver", main: "index.mjs" }));
  await write("driver/index.mjs", `export * from ${quoteUrl("driver/main.ts")};\n${realDriver}`);

  const drivers = {};
  const register = (automationName, platformNames, mainClass, installPath) => {
    const pkgName = automationName.toLowerCase();
    const origin = { pkgName, version: "1.0.0", installType: "local", installSpec: installPath, installPath };
    drivers[pkgName] = { automationName, platformNames, mainClass, appiumVersion: `^${major}.0.0`, ...origin };
  };
  for (const [name, platforms] of Object.entries(TEST_DRIVERS)) register(name, platforms, name, join(home, "driver"));
  if (major === 3 && !realAndroid) {
    const path = await Deno.realPath(join(folder, "node_modules", "appium-chromium-driver"));
    const { appium } = JSON.parse(await Deno.readTextFile(join(path, "package.json")));
    register(appium.automationName, appium.platformNames, appium.mainClass, path);
  }
  await write("node_modules/.cache/appium/extensions.yaml", JSON.stringify({ drivers, plugins: {}, schemaRev: 4 }));

  // The Chromium driver runs `pkill -f` at each start, which could end unrelated processes. This pkill does nothing.
  await write("bin/pkill", "#!/bin/sh\nexit 0\n", 0o755);
  await Deno.mkdir(join(home, "journal"));
  return home;
}
