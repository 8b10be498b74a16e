import process from "node:process";

const { hostname, port } = new URL(process.env.SHOP_URL);

export const config = {
  hostname,
  port: Number(port),
  specs: ["./*.spec.mjs"],
  capabilities: [{ platformName: "Android", "appium:automationName": "UiAutomator2", "appium:appPackage": "com.demo" }],
  logLevel: "silent",
  waitforTimeout: 300,
  mochaOpts: { timeout: 120_000 },
  jasmineOpts: { defaultTimeoutInterval: 120_000 },
  cucumberOpts: { import: ["./steps.mjs"], timeout: 120_000, retry: 1, retryTagFilter: "@retried" },
  async afterTest(test) {
    if (test.title === "is torn down by the configuration") await $("~sign_out").click();
  },
};
