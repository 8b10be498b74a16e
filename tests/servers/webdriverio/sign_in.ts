// A user's WebdriverIO test: signs in to the shop, and quits its session whatever happens.
// It takes one argument, as JSON: { url, capabilities, page?, password, button, landmark }; the last three are selectors.
import { remote } from "webdriverio";

const { url, capabilities, page, password, button, landmark } = JSON.parse(Deno.args[0]);
const { hostname, port, pathname } = new URL(url);
const driver = await remote({
  hostname,
  port: Number(port),
  path: pathname,
  capabilities,
  logLevel: "silent",
  waitforTimeout: 1500,
  waitforInterval: 100,
});

let status = 0;
try {
  if (page) await driver.url(page);
  await driver.$(password).setValue("hunter2-secret");
  await driver.$(button).click();
  await driver.$(landmark).waitForDisplayed({ timeout: 15_000 });
  console.log("passed");
} catch (error) {
  console.log(`failed: ${error.message}`);
  status = 1;
} finally {
  await driver.deleteSession();
}
Deno.exit(status);
