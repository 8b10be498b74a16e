// NODE_OPTIONS loads this file into every Node process of the test command. It acts only in a WebdriverIO worker.
// It uses no recent syntax, since a syntax error would stop a program that runs on an old Node.
"use strict";

try {
  const process = require("node:process");
  const isWorker = /local-runner[\\/]build[\\/]run\.js$/.test(process.argv[1]) && process.send !== undefined;
  if (isWorker && process.env.MCP_APPIUM_RECORDER_URL) require("./webdriverio.cjs").install();
} catch {
  // The suite runs without a reporter.
}
