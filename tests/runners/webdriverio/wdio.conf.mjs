import process from "node:process";

const { hostname, port } = new URL(process.env.APPIUM_URL);

export const config = {
  hostname,
  port: Number(port),
  specs: ["./till.spec.mjs"],
  capabilities: [JSON.parse(process.env.APPIUM_CAPABILITIES)],
  framework: "mocha",
  mochaOpts: { retries: 1, timeout: 120_000 },
  logLevel: "silent",
  reporters: [["junit", { outputDir: "out" }]],
};
