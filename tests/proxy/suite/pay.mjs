// A user's WebdriverIO test, which knows nothing of the recorder. It taps a button that is missing, and quits.
// Its argument is JSON: { port, appium? }. With `appium`, the path of Appium's main file, it starts its own server.
import { spawn } from "node:child_process";
import { once } from "node:events";
import process from "node:process";
import { setTimeout as sleep } from "node:timers/promises";
import { EnvHttpProxyAgent, fetch } from "undici";
import { remote } from "webdriverio";

const { port, appium } = JSON.parse(process.argv[2]);

/** Like many start-up scripts, this takes any reply at all as a sign that the server has started. */
async function waitForServer(server) {
  const dispatcher = new EnvHttpProxyAgent();
  while (server.exitCode === null) {
    if (await fetch(`http://127.0.0.1:${port}/status`, { dispatcher }).catch(() => undefined)) break;
    await sleep(100);
  }
  await dispatcher.destroy();
}

async function pay() {
  const driver = await remote({
    hostname: "127.0.0.1",
    port,
    capabilities: { platformName: "Android", "appium:automationName": "UiAutomator2", "appium:appPackage": "com.demo" },
    logLevel: "silent",
    connectionRetryCount: 0,
    waitforTimeout: 300,
    waitforInterval: 100,
  });
  await driver.$("id=com.demo:id/okay").click().catch((error) => console.log(`failed: ${error.message}`));
  await driver.deleteSession();
}

if (appium) {
  const options = ["--address", "127.0.0.1", "--port", port, "--log-level", "warn", "--shutdown-timeout", "0"];
  const server = spawn(process.execPath, [appium, ...options], { stdio: "inherit" });
  const exited = once(server, "exit");
  await waitForServer(server).then(pay).finally(() => server.kill());
  await exited;
} else {
  await pay();
}
