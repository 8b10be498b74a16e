// A real Selenium Grid 4 on loopback, whose one node is a relay to an Appium server.
// It runs in standalone mode: the event bus stays inside the process, and the router's port is the only one open.
import { join } from "node:path";
import { createCertificate } from "../support/certificate.ts";
import { tempFolder } from "../support/folder.ts";
import { installed } from "../support/installed.ts";
import { followOutput } from "../support/output.ts";
import { freePort } from "../support/ports.ts";
import { webDriverClient } from "../support/webdriver.ts";

const START_TIMEOUT_MS = 120_000;
const GRID = installed("grid", join(import.meta.dirname, "pom.xml"));

export const needsGrid = GRID.needed;

function toToml(sections) {
  const lines = (settings) => Object.entries(settings).map(([name, value]) => `${name} = ${JSON.stringify(value)}`);
  return Object.entries(sections).flatMap(([name, settings]) => [`[${name}]`, ...lines(settings)]).join("\n");
}

/** `slots` says how many sessions each platformName may have, and `auth` is { user, key }. */
export async function startGrid(appiumUrl, { slots = { Android: 2, iOS: 2 }, auth = undefined, https = false } = {}) {
  const folder = tempFolder();
  const port = freePort();
  const tls = https ? createCertificate() : undefined;
  const caPath = tls && folder.write("certificate.pem", tls.cert);
  const stereotypes = Object.entries(slots).flatMap((
    [platformName, count],
  ) => [`${count}`, JSON.stringify({ platformName })]);
  const config = toToml({
    server: {
      host: "127.0.0.1",
      port,
      ...tls && { "https-certificate": caPath, "https-private-key": folder.write("key.pem", tls.key) },
    },
    router: { "disable-ui": true, ...auth && { username: auth.user, password: auth.key } },
    node: { "detect-drivers": false, "selenium-manager": false, "override-max-sessions": true, "max-sessions": 20 },
    relay: { url: appiumUrl, "status-endpoint": "/status", configs: stereotypes },
    logging: { tracing: false },
  });

  const child = new Deno.Command("java", {
    args: [
      ...["-XX:TieredStopAtLevel=1", "-cp", join(GRID.folder, "*"), "org.openqa.selenium.grid.Main"],
      ...["standalone", "--config", folder.write("grid.toml", config)],
    ],
    // The Grid lets environment variables overrule its configuration.
    clearEnv: true,
    env: { PATH: Deno.env.get("PATH") },
    stdin: "null",
    stdout: "piped",
    stderr: "piped",
  }).spawn();

  const output = followOutput(child);
  const client = Deno.createHttpClient({ caCerts: tls ? [tls.cert] : [] });

  async function dispose() {
    if (output.isRunning()) child.kill("SIGKILL");
    await output.exited;
    client.close();
    folder[Symbol.dispose]();
  }

  if (!await output.says("Started Selenium Standalone", START_TIMEOUT_MS)) {
    await dispose();
    throw new Error(`The Grid did not start:\n${output.text()}`);
  }

  const url = `${https ? "https" : "http"}://127.0.0.1:${port}`;
  const authUrl = auth ? url.replace("//", `//${encodeURIComponent(auth.user)}:${encodeURIComponent(auth.key)}@`) : url;
  const driver = webDriverClient(authUrl, { client });
  return { url, authUrl, caPath, pid: child.pid, ...driver, output: output.text, [Symbol.asyncDispose]: dispose };
}
