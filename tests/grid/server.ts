// A real Selenium Grid 4 on loopback, whose one node is a relay to an Appium server.
// It runs in standalone mode: the event bus stays inside the process, and the router's port is the only one open.
import { join } from "node:path";
import { createCertificate } from "../support/certificate.ts";
import { tempFolder } from "../support/folder.ts";
import { installed } from "../support/installed.ts";
import { freePort } from "../support/ports.ts";
import { sleep } from "../support/time.ts";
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

  let output = "";
  let running = true;
  const collect = async (stream) => {
    for await (const text of stream.pipeThrough(new TextDecoderStream())) output += text;
  };
  const exited = Promise.all([child.status, collect(child.stdout), collect(child.stderr)]).then(() => running = false);
  const client = Deno.createHttpClient({ caCerts: tls ? [tls.cert] : [] });

  async function dispose() {
    if (running) child.kill("SIGKILL");
    await exited;
    client.close();
    folder[Symbol.dispose]();
  }

  const deadline = Date.now() + START_TIMEOUT_MS;
  while (!output.includes("Started Selenium Standalone")) {
    if (!running || Date.now() > deadline) {
      await dispose();
      throw new Error(`The Grid did not start:\n${output}`);
    }
    await sleep(25);
  }

  const url = `${https ? "https" : "http"}://127.0.0.1:${port}`;
  const authUrl = auth ? url.replace("//", `//${encodeURIComponent(auth.user)}:${encodeURIComponent(auth.key)}@`) : url;
  const driver = webDriverClient(authUrl, { client });
  return { url, authUrl, caPath, pid: child.pid, ...driver, output: () => output, [Symbol.asyncDispose]: dispose };
}
