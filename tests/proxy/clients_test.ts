// Real clients, with their server's own address in the test, and only the environment to lead them to the recorder.
// WebdriverIO 9 sends plain HTTP inside CONNECT, and version 10 sends full URLs.
import { join } from "node:path";
import { proxyEnvironment, readUserProxies } from "../../lib/recorder/proxy/environment.ts";
import { assertEquals, assertMatch } from "../support/assert.ts";
import { tempFolder } from "../support/folder.ts";
import { installServer } from "../support/install.ts";
import { startMock } from "../support/mock.ts";
import { followOutput } from "../support/output.ts";
import { freePort } from "../support/ports.ts";
import { startSockets } from "../recorder/sockets.ts";
import { startFolder } from "../recorder/on_disk.ts";
import { needsPython, python, webdriverio } from "../reporters/support.ts";

const SUITE = join(import.meta.dirname, "suite");

/** Runs suite/pay.mjs under a recorder, and checks that its one failure was recorded with its screen. */
async function assertRecorded(major, argument, variables = {}) {
  const { node, nodeModules } = webdriverio(major);
  using project = tempFolder({ "pay.mjs": Deno.readFileSync(join(SUITE, "pay.mjs")) });
  Deno.symlinkSync(nodeModules, join(project.path, "node_modules"));
  using records = startFolder();
  const env = { HOME: project.path, NO_PROXY: "localhost,127.0.0.1", ...variables };

  const { recorder, problems } = await records.run(async ({ url }) => {
    const child = new Deno.Command(node, {
      args: ["pay.mjs", JSON.stringify(argument)],
      cwd: project.path,
      clearEnv: true,
      env: proxyEnvironment(url, env),
      stdout: "piped",
      stderr: "piped",
    }).spawn();
    const output = followOutput(child);
    await output.exited;
    assertEquals((await child.status).code, 0, output.text());
    assertMatch(output.text(), /^failed: .*wasn't found/m);
  }, { options: { forward: readUserProxies(env) } });

  assertEquals([recorder.sessionCount, problems], [1, []]);
  const failures = await records.failures();
  assertEquals(failures.map(({ grade, kind, locator }) => [grade, kind, locator.value]), [[
    "likely",
    "absent",
    "com.demo:id/okay",
  ]]);
  assertMatch(Deno.readTextFileSync(failures[0].screen), /resource-id="com\.demo:id\/ok"/);
}

for (const major of [9, 10]) {
  Deno.test(
    `WebdriverIO ${major} is recorded unchanged, and ignores directConnect`,
    webdriverio(major).needed,
    async () => {
      await using direct = startMock();
      const capabilities = {
        platformName: "Android",
        automationName: "UiAutomator2",
        "appium:directConnectProtocol": "http",
        "appium:directConnectHost": "127.0.0.1",
        "appium:directConnectPort": direct.port,
        "appium:directConnectPath": "/",
      };
      await using server = startMock({ routes: { "POST /session": { sessionId: "s1", capabilities } } });
      await assertRecorded(major, { port: server.port });
      assertEquals(direct.requests, []);
    },
  );
}

Deno.test(
  "a suite starts its own Appium, whose traffic to the device is not recorded",
  webdriverio(9).needed,
  async () => {
    const appium = Deno.realPathSync(join(await installServer("appium3"), "node_modules", "appium", "index.js"));
    await using device = startMock();
    using home = tempFolder({
      "driver/package.json": JSON.stringify({ name: "driver", main: "driver.mjs" }),
      "driver/driver.mjs": Deno.readFileSync(join(SUITE, "driver.mjs")),
    });
    const installPath = join(home.path, "driver");
    const driver = {
      ...{ automationName: "UiAutomator2", platformNames: ["Android"], mainClass: "Driver", appiumVersion: "^3.0.0" },
      ...{ pkgName: "driver", version: "1.0.0", installType: "local", installSpec: installPath, installPath },
    };
    const extensions = { drivers: { driver }, plugins: {}, schemaRev: 4 };
    home.write("node_modules/.cache/appium/extensions.yaml", JSON.stringify(extensions));

    const variables = { APPIUM_HOME: home.path, APPIUM_MAIN: appium, DEVICE_PORT: String(device.port) };
    await assertRecorded(9, { port: freePort(), appium }, variables);
    const [staleDelete] = device.requests;
    assertEquals([staleDelete.method, staleDelete.path], ["DELETE", "/session/s1"]);
    assertMatch(staleDelete.headers["user-agent"], /^axios/);
  },
);

Deno.test(
  "Python sees the errors that it would see with no proxy, and sends a dropped tap once",
  needsPython,
  async () => {
    using sockets = startSockets(undefined, () => ({}));
    let taps = 0;
    (async () => {
      for (;; taps++) {
        const server = await sockets.accept();
        await server.through("{}");
        server.close();
      }
    })().catch(() => {});
    const [program, ...args] = python("errors", `http://127.0.0.1:${freePort()}`, `http://${sockets.host}`);
    const env = proxyEnvironment(`http://${sockets.ownHost}`, { PYTHONDONTWRITEBYTECODE: "1" });
    const { stdout, stderr } = await new Deno.Command(program, { args, cwd: SUITE, clearEnv: true, env }).output();
    const output = new TextDecoder().decode(stdout) + new TextDecoder().decode(stderr);
    assertEquals([output, taps, sockets.recorder.traffic.requests], ["URLError\nProtocolError\n", 1, 2]);
  },
);
