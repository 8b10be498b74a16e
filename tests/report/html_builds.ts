// Records builds for the HTML report's tests and benchmark, through a real recorder and its reporter endpoint.
import { assembleReport } from "../../lib/report/build/assemble.ts";
import { reportHtml } from "../../lib/report/html/page.ts";
import { APP, reviewFolder } from "../recorder/on_disk.ts";
import { simulateApp } from "../recorder/screens.ts";
import { webDriverClient } from "../support/webdriver.ts";

/**
 * Runs one attempt of a test in its own session, on an app that shows `source`. The attempt fails if `body` throws.
 * `screenshot` is the bytes of an image, and `taps` is as for `simulateApp`.
 */
export async function runTest(rig, name, { source, screenshot, taps, capabilities = APP }, body) {
  const id = crypto.randomUUID();
  const report = (event) => webDriverClient(rig.url).send("POST", "/mcp-appium/tests", { id, name, ...event });
  simulateApp(rig, source, taps);
  if (screenshot) rig.mock.on("GET ~/screenshot", screenshot.toBase64());
  await report({ event: "start" });
  const session = await rig.open(capabilities);
  const result = await body(session).then(
    () => ({ outcome: "passed" }),
    ({ error, message }) => ({ outcome: "failed", message: error ?? message }),
  );
  await report({ event: "result", ...result });
  await session.quit();
  await report({ event: "end", ...result });
  rig.clock.advance(1000);
}

export const reportOf = async (path, options = {}) => await assembleReport(await reviewFolder(path), options);
export const pageOf = async (path, options = {}) =>
  new TextDecoder().decode(await reportHtml(await reportOf(path, options)));
