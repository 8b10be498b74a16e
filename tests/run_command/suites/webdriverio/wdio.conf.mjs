const server = new URL("SERVER_URL");

export const config = {
  hostname: server.hostname,
  port: Number(server.port),
  specs: ["./checkout.spec.mjs"],
  capabilities: [{ platformName: "Android", "appium:automationName": "UiAutomator2", "appium:appPackage": "com.demo" }],
  framework: "mocha",
  mochaOpts: { timeout: 120_000 },
  logLevel: "silent",
};
