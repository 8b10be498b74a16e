// Starts the Appium that the given --config pins, and stops it when standard input closes.
// The pipe closes even when the test process is killed. This also works on Windows, where SIGTERM cannot be caught.
import process from "node:process";
import appium from "appium";

Deno.stdin.readable.pipeTo(new WritableStream()).finally(() => {
  // Appium's own handler ends the sessions, and with them any browser.
  if (!process.emit("SIGTERM")) process.exit();
  setTimeout(() => process.exit(), 5000);
});

await appium.main();
