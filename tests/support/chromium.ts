// Capabilities for a real headless Chromium behind Appium 3.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import process from "node:process";
import { needs } from "./needs.ts";
import { freePort } from "./ports.ts";

export { startShop } from "../shop/server.ts";

function findProgram(variable, names, usualPaths = []) {
  const suffix = Deno.build.os === "windows" ? ".exe" : "";
  const folders = (Deno.env.get("PATH") ?? "").split(delimiter).filter(Boolean);
  const onPath = names.flatMap((name) => folders.map((folder) => join(folder, name + suffix)));
  return Deno.env.get(variable) || [...onPath, ...usualPaths].find((path) => existsSync(path));
}

const BROWSER = findProgram("CHROME_BIN", ["chromium", "chromium-browser", "google-chrome", "chrome"], [
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
]);
const CHROMEDRIVER = findProgram("CHROMEDRIVER_BIN", ["chromedriver"]);

export const needsBrowser = needs(BROWSER && CHROMEDRIVER);

const BROWSER_ARGS = [
  "--headless",
  "--window-size=1000,800",
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  // Chromium draws parts of its own window as web pages, each in a process that slows the start of a session.
  "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,WebUIReloadButton,PreloadTopChromeWebUI",
  // Stop the browser from reaching any host but the test's own site.
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
  // Chromium refuses to start as root with its sandbox on.
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
];

/** Call this function again for each session, since each session needs its own ChromeDriver port. */
export function chromiumCapabilities() {
  if (!BROWSER || !CHROMEDRIVER) {
    throw new Error("Chromium and ChromeDriver are needed: put them on PATH, or set CHROME_BIN and CHROMEDRIVER_BIN");
  }
  return {
    platformName: { darwin: "mac", windows: "windows" }[Deno.build.os] ?? "linux",
    browserName: "chrome",
    "appium:automationName": "Chromium",
    "appium:executable": CHROMEDRIVER,
    "appium:autodownloadEnabled": false,
    "appium:chromedriverPort": freePort(),
    "goog:chromeOptions": { binary: BROWSER, args: BROWSER_ARGS },
  };
}
